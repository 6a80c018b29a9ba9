"""`review` and `rate`, in Python and as commands. bench/test_players.py has their statistics."""

import json
import pickle
import random
from pathlib import Path

import dask.bag
import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from logs import lines, run
from rounds import DECK, finish, lively_lines, lively_rounds, play, rigged

import chanfast as cf

NAMES = ["An", "Bình", "Chi", "Dũng"]
NARROW = "2v 3v 3v 3w 3w 3s 3s 4v 4v 4w 4w 4s 4s 5v 5v 5w 5w 5s 5s"
QUICK = {"rollouts": 80}


def played(seed, names=NAMES):
    return finish(cf.Table(seed=seed, dealer=seed % 4)).record() | {"players": names}


def lively(count, seed):
    for table, chance in lively_rounds(count, seed):
        for line in lively_lines(table, chance):
            play(table, line)
        yield table.record()


def waiting(*moves, stock="2v", **rules):
    """Seat 1 waits on 2v."""
    return play(
        rigged(cf, "", NARROW, "", "", cai="9v", stock=stock, **rules), "0 discard 9v", *moves
    )


def last_choice(table, seat=1):
    return cf.review_seat(table, seat, rollouts=400)[-1]


def by_player(rating):
    return {row["player"]: row for row in rating.players.to_pylist()}


ROUNDS = [played(seed, random.Random(seed).sample([*NAMES, "Em"], 4)) for seed in range(40)]


def test_a_declined_win_is_a_mistake():
    choice = last_choice(waiting("1 draw, 1 skip"))
    assert (str(choice.move), str(choice.best), choice.mistake) == ("skip", "win", True)
    won = last_choice(waiting("1 draw, 1 win"))
    assert (won.loss, won.mistake) == (0, False)
    assert choice.value + choice.loss == pytest.approx(won.value)


def test_a_short_call_loses_just_what_it_left_out():
    table = waiting("1 draw, 1 win", auto_call=False)
    [whole] = table.legal_moves(1)
    most = play(cf.Table.from_record(table.record()), f"1 {whole}").result.payments[1]
    choice = last_choice(play(table, "1 call"))
    assert choice.best == whole
    assert choice.low == choice.high == most - table.result.payments[1] > 0


@pytest.mark.parametrize("seat", [1, 2], ids=["on turn", "unasked"])
def test_a_false_win_has_its_fine_as_its_value(seat):
    table = waiting(f"{seat} win", faults="penalize")
    choice = last_choice(table, seat)
    assert choice.mistake
    assert choice.value == pytest.approx(table.result.payments[seat], abs=3)


def test_a_review_uses_only_what_the_seat_could_know():
    def first_choice(record):
        table = cf.Table.from_record(record | {"moves": ROUNDS[0]["moves"][:1]})
        return cf.review_seat(table, 0, **QUICK)

    deck = ROUNDS[0]["deck"].split()
    other = [*deck[:19], *deck[77:96], *deck[38:77], *deck[19:38], *deck[96:]]
    assert first_choice(ROUNDS[0] | {"deck": " ".join(other)}) == first_choice(ROUNDS[0])


def test_every_kind_of_round_is_reviewed_and_rated():
    records = list(lively(1, "review"))
    for row in cf.review(records, rollouts=1).to_pylist():
        line = records[row["record"] - 1]["moves"][row["step"]]
        assert {*line.split(), "xuong"} == {str(row["seat"]), *row["move"].split(), "xuong"}
        assert 0 <= row["low"] <= row["loss"] <= row["high"]
        assert row["mistake"] == (row["low"] > 0)
        assert (row["move"] == row["best"]) == (row["loss"] == 0)
    for record in records:
        rows = by_player(cf.rate(record))
        payments = cf.Table.from_record(record).result.payments
        assert [rows[str(seat)]["points"] for seat in range(len(payments))] == list(payments)
        assert sum(row["luck"] for row in rows.values()) == pytest.approx(0, abs=0.01)


