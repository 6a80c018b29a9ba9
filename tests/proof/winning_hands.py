"""Every winning hand of 20 concealed cards, listed without the engine's help.

A hand is a low half (ranks 2 to 5) and a high half (the rest). Halves are sorted into classes, so
that all the hands made of two classes have 20 cards, few enough cạ, and the same number of deals.
"""

import itertools
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from math import comb, prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.uint8]

BLOCK_ROWS = 1 << 16
LOW, HIGH = (3, 3, 3, 3), (3, 3, 3, 3, 1)
"""The number of suits in each rank of a half."""


class Kind(NamedTuple):
    """What the members of a class share."""

    cards: int
    ca: int
    deals: int
    """The ways to pick these cards from the deck's four copies."""


class Block(NamedTuple):
    """Some low halves of one class, each with some high halves of another."""

    low: Kind
    low_rows: slice
    high: Kind
    high_rows: slice

    def halves(self) -> tuple[Counts, Counts]:
        return classes(LOW)[self.low][self.low_rows], classes(HIGH)[self.high][self.high_rows]

    def hands(self) -> Counts:
        low, high = self.halves()
        hands = np.pad(low, ((0, 0), (0, sum(HIGH)))).repeat(len(high), axis=0)
        by_low_half = hands.reshape(len(low), -1)
        by_low_half += np.pad(high, ((0, 0), (sum(LOW), 0))).ravel()
        return hands


def _rank_classes(suits: int) -> dict[Kind, Counts]:
    """The holdings of one rank that pair up: all chắn, or chắn and one cạ."""
    found = defaultdict(list)
    for counts in itertools.product(range(5), repeat=suits):
        odd = sum(count % 2 for count in counts)
        if odd % 2 == 0:
            found[Kind(sum(counts), odd // 2, prod(comb(4, n) for n in counts))].append(counts)
    return {kind: np.array(rows, np.uint8) for kind, rows in found.items()}


@cache
def classes(ranks: tuple[int, ...]) -> dict[Kind, Counts]:
    """The holdings of these ranks that could be part of a win, by class."""
    last = _rank_classes(ranks[-1])
    if len(ranks) == 1:
        return last
    found = defaultdict(list)
    for (a, left), (b, right) in itertools.product(classes(ranks[:-1]).items(), last.items()):
        kind = Kind(a.cards + b.cards, a.ca + b.ca, a.deals * b.deals)
        if kind.cards <= 20 and kind.ca <= 4:
            found[kind].append(
                np.hstack([left.repeat(len(right), 0), np.tile(right, (len(left), 1))])
            )
    return {kind: np.concatenate(parts) for kind, parts in found.items()}


def blocks() -> Iterator[Block]:
    """Blocks that hold every winning hand once."""
    for (low, lows), (high, highs) in itertools.product(
        classes(LOW).items(), classes(HIGH).items()
    ):
        if low.cards + high.cards == 20 and low.ca + high.ca <= 4:
            high_step = min(len(highs), BLOCK_ROWS)
            low_step = BLOCK_ROWS // high_step
            for i in range(0, len(lows), low_step):
                for j in range(0, len(highs), high_step):
                    yield Block(low, slice(i, i + low_step), high, slice(j, j + high_step))
