"""`chanfast check`: test and time someone else's win detector."""

import re
import shlex
import sys
from contextlib import closing, suppress
from dataclasses import asdict
from functools import cache
from pathlib import Path

import click

from ..._base.terminal import printable, progress
from ..._core import Rules
from .._shared import format_option, print_json, rules_option
from .child import DetectorError
from .detectors import Detector, Function, Program
from .questions import ONE_HAND, QUESTIONS, cases_for, make_cases
from .run import Verdict, check, speeds

WRONG = 4

_FUNCTION = re.compile(r"([\w.]+|.+\.py):[^\W\d][\w.]*")


@click.command("check")
@click.argument("detector", nargs=-1, required=True)
@click.option(
    "--ask",
    "asked",
    type=click.Choice(QUESTIONS),
    multiple=True,
    help="Ask only this; it may be repeated. By default a program is asked is_win, and a module "
    "all that it has.",
)
@click.option("--melds", is_flag=True, help="Give a program hands with laid melds too.")
@rules_option
@click.option(
    "--rows",
    type=click.IntRange(1, 10_000_000),
    default=200_000,
    show_default=True,
    help="Hands for each question.",
)
@click.option(
    "--seed", type=click.IntRange(0, 2**64 - 1), default=1, show_default=True, help="Of the hands."
)
@click.option(
    "--timeout",
    type=click.IntRange(1, 86_400),
    default=10,
    show_default=True,
    metavar="SECONDS",
    help="How long it may take to load, or to answer one run of hands.",
)
@format_option
def command(
    detector: tuple[str, ...],
    asked: tuple[str, ...],
    melds: bool,
    rules: Rules,
    rows: int,
    seed: int,
    timeout: int,
    as_json: bool,
) -> None:
    """Test and time your own win detector. Exits with 4 if it is wrong.

    DETECTOR is a Python function, as MODULE:NAME or FILE.py:NAME, or else a program.

    The function takes uint8 counts (N, 25) of 20 cards and gives N truth values. If it has a
    `melds` argument, it gets hands with melds too. Any `waits`, `distance` or `score` beside it is
    checked as well, and is called as those of chanfast.batch are.

    The program reads a hand from each line, such as "2v 2v 3w ...", and writes a line of 1 or 0.

    \b
    Examples:
      chanfast check mine:is_win
      chanfast check --melds -- java -jar detector.jar
    """
    name = " ".join(detector)
    with closing(_open(detector, asked, melds, timeout)) as opened:
        questions = [q for q in QUESTIONS if q in (asked or opened.offers)]
        if lacking := [q for q in questions if q not in opened.offers]:
            raise click.UsageError(f"there is no {lacking[0]} beside {name}")
        waiting = cache(lambda melds: make_cases(rows, seed, melds=melds))
        with progress("Checking", rows * len(questions)) as show:
            total = 0

            def done(more: int) -> None:
                nonlocal total
                show(total := total + more)

            verdicts = [
                check(opened, q, cases_for(q, waiting(opened.offers[q])), rules, timeout, done)
                for q in questions
            ]
        timings: dict[str, float] = {}
        start_up = None
        if questions[0] == "is_win" and not verdicts[0].failure:
            with suppress(DetectorError):
                timings, start_up = speeds(opened, cases_for("is_win", waiting(False)), timeout)

    right = all(verdict.right for verdict in verdicts)
    if as_json:
        checks = [asdict(verdict) for verdict in verdicts]
        times = {"nanoseconds": timings, "start_up_seconds": start_up}
        print_json({"right": right, "seed": seed, "checks": checks} | times)
    else:
        parts = [printable(_tell(verdict)) for verdict in verdicts]
        parts += [_table(timings, start_up)] if timings else []
        print("\n\n".join(parts))
    if not right:
        sys.exit(WRONG)


def _open(words: tuple[str, ...], asked: tuple[str, ...], melds: bool, seconds: int) -> Detector:
    if len(words) == 1 and _FUNCTION.fullmatch(words[0]):
        if melds:
            raise click.UsageError("--melds is for a program: give a function a `melds` argument")
        return Function(words[0], seconds)
    try:
        command = words if len(words) > 1 or Path(words[0]).is_file() else shlex.split(words[0])
    except ValueError as problem:
        raise click.UsageError(f"the command cannot be read: {problem}") from None
    if not command:
        raise click.UsageError("DETECTOR is empty")
    return Program(command, dict.fromkeys(asked or ["is_win"], melds))


def _tell(verdict: Verdict) -> str:
    hands = f"{verdict.checked:,} hands, {'with and without' if verdict.melds else 'without'} melds"
    if verdict.right:
        return f"{verdict.question}: right on all {hands}"
    lines = []
    if verdict.wrong:
        lines.append(f"{verdict.question}: WRONG on {verdict.wrong:,} of {hands}")
    if verdict.in_common:
        traits = " and ".join(verdict.in_common)
        lines.append(f"  They all {traits}, as {verdict.alike:,} of the hands do.")
    for each in verdict.examples:
        lines += [
            "",
            f"  {each.hand}",
            f"    Yours: {each.given}. Right: {each.right}.",
            f"    {each.why}",
        ]
    if failure := verdict.failure:
        lines += [""] * bool(lines) + [f"{verdict.question}: FAILED after {hands}: {failure.what}"]
        if failure.hand:
            lines.append(f"  It fails on {failure.hand}")
        elif not failure.what.startswith(ONE_HAND):
            lines.append("  No one hand makes it fail. If it is only slow, raise --timeout.")
    return "\n".join(lines)


def _table(timings: dict[str, float], start_up: float | None) -> str:
    lines = [f"{'is_win, without melds':24}{'ns a hand':>12}{'× chanfast':>13}"]
    for name, each in timings.items():
        lines.append(f"{name:24}{each:12,.1f}{each / timings['chanfast']:13,.1f}")
    if start_up is not None:
        lines.append(f"Yours includes the pipes, but not its start-up of {start_up * 1e3:,.0f} ms.")
    return "\n".join(lines)
