"""`chanfast rate`: who plays well, who is too lucky, and who feeds a friend."""

import json
from typing import TYPE_CHECKING, Any

import click

from .._base.terminal import printable
from .._types import NO_CARD
from ..eval._pipeline import Report
from ..eval._rating import FLAG_BELOW, Rater, Row
from ._logs import exit_if_bad, input_options, output_option, run
from ._shared import numbering_option, plain_table

if TYPE_CHECKING:
    from rich.console import Console

_PAIRS_SHOWN = 5


@click.command("rate")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@click.option("--top", type=click.IntRange(0), default=20, help="How many players to list (20).")
@click.option("--json", "as_json", is_flag=True, help="Give every player and pair, as JSON.")
@numbering_option
@output_option
@input_options
def command(
    files: tuple[str, ...],
    top: int,
    as_json: bool,
    numbers: tuple[int, ...],
    output: str,
    **others: Any,
) -> None:
    """Split players' points into luck and skill, and flag what chance can hardly explain.

    A FILE is as for replay. Players are named by a record's key "players", or else by its "bots"
    or its seats. A flag is a reason to look at the rounds, not a proof.

    \b
    Examples:
      chanfast rate rounds.jsonl
      chanfast rate logs/*.jsonl.gz --json -o rating.json
    """
    rater = Rater(numbers, NO_CARD, **others)

    def show(console: "Console", report: Report) -> None:
        rating = rater.rating(report).to_dict()
        if as_json:
            print(printable(json.dumps(rating, ensure_ascii=False)), file=console.file)
        else:
            _show(console, rating, top)

    report = run(files, rater.options, output, "text", lambda _, log: rater.sink(log), show)
    exit_if_bad(files, report)


def _show(console: "Console", rating: Row, top: int) -> None:
    players, pairs, flags = rating["players"], rating["pairs"], rating["flags"]
    rounds = rating["records"] - rating["unfinished"] - rating["bad"]
    left_out = f" Unfinished, and left out: {rating['unfinished']:,}." * bool(rating["unfinished"])
    console.print(f"Rounds: {rounds:,}. Players: {len(players):,}.{left_out}")
    columns = {"Player": "{player}", "Rounds": "{rounds:,}", "Points": "{points:+.2f}"}
    columns |= {"Luck": "{luck:+.2f}", "Skill": "{skill:+.2f}"}
    columns |= {"95% interval": "{low:+.2f} to {high:+.2f}", "Luck's z": "{luck_z:+.1f}"}
    _show_table(console, columns, players[:top])
    columns = {"Giver": "{giver}", "Taker": "{taker}", "Rounds": "{rounds:,}"}
    columns |= {"Gift": "{gift:+.2f}", "z": "{z:+.1f}"}
    _show_table(console, columns, [pair for pair in pairs[:_PAIRS_SHOWN] if pair["z"] > 0])

    console.print(
        f"\nFigures are points a round. Flags: {len(flags):,}. Allowing for {len(players):,} "
        f"players and {len(pairs):,} pairs, honest play gets any in under {FLAG_BELOW:.0%} "
        "of ratings."
    )
    for flag in flags:
        console.print(printable(f"\n{_suspicion(flag)}"), style="yellow")
        for each in flag["look_at"]:
            file = f"{each['file']}: " if each["file"] else ""
            console.print(printable(f"  {file}record {each['record']}, {each['points']:+.1f}"))
    console.print(f"\n{rating['caution']}" if flags else "That is no proof that nobody cheats.")


def _suspicion(flag: Row) -> str:
    what = "is too lucky" if flag["taker"] is None else f"favours {flag['taker']!r}"
    chance = max(flag["chance"], 1e-9)
    return f"{flag['player']!r} {what}: z {flag['z']:.1f}, chance at most {chance:.1g}. Look at:"


def _show_table(console: "Console", columns: dict[str, str], rows: list[Row]) -> None:
    table = plain_table()
    for heading, cell in columns.items():
        table.add_column(heading, justify="right" if ":" in cell else "left", overflow="fold")
    for row in rows:
        table.add_row(*(printable(cell.format_map(row)) for cell in columns.values()))
    if rows:
        console.print()
        console.print(table)
