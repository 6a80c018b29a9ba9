"""Advice: from a table or from a seat's events, and how far its figures can be trusted."""

import json
import pickle
import random
import statistics
from collections import Counter
from dataclasses import replace

import pytest
from rounds import NARROW, WIDE, lively_lines, lively_rounds, play, rigged

import chanfast as cf


def test_advice_ranks_the_moves_with_their_distance_and_live_cards():
    table = rigged(cf, WIDE, "", "", "", cai="c")
    ranked = cf.advise(table, 0, rollouts=600)
    assert {each.move for each in ranked} == set(table.legal_moves(0))
    assert [each.value for each in ranked] == sorted((e.value for e in ranked), reverse=True)
    [chi] = (each for each in ranked if each.move == cf.Move("discard c"))
    assert (chi.distance, chi.improving, chi.live) == (1, cf.CardSet("2v 2w 2s"), 11)


@pytest.mark.parametrize(
    ("cai", "opening", "live"),
    [("2v", "discard 9v", 2), ("2v", "discard 2v", 2), ("9v", "discard 9v", 3)],
)
def test_the_cai_is_not_live_wherever_it_is(cai, opening, live):
    table = play(rigged(cf, "9v", NARROW, "", cai=cai), f"0 {opening}")
    for ranked in cf.advise(table, 1, rollouts=1), cf.advise(table.events(1), table.rules):
        [draw] = (each for each in ranked if each.move == cf.Move("draw"))
        assert (draw.improving, draw.live) == (cf.CardSet("2v"), live)


def test_live_cards_leave_out_the_cai_in_a_dealt_round():
    table = play(cf.Table(seed=374), "0 discard 3s, 1 draw, 1 eat 6s")
    assert {str(e.move): e.live for e in cf.advise(table, 1, rollouts=1)}["discard 7w"] == 2


def test_advice_gives_a_win_its_exact_value():
    table = play(rigged(cf, "", NARROW, "", cai="9v", stock="2v"), "0 discard 9v, 1 draw")
    [advice] = cf.advise(table, 1, rollouts=5)
    assert (advice.move, advice.distance) == (cf.Move("win"), 0)
    assert advice.low == advice.value == advice.high == play(table, "1 win").result.payments[1]
    assert advice.win_chance == 1


def test_advice_is_a_value_with_its_interval():
    advice = cf.advise(cf.Table(seed=1), seat=0, rollouts=1)[0]
    assert pickle.loads(pickle.dumps(advice)) == advice != replace(advice, low=0)
    assert f"low={advice.low}" in repr(advice)
    with pytest.raises(AttributeError):
        advice.low = 0


def test_a_seats_events_give_the_same_advice_as_the_table():
    met = Counter()
    for table, chance in lively_rounds(5, "events"):
        skips = {}
        for line in lively_lines(table, chance):
            for seat in table.pending:
                view, events = table.view(seat), table.events(seat)
                if skipped := skips.get(seat) == table.holds:
                    events.append({"type": "skip"})
                cases = {
                    "claim": view["claim"],
                    "skipped": skipped,
                    "faults": view["faults"],
                    "bao": any(event.get("automatic") for event in events),
                    "call": table.legal_moves(seat)[0].kind == "call",
                    "any": chance.random() < 0.2,
                }
                if any(cases.values()) and (cases["call"] or skipped or chance.random() < 0.3):
                    met.update(name for name, case in cases.items() if case)
                    ours = cf.advise(events, table.rules, seed=3, rollouts=1)
                    assert repr(ours) == repr(cf.advise(table, seat, seed=3, rollouts=1))
            if line.endswith("skip"):
                skips[int(line[0])] = table.holds
            play(table, line)
    assert len(met) == 6
    assert min(met.values()) >= 5


def midway():
    table, bot = cf.Table(seed=2), cf.Bot("greedy")
    for _ in range(14):
        table.play(table.to_act, bot.move(table, table.to_act))
    return table


