"""The two kinds of detector: a Python function, and a program that answers lines."""

import pickle
import sys
import time
from collections.abc import Sequence
from typing import IO, Protocol

import numpy as np

from ..._core import CardSet
from ..._types import error
from ...batch import NO_DISTANCE
from .child import Child, DetectorError
from .questions import Answers, Cases

_TRUTHS = {"1": 1, "true": 1, "yes": 1, "0": 0, "false": 0, "no": 0}


class Detector(Protocol):
    offers: dict[str, bool]
    """The questions that it answers, each with whether it takes melds."""

    def ask(self, question: str, cases: Cases, seconds: float) -> tuple[Answers, float]:
        """Its answers, and how long they took. Raises DetectorError."""

    def close(self) -> None: ...


class Function:
    def __init__(self, name: str, seconds: float) -> None:
        self._name, self._seconds_to_load = name, seconds
        self._child: Child | None = None
        try:
            self._start()
        except DetectorError as problem:
            raise error("bad_argument", f"{name} did not load: {problem}") from None

    def _start(self) -> Child:
        self._child = child = Child(
            [sys.executable, "-P", "-m", f"{__package__}.worker", self._name]
        )
        try:
            offers = child.exchange(b"", pickle.load, self._seconds_to_load)
            if isinstance(offers, str):
                raise DetectorError(offers)
        except BaseException:
            self.close()
            raise
        self.offers: dict[str, bool] = offers
        return child

    def ask(self, question: str, cases: Cases, seconds: float) -> tuple[Answers, float]:
        child = self._child or self._start()
        try:
            reply: tuple[Answers, float] | str = child.exchange(
                pickle.dumps((question, cases)), pickle.load, seconds
            )
        except DetectorError:
            self.close()
            raise
        if isinstance(reply, str):
            raise DetectorError(reply)
        return reply

    def close(self) -> None:
        if self._child:
            self._child.end()
        self._child = None


class Program:
    """It is started anew for each run of lines, so it need not flush its output."""

    def __init__(self, command: Sequence[str], offers: dict[str, bool]) -> None:
        self._command, self.offers = command, offers

    def ask(self, question: str, cases: Cases, seconds: float) -> tuple[Answers, float]:
        lines = [str(hand) for hand in cases.hands()]
        if question == "score":
            lines = [
                "{1} {0} ".format(*cases.occasion(row)) + line for row, line in enumerate(lines)
            ]
        prefix = "" if question == "is_win" else f"{question} "
        request = "".join(f"{prefix}{line}\n" for line in lines).encode()

        def read(stream: IO[bytes]) -> list[bytes]:
            replies = [stream.readline(1000) for _ in lines]
            if not replies[-1]:
                raise EOFError
            return replies

        start = time.perf_counter()
        with Child(self._command) as child:
            replies = child.exchange(request, read, seconds, last=True)
            taken = time.perf_counter() - start
        known = {reply: _read_reply(question, reply) for reply in dict.fromkeys(replies)}
        return np.array([known[reply] for reply in replies], np.int64), taken

    def close(self) -> None:
        pass


def _read_reply(question: str, reply: bytes) -> int:
    text = reply.decode("utf-8-sig", "replace").strip()
    none = text.lower() in ("none", "null", "-")
    try:
        if question == "is_win":
            return _TRUTHS[text.lower()]
        if question == "waits":
            return 0 if none else int(CardSet(text))
        return (NO_DISTANCE if question == "distance" else 0) if none else int(np.int64(text))
    except (KeyError, ValueError, OverflowError):
        raise DetectorError(f"it gave {text[:60]!r}, which is no answer to {question}") from None
