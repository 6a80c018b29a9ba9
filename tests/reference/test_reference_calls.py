"""The reference's calls at online tables, and the house's own picture cước."""

import json
import pickle

import pytest
from hands import BACH_THU, DEALT, cases, refusal, texts
from rounds import NARROW, play, rigged

from chanfast import reference as ref

CHUA_DO = {"name": "chùa đổ nát hoa", "wins_on": "5v", "laid": ["2v"], "points": [20, 17]}
WAITS_ON_5V = "3v 3v 3w 3w 4w 4s 5v 6v 6s 7v 7s 7w 7w 9w 9w [2v 2v] [8v 8s]"
ONLINE = ref.Rules("online")


def house(preset="standard", **changes):
    return ref.Rules(preset, pictures={"chua_do": CHUA_DO | changes})


def table_at_the_call(rules):
    """Seat 0 has eaten a chắn of 2v, and has won on its own draw of 5v."""
    winner = "2v 2s 3v 3v 3w 3w 4w 4s 5v 6v 6s 7v 7s 7w 7w 9w 9w 8v 8s"
    other = "2v 2w 2w 3s 3s 4v 4v 5w 5s 6w 6w 7v 8w 8w 9v 9s c c 4s"
    dealt = f"{winner} {other} c 6v 5v".split()
    rest = [str(card) for card in ref.cards.CARDS for _ in range(4 - dealt.count(str(card)))]
    rules = ref.Rules.from_dict(rules.to_dict() | {"seats": 2})
    moves = ["1 discard 2v", "0 eat 2v", "0 discard 2s", "1 draw", "1 pass", "0 draw", "0 win"]
    record = ref.Table(rules, deck=dealt + rest, dealer=1).record()
    return ref.Table.from_record(record | {"moves": moves})


def test_calls_conform():
    for case in cases("calls.jsonl"):
        expect, call = case.pop("expect"), case.pop("call")
        rules = ref.Rules.from_dict(case["rules"])
        held = ref.score(**case | {"rules": rules})
        result = ref.settlement.settle_call(rules, [], 0, held, ref.calls.read_call(call, rules))
        assert {
            "cuoc": held.cuoc,
            "outcome": result.outcome,
            "call_total": held.judge(call).total,
            "due": -result.payments[1],
        } == expect, (case, call)


def test_a_call_is_wrong_without_what_must_be_called():
    held = ref.score(BACH_THU, "9w", source="own_draw", rules=ONLINE)
    assert all(map(held.allows, ["bach_thu", "chi bach_thu tom"]))
    assert not any(map(held.allows, ["", "xuong", "chi tom tom"]))


def test_a_repeated_cuoc_that_must_be_called_need_be_named_only_once():
    held = ref.score_call("tom tom", ref.Rules(must_call=["tom"]))
    assert (held.allows("tom"), held.allows("")) == (True, False)


def test_an_empty_call_is_xuong_where_that_must_be_called():
    assert ref.score_call("xuong", ref.Rules(must_call=["xuong"])).allows("")


def test_the_bach_thu_of_a_thien_u_may_be_left_out():
    held = ref.score(DEALT, source="dealt", rules=ONLINE)
    assert "bach_thu" in held.cuoc
    assert (held.allows("thien_u"), held.allows("bach_thu")) == (True, False)


def test_chi_and_bach_thu_count_as_holding_where_no_picture_is_called():
    held = ref.score_call("hoa_roi tom", ONLINE)
    assert all(map(held.allows, ["hoa_roi", "bach_thu", "chi bach_thu"]))
    assert not any(map(held.allows, ["tom", "chi"]))


def test_the_parts_do_not_stand_in_for_a_picture_that_must_be_called():
    assert not ref.score_call("hoa_roi", ref.Rules(must_call=["hoa_roi"])).allows("chi bach_thu")


def test_only_a_picture_that_holds_absorbs_its_parts():
    held = ref.score_call("hoa_roi", ONLINE)
    assert held.allows("chi bach_thu hoa_roi")
    assert held.judge("chi bach_thu hoa_roi") == held
    assert held.judge("chi hoa_roi tom").cuoc == {"tom": 1, "hoa_roi": 1}
    assert held.judge("chi ca_loi").cuoc == {"chi": 1, "ca_loi": 1}
    assert ref.score_call("hoa_roi").judge("chi hoa_roi").cuoc == {"chi": 1, "hoa_roi": 1}


def test_a_house_picture_replaces_its_parts_and_earns_ga():
    held = ref.score(WAITS_ON_5V, "5v", source="own_draw", thong=True, rules=house("san_dinh"))
    assert (list(held.cuoc), held.base, held.ga) == (["thong", "chua_do"], 21, 1)
    assert type(list(held.cuoc)[-1]) is str
    assert ref.score(WAITS_ON_5V, "5v", source="other_draw", rules=house()).cuoc == {"bach_thu": 1}


def test_a_house_picture_obeys_picture_needs_chan():
    for preset, holds in (("standard", False), ("san_dinh", True)):
        held = ref.score(WAITS_ON_5V, "5v", source="own_draw", rules=house(preset, laid=["8v"]))
        assert ("chua_do" in held.cuoc) == holds


def test_a_house_picture_is_called_once_and_only_in_its_house():
    assert refusal(ref.score_call, "chua_do chua_do", house()).code == "invalid_call"
    assert refusal(ref.score_call, "chua_do").code == "unknown_word"


def test_a_blind_call_is_listed_bare():
    assert texts(table_at_the_call(house("dan_gian")).legal_moves(0)) == ["call chua_do"]
    assert texts(table_at_the_call(house("online")).legal_moves(0)) == ["call"]


