"""A process that is not trusted to answer, or to end."""

import os
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from typing import IO, Self, TypeVar

Reply = TypeVar("Reply")


class DetectorError(Exception):
    """A detector crashed, hung or gave no usable answer. The message says which, after "it"."""


class Child:
    def __init__(self, command: Sequence[str]) -> None:
        # A session of its own lets whatever it starts be ended with it.
        self._process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            start_new_session=True,
        )
        self._last_words: deque[bytes] = deque(maxlen=40)
        self._listener = _start(self._listen)
        self._talkers: list[threading.Thread] = []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.end()

    def exchange(
        self,
        request: bytes,
        read: Callable[[IO[bytes]], Reply],
        seconds: float,
        *,
        last: bool = False,
    ) -> Reply:
        """Send a request and read the reply. `read` raises EOFError if that stops short."""
        reply: Future[Reply] = Future()

        def receive() -> None:
            assert self._process.stdout
            try:
                reply.set_result(read(self._process.stdout))
            except Exception as problem:
                reply.set_exception(problem)

        self._talkers = [_start(lambda: self._send(request, last)), _start(receive)]
        try:
            return reply.result(seconds)
        except TimeoutError:
            self.end()
            raise DetectorError(f"it hung: no answer came in {seconds:g} seconds") from None
        except EOFError:
            raise DetectorError(self._how_it_ended()) from None

    def end(self) -> None:
        if self._process.returncode is not None:
            return
        if sys.platform == "win32":
            self._process.kill()
        else:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()
        # Closing a pipe would wait for a thread that something else still keeps in it.
        for thread, pipe in zip(
            self._talkers, (self._process.stdin, self._process.stdout), strict=False
        ):
            thread.join(1)
            if pipe and not thread.is_alive():
                with suppress(OSError):
                    pipe.close()

    def _send(self, request: bytes, last: bool) -> None:
        assert self._process.stdin
        with suppress(OSError, ValueError):
            self._process.stdin.write(request)
            self._process.stdin.flush()
            if last:
                self._process.stdin.close()

    def _listen(self) -> None:
        assert self._process.stderr
        with self._process.stderr as stream:
            while line := stream.readline(300):
                self._last_words.append(line)

    def _how_it_ended(self) -> str:
        self._listener.join(1)
        self.end()
        status = self._process.returncode
        if status == 0:
            how = "it ended before it had answered"
        elif status < 0:
            how = f"it crashed: {signal.strsignal(-status)}"
        else:
            how = f"it ended with status {status}"
        lines = [line.decode(errors="replace").strip() for line in list(self._last_words)]
        # After a crash, Python says where it was, the innermost call first.
        fatal = any(line.startswith("Fatal Python error") for line in lines)
        said = [line for line in lines[::-1] if line.startswith("File ")] if fatal else lines
        said = list(filter(None, said))
        return f"{how} ({said[-1]})" if said else how


def _start(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread
