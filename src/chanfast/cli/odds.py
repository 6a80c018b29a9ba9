"""`chanfast odds`: the exact chance of each distance and each cước in a dealt hand."""

from collections.abc import Iterable, Iterator
from decimal import Decimal

import click

from .._api.odds import Chance, Odds, odds
from .._base.terminal import console
from .._core import Rules, score_call
from ._shared import cuoc_style_option, format_option, plain_table, print_json, rules_option


@click.command("odds")
@click.option(
    "--cards",
    type=click.Choice(["19", "20"]),
    default="20",
    help="The dealer's 20 (the default), or another seat's 19 and the first card that it draws.",
)
@rules_option
@cuoc_style_option
@format_option
def command(cards: str, rules: Rules, style: str, as_json: bool) -> None:
    """Count the exact odds of a dealt hand.

    It gives the chance of each distance, and of a win at once with each cước.

    \b
    Examples:
      chanfast odds
      chanfast odds --cards 19 --rules san_dinh
    """
    found = odds(rules, cards=int(cards))
    if as_json:
        print_json(_as_json(vars(found)))
    else:
        _show(found, rules, style)


def _as_json(value: object) -> object:
    if isinstance(value, Chance):
        return value._asdict() | {"probability": float(value)}
    if isinstance(value, dict):
        return {key: _as_json(each) for key, each in value.items()}
    return value


def _wins(found: Odds, rules: Rules, style: str) -> Iterator[tuple[str, Chance]]:
    """Each cước that can hold, and under one that can repeat, each number of times."""
    yield "any", found.win
    for key, chance in found.cuoc.items():
        if chance.deals:
            yield score_call([key], rules).format(style), chance
        for times, exactly in found.repeats.get(key, {}).items():
            if times and exactly.deals:
                yield f"  exactly {times}", exactly


def _show(found: Odds, rules: Rules, style: str) -> None:
    out = console()

    def print_table(heading: str, rows: Iterable[tuple[object, Chance]]) -> None:
        table = plain_table()
        table.add_column(heading, overflow="fold")
        for column in ("Chance", "One in"):
            table.add_column(column, justify="right", no_wrap=True)
        for label, chance in rows:
            one_in = 1 / chance.probability
            rounded = f"{float(one_in):.2f}" if one_in < 100 else f"{round(one_in):,}"
            table.add_row(str(label), f"{Decimal(f'{float(chance):.2e}'):%}", rounded)
        out.print()
        out.print(table)

    out.print(f"There are {found.all.deals:,} deals of {found.cards} cards.")
    print_table("Distance", found.distance.items())
    when = "as dealt" if found.cards == 20 else "on the first draw"
    print_table(f"Win {when}", _wins(found, rules, style))
    out.print("\nNo other cước can hold in such a win.")
