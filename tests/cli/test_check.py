"""`chanfast check`, on detectors that are each wrong in one rare way."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner

import chanfast as cf
from chanfast import reference as ref
from chanfast.cli import main
from chanfast.cli.check.detectors import Program
from chanfast.cli.check.plain_numpy import is_win_counts
from chanfast.cli.check.questions import cases_for, make_cases, right_answers
from chanfast.cli.check.run import check, speeds

DETECTORS = Path(__file__).with_name("detectors")
PROGRAM = ("--", sys.executable, "-S", str(DETECTORS / "program.py"))
FEW = ("--rows", "3000")


@pytest.fixture(autouse=True)
def _among_the_detectors(monkeypatch):
    monkeypatch.chdir(DETECTORS)
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")


def run(*arguments, status):
    result = CliRunner().invoke(main, ["check", *arguments], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def checks(*arguments, status):
    report = json.loads(run("--format", "json", *arguments, status=status))
    assert report["right"] == (status == 0)
    return {each["question"]: each for each in report["checks"]}


def test_right_detector_passes_and_is_timed():
    shown = run("wins:right", *FEW, status=0)
    assert shown.startswith("is_win: right on all 3,000 hands, without melds\n")
    names = [line[:24].strip() for line in shown.splitlines()[3:]]
    assert names == ["yours", "chanfast", "plain NumPy", "the reference"]


def test_our_own_batch_functions_are_a_detector():
    found = checks("chanfast.batch:is_win", *FEW, status=0)
    assert list(found) == ["is_win", "waits", "distance", "score"]
    assert all(each["melds"] and each["checked"] == 3000 for each in found.values())


@pytest.mark.parametrize(
    "name",
    [
        "wins:in_a_loop",
        "wins:noisy",
        "wins:slow",
        f"{DETECTORS / 'wins.py'}:right",
        "engines:Scalar.is_win",
    ],
)
def test_answers_in_any_usual_form(name):
    assert checks(name, "--rows", "600", "--timeout", "3", status=0)["is_win"]["checked"] == 600


@pytest.mark.parametrize(
    ("name", "trait", "says"),
    [
        ("no_thap_thanh", "have ten chắn (thập thành)", "10 chắn and 0 cạ"),
        ("five_chan_will_do", "have exactly five chắn", "A win needs six chắn"),
        ("four_alike_are_one_chan", "conceal four alike", "6 chắn and 4 cạ"),
        ("no_three_alike", "conceal three alike", "A win is ten pairs"),
        ("two_ba_dau_pair_up", "have two ba đầu", "the ba đầu"),
        ("chi_chi_is_a_nine", "conceal an odd c", "the què c"),
        ("no_four_chi_chi", "conceal all four c", "A win is ten pairs"),
        ("no_five_thien_khai", "have ten chắn (thập thành)", "10 chắn"),
        ("splits_laid_ca", "have a laid cạ", "The hand has"),
    ],
)
def test_rare_mistake_is_found_and_explained(name, trait, says):
    found = checks(f"wins:{name}", "--rows", "40000", status=4)["is_win"]
    assert 0 < found["wrong"] <= found["alike"] < found["checked"]
    assert trait in found["in_common"]
    assert says in found["examples"][0]["why"]
    for each in found["examples"]:
        assert (
            each["right"]
            == ("a win" if ref.Hand(each["hand"]).is_win() else "no win")
            != each["given"]
        )


def test_random_deals_would_not_have_found_it(monkeypatch):
    monkeypatch.syspath_prepend(DETECTORS)
    counts = cf.batch.pack(cf.batch.deal(200_000, seed=1)).unpack()[0]
    assert np.array_equal(__import__("wins").no_thap_thanh(counts), cf.batch.is_win(counts))


def test_simplest_hand_has_nothing_rare_but_the_cause():
    shown = run("wins:no_thap_thanh", *FEW, status=4)
    assert "is_win: WRONG on " in shown
    assert "They all have ten chắn (thập thành), as" in shown
    assert "Yours: no win. Right: a win." in shown
    assert "plain NumPy" in shown
    assert set(cf.Hand(shown.splitlines()[3]).counts) == {0, 2}


@pytest.mark.parametrize(
    ("engine", "question", "says"),
    [
        ("WaitsOnAFifthCopy", "waits", "so no more can come"),
        ("WideBachThu", "waits", "bạch thủ"),
        ("DistanceWithFiveCa", "distance", "five cạ laid"),
        ("OneLeoAtMost", "score", "2 lèo"),
        ("WinsOnAnyDiscard", "score", "Only a chíu ù"),
    ],
)
def test_other_questions_are_checked_where_offered(engine, question, says):
    found = checks(f"engines:{engine}.is_win", "--rows", "20000", status=4)
    assert [name for name, each in found.items() if each["wrong"]] == [question]
    assert says in found[question]["examples"][0]["why"]


def test_questions_and_rules_may_be_chosen():
    assert list(checks("engines:OneLeoAtMost.is_win", "--ask", "waits", *FEW, status=0)) == [
        "waits"
    ]
    found = checks("chanfast.batch:waits", "--rules", "san_dinh", *FEW, status=4)
    assert "no wide wait on chi chi" in found["waits"]["examples"][0]["why"]


@pytest.mark.parametrize(
    ("detector", "says"),
    [
        (["failing:raises"], "it raised ZeroDivisionError: \\u001b[31mred (failing.py, line"),
        (["failing:crashes"], 'it crashed: Aborted (File "'),
        (["failing:exits"], "it ended with status 7"),
        (["failing:hangs"], "it hung: no answer came in 2 seconds"),
        ([*PROGRAM, "crashes"], "it ended with status 1 (no chi chi here)"),
        ([*PROGRAM, "hangs"], "it hung"),
        ([*PROGRAM, "babbles"], "it gave 'maybe', which is no answer to is_win"),
        ([*PROGRAM, "stops"], "it ended before it had answered"),
    ],
)
def test_failure_is_traced_to_a_hand(detector, says):
    shown = run("--rows", "300", "--timeout", "2", *detector, status=4)
    assert "is_win: FAILED after" in shown
    assert says in shown
    assert cf.Hand(shown.partition("It fails on ")[2]).counts[cf.Card.CHI] == 4


@pytest.mark.parametrize(
    ("name", "says"),
    [
        ("one_answer", "it gave bool, where (1,) was needed"),
        ("a_column", "it gave the shape (1, 1)"),
        ("words", "it gave 'yes', which is no answer"),
        ("only_small_batches", "No one hand makes it fail"),
    ],
)
def test_unusable_answers_are_named(name, says):
    assert says in run(f"failing:{name}", *FEW, status=4)


def test_program_answers_lines():
    assert "but not its start-up of" in run(*FEW, "--melds", *PROGRAM, "right", status=0)
    assert checks(*FEW, f"'{sys.executable}' program.py wrong", status=4)["is_win"]["wrong"]


def test_start_up_is_no_part_of_the_time_of_a_hand():
    """On a made-up clock, by which a program takes 3 s to start and 5 µs for each hand."""

    class SlowToStart(Program):
        runs = 0

        def ask(self, question, cases, seconds):
            self.runs += 1
            return right_answers(question, cases, cf.Rules()), 3 + 5e-6 * len(cases)

    program = SlowToStart([], {"is_win": False})
    cases = cases_for("is_win", make_cases(3000, 1, melds=False))
    assert check(program, "is_win", cases, cf.Rules(), 10, lambda _: None).right
    assert program.runs < 20
    timings, start_up = speeds(program, cases, 10)
    assert (timings["yours"], start_up) == pytest.approx((5000, 3), rel=1e-3)


@pytest.mark.parametrize(
    ("name", "loop"),
    [
        ("one_list", "[yours(row) for row in counts.tolist()]"),
        ("one_array", "[yours(row) for row in counts]"),
        ("one_text", "[yours(str(hand)) for hand in chanfast.batch.pack(counts)]"),
    ],
)
def test_function_of_one_hand_is_told_of_batches(name, loop):
    shown = run(f"failing:{name}", *FEW, status=4)
    assert "it answers one hand, but is given a batch" in shown
    assert shown.rstrip().endswith(loop)


def test_plain_numpy_is_right_and_validates():
    made = cf.batch.generate("edge_cases", 9000, seed=1)
    counts, melds = made.completed, made.melds.copy()
    assert np.array_equal(is_win_counts(counts, melds), cf.batch.is_win(counts, melds=melds))
    melds[-1, -1] = 1
    with pytest.raises(ValueError, match="over four"):
        is_win_counts(counts, melds)


def test_bench_leads_with_the_reference_and_stops_at_a_wrong_answer(monkeypatch):
    arguments = ["bench", "--rows", "200", "--format", "json"]
    timings = json.loads(CliRunner().invoke(main, arguments).output)["timings"]
    assert [each["work"] for each in timings[:2]] == [
        "is_win in the reference",
        "is_win in plain NumPy",
    ]
    monkeypatch.setattr(cf.batch, "is_win", lambda hands, **_: np.ones(len(hands), bool))
    result = CliRunner().invoke(main, arguments)
    assert result.exit_code == 1
    assert "is_win on counts is wrong" in result.output


def test_program_may_be_asked_everything():
    asked = [f"--ask={question}" for question in ("is_win", "waits", "distance", "score")]
    found = checks("--rows", "70", "--melds", *asked, "--", sys.executable, "engines.py", status=0)
    assert [each["checked"] for each in found.values()] == [70] * 4


@pytest.mark.parametrize(
    ("arguments", "status", "says"),
    [
        (["nowhere:is_win"], 1, "No module named 'nowhere'"),
        (["wins:nothing"], 1, "has no attribute 'nothing'"),
        (["wins:np"], 1, "it is no function"),
        (["./nowhere"], 1, "./nowhere: No such file"),
        (["wins:right", "--ask", "score"], 2, "there is no score beside"),
        (["wins:right", "--melds"], 2, "--melds is for a program"),
        ([""], 2, "empty"),
        (["'open"], 2, "cannot be read"),
    ],
)
def test_detector_that_cannot_be_run(arguments, status, says):
    assert says in run(*arguments, *FEW, status=status)


@pytest.mark.skipif(os.name != "posix", reason="needs signals")
def test_stopping_the_check_ends_the_detector(tmp_path):
    note = tmp_path / "pid"
    command = [
        sys.executable,
        "-m",
        "chanfast",
        "check",
        *FEW,
        *PROGRAM,
        "waits_for_ever",
        str(note),
    ]
    with subprocess.Popen(command) as process:
        while process.poll() is None and not (note.exists() and note.read_text()):
            time.sleep(0.05)
        process.terminate()
    assert process.returncode == 143
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)
