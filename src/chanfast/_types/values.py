"""The plain values that the engine returns."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from .enums import Card, Cuoc, Fault, Outcome, Source

if TYPE_CHECKING:
    from .._core import CardSet, Hand, Move, Score


class Decomposition(NamedTuple):
    """A hand's concealed cards by group, each in id order. Four alike are two chắn."""

    chan: tuple[Card, ...]
    ca: tuple[CardSet, ...]
    ba_dau: tuple[CardSet, ...]
    que: tuple[Card, ...]

    def by_name(self) -> dict[str, list[tuple[Card, ...]]]:
        """Every group with all its cards, under the word that players have for its kind."""
        return {
            "chắn": [(card, card) for card in self.chan],
            "cạ": [tuple(cards) for cards in self.ca],
            "ba đầu": [tuple(cards) for cards in self.ba_dau],
            "què": [(card,) for card in self.que],
        }


class Discard(NamedTuple):
    """A concealed card, and how the other 19 stand without it."""

    card: Card
    distance: int | None
    """None if the hand can never win."""
    improving: CardSet
    """The cards that would lower the distance and may still turn up."""
    live: int
    """How many copies of them have not been seen."""


@dataclass(frozen=True)
class Result:
    """A finished round."""

    outcome: Outcome
    seat: int | None
    """The claimant; None for a draw."""
    cuoc: dict[Cuoc | str, int] | None
    """All that the claimant's hand holds; None unless it has a win. A house picture is its key."""
    call: dict[Cuoc | str, int] | None
    """What was called; None if no call was made."""
    score: Score | None
    """The worth of that call, as it was judged."""
    payments: tuple[int, ...]
    """What each seat gains, in points. They sum to zero."""
    faults: tuple[tuple[int, Fault], ...]
    """Each seat's faults, once each, in the order that they happened."""
    hand: Hand | None
    """The claimant's cards, without the one that it won on."""
    card: Card | None
    """That card; None for a win as dealt."""
    source: Source | None
    pot_paid: tuple[int, ...]
    """What each seat paid into the pot in this round, the ante included."""
    takes_pot: bool
    """Whether the claimant takes the whole pot."""
    pot_taken: int
    """How many points that is."""
    grounds: tuple[dict[str, Any], ...] = field(default=(), compare=False, repr=False)
    """Why the win was fined or unpaid, and who lost on claim order, for `display.explain`."""

    def __hash__(self) -> int:
        return hash((self.outcome, self.seat, self.score, self.payments, self.faults))


class Transfer(NamedTuple):
    """A movement of points. Its round and its number identify it in its match, for good."""

    round: int
    number: int
    payer: str | None
    """A player, or None for the pot."""
    payee: str | None
    points: int
    reason: Literal["refund", "buy_in", "ante", "chiu", "nhai", "win", "fine", "pot"]


class Update(NamedTuple):
    """What one call to a room has done."""

    changed: tuple[str | None, ...]
    """Of those who have entered, the ones whose state is new. None is the spectators."""
    transfers: tuple[Transfer, ...]
    """Those that may now be paid."""


@dataclass(frozen=True)
class Advice:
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
    low: float
    high: float
    """With `low`, the 95% interval of the value."""
    win_chance: float
    """The chance that the seat wins the round."""
