"""`chanfast eval`: answer every row of a log."""

from typing import Any

import click

from .._core import Rules
from ..eval._base import Options
from ..eval._pipeline import Report
from ._logs import exit_if_bad, file_options, run, with_options
from ._shared import numbering_option, rules_option

judge_options = with_options(
    click.argument("files", nargs=-1, metavar="[FILE]..."),
    file_options,
    rules_option,
    click.option(
        "--column",
        "columns",
        multiple=True,
        metavar="ROLE=NAME",
        help="The column that has a role, as in card=winning_card. ROLE= means that none has.",
    ),
    click.option("--hand-column", metavar="NAME", help="The same as --column hand=NAME."),
    numbering_option,
)


def judge(
    files: tuple[str, ...],
    *,
    output: str,
    kind: str | None,
    rules: Rules,
    columns: tuple[str, ...],
    hand_column: str | None,
    audit: bool = False,
    **others: Any,
) -> Report:
    names: dict[str, str] = {}
    for pair in columns if hand_column is None else (*columns, f"hand={hand_column}"):
        role, equals, name = pair.encode(errors="replace").decode().partition("=")
        if not equals or role in names:
            raise click.UsageError(f"--column takes ROLE=NAME, once for a role, not {pair!r}")
        names[role] = name
    return run(files, Options.judging(rules, names, audit=audit, **others), output, kind)


@click.command("eval")
@judge_options
def command(files: tuple[str, ...], **options: Any) -> None:
    """Evaluate every hand in some files.

    A FILE is text with one hand a line, CSV, TSV, JSON, .xlsx, .npy, Parquet or Feather, and may be
    gzipped. Without one, or as -, it is standard input. A row with a `source` is scored, with its
    `card`, `thong`, `dia_u`, `pha_thien` and `rules`. Other columns are kept.

    \b
    Examples:
      chanfast eval hands.txt
      chanfast eval wins.csv -o scores.parquet --rules san_dinh
      chanfast eval logs/*.jsonl.gz --column source=how --keep-going
    """
    files = files or ("-",)
    exit_if_bad(files, judge(files, **options))
