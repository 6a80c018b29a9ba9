"""The process in which a Python detector runs, so that its crash or hang takes nothing with it.

It writes a pickle of the questions that it can answer, each with whether that takes melds. Then
for each request it writes the answers and their time. A text in the place of either is a failure.
"""

import faulthandler
import importlib
import inspect
import operator
import os
import pickle
import sys
import time
import traceback
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from ..._core import CardSet, Hand
from ..._types import Card
from ...batch import NO_DISTANCE
from .questions import ONE_HAND, QUESTIONS, Answers, Bytes, Cases

Function = Callable[..., Any]


class UnusableError(Exception):
    """What came back is not an answer for each hand."""


def load(name: str) -> dict[str, Function]:
    """The named function, and any beside it that have the names of the other questions."""
    module, _, path = name.rpartition(":")
    sys.path.insert(0, str(Path.cwd()))
    if module.endswith(".py"):
        sys.path.insert(0, str(Path(module).resolve().parent))
        module = Path(module).stem
    owner: Any = importlib.import_module(module)
    *owners, last = path.split(".")
    for part in owners:
        owner = getattr(owner, part)
    if not callable(function := getattr(owner, last)):
        raise UnusableError(f"it is no function, but {type(function).__name__}")
    if last in QUESTIONS[1:]:
        return {last: function}
    others = {question: getattr(owner, question, None) for question in QUESTIONS[1:]}
    return {"is_win": function} | {key: other for key, other in others.items() if callable(other)}


def takes_melds(function: Function) -> bool:
    try:
        return "melds" in inspect.signature(function).parameters
    except (TypeError, ValueError):  # Many compiled functions do not say.
        return False


def answer(question: str, function: Function, cases: Cases) -> tuple[Answers, float]:
    try:
        return answer_batch(question, function, cases)
    except Exception:
        if len(cases) == 1 and (loop := loop_for_one_hand(question, function, cases)):
            raise UnusableError(f"{ONE_HAND}\n  Answer each row, as in: [{loop}]") from None
        raise


def loop_for_one_hand(question: str, function: Function, case: Cases) -> str | None:
    """How to call it on a batch, if it answers the hand alone in some form that it might expect."""
    rest, named = arguments_after_counts(question, function, case)
    hand = Hand.from_counts(case.counts[0], case.melds[0])
    forms = {
        "yours(row) for row in counts.tolist()": case.counts[0].tolist(),
        "yours(row) for row in counts": case.counts[0],
        "yours(str(hand)) for hand in chanfast.batch.pack(counts)": str(hand),
        "yours(hand) for hand in chanfast.batch.pack(counts)": hand,
    }
    for plain, given in forms.items():
        loop = "yours(row, ...) for row, ... in zip(counts, ...)" if rest or named else plain
        with suppress(Exception):
            found = function(
                given,
                *(column[0].tolist() for column in rest),
                **{name: column[0].tolist() for name, column in named.items()},
            )
            as_number(question, found)
            return loop if found is not None or question in ("distance", "score") else None
    return None


def arguments_after_counts(
    question: str, function: Function, cases: Cases
) -> tuple[list[Bytes], dict[str, Bytes]]:
    named = {"source": cases.source} if question == "score" else {}
    named |= {"melds": cases.melds} if takes_melds(function) else {}
    return [cases.card] if question == "score" else [], named


def answer_batch(question: str, function: Function, cases: Cases) -> tuple[Answers, float]:
    rest, named = arguments_after_counts(question, function, cases)
    start = time.perf_counter()
    found = function(cases.counts, *rest, **named)
    found = getattr(found, "total", found)
    found = list(found) if inspect.isgenerator(found) or isinstance(found, map) else found
    seconds = time.perf_counter() - start
    return as_numbers(question, found, len(cases)), seconds


def as_numbers(question: str, found: Any, rows: int) -> Answers:
    if isinstance(found, list | tuple):
        found = [as_number(question, item) for item in found]
    array = np.asarray(found)
    if array.shape != (rows,):
        what = f"the shape {array.shape}" if array.ndim else type(found).__name__
        raise UnusableError(f"it gave {what}, where {(rows,)} was needed: an answer for each hand")
    if array.dtype.kind not in "biu":
        array = np.array([as_number(question, item) for item in array.tolist()])
    return (array != 0 if question == "is_win" else array).astype(np.int64)


def as_number(question: str, item: Any) -> int:
    item = getattr(item, "total", item)
    if item is None:
        return NO_DISTANCE if question == "distance" else 0
    if question == "waits" and isinstance(item, Iterable):
        return int(CardSet(item))
    if isinstance(item, bool | np.bool_) or (isinstance(item, float) and item.is_integer()):
        item = int(item)
    if not isinstance(item, int | np.integer) or isinstance(item, Card) or abs(int(item)) >= 2**63:
        raise UnusableError(f"it gave {repr(item)[:60]}, which is no answer to {question}")
    return operator.index(item)


def describe(problem: BaseException) -> str:
    if isinstance(problem, UnusableError):
        return str(problem)
    frames = traceback.extract_tb(problem.__traceback__)
    theirs = [f for f in frames if f.filename != __file__ and "importlib" not in f.filename]
    place = f" ({Path(theirs[-1].filename).name}, line {theirs[-1].lineno})" if theirs else ""
    return f"it raised {type(problem).__name__}: {str(problem)[:300]}{place}"


def serve(name: str) -> None:
    # The detector may read its input and print as it likes, so the pipes move out of its way.
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    functions: dict[str, Function] = {}

    def reply(work: Callable[..., object], *arguments: Any) -> None:
        try:
            message = work(*arguments)
        except Exception as problem:
            message = describe(problem)
        pickle.dump(message, replies)
        replies.flush()

    def start() -> dict[str, bool]:
        functions.update(load(name))
        return {question: takes_melds(function) for question, function in functions.items()}

    reply(start)
    while requests.peek(1):
        question, cases = pickle.load(requests)
        reply(answer, question, functions[question], cases)


if __name__ == "__main__":
    serve(sys.argv[1])
