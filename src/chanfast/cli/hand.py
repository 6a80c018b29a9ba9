"""`chanfast hand`: the groups, distance, waits and discards of one hand."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path

import click

from .._base.files import located
from .._base.terminal import console
from .._core import Hand, Rules, _read_hand
from .._types import Card, Discard
from ..display import explain
from ._shared import (
    cards_text,
    explained,
    format_option,
    numbering_option,
    picture_option,
    plain_table,
    print_json,
    read_cards,
    rules_option,
    style_option,
    write_picture,
)


@click.command("hand")
@click.argument("text", nargs=-1, required=True)
@click.option(
    "--seen",
    metavar="CARDS",
    multiple=True,
    help="The cards at the doors and on the other mats, which are not live.",
)
@rules_option
@numbering_option
@style_option
@format_option
@picture_option
def command(
    text: tuple[str, ...],
    seen: tuple[str, ...],
    rules: Rules,
    numbers: tuple[int, ...],
    style: str,
    as_json: bool,
    picture: Path | None,
) -> None:
    """Show a hand's groups, distance, waits and discards.

    TEXT is 19 or 20 cards, with each laid meld in brackets. The discards of 20 are ranked by the
    distance that they leave, and then by live cards: the unseen ones that would lower it.

    \b
    Examples:
      chanfast hand "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]"
      chanfast hand "2233v 33s 45779w 456s 6v [ngũ vạn, ngũ vạn] [八文 八索]" --style vi
      chanfast hand "22336v 233456s 45779w [5v 5v] [8w 8s]" --seen "9w 9w [4s 4s]"
    """
    hand = _read_hand(" ".join(text), numbers)
    discards = _discards(hand, seen, rules, numbers)
    if picture is not None:
        write_picture(picture, hand)
    if as_json:
        ranked = {"discards": list(map(_discard_as_json, discards))} if discards else {}
        print_json(_as_json(hand, rules) | ranked)
    else:
        _show(hand, rules, style)
        if discards:
            _show_discards(discards, style)


def _discards(
    hand: Hand, seen: tuple[str, ...], rules: Rules, numbers: tuple[int, ...]
) -> list[Discard]:
    """Unless it is asked for them, a hand that wins has none, and nor has one that never can."""
    if seen and len(hand) == 19:
        raise click.UsageError("--seen ranks discards, so the hand needs 20 cards")
    if not seen and (len(hand) == 19 or not hand.distance()):
        return []
    with located("--seen"):
        texts = [read_cards(text, numbers) for text in seen]
    return hand.discards(texts, rules)


def _discard_as_json(discard: Discard) -> dict[str, object]:
    cards = {"card": str(discard.card), "improving": list(map(str, discard.improving))}
    return discard._asdict() | cards


def _as_json(hand: Hand, rules: Rules) -> dict[str, object]:
    groups = hand.decompose()
    waiting = len(hand) == 19
    return {
        "hand": str(hand),
        **{name: list(map(str, group)) for name, group in groups._asdict().items()},
        "distance": hand.distance(),
        **({"waits": list(map(str, hand.waits(rules)))} if waiting else {"win": hand.is_win()}),
    }


def _show(hand: Hand, rules: Rules, style: str) -> None:
    from rich.table import Table  # noqa: PLC0415
    from rich.text import Text  # noqa: PLC0415

    table = Table.grid(padding=(0, 2))
    table.add_column(style="bold", no_wrap=True)
    table.add_column(overflow="fold")

    def add_groups(label: str, groups: Iterable[Iterable[Card]], brackets: str = "  ") -> None:
        before, after = (bracket.strip() for bracket in brackets)
        texts = [Text.assemble(before, cards_text(group, style), after) for group in groups]
        if texts:
            table.add_row(label, Text(" " if before else " | ").join(texts))

    for name, groups in hand.decompose().by_name().items():
        add_groups(name.capitalize(), groups)
    add_groups("Laid", (meld.cards for meld in hand.melds), "[]")

    distance = hand.distance()
    table.add_row("Distance", "none: too many cạ are laid" if distance is None else str(distance))
    if len(hand) == 19:
        table.add_row("Waits", cards_text(hand.waits(rules), style) or "none")
    else:
        table.add_row("Win", "yes" if hand.is_win() else "no")
    if distance and distance > 1:
        table.add_row("Closer with", cards_text(hand.improving(), style))
    console().print(table)
    # Of a hand that is still waiting to wait, the distance says it all.
    if (len(hand) == 20 or distance in (1, None)) and (
        remarks := explain(hand, style=style, rules=rules)
    ):
        console().print(explained(remarks, style))


def _show_discards(discards: list[Discard], style: str) -> None:
    """Those that come to the same share a row."""

    def outcome(discard: Discard) -> tuple[int | None, int, Iterable[Card]]:
        return discard.distance, discard.live, discard.improving if discard.distance == 1 else ()

    table = plain_table()
    table.add_column("Discard", overflow="fold")
    table.add_column("Distance", justify="right", no_wrap=True)
    table.add_column("Live", justify="right", no_wrap=True)
    if discards[0].distance == 1:
        table.add_column("Waits", overflow="fold")
    for (distance, live, waits), alike in groupby(discards, outcome):
        cards = cards_text((each.card for each in alike), style)
        waiting = [cards_text(waits, style)] if waits else []
        table.add_row(cards, str(distance or "none"), str(live), *waiting)
    click.echo()
    console().print(table)
