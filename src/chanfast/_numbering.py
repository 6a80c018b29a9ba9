"""Other servers' numbers for the cards."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex

from ._enums import Card
from ._errors import error

# NumPy is imported only for arrays, so that the command line starts without it.
if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    _Many = NDArray[Any] | Iterable[Any]


@dataclass(frozen=True, slots=True, init=False)
class Numbering:
    """Converts another server's card numbers to ids and back.

    `table` is that server's number for each card: 25 in id order, or a mapping from the cards.
    """

    table: tuple[int, ...]

    def __init__(self, table: Iterable[SupportsIndex] | Mapping[Any, SupportsIndex]) -> None:
        if isinstance(table, Mapping):
            by_card = {Card(card): number for card, number in table.items()}
            if len(by_card) != len(table):
                raise error("bad_argument", "the table names a card twice")
            table = [by_card[card] for card in sorted(by_card)]
        numbers = tuple(map(_number, islice(table, len(Card) + 1)))
        if len(numbers) != len(Card):
            size = "more" if len(numbers) > len(Card) else len(numbers)
            raise error("bad_argument", f"a numbering has 25 numbers, one a card, not {size}")
        for card, number in zip(Card, numbers, strict=True):
            if not -(2**63) < number < 2**63 - 1:
                raise error("bad_argument", f"the number of {card} does not fit 64 bits")
            if (first := Card(numbers.index(number))) != card:
                raise error("bad_argument", f"{first} and {card} both have the number {number}")
        object.__setattr__(self, "table", numbers)

    def card(self, number: SupportsIndex) -> Card:
        """The card that has this number."""
        value = _number(number)
        if value not in self.table:
            raise error("bad_card", f"{value} is no card in this numbering")
        return Card(self.table.index(value))

    def number(self, card: Card | SupportsIndex | str) -> int:
        """The number of a card, which may be an id or text."""
        given: Any = card if isinstance(card, str | Card) else _number(card)
        return self.table[Card(given)]

    def to_ids(self, numbers: _Many) -> NDArray[np.uint8]:
        """The ids for an array of numbers, in the same shape."""
        return _translate(numbers, self.table, range(len(Card)), "in this numbering").astype("u1")

    def from_ids(self, ids: _Many) -> NDArray[np.int64]:
        """The numbers for an array of ids, in the same shape."""
        return _translate(ids, range(len(Card)), self.table, "id: they run from 0 to 24")


def _number(value: SupportsIndex) -> int:
    if isinstance(value, bool | Card):
        raise TypeError(f"a card number must be an integer, not {type(value).__name__}")
    return operator.index(value)


def _translate(
    values: _Many, keys: Iterable[int], results: Iterable[int], scope: str
) -> NDArray[np.int64]:
    import numpy as np  # noqa: PLC0415

    given = np.asarray(values if hasattr(values, "__array__") else list(values))
    if given.size and given.dtype.kind not in "iu":
        raise TypeError(f"card numbers must be integers, not {given.dtype}")
    known, meant = np.array(sorted(zip(keys, results, strict=True)), np.int64).T
    signed = given.astype(np.int64, copy=False)
    places = known.searchsorted(signed).clip(max=len(known) - 1)
    # The largest unsigned numbers turn negative when signed, and must not pass as those.
    bad = (known[places] != signed) | ((signed < 0) != (given < 0))
    if bad.any():
        at = tuple(map(int, np.unravel_index(bad.argmax(), bad.shape)))
        message = f"{given[at]} at index {list(at)} is no card {scope}"
        raise error("bad_card", message, row=at[0] if at else None)
    return np.asarray(meant[places])
