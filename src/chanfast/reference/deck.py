"""The deck: given card by card, or shuffled from a seed or from the system's secure source."""

import secrets
from collections.abc import Callable, Iterable

from .._types import Card, error
from .cards import CARDS, COPIES, CardLike, as_card, check_copies, count_cards, integer, read_cards

DECK_SIZE = len(CARDS) * COPIES


class SplitMix64:
    """The generator behind seeded deals, which are the same everywhere and for ever."""

    def __init__(self, seed: int) -> None:
        self._state = seed

    def next(self) -> int:
        self._state = mixed = (self._state + 0x9E3779B97F4A7C15) % 2**64
        mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9 % 2**64
        mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB % 2**64
        return mixed ^ (mixed >> 31)

    def below(self, bound: int) -> int:
        """A number under `bound`, each as likely as any other."""
        while True:
            number, fraction = divmod((self.next() >> 32) * bound, 2**32)
            if fraction >= 2**32 % bound:
                return number


def make_deck(seed: int | None, deck: str | Iterable[CardLike] | None) -> tuple[Card, ...]:
    if deck is not None:
        if seed is not None:
            raise error("contradiction", "give a seed or a deck, not both")
        return _checked(deck)
    if seed is None:
        return _shuffled(secrets.randbelow)
    seed = integer(seed, "seed")
    if not 0 <= seed < 2**64:
        raise error("bad_argument", f"seed must be from 0 to 2**64 - 1, not {seed}")
    return _shuffled(SplitMix64(seed).below)


def _shuffled(below: Callable[[int], int]) -> tuple[Card, ...]:
    deck = [card for card in CARDS for _ in range(COPIES)]
    for place in range(DECK_SIZE - 1):
        other = place + below(DECK_SIZE - place)
        deck[place], deck[other] = deck[other], deck[place]
    return tuple(deck)


def _checked(deck: str | Iterable[CardLike]) -> tuple[Card, ...]:
    if isinstance(deck, str):
        cards, bracketed = read_cards(deck)
        if bracketed:
            raise error("malformed", "a deck has no melds", position=deck.index("["))
    else:
        cards = [as_card(card) for card in deck]
    if len(cards) != DECK_SIZE:
        raise error("wrong_size", f"a deck has {DECK_SIZE} cards, not {len(cards)}")
    check_copies(count_cards(cards))
    return tuple(cards)
