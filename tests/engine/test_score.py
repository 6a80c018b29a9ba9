"""Scores, calls and rules through the scalar API."""

import json
from collections import Counter
from random import Random

import numpy as np
import pytest
from hands import BACH_THU, DEALT, cases, make_rules, make_win

import chanfast as cf
from chanfast import reference as ref


def figures(score):
    if score is None:
        return {"win": False}
    return {
        "win": True,
        "cuoc": score.cuoc,
        "base": score.base,
        "ga": score.ga,
        "total": score.total,
    }


def test_scores_conform():
    for case in cases("scores.jsonl"):
        expect = case.pop("expect")
        rules = cf.Rules.from_dict(case["rules"])
        assert figures(cf.score(**case | {"rules": rules})) == expect, case


def test_scores_agree_with_the_reference_and_reach_every_cuoc():
    random, seen = Random(1), set()
    for _ in range(200):
        fields = make_rules(random)
        rules, ref_rules = cf.Rules.from_dict(fields), ref.Rules.from_dict(fields)
        assert rules.to_dict() == ref_rules.to_dict()
        for _ in range(100):
            win = make_win(random)
            found = figures(cf.score(**win, rules=rules))
            assert found == figures(ref.score(**win, rules=ref_rules)), (win, fields)
            seen.update(found.get("cuoc", ()))
    assert seen == set(cf.Cuoc)


def test_calls_are_priced_and_checked_as_the_reference_does():
    random, verdicts = Random(2), Counter()
    for _ in range(1500):
        fields = make_rules(random)
        rules, ref_rules = cf.Rules.from_dict(fields), ref.Rules.from_dict(fields)
        on = [cuoc for cuoc, price in rules.points.items() if price]
        held = random.sample(on, random.randrange(8))
        call = random.sample(held, random.randrange(len(held) + 1))
        call = {*call, *random.choice([[], [], ["chi"], ["bach_thu"], [random.choice(on)]])}
        score, ref_score = cf.score_call(held, rules), ref.score_call(held, ref_rules)
        assert figures(score) == figures(ref_score), (held, fields)
        assert score.allows(call) == ref_score.allows(call), (held, call)
        verdicts[score.allows(call)] += 1
    assert min(verdicts[True], verdicts[False]) > 300


def test_worked_examples_of_the_rules():
    assert cf.score_call("chíu ù, bạch thủ, 2 tôm, lèo").total == 9
    score = cf.score_call("chì, bạch thủ chi, tám đỏ, 2 lèo")
    assert (score.base, score.ga, score.total) == (16, 3, 31)


def test_calling_less_is_right_and_calling_more_is_wrong():
    score = cf.score(BACH_THU, "9w", source="own_draw")
    assert all(map(score.allows, ["", "xuông", "tôm", "xuông, chì", score, score.cuoc]))
    assert not any(map(score.allows, ["3 tôm", "lèo", "bạch thủ chi"]))


def test_chi_and_bach_thu_may_replace_a_picture_but_not_join_it():
    held = cf.score_call("hoa_roi")
    assert held.allows("chì, bạch thủ")
    assert not held.allows(["hoa_roi", "chi"])


@pytest.mark.parametrize(
    "call", ["nha_lau", {"chi": 2}, {"leo": 5}, {"thien_khai": 6}, {"tom": -1}]
)
def test_invalid_calls_are_refused(call):
    with pytest.raises(cf.CallError):
        cf.score_call(call)
    with pytest.raises(cf.CallError):
        cf.score_call("chì").allows(call)


def test_largest_call_under_the_largest_rules_does_not_overflow():
    fields = {"points": {cuoc: [100_000, 100_000] for cuoc in cf.Cuoc}, "ga_points": 100_000}
    fields |= dict.fromkeys(["ga_chi_bach_thu", "ga_bach_thu_chi", "ga_picture"], 100)
    call = dict.fromkeys(cf.Cuoc, 1) | {"leo": 4, "tom": 4, "thien_khai": 5, "chiu": 4, "bon": 4}
    score = cf.score_call(call, cf.Rules(**fields))
    assert figures(score) == figures(ref.score_call(call, ref.Rules(**fields)))
    assert 3 * score.total < 2**31


@pytest.mark.parametrize("engine", [cf, ref])
@pytest.mark.parametrize(
    ("hand", "card", "keywords", "code"),
    [
        (DEALT, "9w", {"source": "dealt"}, "contradiction"),
        (DEALT, None, {"source": "dealt", "pha_thien": True}, "contradiction"),
        (BACH_THU + " 9w", None, {"source": "dealt"}, "contradiction"),
        (DEALT[3:], None, {"source": "dealt"}, "wrong_size"),
        (BACH_THU, None, {"source": "own_draw"}, "contradiction"),
        (DEALT, "c", {"source": "own_draw"}, "contradiction"),
        (BACH_THU.replace("2v", "5v"), "5v", {"source": "own_draw"}, "too_many_copies"),
        (BACH_THU, 25, {"source": "own_draw"}, "bad_card"),
        (BACH_THU, "9w", {"source": "stock"}, "bad_argument"),
    ],
)
def test_impossible_wins_are_refused(engine, hand, card, keywords, code):
    with pytest.raises(cf.ChanError) as caught:
        engine.score(hand, card, **keywords)
    assert caught.value.code == code


