"""Telling text, CSV and JSON apart, and finding a table's header under its title.

The header is the first row that names the column of hands, unless the next row names it too and is
fuller. A table that has a hand before any such row has no header.
"""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Literal, NamedTuple, NoReturn

from .._base.files import MAX_BYTES
from .._core import _plain_name, _read_hand, _Reader
from .._types import ChanError, error
from ._base import Options

MOST_TITLE_LINES = 100
LINES_LOOKED_AT = MOST_TITLE_LINES + 2

_DELIMITERS = ",;\t|"
_ONE_COLUMN = "\n"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r(?!\Z)|\n)")
_SHORT_FORM = re.compile(r"[2-9][vws](?:\W{0,9}+[2-9]{1,20}+[vws]){2}", re.IGNORECASE)
_NUMBER_CELLS = re.compile(r"[\d .-]*[,;\t][\d .,;\t-]*")
# An array of objects, or an object that goes on in the next line.
_DOCUMENT = re.compile(r"\s*+(?:\[\s*[]{]|\{(?:[^\r\n]*[^}\s])?[ \t]*[\r\n]\s*[]\",}])")

Row = tuple[int, list[str]]
"""Its line, and its cells, of which some are filled."""


class Start(NamedTuple):
    """How a file's rows are written, and the line of the header that they follow, if any."""

    syntax: Literal["text", "delimited", "lines", "document"]
    names: list[str]
    delimiter: str = ","
    header: int = 0
    warnings: tuple[str, ...] = ()


def with_header(rows: list[Row], options: Options, delimiter: str = ",") -> Start | None:
    """A table that starts with these rows, if it has a header."""

    def is_header(cells: list[str]) -> bool:
        has_name = _plain_name(options.key) in map(_plain_name, cells)
        return has_name and not _has_cards(cells, options)

    for i, (line, names) in enumerate(rows):
        if line > MOST_TITLE_LINES + 1 or _has_cards(names, options):
            break
        below = rows[i + 1][1] if rows[i + 1 :] else []
        if not is_header(names) or (is_header(below) and _filled(below) > _filled(names)):
            continue
        doubts = (
            f"line {number} is above the header in line {line}, so it was not read"
            for number, cells in rows[:i]
            if _filled(cells) > 2 and (_filled(cells) >= _filled(names) or is_header(cells))
        )
        mark = delimiter if names[1:] else _ONE_COLUMN
        return Start("delimited", names, mark, line, tuple(islice(doubts, 1)))
    return None


def without_header(rows: list[Row], options: Options, delimiter: str = ",") -> Start | None:
    """A table whose columns are those of its first row with a hand, if any has one."""
    for _, cells in rows:
        if any(places := [_is_hand(cell, options) for cell in cells]):
            names = [options.key * (i == places.index(True)) for i in range(len(cells))]
            return Start("delimited", names, delimiter)
    return None


def check_first_row(rows: list[Row], options: Options) -> None:
    """Refuse a table that has no header, unless it starts with cards, good or bad."""
    if rows and not _has_cards(rows[0][1], options):
        refuse(rows, options)


def refuse(rows: list[Row], options: Options) -> NoReturn:
    early = [row for row in rows if row[0] <= MOST_TITLE_LINES + 1]
    if early != rows and not without_header(early, options):
        why = f"no column is named {options.key!r} in the first lines"
        raise error(
            "bad_file", f"{why}: a header may have {MOST_TITLE_LINES} lines above it at most"
        )
    options.check_columns(max((cells for _, cells in rows), key=_filled, default=[]))
    raise error("bad_file", "the header must be above the first row of cards")


def not_text(line: int, options: Options) -> ChanError:
    why = f"the text is not {options.encoding or 'UTF-8'}"
    fix = "save the file as UTF-8, or name its encoding, as in --encoding cp1258 or utf-16-le"
    return error("bad_file", f"line {line}: {why}: {fix}")


