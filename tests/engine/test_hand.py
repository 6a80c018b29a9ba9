"""Hands through the scalar API."""

import copy
import itertools
import pickle
import sys
from random import Random

import numpy as np
import pytest
from hands import BACH_THU, DEALT, cases, make_hand, texts

import chanfast as cf
from chanfast import reference as ref


def shape(hand, rules=None):
    groups = hand.decompose()
    found = {name: texts(getattr(groups, name)) for name in ("chan", "ca", "ba_dau", "que")}
    found["distance"] = hand.distance()
    return found | (
        {"waits": texts(hand.waits(rules))} if len(hand) == 19 else {"win": hand.is_win()}
    )


def test_shapes_conform():
    for case in cases("shapes.jsonl"):
        assert shape(cf.Hand(case["hand"])) == case["expect"], case["hand"]


@pytest.mark.parametrize("wide_chi", [True, False])
@pytest.mark.parametrize("size", [19, 20])
def test_shapes_agree_with_the_reference(size, wide_chi):
    random = Random(size + 2 * wide_chi)
    rules, ref_rules = cf.Rules(wide_chi=wide_chi), ref.Rules(wide_chi=wide_chi)
    distances = set()
    for _ in range(1000):
        text, _ = make_hand(random, size)
        found = shape(cf.Hand(text), rules)
        assert found == shape(ref.Hand(text), ref_rules), text
        assert str(cf.Hand(text)) == str(ref.Hand(text))
        distances.add(found["distance"])
    assert distances >= {1, 2, 3, None}


@pytest.mark.parametrize(("size", "hands"), [(19, 400), (20, 80)])
def test_improving_cards_agree_with_the_reference(size, hands):
    random = Random(size)
    for _ in range(hands):
        text, _ = make_hand(random, size, swaps=(0, 1, 2, 4, 8))
        assert list(cf.Hand(text).improving()) == list(ref.Hand(text).improving()), text


def test_laid_ca_is_never_split():
    pairs = "2v 2v 2s 2s 4v 4v 4s 4s 5v 5v 6v 6w 7v 7w 8v 8w"
    assert cf.Hand(f"{pairs} 3v 3s 3v 3s").is_win()
    assert not cf.Hand(f"{pairs} 3v 3s [3v 3s]").is_win()


def test_no_wait_on_a_card_whose_four_copies_are_held():
    hand = cf.Hand("2v 2v 2v 3v 3v 4v 4v 5v 5v 6v 6v 7v 7w 8v 8w 9v 9w [2v 2w]")
    assert not hand.waits()
    assert hand.distance() == 2


def test_hand_is_the_same_however_it_is_made():
    hand = cf.Hand(BACH_THU)
    ids = [card for card in cf.Card for _ in range(hand.counts[card])]
    for same in (
        cf.Hand("[8s 8w] [5v 5v] " + " ".join(texts(reversed(ids)))),
        cf.Hand.from_counts(hand.counts, melds=hand.melds),
        cf.Hand.from_counts(np.array(hand.counts, np.int8), melds="[5v 5v] [8w 8s]"),
        cf.Hand.from_ids(ids, melds=["8w 8s", "[5v 5v]"]),
        cf.Hand.from_ids(np.array(ids), melds=[41, 0, 82]),
    ):
        assert (same, hash(same)) == (hand, hash(hand))


def test_chiu_is_not_bon():
    rest = "2v 2v 3v 3v 4v 4v 5v 5v 6v 6v 7v 7v 8v 8v c"
    assert cf.Hand(f"{rest} [9v 9v 9v 9v]") != cf.Hand(f"{rest} [9v 9v] [9v 9v]")


VALUES = [
    cf.Card("9w"),
    cf.CardSet("2v c"),
    cf.CardSet(),
    cf.Meld("3v 3s"),
    cf.Hand(BACH_THU),
    cf.Hand(BACH_THU).decompose(),
    cf.Rules(),
    cf.Rules("san_dinh", seats=3, points={"leo": (9, 1), "nha_lau": False}),
    cf.score(BACH_THU, "9w", source="own_draw"),
    cf.score_call("nha_lau", cf.Rules("regional")),
]


