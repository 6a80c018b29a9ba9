"""Text and progress bars in a terminal."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, TextIO

# Importing rich takes longer than most commands, so only the functions that draw do it.
if TYPE_CHECKING:
    from rich.console import Console

_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f]|\r(?!\n)")


def printable(text: str) -> str:
    """Control characters, which a terminal would obey, as the escapes that JSON has for them."""
    return _CONTROLS.sub(lambda control: f"\\u{ord(control[0]):04x}", text)


def console(*, stderr: bool = False, file: TextIO | None = None) -> Console:
    """A console that prints strings as they are, since `[5v 5v]` is a meld and not markup."""
    from rich.console import Console  # noqa: PLC0415

    return Console(
        file=file,
        stderr=stderr,
        markup=False,
        emoji=False,
        highlight=False,
        color_system=None if os.environ.get("NO_COLOR") else "auto",
    )


@contextmanager
def progress(
    label: str, total: int | None, *, show: bool = True
) -> Iterator[Callable[[int], None]]:
    """Give a function to call with how much is done. A bar shows if stderr is a terminal."""
    if not (show and sys.stderr.isatty()):
        yield lambda _done: None
        return

    from rich import progress as bars  # noqa: PLC0415

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn() if total else bars.TimeElapsedColumn(),
        console=console(stderr=True),
        transient=True,
        redirect_stdout=False,
    ) as bar:
        task = bar.add_task(printable(label), total=total)
        yield lambda done: bar.update(task, completed=done)
