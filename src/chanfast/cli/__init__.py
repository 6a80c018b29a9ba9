"""The `chanfast` command."""

import errno
import io
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from typing import Any

import click

from .._base.terminal import printable
from .._core import __version__
from .._types import ChanError
from ._shared import describe

# Each is a module here that defines `command`. It is imported only when it is needed.
COMMANDS: tuple[str, ...] = (
    "hand",
    "score",
    "odds",
    "eval",
    "audit",
    "replay",
    "review",
    "rate",
    "play",
    "simulate",
    "bench",
    "check",
)


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = import_module(f".{cmd_name}", __name__).command
        return command

    def main(self, *args: Any, **options: Any) -> Any:
        for stream in (sys.stdout, sys.stderr):
            # Windows gives a redirected stream a code page, which has no Vietnamese.
            if isinstance(stream, io.TextIOWrapper):
                stream.reconfigure(encoding="utf-8", errors="backslashreplace")
        return super().main(*args, **options)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _ending_plainly(ctx):  # --help and --version print here.
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        _stop_by_exception(ctx)
        with _ending_plainly(ctx):
            return super().invoke(ctx)


@contextmanager
def _ending_plainly(ctx: click.Context) -> Iterator[None]:
    """Bad input and failed reads and writes end in one line, and Ctrl-C in none."""
    if sys.stdout is None:
        # What is printed fails as on any closed file, and a command that prints nothing works.
        unwritable = os.open(os.devnull, os.O_RDONLY)
        sys.stdout = os.fdopen(unwritable, "w", encoding="utf-8")
    try:
        try:
            yield
        finally:
            _flush()
    except BrokenPipeError:
        raise  # Click ends quietly.
    except KeyboardInterrupt:
        ctx.exit(128 + signal.SIGINT)
    except (ChanError, OSError) as problem:
        if _is_closed_windows_pipe(problem):
            raise BrokenPipeError(errno.EPIPE, "Broken pipe") from None
        raise click.ClickException(printable(describe(problem))) from None
    except click.ClickException as problem:
        vars(problem).update(message=printable(problem.message))
        raise


def _is_closed_windows_pipe(problem: Exception) -> bool:
    """Windows reports a write to one as an invalid argument, and names no file."""
    invalid = isinstance(problem, OSError) and (problem.errno, problem.filename) == (
        errno.EINVAL,
        None,
    )
    return invalid and os.name == "nt"


def _flush() -> None:
    try:
        sys.stdout.flush()
    except OSError:
        # Python would try again at exit, and report the failure a second time.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        raise


def _stop_by_exception(ctx: click.Context) -> None:
    """As an exception, a request to stop lets an unfinished output file be removed."""
    if threading.current_thread() is not threading.main_thread():
        return
    for stop in signal.Signals:
        # One that is ignored, as under nohup, stays so.
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) != signal.SIG_IGN:
            before = signal.signal(stop, lambda number, _: sys.exit(128 + number))
            ctx.call_on_close(partial(signal.signal, stop, before))


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="chanfast")
def main() -> None:
    """The engine for Chắn, the 100-card game of northern Vietnam.

    \b
    Examples:
      chanfast hand "223355v 33s 77w 4w4s 5w5s 6v6s 9w [8w 8s]"
      chanfast score "chì, bạch thủ, 2 tôm"
      chanfast eval hands.csv -o answers.csv
    """
