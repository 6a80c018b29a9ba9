"""What one seat holds and what it has done."""

from dataclasses import dataclass, replace
from typing import Self

from .._types import Card
from .hand import Hand, after_laying, without


@dataclass(frozen=True)
class Player:
    """Immutable, so that a move can be tried on it without being made."""

    hand: Hand
    dealt_no_chan: bool
    passed: frozenset[Card] = frozenset()
    discarded: frozenset[Card] = frozenset()
    took: frozenset[Card] = frozenset()

    def after_passing(self, card: Card) -> Self:
        return replace(self, passed=self.passed | {card})

    def after_discarding(self, card: Card) -> Self:
        return replace(self, hand=without(self.hand, card), discarded=self.discarded | {card})

    def after_eating(self, taken: Card, own: Card) -> Self:
        return replace(self, hand=after_laying(self.hand, own, 1, taken), took=self.took | {taken})

    def after_chiu(self, taken: Card) -> Self:
        hand = after_laying(self.hand, taken, 3, taken)
        return replace(self, hand=hand, took=self.took | {taken})