def test_events_may_be_the_json_that_was_sent():
    table = midway()
    sent = json.dumps(table.events(table.to_act))
    assert cf.advise(sent, rollouts=1) == cf.advise(table, table.to_act, rollouts=1)


@pytest.mark.parametrize(
    ("spoil", "code", "message"),
    [
        (lambda _, events: [], "bad_record", "there are no events"),
        (lambda _, events: events[1:], "bad_record", r"events\[0\]: .* from its deal on"),
        (lambda _, events: events * 2, "bad_record", "of one round"),
        (lambda _, events: events[:2] + events[3:], "bad_record", r"events\[2\]"),
        (lambda _, events: [events[0], events[1] | {"seat": 9}], "bad_record", "no seat 9"),
        (lambda _, events: [events[0] | {"hand": ["2v"] * 19}], "too_many_copies", "2v"),
        (lambda _, events: [events[0] | {"hand": ["2v"]}], "bad_record", "19 cards"),
        (lambda table, _: table.events(None), "bad_argument", "a spectator's"),
        (lambda table, _: table.events((table.to_act + 1) % 4), "out_of_turn", "seat"),
        (lambda table, _: table.view(0), "wrong_type", "events"),
    ],
)
def test_events_that_are_no_round_are_refused(spoil, code, message):
    table = midway()
    with pytest.raises(cf.ChanError, match=message) as caught:
        cf.advise(spoil(table, table.events(table.to_act)))
    assert caught.value.code == code


def test_jumbled_events_give_advice_or_an_error():
    ends = Counter()
    for table, chance in lively_rounds(3, "jumble"):
        for line in lively_lines(table, chance):
            events = table.events(table.to_act)
            victim, donor = chance.choice(events), chance.choice(events)
            key = chance.choice(sorted(donor))
            victim[key] = donor[key] if key != "type" else chance.choice(["chiu", "win", "draw"])
            if key not in ("number", "holds", "door") and chance.random() < 0.3:
                try:
                    ends[bool(cf.advise(events, table.rules, rollouts=1))] += 1
                except cf.ChanError as error:
                    ends[error.code] += 1
            play(table, line)
    assert min(ends[True], ends["bad_record"]) > 20
    assert not ends[False]


def test_there_is_no_advice_once_the_round_is_over():
    table = play(rigged(cf, "", NARROW, "", cai="9v", stock="2v"), "0 discard 9v, 1 draw, 1 win")
    with pytest.raises(cf.MoveError, match="the round is over"):
        cf.advise(table.events(1))


def test_intervals_cover_the_value_of_a_long_run():
    covered = []
    for deal in range(12):
        table, bot = cf.Table(seed=deal), cf.Bot("greedy")
        for _ in range(deal):
            table.play(table.to_act, bot.move(table, table.to_act))
        seat = table.to_act
        truth = {each.move: each.value for each in cf.advise(table, seat, rollouts=12_000)}
        for seed in range(1, 9):
            advice = random.Random(seed).choice(cf.advise(table, seat, seed=seed, rollouts=600))
            covered.append(advice.low <= truth[advice.move] <= advice.high)
    assert 0.86 < statistics.mean(covered) < 1


def test_the_value_and_the_chance_of_winning_come_true():
    bots = [cf.Bot("planner"), *[cf.Bot("greedy")] * 3]
    points, wins = [], []
    for deal in range(400):
        table = cf.Table(seed=deal)
        move = bots[0].move(table, 0)
        [advice] = (each for each in cf.advise(table, 0, rollouts=1) if each.move == move)
        while (seat := table.to_act) is not None:
            table.play(seat, bots[seat].move(table, seat))
        points.append((advice.value, table.result.payments[0]))
        wins.append((advice.win_chance, table.result.seat == 0))
    for pairs in points, wins:
        misses = [came - said for said, came in pairs]
        assert abs(statistics.mean(misses)) < 3 * statistics.stdev(misses) / len(misses) ** 0.5
        assert statistics.correlation(*zip(*pairs, strict=True)) > 0.15
