"""`chanfast score`: what a win or a call is worth, and how that adds up."""

import re
from pathlib import Path

import click

from .._base.terminal import console
from .._core import Rules, Score, _read_card, _read_hand, score, score_call
from .._types import ChanError, Source
from ..display import explain, score_parts
from ._shared import (
    cuoc_style_option,
    format_option,
    numbering_option,
    picture_option,
    plain_table,
    print_json,
    rules_option,
    write_picture,
)

_SOURCES = [source.value for source in Source]


@click.command("score")
@click.argument("text", metavar="HAND|CALL")
@click.argument("card", required=False)
@click.option("--card", "card_option", metavar="CARD", help="The winning card, as CARD is.")
@click.option(
    "--source",
    type=click.Choice(_SOURCES, case_sensitive=False),
    help="Where the winning card came from. A hand needs it.",
)
@click.option("--thong", is_flag=True, help="The same seat won the round before.")
@click.option("--dia-u", is_flag=True, help="No stock card was drawn before the winning card.")
@click.option("--pha-thien", is_flag=True, help="The seat was dealt no chắn.")
@click.option("--call", metavar="CALL", help="Check this call against the hand.")
@rules_option
@numbering_option
@cuoc_style_option
@format_option
@picture_option
def command(
    text: str,
    card: str | None,
    card_option: str | None,
    source: str | None,
    call: str | None,
    rules: Rules,
    numbers: tuple[int, ...],
    style: str,
    as_json: bool,
    picture: Path | None,
    **flags: bool,
) -> None:
    """Score a hand with its winning card, or a call.

    HAND is the 19 cards before the win, or all 20. A win as dealt has no CARD.

    \b
    Examples:
      chanfast score "chíu ù, bạch thủ, 2 tôm, lèo"
      chanfast score "22336v 33456s 45779w [5v 5v] [8w 8s]" 9w --source own_draw
      chanfast score "22336v 33456s 45779w [5v 5v] [8w 8s]" 9w --source own_draw --call "chì tôm"
    """
    if card is not None and card_option is not None:
        raise click.UsageError("give the winning card once")
    card = card_option if card is None else card
    held = None
    if source is not None:
        hand = _read_hand(text, numbers)
        won_on = None if card is None else _read_card(card, numbers)
        held = score(hand, won_on, source=source, rules=rules, **flags)
        called = None if call is None else held.judge(call) if held else score_call(call, rules)
        if picture is not None and held is None:
            write_picture(picture, hand, caption="No win.")
        elif picture is not None and held is not None:
            write_picture(picture, hand, won_on, f"{held.format(style)} = {held.total}")
    elif _is_cards(text, numbers):
        raise click.UsageError(f"a hand needs --source: {', '.join(_SOURCES)}")
    elif card is not None or call is not None or any(flags.values()):
        raise click.UsageError("a call goes alone and in quotes; a hand needs --source")
    elif picture is not None:
        raise click.UsageError("--picture draws a hand, and a call has no cards")
    else:
        called = score_call(text, rules)

    right = held is not None and called is not None and held.allows(called)
    if as_json and source is None:
        print_json(_as_json(called))
    elif as_json:
        checked = {"called": {"right": right, **_as_json(called)}} if called is not None else {}
        print_json({"win": held is not None, **_as_json(held), **checked})
    elif source is None and called is not None:
        _show(called, rules, style)
        _remark(explain(called))
    elif held is None:
        click.echo("No win.")
        _remark(explain({"hand": hand, "card": won_on, "source": source, **flags}, rules=rules))
    else:
        _show(held, rules, style)
        if called is None:
            _remark(explain(held))
        else:
            against = explain({"cuoc": held.cuoc, "call": called.cuoc}, rules=rules)
            paid = "right, but is fined" if against else f"right, and is paid {called.total}"
            click.echo(f'\nThe call "{called.format(style)}" is {paid if right else "wrong"}.')
            _remark(against)


def _remark(words: str) -> None:
    if words:
        console().print(words, markup=False)


def _is_cards(text: str, numbers: tuple[int, ...]) -> bool:
    """Whether a text is a hand, or has a card and so is meant as one."""
    try:
        _read_hand(text, numbers)
    except ChanError:
        return re.search("[2-9] ?[vws]", text, re.IGNORECASE) is not None
    return True


def _as_json(result: Score | None) -> dict[str, object]:
    if result is None:
        return {}
    numbers = {"base": result.base, "ga": result.ga, "total": result.total}
    return {"cuoc": result.cuoc, **numbers, "call": str(result)}


def _show(result: Score, rules: Rules, style: str) -> None:
    table = plain_table(footer=True)
    table.add_column("Cước", "Sum")
    table.add_column("Points", str(result.base), justify="right")
    table.add_column("Gà", str(result.ga), justify="right")
    for cuoc, points, ga in score_parts(result):
        table.add_row(
            cuoc.format(style), f"{points:+}" if table.rows else str(points), str(ga or "")
        )

    out = console()
    out.print(result.format(style), end="\n\n")
    out.print(table)
    with_ga = f" = {result.base} + {result.ga} gà × {rules.ga_points}" if result.ga else ""
    out.print(f"\nTotal {result.total}{with_ga}", style="bold")
