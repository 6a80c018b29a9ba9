"""The answers of the batch functions, on every kernel and in every form of input."""

import itertools
import json
import pickle
from functools import cache
from random import Random

import numpy as np
import pytest
from hands import BACH_THU, DEALT, cases, make_hand, make_rules, make_win, texts

import chanfast as cf
from chanfast import reference as ref


def forms(hands):
    """The hands as (hands, melds), in each form that they can take."""
    hands = [cf.Hand(hand) for hand in hands]
    counts = np.array([hand.counts for hand in hands], np.uint8).reshape(-1, 25)
    ids = np.full((len(hands), 20), cf.batch.NO_CARD, np.uint8)
    melds = np.zeros((len(hands), 10), np.uint8)
    for row, hand in enumerate(hands):
        cards = np.repeat(np.arange(25), hand.counts)
        ids[row, np.random.default_rng(row).permutation(20)[: len(cards)]] = cards
        melds[row, : len(hand.melds)] = [int(meld) for meld in reversed(hand.melds)]
    yield from [(hands, None), (counts, melds), (ids, melds), (cf.batch.pack(counts, melds), None)]
    if not melds.any():
        yield from [(counts, None), (cf.batch.pack(counts), None)]
        if len(set(map(len, hands))) == 1:
            yield ids[ids != cf.batch.NO_CARD].reshape(len(hands), -1), None


def grouped(items, key):
    return [list(group) for _, group in itertools.groupby(sorted(items, key=key), key)]


def cards_in(mask):
    return texts(cf.CardSet.from_mask(mask))


def test_shapes_conform(kernel):
    for group in grouped(cases("shapes.jsonl"), lambda c: ("[" in c["hand"], "win" in c["expect"])):
        expect = {key: [case["expect"][key] for case in group] for key in group[0]["expect"]}
        for hands, melds in forms(case["hand"] for case in group):
            distances = cf.batch.distance(hands, melds=melds).tolist()
            assert [None if d == 255 else d for d in distances] == expect["distance"]
            if "win" in expect:
                assert cf.batch.is_win(hands, melds=melds).tolist() == expect["win"]
            else:
                assert [*map(cards_in, cf.batch.waits(hands, melds=melds))] == expect["waits"]

            groups = cf.batch.decompose(hands, melds=melds)
            for row, case in enumerate(group):
                chan = cards_in(groups.chan[row]) + cards_in(groups.second_chan[row])
                assert sorted(chan) == sorted(case["expect"]["chan"])
                for name in ("ca", "ba_dau", "que"):
                    assert (
                        cards_in(getattr(groups, name)[row])
                        == " ".join(case["expect"][name]).split()
                    )


def score_rows(wins, rules):
    """For each form of input, the answers to these arguments of `score`, as the cases give them."""
    context = {
        key: [win.get(key, False) for win in wins]
        for key in ("source", "thong", "dia_u", "pha_thien")
    }
    for hands, melds in forms(win["hand"] for win in wins):
        cards = [win.get("card") for win in wins]
        scores = cf.batch.score(hands, cards, **context, rules=rules, melds=melds)
        assert not any(
            a[~scores.win].any() for a in (scores.base, scores.ga, scores.total, scores.cuoc)
        )
        yield [
            {
                "win": True,
                "cuoc": {cuoc: n for cuoc, n in zip(cf.Cuoc, counts, strict=True) if n},
                "base": scores.base[row],
                "ga": scores.ga[row],
                "total": scores.total[row],
            }
            if scores.win[row]
            else {"win": False}
            for row, counts in enumerate(scores.cuoc.tolist())
        ]


def test_scores_conform(kernel):
    for group in grouped(
        cases("scores.jsonl"), lambda c: (json.dumps(c["rules"]), "[" in c["hand"])
    ):
        for found in score_rows(group, cf.Rules.from_dict(group[0]["rules"])):
            assert found == [case["expect"] for case in group]


@cache
def scored_by_the_reference():
    random, groups = Random(3), []
    for _ in range(30):
        fields = make_rules(random)
        wins = [make_win(random) for _ in range(70)]
        scores = [ref.score(**win, rules=ref.Rules.from_dict(fields)) for win in wins]
        expect = [
            {"win": True, "cuoc": s.cuoc, "base": s.base, "ga": s.ga, "total": s.total}
            if s
            else {"win": False}
            for s in scores
        ]
        groups.append((cf.Rules.from_dict(fields), wins, expect))
    return groups


