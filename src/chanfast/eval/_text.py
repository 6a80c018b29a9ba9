"""Text, CSV, TSV and JSON. The engine does the work on each row."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import BinaryIO

from .._base.files import decode
from .._core import _header_line, _Reader
from ._base import Batch, Options, Sink, Source
from ._header import find_start, not_text
from ._pipeline import Log


def read(chunks: Callable[[bool], Iterator[bytes]], kind: str | None, options: Options) -> Source:
    """`chunks` gives the bytes from their start, and is told whether that is for the last time."""
    start = find_start(decode(chunks(False), options.encoding), kind, options)
    if start.syntax == "delimited":
        options.check_columns(start.names)

    def batches(last_time: bool) -> Iterator[Batch]:
        reader = _Reader(start.syntax, start.names, start.delimiter, start.header, options.key)
        try:
            for text in decode(chunks(last_time), options.encoding):
                reader.feed(text.encode())
                yield from map(Batch, iter(reader.take, None))
            reader.feed(None)
        except EOFError as problem:
            reader.cut(str(problem))
        except UnicodeError:
            raise not_text(reader.line, options) from None
        yield from map(Batch, iter(reader.take, None))
        for why, (line, count) in reader.doubts.items() if last_time else ():
            warnings.append(f"line {line}: {why}" + f", and so in {count - 1:,} more" * (count > 1))

    table = "tsv" if start.delimiter == "\t" else "csv"
    kind = {"text": "text", "delimited": table}.get(start.syntax, "json")
    columns = None if kind == "json" else [(name, None) for name in start.names]
    warnings = list(start.warnings)
    return Source(kind, columns, batches, delimiter=start.delimiter, warnings=warnings)


@contextmanager
def write(stream: BinaryIO, kind: str, log: Log, own_delimiter: str) -> Iterator[Sink]:
    excel = log.options.excel
    delimiter = "\t" if kind == "tsv" else ";" if excel and own_delimiter == ";" else ","
    layout = log.layout(kind if kind in ("json", "text") else "table")
    if layout.form == "table":
        stream.write(
            codecs.BOM_UTF8 * excel + _header_line([*layout.labels, *layout.answers], delimiter)
        )

    def spell(batch: Batch) -> bytes:
        frame = batch.frame
        if layout.form == "table":
            return frame.delimited(layout.places(frame), delimiter)
        return (frame.json_lines if kind == "json" else frame.lines)(log.labels(frame, layout))

    def write_rows(rows: bytes) -> None:
        stream.write(rows)
        stream.flush()

    yield Sink(layout, spell, write_rows)