def test_timeouts_conform():
    for number, case in enumerate(cases("timeouts.jsonl"), 1):
        table = ref.Table.from_record(case)
        table.play(table.to_act, table.default_move(table.to_act))
        result = table.result
        assert {
            "seat": result.seat,
            "cuoc": result.cuoc,
            "outcome": result.outcome,
            "call_total": result.score.total,
        } == case["expect"], f"line {number}"


@pytest.mark.parametrize(
    ("minimum", "call"),
    [(2, "bach_thu"), (5, "chi bach_thu"), (16, "chua_do"), (26, "chua_do")],
)
def test_the_least_call_is_the_lowest_right_one_that_reaches_the_minimum(minimum, call):
    table = table_at_the_call(ref.Rules("online", pictures={"chua_do": CHUA_DO}, minimum=minimum))
    assert str(table.default_move(0)) == f"call {call}"


def asked_for_chi_bach_thu(**rules):
    return play(rigged(ref, "", NARROW, stock="2v", **rules), "0 discard c, 1 draw")


# The whole hand, chì địa ù bạch thủ, is worth 4, but xuông is worth 6.
ODD_PRICES = {"points": {"xuong": [6, 0], "chi": [3, 0], "dia_u": [3, 0]}, "ga_points": 0}


@pytest.mark.parametrize(("minimum", "call"), [(3, "chi dia_u bach_thu"), (5, "xuong")])
def test_an_open_call_is_all_that_holds_unless_only_less_reaches_the_minimum(minimum, call):
    table = asked_for_chi_bach_thu(auto_call=False, minimum=minimum, **ODD_PRICES)
    assert str(table.default_move(1)) == "win"
    assert str(play(table, "1 win").default_move(1)) == f"call {call}"


@pytest.mark.parametrize("blind_call", [False, True])
@pytest.mark.parametrize(
    ("rules", "move"),
    [
        ({"auto_call": True, "minimum": 4}, "win"),
        ({"auto_call": True, "minimum": 5}, "skip"),
        ({"auto_call": False, "minimum": 6}, "win"),
        ({"auto_call": False, "minimum": 7}, "skip"),
        ({"auto_call": False, "minimum": 5, "must_call": ["bach_thu"]}, "skip"),
    ],
)
def test_the_table_says_win_only_if_the_call_to_come_is_not_fined(rules, move, blind_call):
    table = asked_for_chi_bach_thu(blind_call=blind_call, **rules, **ODD_PRICES)
    assert str(table.default_move(1)) == move


def test_the_result_has_the_call_as_said_and_its_score_after_absorption():
    table = table_at_the_call(house("online"))
    table.play(0, "call chua_do chi")
    result = table.result
    assert (result.call, result.score.cuoc) == ({"chi": 1, "chua_do": 1}, {"chua_do": 1})
    assert (result.outcome, result.payments) == ("won", (25, -25))
    assert ref.Table.from_record(json.loads(json.dumps(table.record()))).result == result


def test_every_field_is_always_written():
    assert ref.Table(seed=1).record()["rules"].keys() == ref.Rules.__annotations__.keys()
    assert house().to_dict()["pictures"] == {"chua_do": CHUA_DO | {"concealed": []}}


def test_pictures_and_must_call_take_their_canonical_order():
    bare = {"points": (1, 0), "concealed": ["c", "2W"], "laid": [], "wins_on": 0, "name": "a"}
    rules = ref.Rules(must_call=["z", "a", "tom", "chi"], pictures={"z": CHUA_DO, "a": bare})
    assert rules.must_call == ("chi", "tom", "a", "z")
    written = {"name": "a", "wins_on": "2v", "laid": [], "concealed": ["2w", "c"], "points": [1, 0]}
    assert list(rules.to_dict()["pictures"]) == ["a", "z"]
    assert json.dumps(rules.to_dict()["pictures"]["a"]) == json.dumps(written)
    rebuilt = ref.Rules(must_call=rules.must_call, pictures=rules.pictures)
    assert {rebuilt, pickle.loads(pickle.dumps(rules)), eval(repr(rules), {**vars(ref)})} == {rules}
    assert house() != house(name="chùa")


@pytest.mark.parametrize(
    ("code", "fields"),
    [
        ("bad_rules", {"pot_ante": 100_001}),
        ("bad_rules", {"must_call": ["chua_do"]}),
        ("bad_rules", {"pictures": dict.fromkeys("abcde", CHUA_DO)}),
        ("bad_rules", {"pictures": {"hoa_roi": CHUA_DO}}),
        ("bad_rules", {"pictures": {"Chua": CHUA_DO}}),
        ("bad_rules", {"pictures": {"a" * 33: CHUA_DO}}),
        ("bad_rules", {"pictures": {"a": {"name": "a"}}}),
        ("bad_rules", {"pictures": {"a": CHUA_DO | {"name": ""}}}),
        ("bad_rules", {"pictures": {"a": CHUA_DO | {"wins_on": "c"}}}),
        ("bad_rules", {"pictures": {"a": CHUA_DO | {"laid": ["1v"]}}}),
        ("bad_rules", {"pictures": {"a": CHUA_DO | {"hidden": []}}}),
        ("wrong_type", {"must_call": "chi"}),
        ("wrong_type", {"must_call": [2]}),
        ("wrong_type", {"pictures": [CHUA_DO]}),
        ("wrong_type", {"pictures": {"a": CHUA_DO | {"laid": "2v"}}}),
        ("wrong_type", {"pictures": {"a": CHUA_DO | {"points": False}}}),
    ],
)
def test_bad_online_fields_have_their_code(code, fields):
    assert refusal(ref.Rules, **fields).code == code
