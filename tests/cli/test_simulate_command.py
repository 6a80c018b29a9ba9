"""`chanfast simulate`."""

import json
import os
import sys

import pytest
from click.testing import CliRunner

import chanfast as cf
from chanfast.cli import main


def run(*arguments):
    return CliRunner().invoke(main, ["simulate", *arguments], catch_exceptions=False)


def test_json_is_the_result_of_the_same_call():
    options = "--seed 3 --bots search,greedy,random,greedy --rollouts 4 --rotate --thong"
    printed = run("20", *options.split(), "--against", "san_dinh", "--format", "json").stdout
    bots = [cf.Bot(kind, 3, rollouts=4) for kind in ("search", "greedy", "random", "greedy")]
    against = cf.Rules("san_dinh")
    result = cf.simulate(20, bots=bots, seed=3, rotate=True, thong=True, against=against)
    assert json.loads(printed) == json.loads(json.dumps(result.to_dict()))


def test_text_compares_two_sets_of_rules():
    lines = run("500", "--seed", "1", "--against", "u_4_11").stdout.splitlines()
    result = cf.simulate(500, seed=1, against=cf.Rules("u_4_11"))
    assert lines[3].split() == ["standard", "u_4_11", "difference"]
    [draws] = [line.split() for line in lines if "draws" in line]
    sides = (result, result.against, result.difference)
    assert draws[1::2] == [f"{side.draws.mean:.3%}" for side in sides]


@pytest.mark.parametrize(
    "options", ["200 --against san_dinh --rotate", "1 --bots random", "1 --bots greedy"]
)
def test_a_plot_is_drawn(tmp_path, options):
    assert run(*options.split(), "--seed", "1", "--plot", tmp_path / "a.png").exit_code == 0
    assert (tmp_path / "a.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--plot a.txt", "ends in .png"),
        ("--plot missing/a.png", "No such file"),
        ("--bots greedy,random", "4 seats need as many bots, not 2"),
        ("--bots clever", "random, greedy, search or planner"),
        ("--rollouts 0", "rollouts must be"),
    ],
)
def test_bad_options_are_refused_before_any_play(tmp_path, monkeypatch, options, message):
    monkeypatch.chdir(tmp_path)
    result = run(str(10**15), *options.split())
    assert (result.exit_code, list(tmp_path.iterdir())) == (1, [])
    assert message in result.stderr


def test_a_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.delitem(sys.modules, "chanfast.simulation.plot", raising=False)
    monkeypatch.setitem(sys.modules, "matplotlib.axes", None)
    assert "pip install matplotlib" in run("1", "--plot", tmp_path / "a.png").stderr


@pytest.mark.skipif(os.name != "posix", reason="needs a terminal")
def test_ctrl_c_stops_search_bots_while_the_bar_shows():
    import pexpect  # noqa: PLC0415

    arguments = ["-m", "chanfast", "simulate", "100000000", "--bots", "search"]
    with pexpect.spawn(sys.executable, arguments, env=os.environ | {"TERM": "xterm"}) as child:
        for _ in range(3):
            child.expect("Simulating")
        child.sendintr()
        child.expect(pexpect.EOF)
        assert b"Traceback" not in child.before
        assert child.wait() == 130
