"""Seeded random play: the engine against the reference, and what must hold at every step."""

import copy
import itertools
import json
import os
import pickle
from collections import Counter

from rounds import DECK, PLAIN_MOVES, everything, lively_lines, lively_rounds, options, play

import chanfast as cf

# Rounds in each setting. Raise it for a longer comparison.
ROUNDS = int(os.environ.get("CHANFAST_TEST_ROUNDS", "2"))


def attempt(table, line):
    """The code and the fault of the error that a line gets, or None if it is played."""
    try:
        play(table, line)
    except cf.ChanError as problem:
        return problem.code, getattr(problem, "fault", None)
    return None


def position(table):
    seats = range(table.rules.seats)
    return (
        table.pending,
        [options(table, seat) for seat in seats],
        [str(table.hand(seat)) for seat in seats],
        [str(table.default_move(seat)) for seat in table.pending],
    )


def without_lost_wins(record):
    """They are the one trace of the order in which answers came."""
    return {key: value for key, value in record.items() if key != "lost_wins"}


def ending(table):
    result = table.result
    score = result.score and (result.score.base, result.score.ga, result.score.total)
    fields = (result.outcome, result.seat, result.cuoc, result.call, result.payments, result.faults)
    return without_lost_wins(table.record()), score, fields, result.pot_paid, result.pot_taken


def test_engine_and_reference_agree():
    for table, chance in lively_rounds(ROUNDS, "agree"):
        twin = cf.reference.Table.from_record(table.record())
        for line in lively_lines(table, chance):
            assert position(table) == position(twin), table.record()
            for seat in (table.to_act, chance.randrange(table.rules.seats)):
                for move in ["win", "chiu", "report sai_cua", *chance.sample(PLAIN_MOVES, 6)]:
                    if refusal := attempt(copy.copy(table), f"{seat} {move}"):
                        assert attempt(twin, f"{seat} {move}") == refusal, (move, table.record())
            play(table, line)
            play(twin, line)
        assert ending(table) == ending(twin)


def test_random_play_reaches_every_outcome_and_kind_of_event():
    outcomes, events = set(), set()
    for table, chance in lively_rounds(20, "reach"):
        for line in lively_lines(table, chance):
            play(table, line)
        assert sum(table.result.payments) == 0
        outcomes.add(table.result.outcome)
        events |= {(event["type"], event.get("automatic")) for event in table.events(None)}
    assert outcomes == set(cf.Outcome)
    assert events >= {("return", None), ("call", None), ("draw", True), ("pass", True)}


def test_every_card_is_somewhere_and_somebody_can_always_move():
    for table, chance in lively_rounds(5, "cards"):
        seats, deck = table.rules.seats, table.record()["deck"].split()
        for line in lively_lines(table, chance):
            assert table.result is None
            for seat in table.pending:
                copy.copy(table).play(seat, table.default_move(seat))
            play(table, line)
            view = table.view(None)
            hands = (table.view(seat)["hand"] for seat in range(seats))
            melds = itertools.chain(*view["mats"])
            undealt = deck[19 * seats + 24 - view["stock"] :]
            assert Counter(itertools.chain(*hands, *melds, *view["doors"], undealt)) == Counter(
                DECK
            )
        assert table.result is not None


def test_a_move_is_accepted_exactly_when_it_is_legal():
    for table, chance in lively_rounds(2, "legal"):
        penalize = table.rules.faults == "penalize"
        for line in lively_lines(table, chance):
            before = table.record()
            for seat in {*table.pending, chance.randrange(table.rules.seats)}:
                legal = options(table, seat)
                for move in PLAIN_MOVES:
                    if move in legal:
                        copy.copy(table).play(seat, move)
                    elif not (penalize and move == "win"):
                        assert attempt(table, f"{seat} {move}")
            assert table.record() == before
            play(table, line)


def test_the_order_of_answers_makes_no_difference():
    claims = 0
    for table, chance in lively_rounds(10, "order"):
        for line in lively_lines(table, chance):
            if len(table.pending) > 1:
                claims += 1
                lines = [f"{s} {chance.choice(options(table, s))}" for s in table.pending]
                ends = []
                for order in itertools.permutations(lines):
                    twin = copy.copy(table)
                    for answer in order:
                        if twin.view(int(answer[0]))["claim"]:
                            play(twin, answer)
                    record, *rest = everything(twin)
                    ends.append((without_lost_wins(record), rest))
                assert all(end == ends[0] for end in ends)
            play(table, line)
    assert claims > 50


def test_a_restored_table_is_the_same_at_every_step():
    held = 0
    for table, chance in lively_rounds(4, "restore"):
        for line in lively_lines(table, chance):
            play(table, line)
            record, seen = table.record(), everything(table)
            held += "held" in record
            assert everything(cf.Table.from_record(json.loads(json.dumps(record)))) == seen
        assert everything(pickle.loads(pickle.dumps(table))) == everything(table)
    assert held > 10


def test_the_default_move_is_never_fined_and_commits_no_fault_but_to_decline_a_win():
    for table, _ in lively_rounds(10, "default"):
        while table.pending:
            table.play(table.to_act, table.default_move(table.to_act))
        assert table.result.outcome in ("won", "draw")
        allowed = {"bo_u"} if table.rules.minimum > 2 else set()
        assert {fault for _, fault in table.result.faults} <= allowed
