"""The moves that the table makes for a player, which must never get them fined."""

import copy
import itertools
from collections import Counter
from random import Random

from hands import cases
from rounds import NARROW, both, lively_lines, lively_table, play, rigged

import chanfast as cf

FINED = {"false_win", "faulty_win", "wrong_call", "below_minimum"}
HOA_ROI = "2v 3v 3v 3w 3w 4v 4v 4w 4w 5v 6v 6w 7v 7s 8w 8s 9w 9s c"


@both
def test_the_conformance_cases(lib):
    for case in cases("timeouts.jsonl"):
        expect = case.pop("expect")
        table = lib.Table.from_record(case)
        table.play(expect["seat"], table.default_move(expect["seat"]))
        result = table.result
        assert (result.seat, result.cuoc, result.outcome, result.score.total) == (*expect.values(),)


def default_call(lib, **rules):
    """Of a seat that holds chì, địa ù and bạch thủ."""
    table = rigged(lib, "", NARROW, stock="2v", **{"auto_call": False} | rules)
    return str(play(table, "0 discard c, 1 draw, 1 win").default_move(1))


@both
def test_a_blind_call_is_the_least_that_is_right_and_reaches_the_minimum(lib):
    assert default_call(lib, blind_call=True) == "call xuong"
    assert default_call(lib, blind_call=True, must_call=["dia_u"]) == "call dia_u"
    assert default_call(lib, blind_call=True, minimum=5) == "call dia_u bach_thu"
    assert default_call(lib, blind_call=True, minimum=99) == "call chi dia_u bach_thu"
    assert default_call(lib) == "call chi dia_u bach_thu"


@both
def test_a_lesser_call_is_made_where_only_it_reaches_the_minimum(lib):
    assert default_call(lib, points={"xuong": (50, 0)}, minimum=40) == "call xuong"


@both
def test_the_parts_of_a_picture_are_called_where_they_are_the_least(lib):
    hands = HOA_ROI, "5v"
    rules = {"auto_call": False, "blind_call": True, "must_call": ["bach_thu"], "ga_points": 0}
    table = rigged(lib, *hands, cai="2w", stock="3s 2v", dealer=1, **rules)
    play(table, "1 discard 5v, 0 eat 5v, 0 discard c, 1 draw, 1 pass, 0 draw, 0 win")
    table.play(0, table.default_move(0))
    assert (table.result.cuoc, table.result.call) == ({"hoa_roi": 1}, {"bach_thu": 1})


def random_rules(chance):
    keys = list(map(str, cf.Cuoc))
    prices = {key: (chance.randrange(12), chance.randrange(4)) for key in keys}
    return {
        "preset": chance.choice(cf.Rules.PRESETS),
        "seats": chance.randint(2, 4),
        "faults": chance.choice(["refuse", "penalize"]),
        "blind_call": chance.random() < 0.7,
        "picture_absorbs_parts": chance.random() < 0.5,
        "must_call": chance.sample(keys, chance.randrange(12)),
        "minimum": chance.choice([0, 2, 3, 4, 6, 10, 15, 30]),
        "points": prices if chance.random() < 0.5 else {},
    }


def after(table, seat, move):
    twin = copy.copy(table)
    twin.play(seat, move)
    return twin


def endings(table, seat):
    """The result of each call that the winner could make of its own cước."""
    if table.result:
        return [table.result]
    held = after(table, seat, "call").result.cuoc | {"chi": 1, "bach_thu": 1}
    each = ([[key] * times for times in range(most + 1)] for key, most in held.items())
    calls = (" ".join(itertools.chain(["call"], *keys)) for keys in itertools.product(*each))
    return [after(table, seat, call).result for call in calls]


def spoiled(table, seat):
    faults = table.view(seat)["faults"]
    return any(cf.Fault(fault).penalty in ("bao", "hidden") for fault in faults)


def check_default_move(table, seat):
    """Says what kind of move it was."""
    move = table.default_move(seat)
    if move.kind == "call":
        made = after(table, seat, move).result
        good = [each.score.total for each in endings(table, seat) if each.outcome not in FINED]
        assert (made.outcome in FINED) == (not good)
        assert not (good and table.rules.blind_call) or made.score.total == min(good)
        return "fined call" if made.outcome in FINED else "call"

    if cf.Move("win") in table.legal_moves(seat):
        won = after(table, seat, "win")
        while won.result is None and won.view(None)["phase"] != "call":
            won.play(won.to_act, "skip")
        if (won.result.seat if won.result else won.to_act) != seat:
            return "lost win"
        unfined = any(each.outcome not in FINED for each in endings(won, seat))
        assert (move.kind == "win") == unfined
        return "win" if unfined else "declined win"

    if spoiled(after(table, seat, move), seat) and not spoiled(table, seat):
        for other in table.legal_moves(seat):
            then = after(table, seat, other)
            owed = then.legal_moves(seat) if other.kind == "eat" else []
            assert all(spoiled(after(then, seat, each), seat) for each in owed)
            assert owed or spoiled(then, seat)
    return move.kind


def test_no_default_move_brings_a_fine_that_another_would_avoid():
    """Careless players bring about the positions, so seats come to the table with faults too."""
    seen = Counter()
    for number in range(600):
        chance = Random(number)
        table = lively_table(random_rules(chance), chance)
        for line in lively_lines(table, chance):
            seen.update(check_default_move(table, seat) for seat in table.pending)
            play(table, line)
    assert min(seen[kind] for kind in ("call", "fined call", "win", "declined win", "skip")) > 10


def test_a_table_that_plays_every_seat_fines_nobody():
    for number in range(600):
        chance = Random(number)
        table = lively_table(random_rules(chance), chance)
        while (seat := table.to_act) is not None:
            table.play(seat, table.default_move(seat))
        assert table.result.outcome in ("won", "draw")
        assert {fault for _, fault in table.result.faults} <= {"bo_u"}