def find_start(texts: Iterator[str], kind: str | None, options: Options) -> Start:
    """Read no more than it takes to know the format, so that a slow pipe is answered as it goes."""
    head = ""
    lines: list[str] = []
    while True:
        try:
            more = next(texts, None)
        except UnicodeError:
            raise not_text(len(lines) + 1, options) from None
        except EOFError:
            if not lines:
                raise
            more = None
        head += "\n" if more is None else more
        if "\0" in head[:2]:
            raise not_text(1, options)
        if kind not in ("csv", "tsv") and _DOCUMENT.match(head):
            return Start("document", [])
        lines, size = [], 0
        while len(lines) < LINES_LOOKED_AT and (line := _LINE.match(head, size)):
            lines.append(line[0])
            size = line.end()
        final = more is None or len(lines) == LINES_LOOKED_AT or len(head) > MAX_BYTES
        if start := _start_of(lines or [head] * final, kind, options, final=final):
            return start


def _start_of(lines: list[str], kind: str | None, options: Options, *, final: bool) -> Start | None:
    first, second, *_ = *(line for line in map(str.strip, lines) if line and line[0] != "#"), "", ""
    is_table = kind in ("csv", "tsv") or bool(options.delimiter)
    if first.endswith("}") and second.startswith('{"') and not is_table:
        return Start("lines", [])  # The first may have lost its start, as to `tail -c`.
    if kind == "json" or (first.startswith("{") and not is_table):
        if first.startswith("["):
            return Start("document", [])
        return Start("lines", []) if final or first.endswith("}") else None

    # The delimiter is the one that gives the most columns.
    tables = {mark: _rows(lines, mark) for mark in options.delimiter or _DELIMITERS}
    starts = filter(None, (with_header(rows, options, mark) for mark, rows in tables.items()))
    if start := max(starts, key=lambda each: _filled(each.names), default=None):
        return (
            start
            if final or any(rows[-1][0] > start.header for rows in tables.values() if rows)
            else None
        )
    starts = filter(None, (without_header(rows, options, mark) for mark, rows in tables.items()))
    bare = max(starts, key=lambda each: len(each.names), default=None)

    text = Start("document", []) if options.records else Start("text", [options.key])
    is_wide = bool(bare and bare.names[1:])
    # In `Chi,<19 cards>` the whole line is a hand too, but in a table the cell is what is meant.
    if _is_hand(first.partition("#")[0], options) and not (is_table and is_wide):
        return text
    if bare and (is_table or is_wide or first.startswith('"')):
        check_first_row(tables[bare.delimiter], options)
        return bare
    if not (bare or final):
        return None
    if not bare and (
        is_table or _has_number_cells(first, options) or (first and lines[LINES_LOOKED_AT - 1 :])
    ):
        check_first_row(
            max(tables.values(), key=lambda rows: sum(len(cells) for _, cells in rows)), options
        )
    return text


def _filled(cells: list[str]) -> int:
    return sum(map(bool, cells))


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = _Reader("delimited", [], delimiter, 0, "")
    reader.feed("".join(lines).encode(errors="replace"))
    reader.feed(None)
    rows = []
    for frame in iter(reader.take, None):
        columns = map(frame.texts, range(len(frame.names)))
        for line, *cells in zip(frame.places, *columns, strict=True):
            rows.append((line, [cell.strip() for cell in cells if cell is not None]))
    return rows


def _has_number_cells(text: str, options: Options) -> bool:
    """Numbers with a column each may include one that is no card, such as the row's own."""
    return not options.numbers and _NUMBER_CELLS.fullmatch(text.strip()) is not None


def _has_cards(cells: list[str], options: Options) -> bool:
    return any(_SHORT_FORM.search(cell) or _is_hand(cell, options) for cell in cells)


def _is_hand(text: str, options: Options) -> bool:
    if len(text) < 19:  # Each card takes a character at least.
        return False
    try:
        _read_hand(text, options.numbers)
    except (ChanError, TypeError):
        return False
    return not _has_number_cells(text, options)
