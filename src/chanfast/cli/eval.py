"""`chanfast eval`: answer every row of a file."""

import os
import stat
import sys
from contextlib import AbstractContextManager, nullcontext, suppress
from pathlib import Path
from typing import BinaryIO

import click

from .. import formats
from .._core import Rules
from .._errors import error
from .._files import atomic_output, located, name_of, open_input
from ._shared import numbering_option, option_files, progress, rules_option

SOME_ROWS_BAD = 3


def _format_named(_context: click.Context, _option: click.Parameter, name: str) -> str:
    return "json" if name == "jsonl" else name


def _check_encoding(_context: click.Context, _option: click.Parameter, name: str) -> str:
    try:
        " ".encode(name or "utf-8")
    except (LookupError, UnicodeError):
        raise click.BadParameter(f"there is no text encoding {name!r}") from None
    return name


_FORMATS = click.Choice([*formats.FORMATS, "jsonl"], case_sensitive=False)


@click.command("eval")
@click.argument("file", default="-")
@click.option("-o", "--output", default="-", metavar="FILE", help="Write here, not to stdout.")
@click.option(
    "--format",
    "kind",
    type=_FORMATS,
    callback=_format_named,
    help="Of the output; json is JSON Lines. By default as its name says, or else as the input.",
)
@rules_option
@click.option(
    "-k", "--keep-going", is_flag=True, help="Report a bad row in its place, and exit with 3."
)
@click.option("--hand-column", default="hand", metavar="NAME", help="The column of hands.")
@numbering_option
@click.option(
    "--encoding",
    metavar="NAME",
    callback=_check_encoding,
    help="Of an input that is not Unicode, such as cp1258.",
)
@click.option(
    "--excel", is_flag=True, help="Start CSV with a byte order mark, and keep its semicolons."
)
def command(
    file: str,
    output: str,
    kind: str | None,
    rules: Rules,
    keep_going: bool,
    hand_column: str,
    numbers: tuple[int, ...],
    encoding: str | None,
    excel: bool,
) -> None:
    """Evaluate every hand in a file.

    FILE is text with one hand a line, CSV, TSV, JSON Lines, .npy or Parquet; without it, or as -,
    it is standard input. A row with a `source` is scored, with its `card`, `thong`, `dia_u`,
    `pha_thien` and `rules`. Other columns are kept.

    \b
    Examples:
      chanfast eval hands.txt
      chanfast eval wins.csv -o scores.parquet --rules san_dinh
      cat log.jsonl | chanfast eval --format json --keep-going
    """
    hand_column = hand_column.encode(errors="replace").decode()
    options = formats.Options(rules, hand_column, numbers, keep_going, encoding, excel)
    kind = kind or formats.format_of(output)
    if Path(output).suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise click.UsageError("workbooks cannot be written: write CSV with --excel")
    if Path(output).suffix.lower() in (".gz", ".bz2", ".xz", ".zst", ".zip"):
        raise click.UsageError("output is not compressed: pipe it to a compressor")
    on_screen = output == "-" and sys.stdout.isatty()
    if on_screen and kind in formats.BINARY:
        raise click.UsageError(f"{kind} is not for a terminal: name a file with --output")

    with open_input(file) as stream:
        _refuse_to_overwrite(stream, output)
        with (
            located(name_of(file)),
            formats.open_source(stream, formats.format_of(file), options) as source,
            _open_output(output) as out,
        ):
            kind = kind or ("csv" if source.kind in formats.BINARY else source.kind)
            with (
                progress(
                    name_of(file), source.total, show=not (on_screen or stream.isatty())
                ) as done,
                formats.open_sink(out, kind, source, options) as sink,
            ):
                rows, bad, first = formats.evaluate(source, sink, options, done)
    if bad:
        click.echo(f"{name_of(file)}: {bad:,} of {rows:,} rows bad, first at {first}", err=True)
        sys.exit(SOME_ROWS_BAD)


def _open_output(path: str) -> AbstractContextManager[BinaryIO]:
    return nullcontext(sys.stdout.buffer) if path == "-" else atomic_output(path)


def _refuse_to_overwrite(stream: BinaryIO, output: str) -> None:
    """Compares the files themselves, so that links and redirections are seen through."""
    inputs = [Path(path).stat() for path in option_files() if path != "-"]
    with suppress(OSError):
        inputs.append(os.fstat(stream.fileno()))
    try:
        target = os.fstat(sys.stdout.fileno()) if output == "-" else Path(output).stat()
    except OSError:
        return
    if stat.S_ISREG(target.st_mode) and any(os.path.samestat(target, each) for each in inputs):
        name = "standard output" if output == "-" else output
        raise error("bad_argument", f"{name} is also an input: write to another file")