def test_scores_with_custom_points_agree_with_the_reference(kernel):
    for rules, wins, expect in scored_by_the_reference():
        for found in score_rows(wins, rules):
            assert found == expect


@cache
def waiting_hands():
    random = Random(4)
    return [cf.Hand(make_hand(random, 19)[0]) for _ in range(5000)]


def test_distances_and_waits_agree_with_the_scalar_calls(kernel):
    hands, rules = waiting_hands(), cf.Rules(wide_chi=False)
    assert cf.batch.distance(hands).tolist() == [hand.distance() or 255 for hand in hands]
    assert cf.batch.waits(hands, rules).tolist() == [int(hand.waits(rules)) for hand in hands]


def test_context_may_be_one_value_or_an_array_of_codes_or_names():
    hands = [BACH_THU] * 3
    for card, source, thong in [
        ("9w", "own_draw", True),
        (cf.Card("9w"), cf.Source.OWN_DRAW, 1),
        (np.array(22), np.int8(cf.Source.OWN_DRAW.code), np.True_),
        (np.full(3, 22), np.full(3, 1, np.uint16), np.ones(3, bool)),
        (np.array(["9w", "cửu văn", "9W"]), np.array(["own_draw"] * 3), [1, 1, 1]),
    ]:
        assert cf.batch.score(hands, card, source=source, thong=thong).total.tolist() == [13] * 3
    mixed = cf.batch.score([DEALT, BACH_THU], np.array([cf.batch.NO_CARD, 22]), source=[0, 1])
    assert mixed.cuoc[:, cf.Cuoc.THIEN_U.code].tolist() == [1, 0]


def test_packed_hands_are_a_collection():
    hands = waiting_hands()[:50]
    packed = cf.batch.pack(hands)
    mask = np.arange(50) % 3 == 0
    assert (len(packed), packed[7], packed[-1], packed[np.int8(2)]) == (
        50,
        hands[7],
        hands[-1],
        hands[2],
    )
    for part, expect in [
        (packed[5:23], hands[5:23]),
        (packed[::-2], hands[::-2]),
        (packed[4:3:-1], hands[4:5]),
        (packed[:0], []),
        (packed[mask], hands[::3]),
        (packed[[4, 4, 1]], [hands[4], hands[4], hands[1]]),
        (pickle.loads(pickle.dumps(packed)), hands),
        (cf.batch.pack(*packed.unpack()), hands),
        (cf.batch.pack(str(hand) for hand in hands), hands),
    ]:
        assert list(part) == expect
        assert cf.batch.waits(part).tolist() == [int(hand.waits()) for hand in expect]
    with pytest.raises(IndexError):
        packed[50]
    with pytest.raises(TypeError):
        packed[0] = hands[0]
    with pytest.raises(TypeError):
        packed[0, 0]


def test_packed_hands_do_not_follow_their_source():
    ids = cf.batch.deal(40, seed=1)
    packed, first = cf.batch.pack(ids), cf.Hand.from_ids(ids[0])
    ids[:] = 0
    assert packed[0] == first


def test_a_seed_deals_the_same_rows_for_ever():
    ids = cf.batch.deal(100_000, seed=1, threads=3)
    assert ids[0].tolist() == [
        9,
        23,
        1,
        19,
        6,
        0,
        16,
        7,
        6,
        7,
        16,
        23,
        1,
        20,
        19,
        11,
        24,
        20,
        14,
        6,
    ]
    assert (ids[:7, :19] == cf.batch.deal(7, cards=19, seed=1)).all()
    assert (ids == cf.batch.deal(100_000, seed=1, threads=1)).all()
    assert (cf.batch.deal(2) != cf.batch.deal(2)).any()


def test_deals_have_the_odds_of_the_census():
    census = {0: 608769778699793178, 1: 42954544903432331520, 2: 239348791845395108352}
    rows = 400_000
    found = np.bincount(cf.batch.distance(cf.batch.deal(rows, seed=2)))
    for distance, deals in census.items():
        expected = rows * deals / 535983370403809682970
        assert abs(found[distance] - expected) < 4 * expected**0.5
