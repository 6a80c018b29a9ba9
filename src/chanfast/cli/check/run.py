"""Putting a detector through its questions, and timing it."""

import timeit
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

import numpy as np

from ... import batch, reference
from ..._core import Rules
from .child import DetectorError
from .detectors import Detector
from .explain import in_common, say, simplest_first, why
from .plain_numpy import is_win_counts
from .questions import Answers, Cases, right_answers

_EXAMPLES = 3
_MOST_AT_ONCE = 1 << 16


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


def _next_size(size: int, taken: float, seconds: float) -> int:
    """Runs grow only while they are quick, so that a slow detector is not taken for a hung one."""
    return min(
        _MOST_AT_ONCE, size * (8 if taken < seconds / 40 else 2 if taken < seconds / 5 else 1)
    )


def _ask_all(
    detector: Detector, question: str, cases: Cases, seconds: float, done: Callable[[int], None]
) -> tuple[Answers, Failure | None]:
    """The answers up to the first run that fails."""
    answers = [np.zeros(0, np.int64)]
    first, size, taken = 0, 1, 0.0
    while first < len(cases):
        run = cases[first : first + size]
        try:
            found, taken = detector.ask(question, run, seconds)
        except DetectorError as problem:
            patience = min(seconds, max(0.5, 20 * taken))
            return np.concatenate(answers), _narrow(detector, question, run, problem, patience)
        answers.append(found)
        first, size = first + len(run), _next_size(size, taken, seconds)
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

    alone = len(run) == 1
    while len(run) > 1:
        half = len(run) // 2
        run = run[:half] if fails(run[:half]) else run[half:]
    return Failure(str(problem), _name(question, run) if alone or fails(run) else None)


def speeds(detector: Detector, cases: Cases, seconds: float) -> Iterator[tuple[str, float]]:
    """Nanoseconds a hand for each way to tell wins among these hands, which have no melds."""
    size, taken = 1, detector.ask("is_win", cases[:1], seconds)[1]
    while size < min(len(cases), _MOST_AT_ONCE) and taken < seconds / 5:
        size = min(len(cases), _next_size(size, taken, seconds))
        taken = detector.ask("is_win", cases[:size], seconds)[1]
    for _ in range(5 if taken < 0.1 else 0):
        taken = min(taken, detector.ask("is_win", cases[:size], seconds)[1])
    yield "yours", taken / size * 1e9

    counts = cases.counts[:_MOST_AT_ONCE]
    few = counts[:300].tolist()
    works: dict[str, tuple[Callable[[], object], int]] = {
        "chanfast": (lambda: batch.is_win(counts, threads=1), len(counts)),
        "plain NumPy": (lambda: is_win_counts(counts), len(counts)),
        "the reference": (lambda: [reference.Hand.from_counts(c).is_win() for c in few], len(few)),
    }
    for name, (work, rows) in works.items():
        yield name, min(timeit.repeat(work, number=1, repeat=6)) / rows * 1e9