def test_a_review_is_the_same_by_any_route():
    whole = cf.review(ROUNDS[0], threads=1, **QUICK).to_pylist()
    player = ROUNDS[0]["players"][2]
    own = cf.review(ROUNDS[0], player=player, threads=3, **QUICK).to_pylist()
    assert own == [row for row in whole if row["player"] == player] != []
    table = cf.Table.from_record(ROUNDS[0])
    choices = cf.review_seat(table, 2, **QUICK)
    assert [(c.step, c.loss) for c in choices] == [(row["step"], row["loss"]) for row in own]
    assert cf.review_seat(table, 2, since=choices[-1].step, **QUICK) == choices[-1:]


def test_the_luck_of_a_draw_has_mean_zero():
    # Each card of the stock comes first in turn. Whatever it is, a false win then ends the round.
    deck = waiting(faults="penalize").record()["deck"].split()
    records = []
    for turn in range(23):
        stock = deck[77 + turn :] + deck[77 : 77 + turn]
        table = cf.Table(cf.Rules(faults="penalize"), deck=" ".join(deck[:77] + stock))
        play(table, "0 discard 9v, 1 draw, 2 win")
        while table.pending:
            play(table, f"{table.to_act} skip")
        records.append(table.record())
    undrawn = by_player(cf.rate(waiting("2 win", faults="penalize").record()))
    assert by_player(cf.rate(records[0]))["1"]["luck"] > undrawn["1"]["luck"] + 5
    for player, row in by_player(cf.rate(records)).items():
        assert row["luck"] == pytest.approx(undrawn[player]["luck"], abs=0.001)


def test_the_luck_of_the_deal_has_mean_zero():
    def turned(seats):
        hands = deck[19 * seats : 76] + deck[: 19 * seats]
        table = cf.Table(cf.Rules(faults="penalize"), deck=" ".join(hands + deck[76:]))
        return play(table, "0 win").record()

    deck = ROUNDS[1]["deck"].split()
    assert abs(by_player(cf.rate(turned(0)))["0"]["luck"]) > 0.1
    for row in by_player(cf.rate(map(turned, range(4)))).values():
        assert row["luck"] == pytest.approx(0, abs=0.001)


def test_ratings_add_up_exactly():
    whole = cf.rate(ROUNDS, threads=1)
    parts = [pickle.loads(pickle.dumps(cf.rate(ROUNDS[i::3]))) for i in (2, 0, 1)]
    bag = dask.bag.from_sequence(ROUNDS, npartitions=4).reduction(cf.rate, sum)
    Path("a.jsonl").write_text(lines(*ROUNDS), "utf-8")
    pd.DataFrame(ROUNDS).to_csv("a.csv")
    others = [sum(parts), bag.compute(scheduler="threads"), cf.rate(pd.DataFrame(ROUNDS))]
    for other in [*others, cf.rate("a.jsonl"), cf.rate("a.csv")]:
        assert (other.players, other.pairs, other.records) == (whole.players, whole.pairs, 40)
    for row in whole.players.to_pylist():
        assert row["points"] == pytest.approx(row["luck"] + row["skill"])
        assert row["low"] < row["skill"] < row["high"]


def test_threads_change_no_rating():
    many = ROUNDS[:1] * 1100
    assert (
        cf.rate(iter(many), threads=2).to_dict()
        == (cf.rate(many[:9]) + cf.rate(many[9:])).to_dict()
    )


def test_players_go_by_name_or_bot_or_seat():
    bots = {"bots": ["planner", "greedy", "greedy", None], "players": [7, None, None, None]}
    rating = cf.rate(ROUNDS[0] | bots)
    assert {name: row["rounds"] for name, row in by_player(rating).items()} == {
        "7": 1,
        "greedy": 2,
        "seat 3": 1,
    }
    assert len(rating.pairs) == 6


def test_names_that_look_alike_are_named():
    with pytest.warns(UserWarning, match="look alike, but are rated apart"):
        cf.rate(ROUNDS[0] | {"players": ["Hùng", "Hu\u0300ng ", "Hưng", "An"]})


@pytest.mark.parametrize("preset", ["standard", "online"])
def test_moves_that_the_table_made_are_neither_mistakes_nor_gifts(preset):
    for seed in range(20):
        room = cf.Room(cf.Match(preset, seed=seed, players=NAMES), bots=NAMES[1:])
        while room.in_play:
            room.tick(room.wake_at)
        record = room.match.table.record() | {"players": room.match.players}
        assert len(cf.review(record, player="An", rollouts=1)) == 0
        is_giver = "An" in cf.rate(record).pairs["giver"].to_pylist()
        assert is_giver == (len(record.get("made_for", ())) <= 2)


