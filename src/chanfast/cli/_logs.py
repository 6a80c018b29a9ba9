"""What the commands on logs have in common: their files, and the options for those."""

import io
import os
import stat
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, nullcontext, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, BinaryIO, TypeVar

import click

from .._base.files import atomic_output, name_of
from .._base.terminal import console, printable, progress
from .._types import error
from ..eval import _text
from ..eval._base import Options, Sink, Source, with_extra
from ..eval._input import BINARY, FORMATS, Files, format_of
from ..eval._pipeline import Log, Report
from ._shared import option_files, print_note

if TYPE_CHECKING:
    from rich.console import Console

SOME_ROWS_BAD = 3

_Command = TypeVar("_Command", bound=Callable[..., Any])


def _check_encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        " ".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"there is no text encoding {name!r}") from None
    return name


def _check_delimiter(_context: click.Context, _option: click.Parameter, mark: str) -> str:
    mark = "\t" if mark in ("tab", r"\t") else mark
    if mark is not None and (len(mark) != 1 or not mark.isascii() or mark in '"\r\n'):
        raise click.BadParameter("give one ASCII character that is no quote, or 'tab'")
    return mark


def with_options(*options: Callable[[Any], Any]) -> Callable[[_Command], _Command]:
    def decorate(command: _Command) -> _Command:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


output_option = click.option(
    "-o", "--output", default="-", metavar="FILE", help="Write here, not to stdout."
)
input_options = with_options(
    click.option(
        "-k", "--keep-going", is_flag=True, help="Report a bad row in its place, and exit with 3."
    ),
    click.option(
        "--threads", type=click.IntRange(1), metavar="N", help="At most; by default one a core."
    ),
    click.option(
        "--encoding",
        metavar="NAME",
        callback=_check_encoding,
        help="Of an input that is not UTF-8 and has no byte order mark, such as cp1258.",
    ),
    click.option(
        "--delimiter",
        metavar="CHAR",
        callback=_check_delimiter,
        help="Between the cells of the input. By default it is found.",
    ),
)
file_options = with_options(
    output_option,
    click.option(
        "--format",
        "kind",
        type=click.Choice([*FORMATS, "jsonl"], case_sensitive=False),
        callback=lambda _context, _option, name: "json" if name == "jsonl" else name,
        help="Of the output; json is JSON Lines. By default as the output's name says.",
    ),
    click.option(
        "--answers",
        metavar="NAME,...",
        callback=lambda _context, _option, names: names and tuple(names.replace(",", " ").split()),
        help="Work out only these, as in total,due.",
    ),
    input_options,
    click.option(
        "--excel", is_flag=True, help="Start CSV with a byte order mark, and keep its semicolons."
    ),
)
"""Gives the command `output` and `kind`, and the fields of Options with those names."""


def run(
    files: tuple[str, ...],
    options: Options,
    output: str,
    kind: str | None,
    own_sink: Callable[[BinaryIO, Log], Sink] | None = None,
    show: Callable[["Console", Report], None] | None = None,
) -> Report:
    """Answer the files into the output, and give any warnings. `show` prints there at the end."""
    kind = kind or format_of(output)
    if Path(output).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise click.UsageError("workbooks cannot be written: write CSV with --excel")
    if Path(output).suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zip"):
        raise click.UsageError("output is not compressed: pipe it to a compressor")
    if files.count("-") > 1:
        raise click.UsageError("standard input can be read only once")
    on_screen = output == "-" and sys.stdout.isatty()
    if on_screen and kind in BINARY:
        raise click.UsageError(f"{kind} is not for a terminal: name a file with --output")
    inputs = _check_files(files, output)
    total = sum(each.st_size for each in inputs) if all(map(_is_file, inputs)) else None
    quiet = on_screen or ("-" in files and sys.stdin is not None and sys.stdin.isatty())

    try:
        with ExitStack() as stack:
            sources = Files(files, options, stack)
            log = Log(sources, options, is_several=len(files) > 1)
            stream = stack.enter_context(_open_output(output))
            sink = (
                own_sink(stream, log)
                if own_sink
                else stack.enter_context(_sink(stream, kind, log, sources.first))
            )
            with progress(label_of(files), total, show=not quiet) as done:
                report = log.run(sink, lambda: done(sources.bytes_read()))
            if show:
                told = io.StringIO()
                show(console(file=None if output == "-" else told), report)
                stream.write(told.getvalue().encode())
    except (ImportError, MemoryError) as problem:
        why = str(problem) if isinstance(problem, ImportError) else "there is not enough memory"
        raise click.ClickException(why) from None
    for warning in report.warnings:
        print_note(f"Warning: {warning}")
    return report


def _sink(
    stream: BinaryIO, kind: str | None, log: Log, first: Source
) -> AbstractContextManager[Sink]:
    """Start to write a stream. It is finished if the block ends without an exception."""
    kind = kind or ("csv" if first.kind in BINARY else first.kind)
    if kind not in BINARY:
        return _text.write(stream, kind, log, first.delimiter)
    _, module, extra = BINARY[kind]
    sink: AbstractContextManager[Sink] = with_extra(module, kind, extra).write(stream, kind, log)
    return sink


def label_of(files: tuple[str, ...]) -> str:
    return name_of(files[0]) if len(files) == 1 else f"{len(files):,} files"


def exit_if_bad(files: tuple[str, ...], report: Report) -> None:
    if report.bad:
        counts = f"{report.bad:,} of {report.rows:,} rows bad"
        print_note(f"{label_of(files)}: {counts}, first at {report.first_bad}")
        sys.exit(SOME_ROWS_BAD)


class _Terminal(io.BytesIO):
    """Standard output, for whole lines whose cells a terminal must show and not obey."""

    def write(self, lines: Any, /) -> int:
        return sys.stdout.buffer.write(printable(str(lines, "utf-8")).encode())


def _open_output(path: str) -> AbstractContextManager[BinaryIO]:
    if path != "-":
        return atomic_output(path)
    return _Terminal() if sys.stdout.isatty() else nullcontext(sys.stdout.buffer)


def _is_file(status: os.stat_result) -> bool:
    return stat.S_ISREG(status.st_mode)


def _check_files(files: tuple[str, ...], output: str) -> list[os.stat_result]:
    """Refuse to overwrite an input. The files themselves are compared, so no link can hide that."""
    inputs = [Path(path).stat() for path in files if path != "-"]
    if "-" in files and sys.stdin is not None:
        with suppress(OSError):
            inputs.append(os.fstat(sys.stdin.fileno()))
    others = [Path(path).stat() for path in option_files() if path != "-"]
    try:
        target = os.fstat(sys.stdout.fileno()) if output == "-" else Path(output).stat()
    except OSError:
        return inputs
    if _is_file(target) and any(os.path.samestat(target, each) for each in inputs + others):
        name = "standard output" if output == "-" else output
        raise error("bad_argument", f"{name} is also an input: write to another file")
    return inputs
