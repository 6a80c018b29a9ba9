"""Reading Excel's .xlsx, through the optional openpyxl."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from itertools import islice
from typing import Any, BinaryIO
from xml.etree.ElementTree import iterparse

import openpyxl
from openpyxl.utils import get_column_letter
from openpyxl.worksheet._reader import DATA_TAG, FORMULA_TAG, ROW_TAG, VALUE_TAG, WorkSheetParser

from .._base.files import located
from .._core import _Reader
from .._types import ChanError, error
from ._base import MAX_COLUMNS, Batch, Options, Source, cell, labelled
from ._header import (
    LINES_LOOKED_AT,
    MOST_TITLE_LINES,
    Row,
    Start,
    refuse,
    with_header,
    without_header,
)

_Cell = tuple[str, bool, str]
"""Its text, whether that is JSON, and why it has no value if it should have one."""

_MAX_ROWS = 1 << 20
_MAX_CELL_BYTES = 1 << 15
# A sheet packs some ten times. All other parts are read whole.
_MOST_GROWTH = 100
_ANY_GROWTH_BYTES = 1 << 24
_MAX_WHOLE_BYTES = 1 << 28


@contextmanager
def _reading() -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # They are about styles.
            yield
    except ChanError:
        raise
    except Exception as problem:  # openpyxl has no one error for a broken file.
        why = f"the workbook cannot be read ({problem}): save the sheet as CSV, or unpack it"
        raise error("bad_file", why) from None


def read(stream: BinaryIO, kind: str, options: Options) -> list[Source]:
    """Each visible sheet that has a table of hands."""
    with _reading():
        _check_size(zipfile.ZipFile(stream).infolist(), stream.seek(0, 2))
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    tops = {sheet: _top_of(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    starts = {sheet: start for sheet, top in tops.items() if (start := _start_of(top, options))}
    # A sheet of notes may say "hand" too, but has nothing under that.
    starts = {s: start for s, start in starts.items() if tops[s][-1][0] > start.header} or starts
    if not starts:
        refuse(next(filter(None, tops.values()), []), options)
    sources = [
        _source(sheet, start, kind, options, len(starts) > 1) for sheet, start in starts.items()
    ]
    sources[0].warnings += [
        f"the sheet {sheet.title!r} was not read: it has no rows under a column {options.key!r} "
        f"that is named in its first {MOST_TITLE_LINES + 1} rows"
        for sheet, top in tops.items()
        if top and sheet not in starts
    ]
    return sources


def _source(sheet: Any, start: Start, kind: str, options: Options, is_several: bool) -> Source:
    place = f"sheet {sheet.title!r}"
    with located(place) if is_several else nullcontext():
        options.check_columns(start.names)
    labels = zip(start.names, labelled(start.names, ["sheet"]), strict=True)
    names = [label if is_several and name == "sheet" else name for name, label in labels]

    def batches(_last_time: bool) -> Iterator[Batch]:
        reader = _Reader("sheet", names, ",", start.header, options.key)
        rows = _rows(sheet)
        while some := list(islice(rows, options.rows_per_batch(len(start.names), _MAX_CELL_BYTES))):
            for number, cells in some:
                reader.add_row(number, cells)
            if frame := reader.take():
                if is_several:
                    frame.put(len(frame.names), "sheet", [sheet.title] * len(frame))
                yield Batch(frame)

    return Source(kind, None, batches, sheet=place * is_several, warnings=list(start.warnings))


def _check_size(parts: list[zipfile.ZipInfo], packed: int) -> None:
    if sum(part.file_size for part in parts) > max(_ANY_GROWTH_BYTES, _MOST_GROWTH * packed):
        raise error("too_large", f"the workbook unpacks to over {_MOST_GROWTH} times its size")
    if sum(p.file_size for p in parts if "worksheets/" not in p.filename) > _MAX_WHOLE_BYTES:
        raise error("too_large", f"the workbook's texts take over {_MAX_WHOLE_BYTES:,} bytes")


def _top_of(sheet: Any) -> list[Row]:
    rows = islice(_rows(sheet), LINES_LOOKED_AT)
    return [(number, [text.strip() for text, _, _ in cells]) for number, cells in rows]


def _start_of(top: list[Row], options: Options) -> Start | None:
    return with_header(top, options) or without_header(top[:1], options)


def _rows(sheet: Any) -> Iterator[tuple[int, list[_Cell]]]:
    """The rows that are not empty, with their numbers and without empty cells at their ends."""
    rows = _parsed_rows(sheet)
    while True:
        with _reading():
            some = list(islice(rows, 256))
        if not some:
            return
        if some[-1][0] > _MAX_ROWS:
            raise error("too_large", f"the sheet has over {_MAX_ROWS:,} rows")
        yield from (row for row in some if row[1])


def _parsed_rows(sheet: Any) -> Iterator[tuple[int, list[_Cell]]]:
    """openpyxl's own loop keeps a little of every row, and shows a formula or else its value."""
    book = sheet.parent
    with sheet._get_source() as xml:
        parser = WorkSheetParser(
            xml,
            sheet._shared_strings,
            True,
            book.epoch,
            book._date_formats,
            book._timedelta_formats,
        )
        for event, element in iterparse(xml, ("start", "end")):
            if element.tag == DATA_TAG:
                all_rows = element
            if element.tag != ROW_TAG or event == "start":
                continue
            number, parsed = parser.parse_row(element)
            found = {
                each["column"]: _cell(each, own) for each, own in zip(parsed, element, strict=True)
            }
            width = max(
                (column for column, (text, _, _) in found.items() if text.strip()), default=0
            )
            if width > MAX_COLUMNS:
                raise error("too_large", f"there are over {MAX_COLUMNS:,} columns")
            parser.row_dimensions.clear()
            all_rows.clear()
            yield number, [found.get(column, ("", False, "")) for column in range(1, width + 1)]


def _cell(parsed: dict[str, Any], xml: Any) -> _Cell:
    value, formula = cell(parsed["value"]), xml.find(FORMULA_TAG)
    if isinstance(value, bytes):
        return value.decode(), True, ""
    # A formula that gives an empty text has that as its saved value.
    is_empty_text = xml.get("t") == "str" and xml.find(VALUE_TAG) is not None
    is_unsaved = value is None and formula is not None and not is_empty_text
    if not is_unsaved and parsed["data_type"] != "e":
        return value or "", False, ""
    name = f"the cell {get_column_letter(parsed['column'])}{parsed['row']}"
    if is_unsaved:
        why = f"{name} has a formula with no saved value: open the workbook and save it again"
        return f"={formula.text or ''}", False, why
    return value or "#", False, f"{name} has the error {value}"
