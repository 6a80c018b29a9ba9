"""Telling text, CSV and JSON apart, and finding a table's header under its title."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from .._base.files import MAX_BYTES, NOT_TEXT
from .._core import _plain_name, _read_hand, _Reader
from .._types import ChanError
from ._base import Options

MOST_LINES = 100

_DELIMITERS = ",;\t|"
_ONE_COLUMN = "\n"
_LINE = re.compile(r"[^\r\n]*(?:\r\n|\r(?!\Z)|\n)")
_SHORT_FORM = re.compile(r"(?:[2-9][vws]\W*){3}", re.IGNORECASE)
_NUMBER_CELLS = re.compile(r"[\d .-]*[,;\t][\d .,;\t-]*")
# An array of objects, or an object that goes on in the next line.
_DOCUMENT = re.compile(r"\s*+(?:\[\s*[]{]|\{(?:[^\r\n]*[^}\s])?[ \t]*[\r\n]\s*[]\",}])")

Row = tuple[int, list[str]]
"""Its line, and its cells."""


class Start(NamedTuple):
    """How a file's rows are written, and the line of the header that they follow, if any."""

    syntax: Literal["text", "delimited", "lines", "document"]
    names: list[str]
    delimiter: str = ","
    header: int = 0


class Top:
    """A table's first rows, down to the first that has a hand."""

    def __init__(self, rows: list[Row], options: Options, delimiter: str = ",") -> None:
        self.options, self.delimiter = options, delimiter
        self.above: list[Row] = []
        self.hand_place: int | None = None
        self.width = max((len(cells) for _, cells in rows), default=0)
        for line, cells in rows:
            self.hand_place = next((i for i, c in enumerate(cells) if _is_hand(c, options)), None)
            if self.hand_place is not None:
                self.width = len(cells)
                break
            self.above.append((line, cells))

    def with_header(self, *, sure: bool) -> Start | None:
        """A title may say "hand" too. The header has more names, and surely a hand under it."""
        if sure and self.hand_place is None:
            return None
        at = slice(self.hand_place, (self.hand_place or 0) + 1) if sure else slice(None)
        wanted = _plain_name(self.options.key)
        rows = [row for row in self.above if wanted in map(_plain_name, row[1][at])]
        if not rows:
            return None
        line, names = max(reversed(rows), key=_filled)
        return Start("delimited", names, self.delimiter if len(names) > 1 else _ONE_COLUMN, line)

    def refuse_header(self) -> None:
        if self.above:
            self.options.check_columns(max(self.above, key=_filled)[1])

    def without_header(self) -> Start:
        names = [self.options.key * (i == self.hand_place) for i in range(self.width)]
        return Start("delimited", names, self.delimiter)


def find_start(texts: Iterator[str], kind: str | None, options: Options) -> Start:
    """Read no more than it takes to know the format, so that a slow pipe is answered as it goes."""
    head = ""
    while True:
        more = next(texts, None)
        head += "\n" if more is None else more
        if kind not in ("csv", "tsv") and _DOCUMENT.match(head):
            return Start("document", [])
        lines: list[str] = []
        size = 0
        while len(lines) <= MOST_LINES and (line := _LINE.match(head, size)):
            lines.append(line[0])
            size = line.end()
        final = more is None or len(lines) > MOST_LINES or len(head) > MAX_BYTES
        if start := _start_of(lines or [head] * final, kind, options, final=final):
            return start


def _start_of(lines: list[str], kind: str | None, options: Options, *, final: bool) -> Start | None:
    first = next((line for line in map(str.strip, lines) if line and line[0] != "#"), "")
    is_table = kind in ("csv", "tsv") or bool(options.delimiter)
    if kind == "json" or (first.startswith("{") and not is_table):
        if first.startswith("["):
            return Start("document", [])
        return Start("lines", []) if final or first.endswith("}") else None
    text = Start("document", []) if options.records else Start("text", [options.key])
    tops = [Top(_rows(lines, mark), options, mark) for mark in options.delimiter or _DELIMITERS]
    # In `Chi,<19 cards>` the whole line is a hand too, but in a table the cell is what is meant.
    in_cell = is_table and any(
        t.hand_place is not None and not t.above and t.width > 1 for t in tops
    )
    if not in_cell and _is_hand(first.partition("#")[0], options):
        return text

    tops.sort(key=lambda top: (top.hand_place is None, -top.width))
    top, has_hand = tops[0], tops[0].hand_place is not None
    for sure in (True, False) if final or has_hand else ():
        if start := next(filter(None, (each.with_header(sure=sure) for each in tops)), None):
            return start
    if not (final or has_hand):
        return None

    # There is no header: a table has either the wrong one, or hands from its first row on.
    is_table = is_table or (has_hand and top.width > 1) or _has_number_cells(first, options)
    if is_table and not _SHORT_FORM.search(first):
        top.refuse_header()
    return top.without_header() if has_hand and (is_table or not top.above) else text


def _filled(row: Row) -> int:
    return sum(map(bool, row[1]))


def _rows(lines: list[str], delimiter: str) -> list[Row]:
    reader = _Reader("delimited", [], delimiter, 0)
    reader.feed("".join(lines).replace(NOT_TEXT, "?").encode(errors="replace"))
    reader.feed(None)
    return [row for frame in iter(reader.take, None) for row in frame.cells()]


def _has_number_cells(text: str, options: Options) -> bool:
    """Numbers with a column each may include one that is no card, such as the row's own."""
    return not options.numbers and _NUMBER_CELLS.fullmatch(text.strip()) is not None


def _is_hand(text: str, options: Options) -> bool:
    try:
        _read_hand(text, options.numbers)
    except ChanError:
        return False
    return not _has_number_cells(text, options)
