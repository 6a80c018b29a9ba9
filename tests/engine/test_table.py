"""The engine's table: conformance, claims, prompts, arguments, copies and records."""

import copy
import hashlib
import json
import pickle
import tracemalloc
from pathlib import Path

import pytest
from rounds import CASES, DECK, NARROW, WIDE, both, everything, options, play, refused, rigged

import chanfast as cf


def raised(call, *arguments, **keywords):
    with pytest.raises(cf.ChanError) as caught:
        call(*arguments, **keywords)
    return caught.value


def test_rounds_conform():
    for number, case in enumerate(CASES, 1):
        table, legal = cf.Table.from_record(case | {"moves": []}), []
        for line in case["moves"]:
            moves = table.legal_moves(int(line[0]))
            legal.append(",".join("call" if move.kind == "call" else str(move) for move in moves))
            play(table, line)
        as_json = json.loads(json.dumps(vars(table.result) | {"score": None, "hand": None}))
        for result in (as_json, table.view(None)["result"]):
            found = {key: (result | {"legal": legal})[key] for key in case["expect"]}
            assert found == case["expect"], f"line {number}"
        assert table.record()["moves"] == case["moves"]


def rivals(lib, **rules):
    """Seat 1 has drawn 2v. Seats 2 and 0 can win on it, and seat 3 is not asked."""
    table = rigged(lib, WIDE, "", NARROW, "", stock="2v", **rules)
    return play(table, "0 discard c, 1 draw")


@both
def test_wins_are_asked_from_the_door_onwards_and_the_first_ends_the_claim(lib):
    table = rivals(lib)
    assert (table.pending, table.to_act, options(table, 1)) == ((2, 0), 2, [])
    assert play(table, "2 win").result.seat == 2


@both
def test_an_answer_after_a_winning_one_is_dropped(lib):
    table = play(rivals(lib), "0 skip")
    assert (table.pending, table.record()["held"]) == ((2,), ["0 skip"])
    assert play(table, "2 win").result.faults == ()
    assert table.record()["moves"][-2:] == ["1 draw", "2 win"]


@both
def test_a_win_beats_a_chiu(lib):
    table = play(rigged(lib, "", "2v 2v 2v", WIDE, stock="2v"), "0 discard c, 1 draw")
    assert table.pending == (2, 1)
    assert play(table, "1 chiu, 2 win").result.seat == 2


@both
def test_the_dealers_first_discard_can_be_won_on_by_chiu_u(lib):
    table = rigged(lib, "2s", WIDE.replace("3s", "2s"))
    assert play(table, "0 discard 2s, 1 win").result.cuoc == {"dia_u": 1, "chiu_u": 1}


@both
def test_a_returned_card_stands_in_for_the_card_taken(lib):
    table = rigged(lib, "", "3w", "2v 2v 2v 3v", stock="2v")
    play(table, "0 discard c, 1 draw, 2 chiu, 2 discard 3v")
    assert options(table, 1) == ["eat 3w", "pass"]


@both
def test_a_win_that_is_held_counts_as_declared(lib):
    table = play(rivals(lib, faults="penalize"), "0 win")
    assert raised(table.report, 0, "trai_vi").code == "illegal_move"


def test_a_repeated_answer_cannot_land_on_the_next_card():
    table = play(rigged(cf, "", "2v 2v 2v 3v 3v 3v", stock="2v 3v"), "0 discard c, 1 draw")
    prompt = table.view(1)["prompt"]
    table.play(1, "skip", prompt)
    assert refused(table, 1, "pass", prompt=prompt).code == "stale_prompt"
    play(table, "1 pass, 0 draw")
    assert refused(table, 1, "skip", prompt=prompt).code == "stale_prompt"
    table.play(1, "skip", prompt=table.prompt(1))


def test_a_late_false_win_is_stale_too():
    table = play(rigged(cf, "", "", "", faults="penalize"), "0 discard c")
    prompt = table.prompt(2)
    play(table, "1 draw")
    assert refused(table, 2, "win", prompt=prompt).code == "stale_prompt"


