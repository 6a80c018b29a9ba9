"""What a record and a result hold for when a round is disputed."""

import copy
import dataclasses
import datetime
import json
import pickle

import pytest
from rounds import CASES, NARROW, WIDE, play, rigged

import chanfast as cf

DATA = {"players": ["Lan", "Hùng"], "times": [0.1, 1e300, -0.0], "id": 2**70, "by": {"3": "bot"}}
WON = next(case for case in CASES if case["expect"]["outcome"] == "won")


def test_the_servers_data_survives_loading_playing_and_saving():
    table = cf.Table.from_record(cf.Table(seed=1).record() | DATA)
    table.play(0, table.default_move(0))
    for twin in (table, copy.copy(table), pickle.loads(pickle.dumps(table))):
        assert twin.data == DATA
        assert json.dumps(twin.record()).startswith(json.dumps(DATA)[:-1])
    assert "Lan" not in json.dumps([table.view(0), table.events(0)])


def test_a_matchs_round_keeps_its_data_and_the_next_has_none():
    match = cf.Match(seed=1)
    match.table.set_data(DATA)
    match = cf.Match.from_record(match.record())
    assert match.table.data == DATA
    while match.table.pending:
        match.table.play(match.table.to_act, match.table.default_move(match.table.to_act))
    assert match.next_round().data == {}


def nested(depth):
    return [nested(depth - 1)] if depth else 0


@pytest.mark.parametrize(
    ("data", "words"),
    [
        ({"moves": []}, "'moves' is one of a record's own keys"),
        ({"result": "won"}, "'result' is one of a record's own keys"),
        ({"at": [datetime.date(2020, 1, 1)]}, "JSON cannot hold a value of type datetime.date"),
        ({"note": "x" * 300_000}, "over 262144 bytes"),
        ({"deep": nested(31)}, "nested too deeply"),
        ([1], "must be a mapping"),
    ],
)
def test_data_that_could_not_be_read_again_is_refused(data, words):
    table = cf.Table.from_record(WON)
    with pytest.raises(cf.ChanError, match=words):
        table.set_data(data)
    assert table.data == {"expect": WON["expect"]}


@pytest.mark.parametrize("value", [datetime.date(2020, 1, 1), float("nan"), {1}])
def test_a_record_loses_no_value_in_silence(value):
    with pytest.raises(cf.FieldTypeError, match="by: at: JSON cannot hold"):
        cf.Table.from_record(WON | {"by": {"at": value}})


def test_a_win_that_lost_on_priority_is_kept():
    table = play(rigged(cf, "", NARROW, WIDE, stock="2v"), "0 discard c", "1 draw", "2 win")
    assert "lost_wins" not in table.record()
    record = play(table, "1 win").record()
    assert (table.result.seat, record["lost_wins"]) == (1, [2])
    assert cf.Table.from_record(record).record() == record
    assert "lost_wins" not in cf.Table.from_record(record | {"moves": []}).record()
    for seats in ([0], [1], [7], "2"):
        with pytest.raises(cf.ChanError, match="lost_wins"):
            cf.Table.from_record(record | {"lost_wins": seats})


def test_a_record_may_carry_its_result():
    for case in CASES:
        record = json.loads(json.dumps(cf.Table.from_record(case).record(result=True)))
        assert cf.Table.from_record(record).discrepancies == ()
    assert "result" not in cf.Table(seed=1).record(result=True)


def test_a_result_that_differs_is_reported_and_kept():
    record = cf.Table.from_record(WON).record(result=True)
    record["result"] |= {"outcome": "forfeit", "cuoc": {"thap_thanh": 1}}
    with pytest.warns(UserWarning, match="differs from its replay in outcome, cuoc"):
        table = cf.Table.from_record(record)
    assert (table.discrepancies, table.record()) == (("outcome", "cuoc"), record)
    assert cf.Table.from_record(record | {"moves": []}).discrepancies == ("outcome",)


def test_a_result_that_says_null_for_a_winner_differs():
    record = cf.Table.from_record(WON).record(result=True)
    record["result"] |= {"seat": None}
    with pytest.warns(UserWarning, match="differs from its replay in seat"):
        assert cf.Table.from_record(record).discrepancies == ("seat",)


def test_a_pot_that_the_rules_lack_is_reported_but_a_frames_filler_is_not():
    record = cf.Table.from_record(WON).record(result=True)
    record |= dict.fromkeys(["pot_carried", "lost_wins", "held", "match_round"])
    record["result"] |= {"pot_paid": None, "takes_pot": False}
    assert cf.Table.from_record(record).discrepancies == ()
    record["result"] |= {"pot_paid": [0, 9], "takes_pot": True}
    with pytest.warns(UserWarning, match="in pot_paid, takes_pot"):
        cf.Table.from_record(record)


def test_a_result_has_the_win_to_score_again():
    for case in CASES:
        table = cf.Table.from_record(case)
        result = pickle.loads(pickle.dumps(table.result))
        assert result.hand == (None if result.seat is None else table.hand(result.seat))
        if result.cuoc:
            flags = {key: key in result.cuoc for key in ("thong", "dia_u", "pha_thien")}
            score = cf.score(
                result.hand, result.card, source=result.source, rules=table.rules, **flags
            )
            assert score.cuoc == result.cuoc
    with pytest.raises(AttributeError):
        result.takes_pot = True


def test_results_that_differ_in_any_field_are_unequal():
    result = cf.Table.from_record(WON).result
    assert {dataclasses.replace(result), pickle.loads(pickle.dumps(result))} == {result}
    for field in dataclasses.fields(result):
        # Its grounds only explain the rest, and a pickle from 0.1.0 has none.
        is_equal = dataclasses.replace(result, **{field.name: ...}) == result
        assert is_equal == (field.name == "grounds")


def test_steps_are_the_lines_of_the_record_with_the_table_before_each():
    for case in CASES[:40]:
        table = cf.Table.from_record(case | {"moves": []})
        for line, (seat, move, before) in zip(
            case["moves"], cf.Table.from_record(case).steps(), strict=True
        ):
            assert (f"{seat} {move}", before.view(seat)) == (line, table.view(seat))
            play(table, line)
