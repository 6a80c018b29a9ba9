"""`chanfast review`: a player's worst mistakes in recorded rounds, or a table of every choice."""

import heapq
import json
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any

import click

from .._core import _REVIEW_ROLLOUTS, _reviewer
from .._types import NO_CARD
from ..eval._base import Options, Sink
from ..eval._input import format_of
from ..eval._pipeline import Log, Report
from ._logs import exit_if_bad, file_options, run
from ._shared import numbering_option, style_option
from ._words import LANGUAGES, Language

if TYPE_CHECKING:
    from rich.console import Console


@dataclass
class _Worst:
    """Counts the choices that go by, and keeps the worst of them."""

    top: int
    rows: list[dict[str, Any]] = field(default_factory=list)
    choices: int = 0
    mistakes: int = 0

    def sink(self, log: Log) -> Sink:
        return Sink(
            log.layout("text"),
            lambda batch: batch.frame.json_lines([""] * len(batch.frame.names)),
            self._take,
            lambda _key: True,
        )

    def _take(self, lines: bytes) -> None:
        rows = [row for row in map(json.loads, lines.splitlines()) if "mistake" in row]
        mistakes = [row for row in rows if row["mistake"]]
        self.choices += len(rows)
        self.mistakes += len(mistakes)
        self.rows = heapq.nlargest(self.top, self.rows + mistakes, key=lambda row: row["loss"])


@click.command("review")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--player", metavar="NAME", help="Only this one's choices; a seat if none is named.")
@click.option("--top", type=click.IntRange(0), default=5, help="How many mistakes to show (5).")
@click.option(
    "--rollouts",
    type=int,
    default=_REVIEW_ROLLOUTS,
    help=f"For a choice ({_REVIEW_ROLLOUTS}); one that is in doubt gets more.",
)
@click.option("--seed", type=int, default=0, help="Of the rollouts (0).")
@click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    help="Tell mistakes in English (the default) or Vietnamese.",
)
@style_option
@numbering_option
@file_options
def command(
    files: tuple[str, ...],
    *,
    player: str | None,
    top: int,
    rollouts: int,
    seed: int,
    lang: Language,
    style: str,
    numbers: tuple[int, ...],
    output: str,
    kind: str | None,
    threads: int | None,
    **others: Any,
) -> None:
    """Show a player's worst mistakes, judged by what the player could know.

    A FILE is as for replay. Players are named by a record's key "players", or else by its "bots"
    or its seats. The format text, the default, shows the costliest mistakes first, each with its
    position. Any other has a row for each choice.

    \b
    Examples:
      chanfast review round.json --player 0
      chanfast review rounds.jsonl --player Lan --lang vi
      chanfast review rounds.jsonl -o choices.parquet
    """
    kind = kind or format_of(output) or "text"
    if kind == "text":
        others["answers"] = None
    new_job = partial(_reviewer, numbers, NO_CARD, player, seed, rollouts, threads)
    options = Options.of_rounds(new_job, moves=True, threads=1, **others)
    if kind != "text":
        exit_if_bad(files, run(files, options, output, kind))
        return

    worst = _Worst(top)

    def show(console: "Console", report: Report) -> None:
        from ._mistakes import show_mistakes  # noqa: PLC0415 - only this needs Rich

        if player is not None and not worst.choices and not report.bad:
            raise click.ClickException(f"no player named {player!r} had a choice in these rounds")
        show_mistakes(console, worst.rows, worst.choices, worst.mistakes, lang, style)

    exit_if_bad(files, run(files, options, output, kind, lambda _, log: worst.sink(log), show))