@pytest.mark.parametrize(
    ("seat", "move", "code", "words"),
    [
        (0, "draw", "out_of_turn", "seat 0 has no move"),
        (2, "draw", "bad_argument", "from 0 to 1"),
        (-1, "draw", "bad_argument", "from 0 to 1"),
        (1, "pass", "illegal_move", "must eat or draw"),
        (1, "eat 3v", "illegal_move", "another rank"),
        (1, "eat 2s", "illegal_move", "no 2s in your hand"),
        (1, "chiu", "illegal_move", "takes three 2v"),
        (1, "eat 2w", "fault", "treo tranh"),
        (1, "", "malformed", "empty"),
        (1, "eat", "malformed", "needs a card"),
        (1, "draw 2v", "malformed", "position 5"),
        (1, "eat 2v 2v", "malformed", "2 cards"),
        (1, "report trai_vi", "unknown_word", "a move starts with"),
        (1, "eat 2 van", "ambiguous", "van"),
        (1, "call chi chi", "invalid_call", "once"),
        (1, "eat " * 9999, "too_large", "4"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_says_why(seat, move, code, words):
    problem = refused(play(rigged(cf, "2v", "2v 2w 3v"), "0 discard 2v"), seat, move)
    assert problem.code == code
    assert words in str(problem)


def test_the_call_is_checked_against_the_tables_rules():
    table = play(rivals(cf, auto_call=False), "2 win")
    assert options(table, 2) == ["call dia_u bach_thu"] == [str(table.default_move(2))]
    assert refused(table, 2, "call nha_lau").code == "invalid_call"
    table.play(2, "call Bạch Thủ")
    result = table.result
    assert (result.cuoc, result.call) == ({"dia_u": 1, "bach_thu": 1}, {"bach_thu": 1})
    assert (result.score.total, table.record()["moves"][-1]) == (4, "2 call bach_thu")
    assert {pickle.loads(pickle.dumps(result))} == {eval(repr(result), vars(cf))} == {result}
    assert refused(table, 2, "call").code == "round_over"


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ({"seed": 1, "deck": DECK}, "contradiction"),
        ({"seed": -1}, "bad_argument"),
        ({"deck": DECK[1:]}, "wrong_size"),
        ({"deck": [*DECK[1:], "c"]}, "too_many_copies"),
        ({"deck": [25] * 100}, "bad_card"),
        ({"dealer": 4}, "bad_argument"),
        ({"thong": -1}, "bad_argument"),
    ],
)
@both
def test_a_bad_deal_is_refused(lib, arguments, code):
    assert raised(lib.Table, **arguments).code == code


def test_other_bad_arguments_are_refused():
    table = cf.Table(seed=1)
    assert raised(table.events, 0, since=-1).code == "bad_argument"
    assert raised(table.view, 4).code == "bad_argument"
    assert raised(table.default_move, 1).code == "out_of_turn"
    assert raised(table.report, 0, "bo_u").code == "bad_argument"
    assert raised(table.report, 0, "trai_vi").code == "illegal_move"
    for arguments in [("0", "draw"), (None, "draw"), (True, "draw"), (0, 50), (0, "draw", "1")]:
        with pytest.raises(TypeError):
            table.play(*arguments)


def test_moves_have_fixed_codes_and_one_object_each():
    texts = ["discard 2v", "discard c", "eat 2v", "eat c", "draw", "pass", "win", "chiu", "skip"]
    assert [int(cf.Move(text)) for text in [*texts, "call"]] == [0, 24, 25, 49, *range(50, 56)]
    move = cf.Move(" EAT tam sách ")
    assert move is cf.Move(30) is pickle.loads(pickle.dumps(move))
    assert (repr(move), move.kind, move.card) == ("Move('eat 3s')", "eat", cf.Card.S3)
    assert cf.Move("call tom chi tom") == cf.Move("call chì, 2 tôm") != cf.Move("call")
    assert {raised(cf.Move, code).code for code in (-1, 55, 56)} == {"bad_argument"}


def test_every_fault_has_its_own_words():
    texts = [text for f in cf.Fault for text in (f.vietnamese, f.explain(), f.explain("vi"))]
    assert len(set(texts)) == 3 * len(cf.Fault)
    assert raised(cf.Fault.BO_U.explain, "fr").code == "bad_argument"


@pytest.mark.parametrize(
    "duplicate", [copy.copy, copy.deepcopy, lambda table: pickle.loads(pickle.dumps(table))]
)
def test_a_copy_made_during_a_claim_goes_its_own_way(duplicate):
    table = play(rivals(cf), "0 win")
    twin = duplicate(table)
    assert everything(twin) == everything(table)
    assert (play(twin, "2 skip").result.seat, play(table, "2 win").result.seat) == (0, 2)


def test_looking_at_tables_leaks_no_memory():
    table = cf.Table.from_record(CASES[0])
    tracemalloc.start()
    try:
        for _ in range(200):
            everything(table), table.result, table.legal_moves(0)
        assert tracemalloc.get_traced_memory()[0] < 100_000
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    ("change", "code", "words"),
    [
        ({"format": 2}, "newer_format", "format 2"),
        ({"rules": {"jokers": 2}}, "bad_rules", "rules: .*'jokers'"),
        ({"deck": "2v"}, "wrong_size", "deck: "),
        ({"dealer": "0"}, "wrong_type", "dealer"),
        ({"moves": ["0 discard 7s", "0 draw"]}, "bad_record", r"moves\[1\], '0 draw': seat 0"),
        ({"moves": ["draw"]}, "bad_record", "start with its seat"),
        ({"moves": [7]}, "wrong_type", r"moves\[0\]"),
        ({"held": ["1 skip"]}, "bad_record", r"held\[0\].*over"),
    ],
)
def test_a_broken_record_is_refused_with_the_place(change, code, words):
    with pytest.raises(cf.ChanError, match=words) as caught:
        cf.Table.from_record(CASES[0] | change)
    assert caught.value.code == code


