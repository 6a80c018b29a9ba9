"""Putting a detector through its questions, and timing it."""

import timeit
from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np

from ... import batch, reference
from ..._core import Rules
from .child import DetectorError
from .detectors import Detector, Program
from .explain import in_common, say, simplest_first, why
from .plain_numpy import is_win_counts
from .questions import ONE_HAND, Answers, Cases, right_answers

_EXAMPLES = 3
_MOST_AT_ONCE = 1 << 16
_MOST_TO_TIME = 1 << 19


@dataclass
class Mistake:
    hand: str
    """For a score, with its card and source."""
    given: str
    right: str
    why: str


@dataclass
class Failure:
    what: str
    hand: str | None
    """None if no one hand makes it fail."""


@dataclass
class Verdict:
    question: str
    melds: bool
    checked: int = 0
    wrong: int = 0
    in_common: list[str] = field(default_factory=list)
    alike: int = 0
    """How many of the hands that were checked have all that is `in_common`."""
    examples: list[Mistake] = field(default_factory=list)
    failure: Failure | None = None
    """What stopped the check."""

    @property
    def right(self) -> bool:
        return not (self.wrong or self.failure)


def check(
    detector: Detector,
    question: str,
    cases: Cases,
    rules: Rules,
    seconds: float,
    done: Callable[[int], None],
) -> Verdict:
    cases = simplest_first(question, cases, rules)
    given, failure = _ask_all(detector, question, cases, seconds, done)
    verdict = Verdict(question, detector.offers[question], len(given), failure=failure)
    cases = cases[: len(given)]
    right = right_answers(question, cases, rules)
    wrong = given != right
    if not wrong.any():
        return verdict

    verdict.wrong = int(wrong.sum())
    verdict.in_common, verdict.alike = in_common(question, cases, wrong, rules)
    # The simplest with each right answer come first, so that one kind does not hide another.
    rows = np.flatnonzero(wrong)
    firsts = np.sort(rows[np.unique(right[rows], return_index=True)[1]])
    for row in list(dict.fromkeys([*firsts[:_EXAMPLES], *rows[:_EXAMPLES]]))[:_EXAMPLES]:
        [hand] = cases[row : row + 1].hands()
        verdict.examples.append(
            Mistake(
                _name(question, cases[row : row + 1]),
                say(question, int(given[row])),
                say(question, int(right[row])),
                why(question, hand, *cases.occasion(row), rules),
            )
        )
    return verdict


def _name(question: str, case: Cases) -> str:
    [hand] = case.hands()
    return "{}, on {} ({})".format(hand, *case.occasion(0)) if question == "score" else str(hand)


def _growth(taken: float, least: float, seconds: float) -> int:
    """Runs grow only while they are quick, so that a slow detector is not taken for a hung one.

    The `least` that a run has taken is mostly start-up, which does not grow with them.
    """
    return 8 if taken < seconds / 40 else 2 if taken - least < seconds / 5 else 1


def _ask_all(
    detector: Detector, question: str, cases: Cases, seconds: float, done: Callable[[int], None]
) -> tuple[Answers, Failure | None]:
    """The answers up to the first run that fails."""
    answers = [np.zeros(0, np.int64)]
    first, size, taken, least = 0, 1, 0.0, seconds
    while first < len(cases):
        run = cases[first : first + size]
        try:
            found, taken = detector.ask(question, run, seconds)
        except DetectorError as problem:
            patience = min(seconds, max(0.5, 20 * taken))
            return np.concatenate(answers), _narrow(detector, question, run, problem, patience)
        answers.append(found)
        least = min(least, taken)
        first, size = first + len(run), min(_MOST_AT_ONCE, size * _growth(taken, least, seconds))
        done(len(run))
    return np.concatenate(answers), None


def _narrow(
    detector: Detector, question: str, run: Cases, problem: DetectorError, seconds: float
) -> Failure:
    """Halve a run that failed, down to its first hand that fails alone."""

    def fails(cases: Cases) -> bool:
        try:
            detector.ask(question, cases, seconds)
        except DetectorError:
            return True
        return False

    if str(problem).startswith(ONE_HAND):
        return Failure(str(problem), None)
    alone = len(run) == 1
    while len(run) > 1:
        half = len(run) // 2
        run = run[:half] if fails(run[:half]) else run[half:]
    return Failure(str(problem), _name(question, run) if alone or fails(run) else None)


def _time_of(detector: Detector, cases: Cases, seconds: float) -> tuple[float, float | None]:
    """Seconds a hand, and for a program also those of its start-up, which are no part of them."""

    def timed(size: int, times: int = 1) -> float:
        run = cases[np.arange(size) % len(cases)]
        return min(detector.ask("is_win", run, seconds)[1] for _ in range(times))

    started = isinstance(detector, Program)
    size, taken = 1, timed(1, 3)
    least = taken
    # A program is given hands until they outweigh its start-up, which varies from run to run.
    most = _MOST_TO_TIME if started else min(len(cases), _MOST_AT_ONCE)
    while size < most and taken - least < min(least + 0.05, seconds / 5):
        size = min(most, size * _growth(taken, least, seconds))
        taken = timed(size)
    if taken < 0.1 or started:
        taken = min(taken, timed(size, 2 if started else 5))
    return (max(0, taken - least) / (size - 1), least) if started else (taken / size, None)


def speeds(
    detector: Detector, cases: Cases, seconds: float
) -> tuple[dict[str, float], float | None]:
    """Nanoseconds a hand for each way to tell wins, and the seconds that a program takes to start.

    The hands have no melds.
    """
    each, start_up = _time_of(detector, cases, seconds)
    counts = cases.counts[:_MOST_AT_ONCE]
    few = counts[:300].tolist()
    works: dict[str, tuple[Callable[[], object], int]] = {
        "chanfast": (lambda: batch.is_win(counts, threads=1), len(counts)),
        "plain NumPy": (lambda: is_win_counts(counts), len(counts)),
        "the reference": (lambda: [reference.Hand.from_counts(c).is_win() for c in few], len(few)),
    }
    return {"yours": each * 1e9} | {
        name: min(timeit.repeat(work, number=1, repeat=6)) / rows * 1e9
        for name, (work, rows) in works.items()
    }, start_up
