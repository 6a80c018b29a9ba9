"""Melds: the chắn, cạ and chíu that lie on the mat."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from .._types import Card, error
from .cards import CardLike, as_card, rank_of, read_cards, write_cards


@dataclass(frozen=True, init=False, repr=False)
class Meld:
    """A laid chắn, cạ or chíu, from its cards or from text such as "5v 5v" or "[3v 3s]"."""

    cards: tuple[Card, ...]

    def __init__(self, cards: str | Iterable[CardLike]) -> None:
        given = _read_meld(cards) if isinstance(cards, str) else map(as_card, cards)
        object.__setattr__(self, "cards", tuple(sorted(given)))
        if not (self.is_chan or self.is_ca or self.is_chiu):
            raise error(
                "bad_meld",
                f"{self} is not a chắn, a cạ or a chíu",
                "no_meld",
                cards=str(self).strip("[]"),
            )

    @property
    def is_chan(self) -> bool:
        return len(self.cards) == 2 and self.cards[0] == self.cards[1]

    @property
    def is_ca(self) -> bool:
        return len(self.cards) == 2 and not self.is_chan and self.cards[1] in rank_of(self.cards[0])

    @property
    def is_chiu(self) -> bool:
        return len(self.cards) == 4 and len(set(self.cards)) == 1

    def __iter__(self) -> Iterator[Card]:
        return iter(self.cards)

    def __len__(self) -> int:
        return len(self.cards)

    def __str__(self) -> str:
        return f"[{write_cards(self.cards)}]"

    def __repr__(self) -> str:
        return f"Meld('{self}')"


Melds = str | Iterable[Meld | str]


def as_melds(melds: Melds) -> tuple[Meld, ...]:
    """The melds in canonical order: chắn by card, cạ by the suit that it lacks, chíu by card."""
    if isinstance(melds, str):
        loose, bracketed = read_cards(melds)
        if loose:
            raise error("malformed", f"{loose[0]} is outside the brackets of a meld")
        melds = map(Meld, bracketed)
    return tuple(sorted(map(_as_meld, melds), key=_canonical_place))


def _as_meld(meld: object) -> Meld:
    if isinstance(meld, Meld):
        return meld
    if isinstance(meld, str):
        return Meld(meld)
    raise TypeError(f"a meld must be a Meld or text, not {type(meld).__name__}")


def _read_meld(text: str) -> list[Card]:
    loose, bracketed = read_cards(text)
    if not bracketed:
        return loose
    if loose or len(bracketed) > 1:
        raise error("bad_meld", f"{text!r} is more than one meld")
    return bracketed[0]


def _canonical_place(meld: Meld) -> tuple[int, Card]:
    first = meld.cards[0]
    if meld.is_ca:
        return 1, next(card for card in rank_of(first) if card not in meld.cards)
    return (0 if meld.is_chan else 2), first
