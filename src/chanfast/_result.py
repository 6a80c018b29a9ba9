"""How a round ended."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from ._enums import Cuoc, Fault, Outcome

if TYPE_CHECKING:
    from ._core import Score


class Result(NamedTuple):
    """A finished round."""

    outcome: Outcome
    seat: int | None
    """The claimant; None for a draw."""
    cuoc: dict[Cuoc, int] | None
    """All that the claimant's hand holds; None unless it has a win."""
    call: dict[Cuoc, int] | None
    """What was called; None if no call was made."""
    score: Score | None
    """The worth of that call."""
    payments: tuple[int, ...]
    """What each seat gains, in points. They sum to zero."""
    faults: tuple[tuple[int, Fault], ...]
    """Each seat's faults, once each, in the order that they happened."""

    def __hash__(self) -> int:
        return hash((self.outcome, self.seat, self.score, self.payments, self.faults))
