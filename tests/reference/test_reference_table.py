"""The reference's table, against the conformance data and where that data is silent."""

import copy
import itertools
import json
import random

import pytest
from hands import cases

from chanfast import reference as ref
from chanfast._types import ChanError
from chanfast.reference.deck import SplitMix64

ROUNDS = cases("rounds.jsonl")


def play(table, *lines):
    for line in lines:
        seat, move = line.split(" ", 1)
        table.play(int(seat), move)
    return table


def positions(case):
    """The table before each move of a case, with that move."""
    table = ref.Table.from_record(case | {"moves": []})
    for line in case["moves"]:
        yield table, line
        play(table, line)


def first_position(wanted, faults="penalize"):
    cases = (case for case in ROUNDS if case["rules"]["faults"] == faults)
    return next(table for case in cases for table, _ in positions(case) if wanted(table))


def options(table, seat):
    return [str(move) for move in table.legal_moves(seat)]


def refused(table, seat, move):
    before = table.record()
    with pytest.raises(ChanError) as caught:
        table.play(seat, move)
    assert table.record() == before
    return caught.value


def bystanders(table):
    return [seat for seat in range(table.rules.seats) if seat not in table.pending]


def two_can_win(table):
    return sum("win" in options(table, seat) for seat in table.pending) == 2


def test_rounds_conform():
    for number, case in enumerate(ROUNDS, 1):
        legal = []
        for table, line in positions(case):
            moves = options(table, int(line[0]))
            legal.append(",".join("call" if move.startswith("call") else move for move in moves))
        result = table.result
        assert {
            "outcome": result.outcome,
            "seat": result.seat,
            "cuoc": result.cuoc,
            "payments": list(result.payments),
            "faults": [list(fault) for fault in result.faults],
            "legal": legal,
        } == case["expect"], f"line {number}"


def test_the_generator_is_splitmix64():
    generator = SplitMix64(0)
    assert [generator.next(), generator.next()] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]


def test_only_a_seed_repeats_a_deal():
    assert ref.Table(seed=2**64 - 1).record() == ref.Table(seed=2**64 - 1).record()
    assert ref.Table().record() != ref.Table().record()


@pytest.mark.parametrize("faults", ["refuse", "penalize"])
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_random_rounds_end_balanced_and_replay(seats, faults):
    rules = ref.Rules(seats=seats, faults=faults, auto_call=False)
    for seed in range(8):
        table, chance = ref.Table(rules, seed=seed, dealer=seed % seats), random.Random(seed)
        while table.pending:
            seat = chance.choice(table.pending)
            assert table.default_move(seat) in table.legal_moves(seat)
            table.play(seat, chance.choice(table.legal_moves(seat)))
        assert sum(table.result.payments) == 0
        assert ref.Table.from_record(json.loads(json.dumps(table.record()))).result == table.result


def test_the_order_of_answers_makes_no_difference():
    start = first_position(two_can_win)
    for answers in itertools.product(["win", "skip"], repeat=len(start.pending)):
        records = []
        for order in itertools.permutations(zip(start.pending, answers, strict=True)):
            table = copy.deepcopy(start)
            for seat, answer in order:
                if "skip" in options(table, seat):
                    table.play(seat, answer)
            records.append(table.record())
        assert all(record == records[0] for record in records)


def test_a_held_answer_survives_the_record():
    table = first_position(two_can_win)
    first, second = table.pending
    table.play(second, "win")
    assert table.record()["held"] == [f"{second} win"]
    restored = ref.Table.from_record(table.record())
    assert (restored.pending, restored.record()) == ((first,), table.record())


def test_a_true_win_beats_a_false_one():
    table = first_position(lambda t: two_can_win(t) and bystanders(t))
    winner, liar = table.to_act, bystanders(table)[0]
    before = table.record()["moves"]
    play(table, f"{liar} win", f"{winner} win")
    assert table.record()["moves"] == [*before, f"{winner} win"]


def test_the_first_false_win_beats_a_second_and_a_chiu():
    table = first_position(lambda t: options(t, t.to_act) == ["win", "chiu", "skip"])
    asked, (second, first, *_) = table.to_act, bystanders(table)
    play(table, f"{first} win", f"{second} win", f"{asked} chiu")
    assert table.result.faults[-2:] == ((asked, "bo_u"), (first, "u_lao"))
    assert ref.Table.from_record(table.record()).result == table.result


def test_a_seat_that_skipped_cannot_declare_a_false_win():
    table = first_position(lambda t: options(t, t.to_act) == ["chiu", "skip"])
    seat = table.to_act
    table.play(seat, "skip")
    assert refused(table, seat, "win").code in ("out_of_turn", "illegal_move")


def test_a_reported_fault_forfeits_the_win():
    case = next(
        case
        for case in ROUNDS
        if case["expect"]["outcome"] == "won" and case["rules"]["faults"] == "penalize"
    )
    report = f"{case['expect']['seat']} report trai_vi"
    table = ref.Table.from_record(case | {"moves": [report, *case["moves"]]})
    assert (table.result.outcome, table.record()["moves"][0]) == ("forfeit", report)


def test_the_default_move_declines_a_win_that_would_be_fined():
    case = next(case for case in ROUNDS if case["expect"]["outcome"] == "faulty_win")
    table = ref.Table.from_record(case | {"moves": case["moves"][:-1]})
    assert str(table.default_move(case["expect"]["seat"])) == "skip"


def test_refused_moves_change_nothing():
    table = ref.Table(seed=1)
    assert refused(table, 1, "draw").code == "out_of_turn"
    assert refused(table, 0, "draw").code == "illegal_move"
    assert refused(table, 0, "discard").code == "malformed"
    assert refused(table, 0, "fold").code == "unknown_word"
    assert refused(table, 0, "win").fault == "u_lao"
    assert refused(ref.Table.from_record(ROUNDS[0]), 0, "draw").code == "round_over"
    table = first_position(lambda t: options(t, t.to_act)[0].startswith("call"))
    assert refused(table, table.to_act, "call chi chi").code == "invalid_call"


@pytest.mark.parametrize(
    ("code", "change"),
    [
        ("newer_format", {"format": 2}),
        ("bad_rules", {"rules": {"jokers": 2}}),
        ("wrong_size", {"deck": "2v"}),
        ("wrong_type", {"dealer": "0"}),
        ("wrong_type", {"pot_carried": "1"}),
        ("bad_argument", {"pot_carried": -1}),
        ("bad_record", {"moves": ["0 draw"]}),
        ("bad_record", {"moves": ["draw"]}),
    ],
)
def test_broken_records_are_refused(code, change):
    with pytest.raises(ChanError) as caught:
        ref.Table.from_record(ROUNDS[0] | change)
    assert caught.value.code == code
