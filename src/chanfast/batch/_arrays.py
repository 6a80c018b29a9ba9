"""Shaping a caller's arguments for the engine, which checks the values."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Hand
from .._errors import ChanError, error
from ._arrow import from_column, refuse_missing
from ._packed import PackedHands

NO_CARD = 255
"""The winning card of a win as dealt, and the padding of card ids that are given with melds."""

Hands: TypeAlias = ArrayLike | PackedHands | Iterable[Hand | str]


class Input(NamedTuple):
    """Either cards, with or without melds, or packed columns."""

    cards: NDArray[Any] | None = None
    melds: NDArray[Any] | None = None
    packed: NDArray[np.uint32] | None = None

    @property
    def rows(self) -> int:
        if self.packed is not None:
            return int(self.packed.shape[1])
        assert self.cards is not None
        return len(self.cards)


def to_input(hands: Hands, melds: ArrayLike | None) -> Input:
    hands = gather(hands)
    if isinstance(hands, np.ndarray):
        return _array_input(hands, melds)
    if melds is not None:
        raise error("contradiction", "these hands carry their own melds, so melds must be None")
    return Input(
        packed=hands._columns if isinstance(hands, PackedHands) else _core.batch_pack_objects(hands)
    )


def gather(hands: Hands) -> PackedHands | NDArray[Any] | tuple[Hand | str, ...]:
    """Tell the three kinds of input apart."""
    if isinstance(hands, PackedHands):
        return hands
    array = _to_array(hands, "hands")
    if array.ndim == 0:
        raise TypeError(f"hands must be an array or a sequence, not {type(hands).__name__}")
    if array.dtype == object and array.ndim == 1 and len(array) and np.ndim(array[0]):
        raise TypeError("hands must be lists of one fixed size, not lists that may vary")
    return tuple(array) if array.ndim == 1 and array.dtype.kind in "OUT" else array


def _array_input(cards: NDArray[Any], melds: ArrayLike | None) -> Input:
    cards = _integer_rows(cards, "hands", "(N, 25), (N, 20) or (N, 19)")
    if melds is None:
        return Input(cards)
    codes = _integer_rows(_to_array(melds, "melds"), "melds", "(N, M)")
    if len(codes) != len(cards):
        raise error("contradiction", f"there are {len(cards)} hands but {len(codes)} rows of melds")
    return Input(cards, codes)


def _integer_rows(array: NDArray[Any], name: str, shape: str) -> NDArray[Any]:
    if array.dtype.kind not in "iu" and array.size:
        raise TypeError(f"{name} must hold integers, not {array.dtype}")
    if array.ndim != 2:
        raise error("bad_argument", f"{name} must have the shape {shape}, not {array.shape}")
    return array if array.dtype.kind in "iu" else array.astype(np.uint8)


def _to_array(data: Any, name: str) -> NDArray[Any]:
    if isinstance(data, np.ma.MaskedArray) and data.ndim:
        refuse_missing(np.ma.getmaskarray(data), name)
    array = data if type(data) is np.ndarray else from_column(data, name)
    if array is None:
        array = _from_python(data, name)
    return array if array.dtype.isnative else array.astype(array.dtype.newbyteorder("="))


def _from_python(data: Any, name: str) -> NDArray[Any]:
    if isinstance(data, Iterator):
        data = list(data)
    if isinstance(data, list | tuple) and (not data or isinstance(data[0], Hand | str)):
        return np.fromiter(data, object, len(data))
    try:
        return np.asarray(data)
    except ValueError:
        row = next((i for i, item in enumerate(data) if np.size(item) != np.size(data[0])), 0)
        why = f"row {row}: the rows of {name} are not all of one length"
        raise error("bad_argument", why, row=row) from None


def flags(values: Any, name: str, rows: int) -> NDArray[Any]:
    """One truth value a row, from one value or an array."""
    return column(values, name, rows, lambda value: _core.flag_code(value, name), kinds="iub")


def column(
    values: Any, name: str, rows: int, code_of: Callable[[Any], int], kinds: str = "iu"
) -> NDArray[Any]:
    """One integer a row, from one value or an array. `code_of` turns a name into its code."""
    array = _to_array(values, name)
    if array.ndim == 0:
        value = array.item() if isinstance(values, np.ndarray) else values
        return np.broadcast_to(np.uint8(code_of(value)), rows)
    if array.shape != (rows,):
        raise error(
            "contradiction",
            f"{name} must be one value or have the shape ({rows},), not {array.shape}",
        )
    if array.dtype.kind in kinds:
        return array
    if array.dtype.kind in "UT":
        return _codes_of_texts(array, code_of)
    if array.dtype.kind == "O" or not rows:
        return _codes_of_objects(array, code_of)
    raise TypeError(f"{name} cannot be an array of {array.dtype}")


def card_code(card: Any) -> int:
    is_no_card = card is None or (isinstance(card, int | np.integer) and card == NO_CARD)
    return NO_CARD if is_no_card else _core.card_from(card)


def _codes_of_texts(texts: NDArray[Any], code_of: Callable[[Any], int]) -> NDArray[np.uint8]:
    """Reads each distinct text of a block once, so that no row needs a Python object."""
    block_rows = 1 << 16
    codes = np.empty(len(texts), np.uint8)
    for start in range(0, len(texts), block_rows):
        block = texts[start : start + block_rows]
        distinct, firsts, places = np.unique(block, return_index=True, return_inverse=True)
        known = np.empty(len(distinct), np.uint8)
        for i in firsts.argsort():
            known[i] = _code_in_row(str(distinct[i]), start + int(firsts[i]), code_of)
        codes[start : start + block_rows] = known[places]
    return codes


def _codes_of_objects(items: NDArray[Any], code_of: Callable[[Any], int]) -> NDArray[np.uint8]:
    codes = (_code_in_row(item, row, code_of) for row, item in enumerate(items))
    return np.fromiter(codes, np.uint8, len(items))


def _code_in_row(item: object, row: int, code_of: Callable[[Any], int]) -> int:
    try:
        return code_of(item)
    except ChanError as cause:
        raise error(cause.code, f"row {row}: {cause}", row=row) from None
    except TypeError as cause:
        raise TypeError(f"row {row}: {cause}") from None
