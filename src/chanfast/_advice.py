"""What `advise` says of a move."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from ._core import CardSet, Move


class Advice(NamedTuple):
    """A move, and how the seat stands after it and after the best discard, if it then owes one."""

    move: Move
    distance: int | None
    """0 for a win; None if the hand can never win."""
    improving: CardSet
    """The cards that would lower the distance and may still turn up."""
    live: int
    """How many copies of them the seat has not seen."""
    value: float
    """The points that the seat can expect from the round."""
