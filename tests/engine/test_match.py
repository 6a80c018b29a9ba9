"""Matches: who deals, who holds thông, the totals, and saving."""

import copy
import json
import pickle
import random

import pytest
from rounds import WIDE, everything, lively_lines, play, rigged

import chanfast as cf
from chanfast.reference.deck import SplitMix64


def finish(table, chance):
    for line in lively_lines(table, chance):
        play(table, line)
    return table.result


def after_a_win():
    """Seat 0 deals, for the cái is chi chi, and wins on its own draw."""
    deck = rigged(cf, WIDE, "", stock="3v 2v").record()["deck"]
    match = cf.Match(cf.Rules(seats=2), deck=deck)
    play(match.table, "0 discard c, 1 draw, 1 pass, 0 draw, 0 win")
    return match


@pytest.mark.parametrize("cut", [False, True])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_the_winner_or_the_next_seat_leads_and_totals_add_up(seats, cut):
    rules = cf.Rules("dan_gian", seats=seats, cut_every_round=cut)
    match, chance = cf.Match(rules, seed=seats), random.Random(1)
    leader, thong, totals, outcomes = 0, None, [0] * seats, set()
    for number in range(200):
        view = match.table.view(None)
        steps = cf.Card(view["cai"]).rank - 1 if cut or number == 0 else 0
        assert (match.round, view["thong"]) == (number, thong)
        assert view["dealer"] == (leader + steps) % seats
        result = finish(match.table, chance)
        outcomes.add(result.outcome)
        totals = [a + b for a, b in zip(totals, result.payments, strict=True)]
        assert list(match.totals) == totals
        thong = result.seat if result.outcome in ("won", "forfeit") else None
        leader = (view["dealer"] + 1) % seats if thong is None else thong
        match.next_round()
    assert outcomes >= {"won", "draw", "false_win"}


def test_each_round_is_seeded_by_the_next_output_of_the_matchs_generator():
    match, seeds = cf.Match(seed=2**64 - 1), SplitMix64(2**64 - 1)
    for _ in range(3):
        assert match.table.record()["deck"] == cf.Table(seed=seeds.next()).record()["deck"]
        finish(match.table, random.Random(1))
        match = cf.Match.from_record(match.record())
        match.next_round()


def test_the_next_round_waits_for_this_one_and_leaves_it_readable():
    match = after_a_win()
    first = match.table
    with pytest.raises(cf.HandError):
        match.next_round(deck="2v")
    second = match.next_round()
    assert (first.result.seat, second.result, match.totals) == (0, None, (3, -3))
    with pytest.raises(cf.MoveError, match="until this one is over"):
        match.next_round()


@pytest.mark.parametrize(
    "resume",
    [
        copy.copy,
        lambda match: pickle.loads(pickle.dumps(match)),
        lambda match: cf.Match.from_record(json.loads(json.dumps(match.record()))),
    ],
)
def test_a_match_resumes_in_mid_round(resume):
    match = cf.Match(seed=5)
    finish(match.table, random.Random(1))
    table = match.next_round()
    table.play(table.to_act, table.default_move(table.to_act))
    twin = resume(match)
    assert everything(twin.table) == everything(table)
    for each in (match, twin):
        assert each.table.result is None
        finish(each.table, random.Random(2))
        each.next_round()
    assert twin.record() == match.record()


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"format": 3}, "format 3"),
        ({"seed": "-1"}, "seed: "),
        ({"round": -1}, "round: "),
        ({"format": 1, "carried": [0, 0]}, "4 seats"),
        ({"format": 1, "carried": [1, 0, 0, 0]}, "sum to zero"),
        ({"format": 1, "carried": [2**63, -(2**63), 0, 0]}, r"carried\[0\]"),
        ({"table": {"format": 1}}, "table: the record has no 'rules'"),
    ],
)
def test_a_broken_saved_match_is_refused(change, words):
    with pytest.raises(cf.FormatError, match=words):
        cf.Match.from_record(cf.Match().record() | change)


def test_message_from_one_round_is_stale_in_the_next():
    match = cf.Match(cf.Rules(faults="penalize"), seed=1)
    first = match.table.prompt(0)
    match.table.play(match.table.to_act, "win", prompt=first)
    table = match.next_round()
    for same in (
        table,
        copy.copy(table),
        pickle.loads(pickle.dumps(table)),
        copy.deepcopy(match).table,
    ):
        assert same.view(0) == table.view(0)
        with pytest.raises(cf.MoveError) as caught:
            same.play(same.to_act, "win", prompt=first)
        assert caught.value.code == "stale_prompt"
