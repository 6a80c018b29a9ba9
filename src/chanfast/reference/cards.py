"""Cards: their ranks, and reading them from ids and short forms."""

import operator
import re
from collections.abc import Iterable, Sequence
from typing import SupportsIndex

from .._types import Card, error

COPIES = 4
CARDS = tuple(Card)
RANKS = tuple(CARDS[first : first + 3] for first in range(0, len(CARDS), 3))
"""The cards of each rank in id order: eight ranks of three suits, then chi chi alone."""

CardLike = SupportsIndex | str

_BY_SHORT_FORM = {str(card): card for card in CARDS}
_TOKEN = re.compile(r"[\[\]]|[^\s\[\]]+")


def rank_of(card: Card) -> tuple[Card, ...]:
    """Every card of this card's rank, itself included."""
    return RANKS[card // 3]


def integer(value: object, what: str) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise TypeError(f"{what} must be an integer, not {type(value).__name__}")
    return operator.index(value)


def card_from_id(value: object) -> Card:
    number = integer(value, "a card id")
    if not 0 <= number < len(CARDS):
        raise error("bad_card", f"no card has the id {number}; ids run from 0 to 24")
    return CARDS[number]


def card_from_word(word: str, position: int | None = None) -> Card:
    card = _BY_SHORT_FORM.get(word.lower())
    if card is None:
        raise error(
            "unknown_word",
            f"{word!r} is not a card",
            "not_a_card",
            word=word[:40],
            position=position,
        )
    return card


def as_card(value: CardLike) -> Card:
    return card_from_word(value.strip()) if isinstance(value, str) else card_from_id(value)


def read_cards(text: str) -> tuple[list[Card], list[list[Card]]]:
    """The cards of a text outside brackets, and those inside each pair of brackets."""
    loose: list[Card] = []
    bracketed: list[list[Card]] = []
    opened_at: int | None = None
    for token in _TOKEN.finditer(text):
        word, position = token.group(), token.start()
        if word == "[":
            if opened_at is not None:
                raise error(
                    "malformed",
                    "a meld cannot open inside another",
                    "meld_in_meld",
                    word="[",
                    position=position,
                )
            opened_at = position
            bracketed.append([])
        elif word == "]":
            if opened_at is None:
                raise error(
                    "malformed",
                    "this ']' closes no meld",
                    "meld_not_opened",
                    word="]",
                    position=position,
                )
            opened_at = None
        else:
            (loose if opened_at is None else bracketed[-1]).append(card_from_word(word, position))
    if opened_at is not None:
        raise error(
            "malformed", "this '[' is never closed", "meld_not_closed", word="[", position=opened_at
        )
    return loose, bracketed


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def count_cards(cards: Iterable[Card]) -> tuple[int, ...]:
    """How many there are of each of the 25 kinds."""
    counts = [0] * len(CARDS)
    for card in cards:
        counts[card] += 1
    return tuple(counts)


def check_copies(counts: Sequence[int]) -> None:
    for card, count in zip(CARDS, counts, strict=True):
        if count > COPIES:
            raise error(
                "too_many_copies",
                f"{count} copies of {card}, but the deck has four",
                "too_many_copies",
                count=count,
                card=card,
            )
