"""The exact odds of a deal. The engine counts the deals, and this sums them up."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from .._core import Rules, Score, as_rules, count_deals

_Ways = tuple[int, int]
"""Deals, and distinct hands."""


class Chance(NamedTuple):
    """How likely something is. Its `float` is its probability."""

    probability: Fraction
    deals: int
    """How many of the equally likely deals have it."""
    hands: int
    """How many different hands have it, where the copies of a card are not told apart."""

    def __float__(self) -> float:
        return float(self.probability)


@dataclass(frozen=True)
class Odds:
    """What `odds` gives. Every chance is among all deals, and a cước holds only in a win."""

    cards: int
    all: Chance
    distance: dict[int, Chance]
    win: Chance
    cuoc: dict[str, Chance]
    """Of a win with each cước that the rules have, once or more."""
    repeats: dict[str, dict[int, Chance]]
    """Of a win with a cước that can repeat exactly so many times, from 0."""
    chan: dict[int, Chance]
    """Of a win with so many chắn."""
    total: dict[int, Chance]
    """Of a win worth so many points."""


def odds(rules: Rules | str | None = None, *, cards: int = 20) -> Odds:
    """The exact chance of each distance and each cước in a dealt hand.

    The dealer's 20 cards win as they are dealt. Another seat's 19 win on the first card of the
    stock, if that seat draws it: the chances of their wins count each deal with each such card.
    """
    rules = as_rules(rules)
    by_distance, wins = count_deals(cards, rules)
    deals = sum(deals for deals, _ in by_distance)
    stock = 100 - cards
    of_deal = partial(_chance, deals)
    of_win = partial(_chance, deals * (stock if cards == 19 else 1))

    def wins_by(key: Callable[[Score, int], int]) -> dict[int, Chance]:
        groups = defaultdict(list)
        for score, chan, ways in wins:
            groups[key(score, chan)].append(ways)
        return {value: of_win(groups[value]) for value in sorted(groups)}

    held = [(score.cuoc, ways) for score, _, ways in wins]
    most = {each["key"]: each["most"] for each in rules.callable_cuoc()}
    return Odds(
        cards=int(cards),
        all=of_deal(by_distance),
        distance={i: of_deal([ways]) for i, ways in enumerate(by_distance) if any(ways)},
        win=of_win(ways for _, ways in held),
        cuoc={key: of_win(ways for cuoc, ways in held if key in cuoc) for key in most},
        repeats={
            key: {
                times: of_win(ways for cuoc, ways in held if cuoc.get(key, 0) == times)
                for times in range(most[key] + 1)
            }
            for key in most
            if most[key] > 1
        },
        chan=wins_by(lambda _, chan: chan),
        total=wins_by(lambda score, _: score.total),
    )


def _chance(out_of: int, ways: Iterable[_Ways]) -> Chance:
    deals, hands = map(sum, zip((0, 0), *ways, strict=True))
    return Chance(Fraction(deals, out_of), deals, hands)
