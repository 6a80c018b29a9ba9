"""`chanfast audit`: find the wins in a log that were called or paid wrongly."""

from typing import Any

import click

from ._logs import exit_if_bad, label_of
from ._shared import print_note
from .eval import judge, judge_options

_FINDINGS = {
    "wrong_call": "called wrongly, with fines of",
    "below_minimum": "below the minimum, with fines of",
    "false_win": "with no win, with fines of",
    "overpaid": "paid too much, by",
    "underpaid": "paid too little, by",
}


@click.command("audit")
@judge_options
@click.option("--only-wrong", is_flag=True, help="Leave out the rows that are right.")
def command(files: tuple[str, ...], **options: Any) -> None:
    """Judge each win's call against its hand, and its payment against what was due.

    It takes the files and columns of `eval`, with `call`, `paid` or both. `paid` is what the winner
    got from each other seat, in points. A summary follows on standard error.

    \b
    Examples:
      chanfast audit wins.csv --only-wrong -o wrong.csv
      chanfast audit wins.parquet --rules san_dinh --column call=xuong -o audited.parquet
    """
    files = files or ("-",)
    report = judge(files, audit=True, **options)
    found = report.findings
    print_note(f"{label_of(files)}: {found['wrong']:,} of {report.rows - report.bad:,} rows wrong")
    for finding, words in _FINDINGS.items():
        if found[finding]:
            points = report.points[finding]
            print_note(f"  {found[finding]:,} {words} {points:,.15g} point{'s' * (points != 1)}")
    if found["unpaid"]:
        print_note(f"  {found['unpaid']:,} not checked for payment, with no 'paid'")
    exit_if_bad(files, report)