@pytest.mark.parametrize("value", VALUES, ids=repr)
def test_values_rebuild_pickle_and_hash(value):
    pickled = [pickle.loads(pickle.dumps(value, p)) for p in range(pickle.HIGHEST_PROTOCOL + 1)]
    for same in (eval(repr(value), vars(cf).copy()), copy.deepcopy(value), *pickled):
        assert (same, hash(same), type(same)) == (value, hash(value), type(value))
    assert [other == value for other in VALUES].count(True) == 1


@pytest.mark.parametrize("cls", [cf.CardSet, cf.Meld, cf.Hand, cf.Rules, cf.Score])
def test_values_cannot_be_changed_or_half_built(cls):
    value = next(value for value in VALUES if type(value) is cls)
    for name in ("counts", "seats", "total", "cards"):
        with pytest.raises(AttributeError):
            setattr(value, name, 1)
    with pytest.raises(TypeError):
        object.__new__(cls)
    with pytest.raises(TypeError):
        cls.extra = 1


def test_scalar_calls_run_no_python_frame():
    frames = []
    sys.setprofile(lambda frame, event, _: event == "call" and frames.append(frame.f_code.co_name))
    try:
        hand, full = cf.Hand(BACH_THU), cf.Hand(DEALT)
        hand.waits(), hand.distance(), hand.decompose(), hand.improving(), full.is_win()
        total = cf.score(hand, "9w", source="own_draw").total
    finally:
        sys.setprofile(None)
    assert (frames, total) == ([], 12)


def test_card_set_is_a_collection():
    cards = cf.CardSet("c 2v 9w")
    assert (texts(cards), len(cards), cards[-1]) == (["2v", "9w", "c"], 3, cf.Card.CHI)
    assert [card in cards for card in ("9w", 22, cf.Card.V2, "9s")] == [True, True, True, False]
    assert int(cards) == 1 | 1 << 22 | 1 << 24
    assert cf.CardSet.from_mask(np.uint32(int(cards))) == cards


def test_meld_codes_are_the_documented_ones():
    assert texts(map(cf.Meld, [32, 56, 64, 87, 96])) == [
        "[2v 2v]", "[c c]", "[2w 2s]", "[9v 9w]", "[2v 2v 2v 2v]",
    ]  # fmt: skip
    assert [cf.Meld(code).kind for code in (32, 64, 96)] == ["chan", "ca", "chiu"]


@pytest.mark.parametrize(
    ("make", "code", "says"),
    [
        (lambda: cf.Hand("2v 2v"), "wrong_size", "has 2 cards"),
        (lambda: cf.Hand(DEALT + " c"), "wrong_size", "21"),
        (lambda: cf.Hand(BACH_THU).is_win(), "wrong_size", "where 20"),
        (lambda: cf.Hand(DEALT).waits(), "wrong_size", "where 19"),
        (lambda: cf.Hand("5v 5v 5v [5v 5v]"), "too_many_copies", "5 copies of 5v"),
        (lambda: cf.Hand.from_counts([256] + [0] * 24), "too_many_copies", "256 copies of 2v"),
        (lambda: cf.Hand.from_counts([2**70] + [0] * 24), "too_many_copies", "2v"),
        (lambda: cf.Hand.from_counts([-1] + [1] * 24), "bad_count", "2v: -1"),
        (lambda: cf.Hand.from_counts([1] * 20), "wrong_size", "25 kinds"),
        (lambda: cf.Hand.from_ids(range(6, 26)), "bad_card", "25 is no card"),
        (lambda: cf.Hand.from_ids(itertools.count()), "too_large", "more than"),
        (lambda: cf.Hand.from_ids(range(18), melds=[88]), "bad_meld", "88"),
        (lambda: cf.Hand.from_ids(range(18), melds=["2v 3v"]), "bad_meld", "2v 3v"),
        (lambda: cf.Hand("\ud800"), "malformed", "Unicode"),
        (lambda: cf.Card(25), "bad_card", "25"),
        (lambda: cf.CardSet.from_mask(1 << 25), "bad_card", "25 bits"),
    ],
)
def test_bad_hands_are_refused_with_their_cause(make, code, says):
    with pytest.raises(cf.ChanError, match=says) as caught:
        make()
    assert caught.value.code == pickle.loads(pickle.dumps(caught.value)).code == code