def test_a_record_writes_the_rules_out_in_full():
    assert cf.Table(cf.Rules("san_dinh")).record()["rules"] == cf.Rules("san_dinh").to_dict()


def test_a_preset_means_for_ever_what_it_means_today():
    frozen = json.loads((Path(__file__).parent / "frozen" / "presets.json").read_text("utf-8"))
    assert list(frozen) == list(cf.Rules.PRESETS)
    online = {"blind_call": False, "picture_absorbs_parts": False, "pot": False, "pot_ante": 1}
    online |= {"must_call": [], "pictures": None}
    for name, fields in frozen.items():
        fields["points"] = {key: price or [] for key, price in fields["points"].items()}
        assert cf.Rules(name).to_dict() == cf.reference.Rules(name).to_dict() == online | fields


def test_unseeded_decks_differ_and_put_any_card_anywhere():
    decks = [cf.Table().record()["deck"].split() for _ in range(1000)]
    assert len(set(map(tuple, decks))) == len(decks)
    assert all(len({deck[place] for deck in decks}) == 25 for place in (0, 63, 64, 99))


@both
def test_seeded_deals_never_change(lib):
    decks = (lib.Table(seed=seed).record()["deck"] for seed in [*range(100), 2**64 - 1])
    assert hashlib.sha256("\n".join(decks).encode()).hexdigest()[:16] == "375384b0e4a3efbc"


def test_seeded_rounds_never_change():
    digest = hashlib.sha256()
    for seed in range(3000):
        rules = cf.Rules(cf.Rules.PRESETS[seed % 5], seats=2 + seed % 3)
        table, step = cf.Table(rules, seed=seed), 0
        while (seat := table.to_act) is not None:
            moves, step = table.legal_moves(seat), step + 1
            # Eating whenever it can and discarding well, a seat often wins.
            move = moves[0] if moves[0].kind == "eat" else table.default_move(seat)
            table.play(seat, moves[seed % len(moves)] if step % 7 == 0 else move)
            digest.update(bytes(map(int, moves)))
        result = {key: v for key, v in table.view(None)["result"].items() if "pot" not in key}
        del result["grounds"]
        digest.update(json.dumps(result).encode())
    assert digest.hexdigest()[:16] == "2ee241fd8a48f8dc"
