"""Hints for a player, from what its seat may know."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn, SupportsIndex, overload

from .._core import CardSet, Move, Rules, Table, advice_at_table, advice_from_events

Events = Sequence[Mapping[str, Any]] | str

_ROLLOUTS = 2000


class _Fields(NamedTuple):
    move: Move
    distance: int | None
    """0 for a win; None if the hand can never win."""
    improving: CardSet
    """The cards that would lower the distance and may still turn up."""
    live: int
    """How many copies of them the seat has not seen."""
    value: float
    """The points that the seat can expect from the round."""


class Advice(_Fields):
    """A move, and how the seat stands after it and after the best discard, if it then owes one.

    It unpacks and compares as its five fields; the rest are attributes.
    """

    low: float = float("nan")
    high: float = float("nan")
    """With `low`, the 95% interval of the value."""
    win_chance: float = float("nan")
    """The chance that the seat wins the round."""

    def __repr__(self) -> str:
        more = "".join(f", {name}={value!r}" for name, value in vars(self).items())
        return f"{super().__repr__()[:-1]}{more})"

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("advice cannot be changed")


@overload
def advise(
    events: Events,
    rules: Rules | str | None = None,
    *,
    seed: SupportsIndex = 0,
    rollouts: int = _ROLLOUTS,
) -> list[Advice]: ...
@overload
def advise(
    table: Table, seat: int, *, seed: SupportsIndex = 0, rollouts: int = _ROLLOUTS
) -> list[Advice]: ...
def advise(*args: Any, **named: Any) -> list[Advice]:
    """A pending seat's moves that are no fault, best first, from what it may know.

    Give a table and the seat, or else all the seat's events of this round and the table's rules.
    """
    at_table = "table" in named or any(isinstance(first, Table) for first in args[:1])
    ranked = []
    for fields, more in (_at_table if at_table else _from_events)(*args, **named):
        ranked.append(advice := Advice(*fields))
        vars(advice).update(more)
    return ranked


def _at_table(
    table: Table, seat: int, *, seed: SupportsIndex = 0, rollouts: int = _ROLLOUTS
) -> Any:
    return advice_at_table(table, seat, seed, rollouts)


def _from_events(
    events: Events,
    rules: Rules | str | None = None,
    *,
    seed: SupportsIndex = 0,
    rollouts: int = _ROLLOUTS,
) -> Any:
    return advice_from_events(events, rules, seed, rollouts)
