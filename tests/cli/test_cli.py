"""`chanfast hand` and `chanfast score`, and how any command ends."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

import chanfast as cf
from chanfast.cli import COMMANDS, main

HAND = "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]"
WIN = ("score", HAND, "9w", "--source", "own_draw")
PROGRAM = [sys.executable, "-m", "chanfast"]

posix_only = pytest.mark.skipif(os.name != "posix", reason="signals and pipes")


def run(*arguments, **environment):
    return CliRunner().invoke(main, arguments, env=environment, catch_exceptions=False)


def as_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def test_version():
    assert cf.__version__ in run("--version").stdout


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command):
    assert f"  chanfast {command}" in run(command, "--help").stdout


@pytest.mark.parametrize("command", [(), ("hand",), ("score",)])
def test_the_examples_with_hands_and_calls_run(command):
    examples = re.findall(r"  chanfast ((?:hand|score) .*)", run(*command, "--help").stdout)
    assert {run(*shlex.split(example)).exit_code for example in examples} == {0}


def test_hand_shows_groups_distance_and_waits():
    lines = [" ".join(line.split()) for line in run("hand", *HAND.split()).stdout.splitlines()]
    assert lines[1:] == [
        "Cạ 4w 4s | 5w 5s | 6v 6s",
        "Què 9w",
        "Laid [5v 5v] [8w 8s]",
        "Distance 1",
        "Waits 9w",
    ]


@pytest.mark.parametrize("hand", [HAND, HAND + " 9w"])
def test_hand_and_eval_print_the_same_json(hand):
    hand = str(cf.Hand(hand))
    row = CliRunner().invoke(main, ["eval", "--format", "json"], input=hand).stdout
    assert as_json("hand", hand) == json.loads(row)


def test_red_cards_are_red_unless_no_color():
    terminal = {"FORCE_COLOR": "1", "TERM": "xterm", "NO_COLOR": None}
    assert re.findall(r"\x1b\[31m(\w+)", run("hand", HAND, **terminal).stdout) == ["8s"]
    assert "\x1b" not in run("hand", HAND, **terminal | {"NO_COLOR": "1"}).stdout


def test_hand_reads_another_servers_numbers(tmp_path):
    numbered = re.sub(r"\d[vws]", lambda card: str(101 + cf.Card(card[0])), HAND)
    table = ",".join(map(str, range(101, 126)))
    (tmp_path / "table").write_text(f"# 2v first\n[{table}]")
    all_100 = ",".join(str(1 + card + 100 * copy) for card in range(25) for copy in range(4))
    for numbering in (table, str(tmp_path / "table"), all_100):
        assert as_json("hand", numbered, "--numbering", numbering)["hand"] == HAND


def test_score_shows_how_the_total_adds_up():
    output = run("score", "chì, bạch thủ chi, tám đỏ, 2 lèo").stdout
    lines = [" ".join(line.split()) for line in output.splitlines()]
    assert lines[4:8] == ["tám đỏ 8 1", "bạch thủ chi +3 1", "2 lèo +4", "chì +1 1"]
    assert lines[-1] == "Total 31 = 16 + 3 gà × 5"


def test_score_takes_flags_and_a_rules_file(tmp_path):
    cf.Rules(ga_points=0).save(tmp_path / "house.toml")
    result = as_json(*WIN, "--thong", "--rules", str(tmp_path / "house.toml"))
    assert (result["cuoc"], result["total"]) == ({"thong": 1, "chi": 1, "bach_thu": 1, "tom": 2}, 8)


def test_score_and_hand_say_why_a_win_is_none_or_is_fined():
    def said(*arguments):
        return " ".join(run(*arguments).stdout.split())

    plain = "3s 3s 4s 4s 5v 5v 5s 5s 6s 6s 7w 7w 8v 8w 9v 9w 6v 6w"
    on_chi = ("score", f"c {plain}", "c", "--source", "own_draw", "--rules", "san_dinh")
    small = ("score", f"2s {plain}", "2v", "--source", "other_draw", "--rules", "u_4_11")
    assert "only by chíu ù" in said("score", HAND, "9w", "--source", "discard")
    assert "wide_chi" in said(*on_chi)
    assert "wide_chi" in said("hand", f"c {plain}", "--rules", "san_dinh")
    assert "they fail at 2s 3v" in said("hand", f"2s 3v {plain}")
    assert "A win of 2 is below the minimum of 4. It is fined 11" in said(*small)
    assert "right, but is fined" in said(*small, "--call", "xuông")
    assert "It is fined 11" in said("score", "chì", "--rules", "u_4_11")
    assert "On 2v 2w 2s from another's draw" in said("hand", f"2s {plain}", "--rules", "u_4_11")
    assert "lèo, which the hand does not hold" in said(*WIN, "--call", "lèo")


def test_score_checks_a_call():
    assert "right, and is paid 5" in run(*WIN, "--call", "chì tôm").stdout
    assert as_json(*WIN, "--call", "lèo")["called"]["right"] is False
    assert as_json("score", HAND, "9v", "--source", "own_draw") == {"win": False}


@pytest.mark.parametrize(
    ("arguments", "status", "cause"),
    [
        (("hand", "2v [/bold]"), 1, "'/' at position 4"),
        (("hand", HAND, "--rules", "sandinh"), 1, "no preset 'sandinh'"),
        (("hand", HAND, "--rules", "missing.toml"), 1, "missing.toml: No such file"),
        (("hand", HAND, "--numbering", "1 2"), 1, "25 numbers"),
        (("score", HAND, "9w"), 2, "needs --source"),
        (("score", "2 van 2 van"), 2, "needs --source"),
        (("score", HAND, "--source", "own_draw"), 1, "needs a winning card"),
        (("score", "tôm", "--thong"), 2, "a call goes alone"),
        (("eval", "--encoding", "hex"), 2, "no text encoding"),
    ],
)
def test_an_error_is_a_line_on_stderr(arguments, status, cause):
    result = run(*arguments)
    assert (result.exit_code, result.stdout) == (status, "")
    assert cause in result.stderr.splitlines()[-1]


@posix_only
@pytest.mark.parametrize("arguments", [["eval"], ["hand", HAND], ["score", "tôm"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing, "wb") as closed:
        result = subprocess.run(
            PROGRAM + arguments,
            input=HAND.encode(),
            stdout=closed,
            stderr=subprocess.PIPE,
            check=False,
        )
    assert (result.returncode, result.stderr) == (1, b"")


def in_shell(arguments, redirection="", **environment):
    command = f"{shlex.join([*PROGRAM, *map(str, arguments)])} {redirection}"
    environment = os.environ | {"PYTHONUNBUFFERED": ""} | environment
    return subprocess.run(
        ["/bin/sh", "-c", command],
        input=HAND.encode(),
        capture_output=True,
        env=environment,
        check=False,
    )


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")  # noqa: PTH110
@pytest.mark.parametrize("arguments", [["--version"], ["--help"], ["eval"], ["hand", HAND]])
@pytest.mark.parametrize(
    ("redirection", "cause"),
    [(">/dev/full", "No space left on device"), (">&-", "Bad file descriptor")],
)
def test_output_that_cannot_be_written_is_one_line(arguments, redirection, cause):
    result = in_shell(arguments, redirection)
    assert (result.returncode, result.stderr.decode()) == (1, f"Error: {cause}\n")


@posix_only
def test_a_run_that_writes_a_file_needs_no_stdout(tmp_path):
    assert in_shell(["eval", "-o", tmp_path / "out.csv"], ">&-").returncode == 0
    assert HAND in (tmp_path / "out.csv").read_text()


@posix_only
@pytest.mark.parametrize("encoding", ["cp1252", "cp1258"])
def test_help_is_utf8_whatever_the_code_page(encoding):
    assert "Chắn" in in_shell(["--help"], PYTHONIOENCODING=encoding).stdout.decode()


@posix_only
def test_an_output_that_is_a_loop_of_links_is_named(tmp_path):
    (tmp_path / "out.csv").symlink_to("out.csv")
    result = in_shell(["eval", "-o", tmp_path / "out.csv"])
    assert result.returncode == 1
    assert result.stderr.endswith(b"out.csv: Too many levels of symbolic links\n")


@posix_only
def test_a_pipe_is_answered_line_by_line():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*PROGRAM, "eval"], bufsize=0, **pipes) as process:
        process.stdin.write(HAND.encode() + b"\n")
        assert process.stdout.readline().endswith(b"waits: 9w\n")


@posix_only
@pytest.mark.parametrize("stop", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_a_stopped_run_keeps_the_old_output(tmp_path, stop):
    stop = signal.Signals[stop]
    output = tmp_path / "out.csv"
    output.write_text("good")
    with subprocess.Popen(
        [*PROGRAM, "eval", "-o", output],
        bufsize=0,
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test runner in the background ignores some signals, and its children would too.
        preexec_fn=lambda: signal.signal(stop, signal.SIG_DFL),  # noqa: PLW1509
    ) as process:
        process.stdin.write(HAND.encode() + b"\n")
        while process.poll() is None and not any(p.stat().st_size for p in tmp_path.glob(".*")):
            time.sleep(0.01)
        process.send_signal(stop)
        # Python sees a signal that lands just before a read only when the read returns, so the
        # input is closed, as it is when Ctrl-C stops the program that feeds the pipe.
        _, errors = process.communicate(timeout=60)
        assert (process.returncode, errors) == (128 + stop, b"")
    assert [(path, path.read_text()) for path in tmp_path.iterdir()] == [(output, "good")]
