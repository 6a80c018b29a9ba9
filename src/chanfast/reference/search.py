"""The two searches: for a pairing that wins, and for the nearest winning hand.

A win is ten pairs, at least six of them chắn, so at most four of them cạ. Laid melds are fixed:
both searches see only the concealed cards, and how many more cạ the melds leave room for.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations_with_replacement

from .._types import Card
from .cards import COPIES, RANKS, rank_of

PAIRS_IN_A_WIN = 10
CHAN_IN_A_WIN = 6
MOST_CA = PAIRS_IN_A_WIN - CHAN_IN_A_WIN

_Rank = tuple[tuple[int, int], ...]
"""For each suit of a rank: the copies that are concealed, and the copies that are not laid."""

_Costs = dict[tuple[int, int], int]
"""For a number of pairs, and of cạ among them: the fewest cards that are lacking to form them."""


def can_pair(cards: tuple[Card, ...], spare_ca: int) -> bool:
    """Whether the cards split into chắn and at most `spare_ca` cạ."""
    if spare_ca < 0:
        return False
    if not cards:
        return True
    first, rest = cards[0], cards[1:]
    for partner in rank_of(first):
        if partner in rest:
            place = rest.index(partner)
            if can_pair(rest[:place] + rest[place + 1 :], spare_ca - (partner != first)):
                return True
    return False


def fewest_lacking(concealed: Sequence[int], laid: Sequence[int], spare_ca: int) -> int | None:
    """The fewest cards to add to the concealed ones so that some of them complete a win."""
    pairs_wanted = PAIRS_IN_A_WIN - sum(laid) // 2
    # Sorting changes no answer, and lets similar hands share their cached work.
    ranks = sorted(
        tuple(sorted((concealed[card], COPIES - laid[card]) for card in rank)) for rank in RANKS
    )
    return min(
        (
            lacking
            for (pairs, ca), lacking in _costs(tuple(ranks)).items()
            if pairs == pairs_wanted and ca <= spare_ca
        ),
        default=None,
    )


@lru_cache(maxsize=1 << 13)
def _costs(ranks: tuple[_Rank, ...]) -> _Costs:
    """Try every way to share pairs between the last rank and those before it."""
    if not ranks:
        return {(0, 0): 0}
    costs: _Costs = {}
    last = _costs_in_rank(ranks[-1]).items()
    for (pairs, ca), lacking in _costs(ranks[:-1]).items():
        for (more_pairs, more_ca), more_lacking in last:
            if pairs + more_pairs <= PAIRS_IN_A_WIN and ca + more_ca <= MOST_CA:
                shape, cost = (pairs + more_pairs, ca + more_ca), lacking + more_lacking
                if shape not in costs or cost < costs[shape]:
                    costs[shape] = cost
    return _without_idle_ca(costs)


@cache
def _costs_in_rank(rank: _Rank) -> _Costs:
    """Try every set of chắn and cạ that the copies of one rank allow."""
    costs: _Costs = {}
    for needed, shape in _pairings(len(rank)):
        suits = list(zip(needed, rank, strict=True))
        if all(need <= available for need, (_, available) in suits):
            cost = sum(max(0, need - held) for need, (held, _) in suits)
            costs[shape] = min(cost, costs.get(shape, cost))
    return _without_idle_ca(costs)


@cache
def _pairings(suits: int) -> list[tuple[list[int], tuple[int, int]]]:
    """Every set of pairs within a rank: the copies it needs of each suit, its pairs and its cạ."""
    kinds_of_pair = list(combinations_with_replacement(range(suits), 2))
    pairings = []
    for size in range(suits * COPIES // 2 + 1):
        for pairs in combinations_with_replacement(kinds_of_pair, size):
            needed = [sum(pair.count(suit) for pair in pairs) for suit in range(suits)]
            ca = sum(first != second for first, second in pairs)
            if max(needed) <= COPIES and ca <= MOST_CA:
                pairings.append((needed, (size, ca)))
    return pairings


def _without_idle_ca(costs: _Costs) -> _Costs:
    """Drop each choice that another matches with as many pairs and fewer cạ."""
    kept: _Costs = {}
    cheapest: dict[int, int] = {}
    for (pairs, ca), cost in sorted(costs.items()):
        if pairs not in cheapest or cost < cheapest[pairs]:
            kept[pairs, ca] = cheapest[pairs] = cost
    return kept
