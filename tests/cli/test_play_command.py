"""`chanfast play`."""

import os
import re
import sys

import pytest
from click.testing import CliRunner

import chanfast as cf
from chanfast.cli import main
from chanfast.cli._words import Words


def run(typed, *options, **environment):
    arguments = ["play", "--seed", "1", "--bots", "greedy", *options]
    env = {"LC_ALL": "C.UTF-8"} | environment
    result = CliRunner().invoke(main, arguments, input=typed, env=env, catch_exceptions=False)
    assert result.exit_code == 0
    return result.stdout


def script(rules, rounds, spell):
    """What a person types to play as greedy would, and the totals that come of it."""
    match, bot, lines = cf.Match(rules, seed=1), cf.Bot("greedy"), []
    for _ in range(rounds):
        table = match.table
        while (seat := table.to_act) is not None:
            move = bot.move(table, seat)
            if seat == 0:
                lines.append(spell(move, table))
            table.play(seat, move)
        lines.append("")
        match.next_round()
    return "\n".join(lines) + "\n", match.totals


def in_full(move, _table):
    return str(move)


def in_short(move, table):
    if move.kind == "call":
        return str(cf.Score(str(move).split()[1:]))
    if move.card is not None:
        return str(move.card)
    return "" if move.kind in ("draw", "pass") else str(table.legal_moves(0).index(move) + 1)


def in_vietnamese(move, _table):
    card = "" if move.card is None else cf.format_card(move.card, "vi")
    return f"{Words('vi')[move.kind].upper()} {card or str(move).partition(' ')[2]}"


@pytest.mark.parametrize(
    ("spell", "language", "you"),
    [(in_full, "vi", "Bạn"), (in_short, "en", "You"), (in_vietnamese, "vi", "Bạn")],
)
def test_a_match_is_played_to_its_totals(spell, language, you):
    typed, totals = script(cf.Rules("dan_gian"), 8, spell)
    shown = run(typed, "--rules", "dan_gian", "--rounds", "8", "--lang", language)
    assert f"{you} {Words(language)['call']}" in shown
    assert Words(language)["refused"].format(why="") not in shown
    assert re.findall(r"\s([+-]\d+|0)", shown.splitlines()[-1]) == [
        f"{total:+}" if total else "0" for total in totals
    ]


def test_the_mats_the_doors_and_the_groups_are_shown():
    table, bot = cf.Match(seed=1).table, cf.Bot("greedy")
    typed = ""
    while (seat := table.to_act) != 0 or not any(table.view(0)["mats"][1:]):
        move = bot.move(table, seat)
        typed += f"{move}\n" if seat == 0 else ""
        table.play(seat, move)
    lines = [" ".join(line.split()) for line in run(typed).rpartition("Door")[2].splitlines()]
    view = table.view(0)
    for seat in (1, 2, 3):
        melds = [f"[{' '.join(meld)}]" for meld in view["mats"][seat]]
        assert " ".join([f"Bot {seat}", *melds, *view["doors"][seat]]) in lines
    assert "Chắn " + " | ".join(f"{c} {c}" for c in table.hand(0).decompose().chan) in lines


def test_hints_rank_the_moves():
    table, bot = cf.Match(seed=1).table, cf.Bot("greedy")
    while (seat := table.to_act) != 0:
        table.play(seat, bot.move(table, seat))
    best = cf.advise(table, 0)[0]
    row = rf"{best.move} +{re.escape(f'{best.value:+.1f}')} +{best.distance} +{best.live}"
    assert re.search(row, run("?\n"))


@pytest.mark.parametrize(
    ("typed", "english", "vietnamese"),
    [
        (b"win", "ù láo. ", "ù láo. "),
        (b"call", "you must", "bạn phải"),
        (b"99", "no move has that number", "không có nước đi nào"),
        (b"\xff [b] {x}", "unexpected '\ufffd' at position 0", "thừa '\ufffd' ở vị trí 0"),
        (b"x" * 10_000, "the text has 100", "dòng chữ dài 100"),
        (
            "ăn tứ sachh".encode(),
            "unknown word 'sachh' at position 6: did you mean 'sách'?",
            "không hiểu 'sachh' ở vị trí 6: có phải bạn muốn viết 'sách'?",
        ),
    ],
)
def test_a_refusal_is_explained_in_the_language_of_the_locale(typed, english, vietnamese):
    assert f"Not allowed: {english}" in run(typed + b"\n")
    assert f"Không được: {vietnamese}" in run(typed + b"\n", LC_ALL="vi_VN.UTF-8")


@pytest.mark.parametrize("typed", ["", "q\n", "THOÁT\n"])
def test_leaving_gives_the_totals(typed):
    assert run(typed).endswith("Final totals: You 0, Bot 1 0, Bot 2 0, Bot 3 0\n")


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
@pytest.mark.parametrize(("key", "status"), [("c", 130), ("d", 0)])
def test_ctrl_c_and_ctrl_d_end_it_cleanly(key, status):
    import pexpect  # noqa: PLC0415

    arguments = ["-m", "chanfast", "play", "--seed", "1", "--pause", "0", "--lang", "en"]
    with pexpect.spawn(sys.executable, arguments) as child:
        child.expect("> ")
        child.sendcontrol(key)
        child.expect(pexpect.EOF)
        assert b"Final totals" in child.before
        assert b"Traceback" not in child.before
        assert child.wait() == status
