"""Hands: their groups, wins, waits and distance."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Self, SupportsIndex

from .._types import Card, error
from .cards import (
    CARDS,
    COPIES,
    RANKS,
    card_from_id,
    check_copies,
    count_cards,
    integer,
    read_cards,
    write_cards,
)
from .melds import Meld, Melds, as_melds
from .rules import Rules, RulesLike, as_rules
from .search import CHAN_IN_A_WIN, MOST_CA, can_pair, fewest_lacking


class Group(tuple[Card, ...]):
    """A concealed cạ or ba đầu."""

    __slots__ = ()

    def __str__(self) -> str:
        return write_cards(self)


@dataclass(frozen=True)
class Decomposition:
    """The concealed cards: every chắn, and what that leaves of each rank."""

    chan: tuple[Card, ...]
    ca: tuple[Group, ...]
    ba_dau: tuple[Group, ...]
    que: tuple[Card, ...]


@dataclass(frozen=True, init=False, repr=False)
class Hand:
    """19 or 20 cards, from short forms with the laid melds in brackets."""

    counts: tuple[int, ...]
    """The concealed copies of each of the 25 kinds."""
    melds: tuple[Meld, ...]

    def __init__(self, text: str) -> None:
        if not isinstance(text, str):
            raise TypeError(f"a hand must be text, not {type(text).__name__}")
        concealed, bracketed = read_cards(text)
        self._fill(count_cards(concealed), as_melds(map(Meld, bracketed)))

    @classmethod
    def from_counts(cls, counts: Iterable[SupportsIndex], melds: Melds = ()) -> Self:
        """From the concealed copies of each of the 25 kinds."""
        numbers = tuple(integer(count, "a count") for count in counts)
        if len(numbers) != len(CARDS):
            raise error("wrong_size", f"there must be 25 counts, not {len(numbers)}")
        for card, count in zip(CARDS, numbers, strict=True):
            if count < 0:
                raise error("bad_count", f"the count of {card} is negative: {count}")
        hand = cls.__new__(cls)
        hand._fill(numbers, as_melds(melds))
        return hand

    @classmethod
    def from_ids(cls, ids: Iterable[SupportsIndex], melds: Melds = ()) -> Self:
        """From the ids of the concealed cards."""
        return cls.from_counts(count_cards(map(card_from_id, ids)), melds)

    def _fill(self, counts: tuple[int, ...], melds: tuple[Meld, ...]) -> None:
        object.__setattr__(self, "counts", counts)
        object.__setattr__(self, "melds", melds)
        check_copies(all_counts(self))
        if len(self) not in (19, 20):
            raise error(
                "wrong_size",
                f"a hand has 19 or 20 cards, not {len(self)}",
                "wrong_size",
                count=len(self),
            )

    def decompose(self) -> Decomposition:
        chan = tuple(card for card in CARDS for _ in range(self.counts[card] // 2))
        left = [Group(card for card in rank if self.counts[card] % 2) for rank in RANKS]
        return Decomposition(
            chan=chan,
            ca=tuple(group for group in left if len(group) == 2),
            ba_dau=tuple(group for group in left if len(group) == 3),
            que=tuple(group[0] for group in left if len(group) == 1),
        )

    def is_win(self) -> bool:
        """Whether these 20 cards form ten pairs, at least six of them chắn."""
        require_size(self, 20, "a win")
        return can_pair(concealed_cards(self), _spare_ca(self))

    def waits(self, rules: RulesLike = None) -> tuple[Card, ...]:
        """The cards that would make these 19 a win."""
        rules = as_rules(rules)
        require_size(self, 19, "a wait")
        return tuple(card for card in CARDS if waits_on(self, card, rules))

    def distance(self) -> int | None:
        """The fewest cards lacking from a win with the same melds; None if there is no such win."""
        return fewest_lacking(self.counts, laid_counts(self), _spare_ca(self))

    def improving(self) -> tuple[Card, ...]:
        """The cards that lower the distance: added to 19, or swapped for a concealed one of 20."""
        distance = self.distance()
        if not distance:
            return ()
        bases = [self] if len(self) == 19 else [without(self, card) for card in kinds_held(self)]

        def lowers(base: Hand, card: Card) -> bool:
            if all_counts(base)[card] == COPIES:
                return False
            after = with_card(base, card).distance()
            return after is not None and after < distance

        return tuple(card for card in CARDS if any(lowers(base, card) for base in bases))

    def __len__(self) -> int:
        return sum(self.counts) + sum(map(len, self.melds))

    def __str__(self) -> str:
        return " ".join(map(str, (*concealed_cards(self), *self.melds)))

    def __repr__(self) -> str:
        return f"Hand('{self}')"


def require_size(hand: Hand, size: int, purpose: str) -> None:
    if len(hand) != size:
        raise error(
            "wrong_size",
            f"{purpose} needs {size} cards, not {len(hand)}",
            "needs_size",
            count=len(hand),
            size=size,
        )


def concealed_cards(hand: Hand) -> tuple[Card, ...]:
    return tuple(card for card in CARDS for _ in range(hand.counts[card]))


def kinds_held(hand: Hand) -> list[Card]:
    """One of each kind among the concealed cards."""
    return [card for card in CARDS if hand.counts[card]]


def laid_counts(hand: Hand) -> tuple[int, ...]:
    return count_cards(card for meld in hand.melds for card in meld)


def all_counts(hand: Hand) -> list[int]:
    """The copies of each kind, concealed or laid."""
    return [held + laid for held, laid in zip(hand.counts, laid_counts(hand), strict=True)]


def count_chan(hand: Hand) -> int:
    """The chắn, concealed or laid. A chíu is two."""
    laid = sum(len(meld) // 2 for meld in hand.melds if not meld.is_ca)
    return laid + sum(count // 2 for count in hand.counts)


def waits_on(hand: Hand, card: Card, rules: Rules) -> bool:
    """Whether the card would make these 19 a win."""
    if not can_pair((card, *concealed_cards(hand)), _spare_ca(hand)):
        return False
    if card is Card.CHI and not rules.wide_chi and count_chan(hand) >= CHAN_IN_A_WIN:
        return False
    return all_counts(hand)[card] < COPIES


def waits_wide_on_chi(hand: Hand, rules: Rules) -> bool:
    return count_chan(hand) >= CHAN_IN_A_WIN and waits_on(hand, Card.CHI, rules)


def with_card(hand: Hand, card: Card) -> Hand:
    return _changed(hand, card, +1, hand.melds)


def without(hand: Hand, card: Card) -> Hand:
    return _changed(hand, card, -1, hand.melds)


def after_laying(hand: Hand, own: Card, copies: int, taken: Card) -> Hand:
    """The hand once it has laid so many copies of its own card with a card from the table."""
    return _changed(hand, own, -copies, (*hand.melds, Meld([own] * copies + [taken])))


def _changed(hand: Hand, card: Card, change: int, melds: tuple[Meld, ...]) -> Hand:
    counts = list(hand.counts)
    counts[card] += change
    changed = Hand.__new__(Hand)
    changed._fill(tuple(counts), as_melds(melds))
    return changed


def _spare_ca(hand: Hand) -> int:
    return MOST_CA - sum(meld.is_ca for meld in hand.melds)