@pytest.mark.parametrize(
    "keywords",
    [{}, {"source": None}, {"source": "own_draw", "thong": "no"}, {"source": 1, "hand": ""}],
)
def test_score_checks_its_signature(keywords):
    with pytest.raises(TypeError):
        cf.score(BACH_THU, "9w", **keywords)


def test_each_field_is_an_attribute_and_part_of_the_hash():
    random = Random(6)
    many = {cf.Rules.from_dict(make_rules(random)) for _ in range(300)}
    for key, value in cf.Rules().to_dict().items():
        if key not in {"points", "must_call", "pictures"}:
            other = "penalize" if key == "faults" else type(value)(value - 1 if value else 1)
            many.add(cf.Rules(**{key: other}))
    assert len({hash(rules) for rules in many}) == len(many)
    for rules in many:
        fields = rules.to_dict()
        assert list(rules.must_call) == fields["must_call"]
        assert hash(rules) == rules.__hash__() == hash(cf.Rules.from_dict(fields))
        assert rules.pictures == (fields["pictures"] or {})
        for key in fields.keys() - {"points", "must_call", "pictures"}:
            assert repr(getattr(rules, key)) == repr(fields[key])


@pytest.mark.parametrize("preset", cf.Rules.PRESETS)
def test_rules_round_trip_through_a_dict(preset):
    rules = cf.Rules(preset, ga_points=0, points={cf.Cuoc.LEO: (6, 3), "hoa_roi": False})
    assert cf.Rules.from_dict(json.loads(json.dumps(rules.to_dict()))) == rules != cf.Rules(preset)
    assert (rules.ga_points, rules.points["leo"], rules.points["hoa_roi"]) == (0, (6, 3), False)
    assert rules.points["tom"] == (4, 1)
    assert rules.replace(seats=2).to_dict() == rules.to_dict() | {"seats": 2}


def nested(depth, width):
    value = 1
    for _ in range(depth):
        value = [value] * width
    return value


@pytest.mark.parametrize(
    ("fields", "code", "says"),
    [
        ({"preset": "house"}, "bad_rules", "'house'.*san_dinh"),
        ({"ga_point": 1}, "bad_rules", "ga_point"),
        ({"seats": 5}, "bad_rules", "stock of four"),
        ({"seats": 1}, "bad_rules", "2, 3 or 4"),
        ({"faults": "ignore"}, "bad_rules", "refuse or penalize"),
        ({"fine": -1}, "bad_rules", "fine must be from 0"),
        ({"ga_points": 2**64}, "bad_rules", "ga_points"),
        ({"ga_picture": 101}, "bad_rules", "ga_picture"),
        ({"points": {"leo": False}}, "bad_rules", "points.leo.*off"),
        ({"points": {"lion": [1, 1]}}, "bad_rules", "lion"),
        ({"points": {"leo": [1]}}, "bad_rules", "points.leo"),
        ({"points": {"leo": [1, 100_001]}}, "bad_rules", r"points.leo\[1\]"),
        ({"minimum": True}, "wrong_type", "minimum must be a whole number"),
        ({"minimum": 2.5}, "wrong_type", "float"),
        ({"wide_chi": 1}, "wrong_type", "wide_chi must be true or false"),
        ({"points": nested(100, 1)}, "too_large", "nested"),
        ({"points": nested(20, 20)}, "too_large", "bytes"),
    ],
)
def test_bad_rules_are_refused_with_their_field(fields, code, says):
    for make in (cf.Rules.from_dict, lambda fields: cf.Rules(**fields)):
        with pytest.raises(cf.ChanError, match=says) as caught:
            make(fields)
        assert caught.value.code == code
        assert isinstance(caught.value, TypeError) == (code == "wrong_type")


def test_a_masked_card_is_not_scored_as_the_card_under_the_mask():
    hand = "223355v 33s 77w 4w4s 5w5s 6v6s 9w [8w 8s]"
    card = np.ma.array(int(cf.Card("9w")))
    assert cf.score(hand, card, source="own_draw") == cf.score(hand, "9w", source="own_draw")
    with pytest.raises(cf.ArgumentError, match="a card is masked"):
        cf.score(hand, np.ma.array(card, mask=True), source="own_draw")


def test_a_presets_name_works_wherever_rules_do():
    hand = cf.Hand("22336v 33456s 45779w [5v 5v] [8w 8s]")
    events = cf.Table(seed=1).events(0)
    for use in (
        hand.waits,
        lambda rules: cf.Hand(f"{hand} c").discards(rules=rules),
        lambda rules: repr(cf.score(hand, "9w", source="own_draw", rules=rules)),
        lambda rules: repr(cf.score_call("nhà lầu", rules)),
        lambda rules: cf.Move("call nha_lau", rules),
        lambda rules: cf.Table(rules).rules,
        lambda rules: cf.Match(rules).rules,
        lambda rules: cf.advise(events, rules, rollouts=10),
        lambda rules: cf.odds(rules).win,
        lambda rules: cf.simulate(3, rules, seed=1, against=rules).to_dict(),
        lambda rules: cf.batch.score([hand], "9w", source="own_draw", rules=rules).total.tolist(),
        lambda rules: cf.training.VectorEnv(1, rules).rules,
    ):
        assert use("san_dinh") == use(cf.Rules("san_dinh"))
        with pytest.raises(cf.RulesError, match="no preset 'dinh'"):
            use("dinh")