def test_bad_and_unfinished_records_are_not_rated():
    records = [ROUNDS[0], ROUNDS[1] | {"players": ["An"]}, ROUNDS[2] | {"moves": []}]
    with pytest.raises(cf.ChanError, match="row 1: players: 4 seats need as many names, not 1"):
        cf.rate(records)
    rating = cf.rate(records, keep_going=True)
    assert (rating.records, rating.bad, rating.unfinished) == (3, 1, 1)
    assert rating.players == cf.rate(ROUNDS[0]).players
    assert len(cf.rate([]).players) == len(cf.rate([]).flags) == 0


def stacked(count):
    """An wins on her first draw in each."""
    record = finish(waiting("1 draw")).record()
    return [record | {"players": ["Bình", "An", "Chi", "Dũng"]}] * count


def test_one_great_round_is_no_evidence_but_many_are():
    assert len(cf.rate(stacked(1)).flags) == 0
    rating = cf.rate(ROUNDS[:3]) + cf.rate(stacked(40))
    [flag] = rating.flags.to_pylist()
    assert (flag["player"], flag["taker"]) == ("An", None)
    assert [each["record"] for each in flag["look_at"]] == [43, 42, 41, 40, 39]
    assert "not a proof" in repr(rating)


def test_a_chance_allows_for_how_many_were_tested():
    strangers = [played(seed, [f"{name} {seed}" for name in NAMES]) for seed in range(9)]
    alone, among = (by_player(cf.rate(stacked(20) + more))["An"] for more in ([], strangers))
    assert among["chance"] == pytest.approx(10 * alone["chance"], rel=1e-9, abs=0)


def test_a_player_who_throws_rounds_to_one_friend_is_flagged():
    thrown = finish(waiting("1 draw, 1 skip")).record()
    records = [thrown | {"players": ["Bình", "An", f"{i}", f"{-i - 1}"]} for i in range(100)]
    records += [each | {"players": ["Chi", "An", "Dũng", "Em"]} for each in ROUNDS] * 5
    flags = cf.rate(records).flags.to_pylist()
    assert [(flag["player"], flag["taker"]) for flag in flags if flag["taker"]] == [("An", "Bình")]


def test_the_rate_command_flags_with_caution_and_keeps_names_as_text():
    records = [each | {"players": ["[b]\x1b[2J", "An", "Chi", "{0}"]} for each in stacked(40)]
    out = run("-", stdin=lines(*records), command="rate").stdout
    assert "\x1b" not in out
    for words in "[b]\\u001b[2J", "'An' is too lucky", "record 40", "4 players", "not a proof":
        assert words in out
    run("-", "--json", "-o", "r.json", stdin=lines(*records), command="rate")
    assert json.loads(Path("r.json").read_text("utf-8")) == cf.rate(records).to_dict()


@pytest.mark.parametrize(
    ("lang", "words"),
    [("en", "Seat 1 (Bình) chose to skip. It was better to win"), ("vi", "Nhà 1 (Bình) đã bỏ.")],
)
def test_the_review_command_shows_the_worst_first(lang, words):
    records = [ROUNDS[0], finish(waiting("1 draw, 1 skip")).record()]
    content = lines(*(record | {"players": NAMES} for record in records))
    options = ("--player", "Bình", "--top", "1", "--rollouts", "80", "--lang", lang)
    out = run("-", *options, stdin=content, command="review").stdout
    assert words in out
    assert "3v 3v" in out


def test_the_review_command_writes_tables():
    wanted = cf.review(ROUNDS[0], **QUICK)["loss"].to_pylist()
    for name in "a.parquet", "a.csv", "a.npy":
        run("-", "--rollouts", "80", "-o", name, stdin=lines(ROUNDS[0]), command="review")
    assert (
        pq.read_table("a.parquet")["loss"].to_pylist() == list(np.load("a.npy")["loss"]) == wanted
    )
    assert list(pd.read_csv("a.csv")["loss"]) == pytest.approx(wanted)


