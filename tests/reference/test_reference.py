"""The reference's hands, rules and scores, against the conformance data and on bad input."""

import json
import os
import pickle
import subprocess
import sys
from pathlib import Path

import pytest
from hands import BACH_THU, DEALT, cases, texts

from chanfast import reference as ref
from chanfast._types import Card, ChanError

HOA_ROI = "2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w 9w [5v 5v] [8w 8s]"
WIDE_ON_CHI = "2v 2v 3v 3v 4v 4v 5v 5v 6v 6v 7v 7v 8v 8w 9v 9w 2s 2w c"


def test_shapes_conform():
    for case in cases("shapes.jsonl"):
        hand = ref.Hand(case["hand"])
        found = {name: texts(groups) for name, groups in vars(hand.decompose()).items()}
        found["distance"] = hand.distance()
        found |= {"waits": texts(hand.waits())} if len(hand) == 19 else {"win": hand.is_win()}
        assert found == case["expect"], case["hand"]


def test_scores_conform():
    for case in cases("scores.jsonl"):
        expect = case.pop("expect")
        score = ref.score(**case | {"rules": ref.Rules.from_dict(case["rules"])})
        found = {"win": score is not None}
        if score:
            found |= {"cuoc": score.cuoc, "base": score.base, "ga": score.ga, "total": score.total}
        assert found == expect, case


def test_works_without_the_extension_or_numpy():
    program = f"""
import sys
sys.modules["chanfast._core"] = sys.modules["numpy"] = None
from chanfast import reference as ref
assert ref.score({BACH_THU.upper()!r}, "9W", source="own_draw").total == 12
table = ref.Table(seed=1)
while table.result is None:
    table.play(table.to_act, str(table.default_move(table.to_act)))
"""
    root = Path(ref.__file__).parents[2]
    subprocess.run(
        [sys.executable, "-c", program], check=True, env=os.environ | {"PYTHONPATH": str(root)}
    )


def test_melds_take_their_canonical_order():
    hand = ref.Hand("[c c c c] [3v 3w] 2V [3s 3w] [9s 9s] [2s 2s]\t4v 4v 5v 5v 6v 6v")
    assert str(hand) == "2v 4v 4v 5v 5v 6v 6v [2s 2s] [9s 9s] [3w 3s] [3v 3w] [c c c c]"


def test_every_way_to_build_a_hand_agrees():
    hand = ref.Hand(BACH_THU)
    ids = [card for card in range(25) for _ in range(hand.counts[card])]
    assert ref.Hand.from_counts(hand.counts, hand.melds) == hand
    assert ref.Hand.from_counts(hand.counts, "[8s 8w][5v 5v]") == hand
    assert ref.Hand.from_ids(ids, ["8w 8s", "[5v 5v]"]) == hand


@pytest.mark.parametrize(
    "value", [ref.Hand(BACH_THU), ref.Meld("3s 3v"), ref.Rules("san_dinh", seats=3)], ids=repr
)
def test_values_are_immutable_and_rebuild(value):
    assert {pickle.loads(pickle.dumps(value)), eval(repr(value), vars(ref).copy())} == {value}
    with pytest.raises(AttributeError):
        value.seats = 2


def test_improving_cards_lower_the_distance():
    assert ref.Hand(BACH_THU).improving() == (Card.W9,)
    assert texts(ref.Hand(BACH_THU + " c").improving()) == ["9w", "c"]
    assert ref.Hand(DEALT).improving() == ()


def test_five_laid_ca_leave_no_distance():
    hand = ref.Hand("c c 7v 7v 8v 8v 9v 9v 9s [2v 2w] [3v 3w] [4v 4w] [5v 5w] [6v 6w]")
    assert (hand.distance(), hand.waits(), hand.improving()) == (None, (), ())


def test_twenty_cards_score_as_the_nineteen_before():
    before = ref.score(BACH_THU, "9w", source="own_draw")
    assert ref.score(BACH_THU + " 9w", 22, source="own_draw") == before


@pytest.mark.parametrize(
    ("call", "total"),
    [
        ("chiu_u, bach_thu, tom tom, leo", 9),
        ({"chi": 1, "bach_thu_chi": 1, "tam_do": 1, "leo": 2}, 31),
        (["xuong", "chi"], 3),
        ("", 2),
    ],
)
def test_calls_are_priced(call, total):
    assert ref.score_call(call).total == total


