"""Moves, and their text."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from .._types import Card, error
from .calls import read_call
from .cards import card_from_word
from .rules import Key, Rules


@dataclass(frozen=True)
class Discard:
    """Put a concealed card at a door: the seat's own, or the one it returns a card to."""

    card: Card

    def __str__(self) -> str:
        return f"discard {self.card}"


@dataclass(frozen=True)
class Eat:
    """Lay this concealed card with the open card."""

    card: Card

    def __str__(self) -> str:
        return f"eat {self.card}"


@dataclass(frozen=True)
class MakeCall:
    """Name the cước of a win, each as often as it is called."""

    cuoc: tuple[Key, ...]

    @classmethod
    def of(cls, counts: Mapping[Key, int]) -> "MakeCall":
        return cls(tuple(Counter(counts).elements()))

    def __str__(self) -> str:
        return " ".join(("call", *self.cuoc))


@dataclass(frozen=True)
class Word:
    """A move that is a single word."""

    word: str

    def __str__(self) -> str:
        return self.word


Move = Discard | Eat | MakeCall | Word

DRAW, PASS, CHIU, WIN, SKIP = map(Word, ("draw", "pass", "chiu", "win", "skip"))


def as_move(move: Move | str, rules: Rules) -> Move:
    if isinstance(move, Move):
        return move
    if not isinstance(move, str):
        raise TypeError(f"a move must be a reference.Move or text, not {type(move).__name__}")
    if not move.split():
        raise error("malformed", "the move is empty", "empty_move")
    verb, *rest = move.lower().split()
    if verb == "call":
        keys = " ".join(rest).replace(",", " ").split()
        return MakeCall(tuple(cuoc for key in keys for cuoc in read_call(key, rules)))
    if verb in ("discard", "eat"):
        if len(rest) != 1:
            raise error(
                "malformed", f"{verb!r} takes one card", "move_needs_card", word=verb, position=0
            )
        card = card_from_word(rest[0])
        return Eat(card) if verb == "eat" else Discard(card)
    if Word(verb) not in (DRAW, PASS, CHIU, WIN, SKIP):
        raise error(
            "unknown_word", f"{verb!r} is not a move", "unknown_move", word=verb[:40], position=0
        )
    if rest:
        place = move.lower().index(rest[0], move.lower().index(verb) + len(verb))
        raise error(
            "malformed",
            f"nothing follows {verb!r}",
            "after_move",
            word=rest[0][:40],
            position=place,
        )
    return Word(verb)
