"""Ranking discards in a batch against `distance` on the same hands, and counting the odds."""

from functools import partial
from math import comb

import numpy as np
import pytest
from answers import DISTINCT, SAMPLE, distinct, reference_hands, repeated
from report import KERNELS, Entry, Target, targets

import chanfast as cf

ROWS = 1 << 21


def some_seen(work):
    """A quarter of the cards outside each hand, as in the middle of a round."""
    outside = 4 - work.counts.astype(int)
    for code in set(work.melds.flat) - {0} if work.melds is not None else ():
        copies = np.bincount(cf.Meld(code).cards, minlength=25)
        outside -= np.outer((work.melds == code).sum(axis=1), copies)
    return np.random.default_rng(1).binomial(outside, 0.25).astype(np.uint8)


@pytest.mark.parametrize("kernel", KERNELS[:2], indirect=True)
@pytest.mark.parametrize(("kind", "melded"), [("random", False), ("played", True)])
def test_discards(race, kernel, kind, melded):
    work = distinct(kind, melded)
    seen = some_seen(work)
    given = {"hands": repeated(work.counts, ROWS), "threads": 1}
    given["melds"] = repeated(work.melds, ROWS) if melded else None
    rank = partial(cf.batch.discards, seen=repeated(seen, ROWS), **given)

    def as_for_one_hand(found):
        assert all((each[-DISTINCT:] == each[:DISTINCT]).all() for each in found)
        for row, hand in enumerate(cf.batch.pack(work.counts, work.melds)[:SAMPLE]):
            ranked = hand.discards(seen[row])[: found.card.shape[1]]
            for place, (card, distance, _, live) in enumerate(ranked):
                wanted = [card, distance or cf.batch.NO_DISTANCE, live]
                assert [each[row, place] for each in found] == wanted

    def as_the_reference(found):
        assert found[:SAMPLE].tolist() == [
            cf.batch.NO_DISTANCE if (steps := hand.distance()) is None else steps
            for hand in reference_hands(work.counts, work.melds, range(SAMPLE))
        ]

    where = f"of {kind} hands, {kernel}"
    base = f"distance {where}"
    wanted = targets(kernel, Target(base, at_most=10))
    race(
        [
            Entry(base, partial(cf.batch.distance, **given), as_the_reference),
            Entry(f"best 3 discards {where}", rank, as_for_one_hand, wanted),
            Entry(f"best discard {where}", partial(rank, top=1), as_for_one_hand, [Target(base)]),
            Entry(f"all discards {where}", partial(rank, top=20), as_for_one_hand, [Target(base)]),
        ],
        ROWS,
    )


@pytest.mark.parametrize("cards", [19, 20])
def test_odds(measure, cards):
    count = partial(cf.odds, cf.Rules("san_dinh"), cards=cards)
    assert measure(f"odds of {cards} cards", count, 1, rounds=3).all.deals == comb(100, cards)
