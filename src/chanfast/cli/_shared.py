"""What the commands have in common: options, colour, progress bars and the wording of errors."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

import click

from .._api.numbering import Numbering
from .._base.files import atomic_output, located, read_text
from .._base.terminal import printable
from .._core import Hand, Rules, _read_card, format_card
from .._types import Card, ChanError, error

# Importing rich takes longer than most commands, so only the functions that draw do it.
if TYPE_CHECKING:
    from rich.table import Table
    from rich.text import Text

_NUMBERS = re.compile(r"[][,;\s0-9-]+")


def option_files() -> list[str]:
    """The files that options have read, which the command must not overwrite."""
    files: list[str] = click.get_current_context().meta.setdefault("chanfast.files", [])
    return files


def read_rules(name: str) -> Rules:
    """The preset with this name, or else the rules file at this path."""
    try:
        return Rules(name)
    except ChanError as problem:
        if not (Path(name).exists() or Path(name).suffix):
            raise error(problem.code, f"{problem}, or give the path of a rules file") from None
    option_files().append(name)
    return Rules.load(name)


def _read_numbering(table: str | None) -> tuple[int, ...]:
    if table is None:
        return ()
    place = "--numbering"
    if not _NUMBERS.fullmatch(table):
        option_files().append(table)
        place, table = table, re.sub("#.*", "", read_text(table))
    with located(place):
        words = re.findall(r'[^][,;"\s]+', table)
        for word in words:
            if not re.fullmatch(r"-?[0-9]{1,19}", word):
                raise error("bad_argument", f"expected 25 or 100 whole numbers, not {word[:40]!r}")
        return Numbering(map(int, words)).table


def read_cards(text: str, numbers: tuple[int, ...]) -> str:
    """Any number of cards as the engine reads them, from a text that may give them as numbers."""
    if not _NUMBERS.fullmatch(text):
        return text
    cards = (_read_card(word, numbers) for word in re.findall(r"[^][,;\s]+", text))
    return " ".join(str(card) for card in cards if card is not None)


rules_option = click.option(
    "--rules",
    default="standard",
    metavar="PRESET|FILE",
    callback=lambda _context, _option, name: read_rules(name),
    help="standard (the default), dan_gian, u_4_11, regional, san_dinh, online, or a TOML file.",
)
"""Gives the command `rules: Rules`."""

format_option = click.option(
    "--format",
    "as_json",
    type=click.Choice(["text", "json"], case_sensitive=False),
    default="text",
    callback=lambda _context, _option, name: name == "json",
    help="Print for people (the default) or for programs.",
)
"""Gives the command `as_json: bool`."""

numbering_option = click.option(
    "--numbering",
    "numbers",
    metavar="NUMBERS|FILE",
    callback=lambda _context, _option, table: _read_numbering(table),
    help="Read cards as another server's numbers: its 25 or 100, in the order 2v 2w 2s ... 9s c.",
)
"""Gives the command `numbers: tuple[int, ...]`, which is empty without the option."""

_STYLES = click.Choice(["short", "vi", "zh"], case_sensitive=False)

style_option = click.option(
    "--style",
    type=_STYLES,
    default="short",
    help="Print cards in short form (the default), Vietnamese or Chinese.",
)
"""Gives the command `style: str`."""

cuoc_style_option = click.option(
    "--style",
    type=_STYLES,
    default="vi",
    help="Name cước by their keys, in Vietnamese (the default) or in Chinese.",
)
"""The same, for a command that prints cước."""

picture_option = click.option(
    "--picture",
    type=click.Path(path_type=Path, readable=False),
    metavar="FILE.svg",
    help="Also draw the hand in this file.",
)
"""Gives the command `picture: Path | None`."""


def write_picture(path: Path, hand: Hand, won_on: Card | None = None, caption: str = "") -> None:
    """Write the file that `--picture` names."""
    from ..svg._hands import draw_hand  # noqa: PLC0415

    if path.suffix.lower() != ".svg":
        raise error("bad_argument", f"{path}: the name of a picture ends in .svg")
    if path.exists() and any(path.samefile(other) for other in option_files() if other != "-"):
        raise error("bad_argument", f"{path} is also an input: write to another file")
    with atomic_output(path) as stream:
        stream.write(f"{draw_hand(hand, won_on, caption)}\n".encode())


def print_note(line: str) -> None:
    """Print a line on standard error."""
    click.echo(printable(line), err=True)


def print_json(value: object) -> None:
    """Print one line of JSON."""
    print(printable(json.dumps(value, ensure_ascii=False, separators=(",", ":"))))


def describe(problem: ChanError | OSError) -> str:
    """An error in one line."""
    if isinstance(problem, ChanError) or not problem.strerror:
        return str(problem)
    return f"{problem.filename}: {problem.strerror}" if problem.filename else problem.strerror


def plain_table(*, footer: bool = False) -> Table:
    """A table with a line under its headings, and no frame."""
    from rich import box  # noqa: PLC0415
    from rich.table import Table  # noqa: PLC0415

    return Table(box=box.SIMPLE, show_edge=False, pad_edge=False, show_footer=footer)


def cards_text(cards: Iterable[Card], style: str = "short") -> Text:
    """Cards in a row, the red ones in red."""
    from rich.text import Text  # noqa: PLC0415

    return Text(", " if style == "vi" else " ").join(
        Text(format_card(card, style), "red" if card.is_red else "") for card in cards
    )


def explained(words: str, style: str) -> Text:
    """What `explain` has said, with the red cards in red."""
    from rich.text import Text  # noqa: PLC0415

    text = Text(words)
    reds = "|".join(format_card(card, style) for card in Card if card.is_red)
    text.highlight_regex(rf"\b({reds})\b", "red")
    return text


def filled(phrase: str, parts: Mapping[str, object], look: str = "") -> Text:
    """A phrase with its blanks filled in, and the cards still in their colours."""
    from rich.text import Text  # noqa: PLC0415

    text = Text(style=look)
    for literal, name, _, _ in Formatter().parse(phrase):
        part = parts[name] if name else ""
        text.append(literal).append(part if isinstance(part, Text) else str(part))
    return text
