"""Reading Excel's .xlsx, through the optional openpyxl."""

import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice, zip_longest
from typing import Any, BinaryIO

import openpyxl

from .._core import _Frame
from .._types import ChanError, error
from ._base import Batch, Columns, Options, Source, cell, keyed, rows_per_batch, scan_columns
from ._header import MOST_LINES, Start, Top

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


def read(stream: BinaryIO, kind: str, options: Options) -> Source:
    """The first sheet that has a table of hands."""
    with _reading():
        _check_size(zipfile.ZipFile(stream).infolist(), stream.seek(0, 2))
        book = openpyxl.load_workbook(stream, read_only=True, data_only=True, keep_links=False)
    tops = [(sheet, _top_of(sheet, options)) for sheet in book.worksheets]
    # A sheet of notes may say "hand" too, so one with hands under that comes first.
    tops.sort(key=lambda each: each[1].hand_place is None)
    tables = [(sheet, start) for sheet, top in tops if (start := _start_of(top))]
    if not tables:
        for _, top in tops:
            top.refuse_header()
        options.check_columns([])
    sheet, start = tables[0]
    options.check_columns(start.names)

    def batches() -> Iterator[Batch]:
        rows, before = _rows_under(sheet, start), 0
        while some := list(
            islice(rows, rows_per_batch(len(start.names), _MAX_CELL_BYTES, options.moves))
        ):
            numbers, cells = zip(*some, strict=True)
            columns = list(zip_longest(start.names, *cells))
            frame = _Frame([name or "" for name, *_ in columns], numbers, before)
            for i, (_, *values) in enumerate(columns):
                frame.put(i, list(map(cell, values)))
            before += len(some)
            yield Batch(frame)

    def columns() -> Columns:
        return scan_columns(batches()) or [(name, "string") for name in start.names]

    others = [f"only the sheet {sheet.title!r} was read, not {s.title!r}" for s, _ in tables[1:]]
    return Source(kind, columns, batches, warnings=others)


def _check_size(parts: list[zipfile.ZipInfo], packed: int) -> None:
    if sum(part.file_size for part in parts) > max(_ANY_GROWTH_BYTES, _MOST_GROWTH * packed):
        raise error("too_large", f"the workbook unpacks to over {_MOST_GROWTH} times its size")
    if sum(p.file_size for p in parts if "worksheets/" not in p.filename) > _MAX_WHOLE_BYTES:
        raise error("too_large", f"the workbook's texts take over {_MAX_WHOLE_BYTES:,} bytes")


def _top_of(sheet: Any, options: Options) -> Top:
    sheet.reset_dimensions()  # Some programs write a wrong size, which would cut rows off.
    return Top([(n, _texts(values)) for n, values in islice(_rows(sheet), MOST_LINES + 1)], options)


def _start_of(top: Top) -> Start | None:
    bare = top.without_header() if top.hand_place is not None and not top.above else None
    return top.with_header(sure=True) or top.with_header(sure=False) or bare


def _texts(values: list[Any]) -> list[str]:
    return ["" if value is None else str(value).strip() for value in values]


def _rows_under(sheet: Any, start: Start) -> Iterator[tuple[int, list[Any]]]:
    """Where tables were pasted end to end, a header comes again, perhaps in another order."""
    order: list[int] = []
    for number, values in _rows(sheet):
        if number <= start.header:
            continue
        if start.header and sorted(names := _texts(values)) == sorted(start.names):
            places = {key: i for i, key in enumerate(keyed(names))}
            order = [places[key] for key in keyed(start.names)]
        else:
            moved = [values[i] if i < len(values) else None for i in order]
            yield number, moved + values[len(order) :]


def _rows(sheet: Any) -> Iterator[tuple[int, list[Any]]]:
    """The rows that are not empty, with their numbers and without empty cells at their ends."""
    rows = enumerate(sheet.iter_rows(values_only=True), 1)
    while True:
        with _reading():
            some = [(number, list(values)) for number, values in islice(rows, 256)]
        if not some:
            return
        if some[-1][0] > _MAX_ROWS:
            raise error("too_large", f"the sheet has over {_MAX_ROWS:,} rows")
        for number, values in some:
            while values and (values[-1] is None or not str(values[-1]).strip()):
                values.pop()
            if values:
                yield number, values
