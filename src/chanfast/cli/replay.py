"""`chanfast replay`: tell recorded rounds, or make a table of them."""

import io
import json
import sys
from functools import partial
from itertools import count
from typing import Any, BinaryIO, Literal

import click

from .._base.terminal import console, printable
from .._core import Rules, _Job
from .._types import NO_CARD
from ..eval._base import Options, Sink
from ..eval._input import format_of
from ..eval._pipeline import Log
from ._logs import exit_if_bad, file_options, label_of, run
from ._shared import numbering_option, print_note, style_option

SOME_RESULTS_DIFFER = 4


@click.command("replay")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@file_options
@click.option("--moves", is_flag=True, help="Give a row for each move, not for each round.")
@click.option(
    "--lang",
    type=click.Choice(["en", "vi"], case_sensitive=False),
    default="en",
    help="Tell rounds in English (the default) or Vietnamese.",
)
@style_option
@numbering_option
def command(
    files: tuple[str, ...],
    output: str,
    kind: str | None,
    moves: bool,
    lang: Literal["en", "vi"],
    style: str,
    numbers: tuple[int, ...],
    **others: Any,
) -> None:
    """Tell recorded rounds move by move, or turn them into a table.

    A FILE holds one record, a JSON array of records, one record a line, or a table with one in
    each row, and may be gzipped; "-" is standard input. The format text, the default, tells each
    round with its faults and settlement. Any other has a row for each round, with its result.

    \b
    Examples:
      chanfast replay round.json
      chanfast replay rounds.jsonl --format json
      chanfast replay rounds.jsonl.gz --moves -o moves.parquet
    """
    kind = kind or format_of(output) or ("csv" if moves else "text")
    telling = kind == "text"
    if telling:
        moves, others["answers"] = False, ("differs", "whole_record")
    new_job = partial(_Job.replayer, numbers, NO_CARD, moves)
    options = Options.of_rounds(new_job, moves=moves, **others)

    def teller(stream: BinaryIO, log: Log) -> Sink:
        return _teller(None if output == "-" else stream, log, lang, style)

    report = run(files, options, output, kind, teller if telling else None)
    if differing := report.findings["differs"]:
        counts = f"{differing:,} of {report.rows:,} records"
        print_note(f"{label_of(files)}: {counts} carry a result that differs from the replay")
    exit_if_bad(files, report)
    if differing:
        sys.exit(SOME_RESULTS_DIFFER)


def _teller(stream: BinaryIO | None, log: Log, lang: Literal["en", "vi"], style: str) -> Sink:
    from ._narration import Narrator  # noqa: PLC0415 - only this needs Rich

    narrator, numbers = Narrator(lang, style), count(1)

    def tell(rows: bytes) -> None:
        told = io.StringIO()
        screen = console(file=told if stream else None)
        for line, number in zip(rows.splitlines(), numbers, strict=False):
            row = json.loads(line)
            if number > 1:
                screen.print()
            record = row.get("whole_record")
            about = _rules_in_words(Rules.from_dict(record["rules"])) if record else row["error"]
            screen.print(
                narrator.say("round", "bold", number=number, about=printable(about)),
                soft_wrap=not record,
            )
            for words in narrator.round(record) if record else ():
                screen.print(words, soft_wrap=True)
            if row.get("differs"):
                screen.print(
                    narrator.say("differs", "bold red", keys=row["differs"]), soft_wrap=True
                )
        if stream:
            stream.write(told.getvalue().encode())

    return Sink(
        log.layout("text"),
        lambda batch: batch.frame.json_lines([""] * len(batch.frame.names)),
        tell,
        lambda _key: True,
    )


def _rules_in_words(rules: Rules) -> str:
    return repr(rules).removeprefix("Rules(").removesuffix(")").replace("'", "")