@pytest.mark.parametrize(
    ("options", "words"), [(["--player", "Ann"], "'Ann'"), (["--rollouts", "0"], "rollouts must")]
)
def test_the_review_command_refuses(options, words):
    assert words in run("-", *options, stdin=lines(ROUNDS[0]), command="review").stderr


NUMBERS = list(range(300, 100, -2))
NUMBER = {card: NUMBERS[4 * cf.Card(card) + 1] for card in DECK}


def as_old_log(record):
    def numbered(line):
        *words, last = line.split()
        return " ".join([*words, str(NUMBER[last])]) if words[-1] in ("eat", "discard") else line

    table, deck = cf.Table.from_record(record), [NUMBER[card] for card in record["deck"].split()]
    cai = 19 * table.rules.seats
    return {key: record[key] for key in ("rules", "dealer", "thong")} | {
        "hands": [deck[start : start + 19] for start in range(0, cai, 19)],
        "cai": deck[cai],
        "drawn": deck[cai + 1 : cai + 24 - table.view(None)["stock"]],
        "moves": [numbered(line) for line in record["moves"] if not line.endswith("skip")],
    }


def test_an_old_log_replays_as_its_record():
    records = [r for r in lively(2, "old") if cf.Table.from_record(r).result.outcome != "false_win"]
    assert sum(line.endswith("skip") for record in records for line in record["moves"]) > 20
    old = list(map(as_old_log, records))
    for moves, names in (
        (False, ["outcome", "payments", "faults"]),
        (True, ["step", "move", "hand"]),
    ):
        found = cf.replay(old, moves=moves, numbering=NUMBERS, answers=names).select(names)
        assert found == cf.replay(records, moves=moves, answers=names).select(names)


def test_an_old_log_is_reviewed_and_rated_as_its_record():
    records = [finish(waiting("1 draw, 1 skip")).record() | {"players": NAMES}, *ROUNDS[:3]]
    old = [as_old_log(record) | {"players": record["players"]} for record in records]
    assert cf.rate(old, numbering=NUMBERS).to_dict() == cf.rate(records).to_dict()
    found, wanted = cf.review(old[0], numbering=NUMBERS, **QUICK), cf.review(records[0], **QUICK)
    assert found.select(wanted.column_names) == wanted
    pd.DataFrame(old).to_csv("old.csv")
    numbering = ",".join(map(str, NUMBERS))
    for command, more in ("replay", []), ("rate", []), ("review", ["--rollouts", "1"]):
        told = run("-", *more, stdin=lines(*records), command=command).stdout
        assert run("old.csv", "--numbering", numbering, *more, command=command).stdout == told


def test_an_old_logs_numbers_may_be_text():
    old = as_old_log(ROUNDS[0])
    old["hands"] = [" ".join(map(str, hand)) for hand in old["hands"]]
    old |= {"cai": str(old["cai"]), "drawn": list(map(str, old["drawn"]))}
    old["moves"] = [f"{line} " for line in old["moves"]]
    assert cf.replay(old, numbering=NUMBERS)["payments"] == cf.replay(ROUNDS[0])["payments"]


def test_the_cai_of_an_old_log_may_lie_anywhere_in_the_dealers_hand():
    old = as_old_log(ROUNDS[0])
    old["hands"][0] = sorted([*old["hands"][0], old.pop("cai")])
    found = cf.replay(old, numbering=NUMBERS)["payments"]
    assert found == cf.replay(ROUNDS[0])["payments"]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"drawn": []}, "'drawn' has only 0 cards"),
        ({"drawn": [7]}, "drawn: 7 is no card"),
        ({"drawn": [300] * 5}, "2v"),
        ({"drawn": [300] * 24}, "at most 23"),
        ({"drawn": None}, "drawn"),
        ({"cai": None}, "cai"),
        ({"dealer": 4}, "dealer must be"),
        ({"hands": [[300]] * 4}, r"hands\[0\] must have 19 cards"),
        ({"hands": [[300]] * 5}, "4 seats, not 5"),
        ({"moves": ["0 discard 7"]}, r"moves\[0\]: 7 is no card"),
    ],
)
def test_a_bad_old_log_is_refused(change, words):
    with pytest.raises(cf.ChanError, match=words):
        cf.replay(as_old_log(ROUNDS[0]) | change, numbering=NUMBERS)
