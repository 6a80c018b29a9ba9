"""A Numbering at work on arrays."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from .._core import _card_ids
from .._types import NO_CARD, error

if TYPE_CHECKING:
    from .numbering import Numbering, _Many


def to_ids(numbering: Numbering, numbers: _Many) -> NDArray[np.uint8]:
    return _translate(numbers, numbering._ids, "in this numbering").astype("u1")


def from_ids(numbering: Numbering, ids: _Many) -> NDArray[np.int64]:
    table, padding, copies = numbering.table, numbering.padding, numbering._copies
    ours = _translate(
        ids,
        lambda given: _card_ids(given, (), NO_CARD),
        "id: they run from 0 to 24",
        pads=padding is not None,
    )
    found = ours.astype(np.int64) * copies
    if copies > 1 and found.ndim:
        found += _earlier_copies(found) % copies
    return np.asarray(np.array([*table, padding or 0]).take(found, mode="clip"))


def _earlier_copies(values: NDArray[np.int64]) -> NDArray[np.intp]:
    """For each value, how many before it along the last axis are the same."""
    order = values.argsort(kind="stable")
    places = np.arange(values.shape[-1])
    starts = np.diff(np.take_along_axis(values, order, -1), prepend=-1) != 0
    copies = np.empty_like(order)
    np.put_along_axis(copies, order, places - np.maximum.accumulate(starts * places, -1), -1)
    return copies


def _integers(values: _Many) -> tuple[NDArray[Any], NDArray[np.bool_]]:
    """The values as an array, and which are missing. Frames hold those among floats or objects."""
    is_column = hasattr(values, "__array__")
    given = np.asarray(values if is_column else list(values))
    missing = np.zeros(given.shape, bool) | getattr(values, "_mask", False)
    if given.dtype == object and all(isinstance(x, int | float | None) for x in given.flat):
        given = given.astype(float)
    if given.dtype.kind == "f":
        missing |= np.isnan(given)
        whole = missing | ((abs(given) < 2**53) & (given == given.round()))
        if whole.all() and (is_column or missing.any()):
            given = np.where(missing, 0, given).astype(np.int64)
    if given.size and given.dtype.kind not in "iu":
        raise TypeError(f"card numbers must be integers, not {given.dtype}")
    return given, missing


def _translate(
    values: _Many, find: Callable[[Any], NDArray[np.int16]], scope: str, *, pads: bool = True
) -> NDArray[np.int16]:
    given, missing = _integers(values)
    signed = given.astype(np.int64, copy=False)
    ids = np.where(missing, NO_CARD, find(signed).reshape(given.shape))
    # The largest unsigned numbers turn negative when signed, and must not pass as those.
    bad = (ids < 0) | ((ids == NO_CARD) & (not pads)) | (((signed < 0) != (given < 0)) & ~missing)
    if bad.any():
        at = tuple(map(int, np.unravel_index(bad.argmax(), bad.shape)))
        value = "a missing value" if missing[at] else given[at]
        message = f"{value} at index {list(at)} is no card {scope}"
        raise error("bad_card", message, row=at[0] if at else None)
    return ids
