"""Other servers' numbers for the cards."""

from __future__ import annotations

import operator
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import TYPE_CHECKING, Any, SupportsIndex, cast

from .._base.forking import load
from .._core import _card_ids
from .._types import NO_CARD, Card, error

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    _Many = NDArray[Any] | Iterable[Any]
    _Numbers = SupportsIndex | Iterable[SupportsIndex]

_COPIES = 4
# It is loaded only for arrays, so that the command line starts without NumPy.
_ARRAYS = "chanfast._api.numbering_arrays"


@dataclass(frozen=True, init=False)
class Numbering:
    """Converts another server's card numbers to ids and back.

    `table` has that server's numbers in id order, or is a mapping from the cards. Each card has one
    number, or each has four, where the server numbers all 100: as 25 groups, or one after another.
    `padding` is its number for no card, which is NO_CARD among ids. Unless a card has that number,
    it is NO_CARD there too.
    """

    table: tuple[int, ...]
    padding: int | None

    def __init__(
        self,
        table: Iterable[_Numbers] | Mapping[Any, _Numbers],
        padding: SupportsIndex | None = None,
    ) -> None:
        if isinstance(table, Mapping):
            by_card = {Card(card): number for card, number in table.items()}
            if len(by_card) != len(table):
                raise error("bad_argument", "the table names a card twice")
            if len(by_card) != len(Card):
                raise error("bad_argument", f"a numbering has 25 cards, not {len(by_card)}")
            table = [by_card[card] for card in sorted(by_card)]
        numbers = _flattened(table)
        owners: dict[int, str] = {}
        named = [(n, str(Card(i * len(Card) // len(numbers)))) for i, n in enumerate(numbers)]
        if padding is None and NO_CARD not in numbers:
            padding = NO_CARD
        if padding is not None:
            padding = _number(padding)
            named.append((padding, "the padding"))
        for number, owner in named:
            if not -(2**63) < number < 2**63 - 1:
                raise error("bad_argument", f"the number of {owner} does not fit 64 bits")
            if number in owners:
                first = owners[number]
                raise error("bad_argument", f"{first} and {owner} both have the number {number}")
            owners[number] = owner
        vars(self).update(table=numbers, padding=padding)

    def __getstate__(self) -> list[Any]:
        return [self.table, self.padding]

    def __setstate__(self, state: list[Any]) -> None:
        Numbering.__init__(self, *state)

    @property
    def _copies(self) -> int:
        return len(self.table) // len(Card)

    def _ids(self, numbers: Any) -> NDArray[np.int16]:
        """As the engine reads them in a log, but flat, and with -1 for what is no card."""
        return _card_ids(numbers, self.table, NO_CARD if self.padding is None else self.padding)

    def card(self, number: SupportsIndex) -> Card:
        """The card that has this number."""
        value = _number(number)
        found = self._ids([value])[0] if abs(value) < 2**63 else NO_CARD
        if not 0 <= found < len(Card):
            raise error("bad_card", f"{value} is no card in this numbering")
        return Card(int(found))

    def number(self, card: Card | SupportsIndex | str) -> int:
        """The number of a card, which may be an id or text. Of four, it is the first."""
        given: Any = card if isinstance(card, str | Card) else _number(card)
        return self.table[Card(given) * self._copies]

    def to_ids(self, numbers: _Many) -> NDArray[np.uint8]:
        """The ids for an array of numbers, in the same shape. A missing number is NO_CARD."""
        ids: NDArray[np.uint8] = load(_ARRAYS).to_ids(self, numbers)
        return ids

    def from_ids(self, ids: _Many) -> NDArray[np.int64]:
        """The numbers for an array of ids, in the same shape.

        Where a card has four, its copies along the last axis take them in turn.
        """
        numbers: NDArray[np.int64] = load(_ARRAYS).from_ids(self, ids)
        return numbers


def _flattened(table: Iterable[_Numbers]) -> tuple[int, ...]:
    most = _COPIES * len(Card)
    items = list(islice(table, most + 1))
    if len(items) == len(Card) and all(isinstance(item, Iterable) for item in items):
        groups = [list(islice(item, _COPIES + 1)) for item in cast("list[Iterable[Any]]", items)]
        for card, group in zip(Card, groups, strict=True):
            if len(group) != _COPIES:
                raise error(
                    "bad_argument", f"{card} must have one number or four, as all cards must"
                )
        items = [number for group in groups for number in group]
    numbers = tuple(map(_number, cast("list[SupportsIndex]", items)))
    if len(numbers) not in (len(Card), most):
        size = "more" if len(numbers) > most else len(numbers)
        raise error("bad_argument", f"a numbering has 25 numbers, one a card, or 100, not {size}")
    return numbers


def _number(value: SupportsIndex) -> int:
    if isinstance(value, bool | Card):
        raise TypeError(f"a card number must be an integer, not {type(value).__name__}")
    return operator.index(value)
