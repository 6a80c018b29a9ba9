"""The plain values that the engine returns."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, NamedTuple, NoReturn

from .enums import Card, Cuoc, Fault, Outcome, Source

if TYPE_CHECKING:
    from .._core import CardSet, Hand, Score


class Decomposition(NamedTuple):
    """A hand's concealed cards by group, each in id order. Four alike are two chắn."""

    chan: tuple[Card, ...]
    ca: tuple[CardSet, ...]
    ba_dau: tuple[CardSet, ...]
    que: tuple[Card, ...]


class Discard(NamedTuple):
    """A concealed card, and how the other 19 stand without it."""

    card: Card
    distance: int | None
    """None if the hand can never win."""
    improving: CardSet
    """The cards that would lower the distance and may still turn up."""
    live: int
    """How many copies of them have not been seen."""


class _Fields(NamedTuple):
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


class Result(_Fields):
    """A finished round. It unpacks and compares as its seven fields; the rest are attributes."""

    hand: Hand | None = None
    """The claimant's cards, without the one that it won on."""
    card: Card | None = None
    """That card; None for a win as dealt."""
    source: Source | None = None
    pot_paid: tuple[int, ...] = ()
    """What each seat paid into the pot in this round, the ante included."""
    takes_pot: bool = False
    """Whether the claimant takes the whole pot."""
    pot_taken: int = 0
    """How many points that is."""

    def __hash__(self) -> int:
        return hash((self.outcome, self.seat, self.score, self.payments, self.faults))

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a result cannot be changed")


class Transfer(NamedTuple):
    """A movement of points. Its round and its number identify it in its match, for good."""

    round: int
    number: int
    payer: str | None
    """A player, or None for the pot."""
    payee: str | None
    points: int
    reason: Literal["refund", "buy_in", "ante", "chiu", "nhai", "win", "fine", "pot"]