@pytest.mark.parametrize(
    "make",
    [
        lambda: cf.Hand(None),
        lambda: cf.Hand(DEALT.encode()),
        lambda: cf.Hand.from_counts([0.8] * 25),
        lambda: cf.Hand.from_counts([True] * 20 + [False] * 5),
        lambda: cf.Hand.from_ids(DEALT),
        lambda: cf.Hand.from_counts(dict.fromkeys(cf.Card, 1)),
        lambda: cf.Hand(BACH_THU).waits({"wide_chi": False}),
        lambda: cf.Hand(BACH_THU).waits(None, None),
        lambda: cf.Hand(BACH_THU).waits(rule=None),
        lambda: cf.Hand.is_win(DEALT),
    ],
)
def test_wrong_types_are_type_errors(make):
    with pytest.raises(TypeError):
        make()


def outcome(make, *arguments):
    try:
        return make(*arguments)
    except cf.ChanError as problem:
        return problem.code, str(problem)


@pytest.mark.parametrize("form", ["counts", "ids"])
def test_lists_and_arrays_give_what_any_iterable_does(form):
    """An iterator takes the plain way, and the others are read where they lie."""
    make, random = getattr(cf.Hand, f"from_{form}"), Random(1)
    made = cf.batch.generate("edge_cases", 4000, seed=1)
    hands = 0
    for row, codes in zip(getattr(made, form).tolist(), made.melds.tolist(), strict=True):
        cards = [number for number in row if number != cf.batch.NO_CARD]
        for _ in range(random.choice([0, 0, 1, 2])):
            slips = [0, 1, 4, 5, 8, 24, 25, 88, 128, 255, 256, 257, -1, -256, 2**30, 2**32 + 1]
            some = random.choice([cards, codes])
            some[random.randrange(len(some))] = random.choice([*some, *codes, *slips])
        expect = outcome(make, iter(cards), iter(codes))
        hands += isinstance(expect, cf.Hand)
        kinds = [
            k
            for k in [*"bBhHiIlLqQ", ">i2"]
            if (np.array(cards + codes).astype(k) == cards + codes).all()
        ]
        kind = random.choice(kinds)
        for hold in (list, tuple, lambda x, kind=kind: np.array(x[::-1], kind).repeat(2)[::-2]):
            assert outcome(make, hold(cards), hold(codes)) == expect
    assert 2000 < hands < 3600


@pytest.mark.parametrize("melds", [[41] * 5, [41] * 3, [105, 105], [41, 41, 105], [82] * 8])
def test_melds_that_overflow_a_count_are_refused(melds):
    for size in range(20):
        with pytest.raises(cf.ChanError, match="the deck has only 4"):
            cf.Hand.from_ids([card % 6 for card in range(size)], melds)


def test_copies_that_overflow_are_not_made_up_for_by_other_melds():
    """Eight of 2v, in 27 cards: a count that wrapped to 0 would leave just 19."""
    concealed = [0, 0, 0, 0, *range(3, 18)]
    melds = [cf.Meld(text) for text in ("2v 2v", "2v 2v", "9v 9v", "9s 9s")]
    text = " ".join([*(str(cf.Card(card)) for card in concealed), *map(str, melds)])
    for make in (
        lambda: cf.Hand(text),
        lambda: cf.Hand.from_ids(concealed, melds),
        lambda: cf.Hand.from_counts(np.bincount(concealed, minlength=25), melds),
    ):
        with pytest.raises(cf.ChanError, match="8 copies of 2v"):
            make()


def test_decomposition_is_a_tuple_like_any_other():
    groups = cf.Hand(DEALT).decompose()
    assert groups == cf.Decomposition(*groups) == tuple(groups)
    assert hash(groups) == hash(tuple(groups))


def test_what_only_looks_like_numbers_is_refused():
    counts = cf.Hand(DEALT).counts
    fake = type("numpy.ndarray", (), {})()
    for given in ([False if n == 0 else n for n in counts], np.array(counts, float), fake):
        with pytest.raises(TypeError):
            cf.Hand.from_counts(given)
    with pytest.raises(TypeError):
        cf.Hand.from_ids([cf.Meld(41)] * 20)