def test_chi_and_bach_thu_may_replace_a_picture_but_not_join_it():
    score = ref.score(HOA_ROI, "2v", source="own_draw")
    assert score.cuoc == {"tom": 2, "hoa_roi": 1}
    assert all(map(score.allows, ["", "xuong tom", "hoa_roi tom tom", "chi bach_thu"]))
    assert not any(map(score.allows, ["hoa_roi chi", "tom tom tom", "bach_thu_chi"]))


def test_a_presets_name_stands_for_its_rules():
    rules, wide_chi = ref.Rules("san_dinh"), ref.Hand(WIDE_ON_CHI)
    assert (wide_chi.waits("standard"), wide_chi.waits("san_dinh")) == ((Card.CHI,), ())
    assert ref.score(BACH_THU, "9w", source="own_draw", rules="san_dinh").ga == 2
    assert ref.score_call("thien_u", "san_dinh").total == 4
    table = ref.Table("san_dinh", seed=1)
    assert table.rules == ref.Match("san_dinh", deck=table.record()["deck"]).rules == rules


def test_rules_round_trip_through_json():
    rules = ref.Rules("regional", points={"hoa_roi": False, "tom": [5, 2]}, fine=20)
    assert (rules.points["hoa_roi"], rules.points["nha_lau"]) == (False, (30, 27))
    assert ref.Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules


@pytest.mark.parametrize(
    ("code", "attempt"),
    [
        ("bad_card", lambda: ref.Hand.from_ids([25])),
        ("bad_count", lambda: ref.Hand.from_counts([-1] + [0] * 24)),
        ("too_many_copies", lambda: ref.Hand("c [c c c c]")),
        ("too_many_copies", lambda: ref.score(DEALT[:-14] + "c c c c", "c", source="discard")),
        ("wrong_size", lambda: ref.Hand("2v")),
        ("wrong_size", lambda: ref.Hand(BACH_THU).is_win()),
        ("wrong_size", lambda: ref.Hand(DEALT).waits()),
        ("wrong_size", lambda: ref.score(DEALT[3:], source="dealt")),
        ("bad_meld", lambda: ref.Hand("[2v 3v]")),
        ("bad_meld", lambda: ref.Hand("[]")),
        ("unknown_word", lambda: ref.Hand("1v")),
        ("unknown_word", lambda: ref.score_call("lobster")),
        ("malformed", lambda: ref.Hand("[2v 2v")),
        ("malformed", lambda: ref.Hand("2v 2v]")),
        ("bad_argument", lambda: ref.score(BACH_THU, "9w", source="stock")),
        ("contradiction", lambda: ref.score(DEALT, "9w", source="dealt")),
        ("contradiction", lambda: ref.score(DEALT, source="dealt", pha_thien=True)),
        ("contradiction", lambda: ref.score(BACH_THU, source="own_draw")),
        ("contradiction", lambda: ref.score(DEALT, "c", source="own_draw")),
        ("invalid_call", lambda: ref.score_call("chi chi")),
        ("invalid_call", lambda: ref.score_call({"tom": 5})),
        ("invalid_call", lambda: ref.score_call("chi").allows("nha_lau")),
        ("bad_rules", lambda: ref.Rules("casino")),
        ("bad_rules", lambda: ref.score_call("chi", "casino")),
        ("bad_rules", lambda: ref.Rules(jokers=2)),
        ("bad_rules", lambda: ref.Rules(seats=5)),
        ("bad_rules", lambda: ref.Rules(ga_picture=101)),
        ("bad_rules", lambda: ref.Rules(points={"tom": False})),
        ("wrong_type", lambda: ref.Rules(fine=True)),
        ("wrong_type", lambda: ref.Rules(wide_chi=1)),
    ],
)
def test_bad_input_has_its_code(code, attempt):
    with pytest.raises(ChanError) as caught:
        attempt()
    assert caught.value.code == code


@pytest.mark.parametrize(
    "attempt",
    [
        lambda: ref.Hand(19),
        lambda: ref.Hand.from_ids([1.0]),
        lambda: ref.Hand(BACH_THU).waits(4),
        lambda: ref.score(BACH_THU, "9w", source=1),
        lambda: ref.score(BACH_THU, "9w", source="own_draw", thong="yes"),
        lambda: ref.score_call(3),
    ],
)
def test_wrong_argument_types_raise_type_error(attempt):
    with pytest.raises(TypeError):
        attempt()
