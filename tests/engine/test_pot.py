"""The gà pot, and the blind call."""

import json

import pytest
from hands import cases
from rounds import NARROW, lively_lines, lively_rounds, options, play, refused, rigged

import chanfast as cf

POTS = cases("pots.jsonl")


def test_the_cases():
    for case in POTS:
        table = cf.Table.from_record(case)
        result, expect = table.result, case["expect"]
        assert table.view(None)["result"].items() >= expect.items()
        assert (list(result.pot_paid), result.takes_pot) == (
            expect["pot_paid"],
            expect["takes_pot"],
        )


def test_every_payment_has_an_event_that_all_see_alike():
    causes = set()
    for case in POTS:
        table = cf.Table.from_record(case)
        paid = [0] * table.rules.seats
        for event in table.events(None):
            if event["type"] == "pot":
                paid[event["seat"]] += event["points"]
                causes.add(event["for"])
        assert paid == case["expect"]["pot_paid"] == table.view(0)["pot_paid"]
        assert table.view(None)["pot"] == sum(paid)
    assert causes == {"ante", "chiu", "nhai"}


def test_views_and_results_have_the_same_keys_under_all_rules():
    shapes = set()
    for table, chance in lively_rounds(2, "plain"):
        for line in lively_lines(table, chance):
            play(table, line)
        view = table.view(0)
        shapes.add((*view, *view["result"], *table.record()["rules"]))
        assert table.rules.pot or {view["pot"], *table.result.pot_paid} == {0}
    assert len(shapes) == 1


def test_a_simulation_counts_the_pot(tmp_path):
    rules = cf.Rules("online", pot_ante=2)
    result = cf.simulate(1500, rules, seed=1, against=cf.Rules(), records=tmp_path / "rounds")
    lines = (tmp_path / "rounds").read_text().splitlines()[::2]
    ends = [cf.Table.from_record(json.loads(line)).result for line in lines]
    for seat in range(4):
        assert result.pot_paid[seat].mean == sum(end.pot_paid[seat] for end in ends) / 1500 > 2
        assert (
            result.pot_taken[seat].mean == sum(e.takes_pot and e.seat == seat for e in ends) / 1500
        )
    assert result.against.pot_paid[0].mean == 0 < result.pot_taken[0].mean
    assert "pot_paid" in result.to_dict()
    assert cf.simulate(1, seed=1).to_dict()["pot_paid"][0]["mean"] == 0


def at_the_call(**rules):
    """Seat 1 has won on its own draw, with chì, địa ù and bạch thủ."""
    table = rigged(cf, "", NARROW, stock="2v", **rules)
    return play(table, "0 discard c", "1 draw", "1 win")


def test_a_blind_call_gets_no_help():
    table = at_the_call(preset="online")
    assert options(table, 1) == table.view(1)["legal"] == ["call"]
    assert table.legal_moves(1) == [cf.Move("call xuong")]
    assert "bach_thu" not in json.dumps([table.view(1), table.events(1)])
    table.play(1, "call")
    assert (table.result.outcome, table.result.call) == ("wrong_call", {"xuong": 1})


def test_a_blind_caller_lays_its_hand_open():
    table = at_the_call(preset="online")
    assert table.view(None)["shown"] == table.events(0)[-1]["hand"] == NARROW.split()
    assert rigged(cf, "", "", preset="online").view(0)["shown"] is None
    table = at_the_call(auto_call=False)
    assert table.events(0)[-1]["hand"] is table.view(0)["shown"] is None


@pytest.mark.parametrize("kind", ["random", "greedy", "planner", "search"])
def test_a_bot_works_out_its_blind_call(kind):
    table = at_the_call(preset="online")
    table.play(1, cf.Bot(kind, 1, rollouts=4).move(table, 1))
    assert (table.result.outcome, table.result.takes_pot) == ("won", True)


def test_another_seat_learns_nothing_from_a_refused_call():
    table = at_the_call(preset="online")
    assert {refused(table, 0, f"call {call}").code for call in ("chì", "lèo")} == {"out_of_turn"}


def test_all_that_is_listed_can_be_called_and_no_more():
    for preset in cf.Rules.PRESETS:
        rules = cf.Rules(preset)
        listed = {each["key"]: each for each in rules.callable_cuoc()}
        assert list(listed) == [cuoc for cuoc, price in rules.points.items() if price]
        for key, each in listed.items():
            assert each["must_call"] == (key in rules.must_call)
            for name in (each["name"], each["chinese"]):
                assert cf.score_call(name, rules).base == each["points"][0]
            assert cf.score_call({key: each["most"]}, rules).cuoc == {key: each["most"]}
            with pytest.raises(cf.CallError):
                cf.score_call({key: each["most"] + 1}, rules)
