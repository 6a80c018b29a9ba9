"""Text, CSV, TSV and JSON. The engine does the work on each row."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import BinaryIO

from .._base.files import decode
from .._core import _Frame, _Reader
from ._base import Batch, Columns, Options, Sink, Source, scan_columns
from ._header import find_start


def read(chunks: Callable[[bool], Iterator[bytes]], kind: str | None, options: Options) -> Source:
    """`chunks` gives the bytes from their start, and is told whether that is for the last time."""
    start = find_start(decode(chunks(False), options.encoding), kind, options)
    if start.syntax == "delimited":
        options.check_columns(start.names)

    def batches(last_time: bool = True) -> Iterator[Batch]:
        reader = _Reader(*start)
        texts = decode(chunks(last_time), options.encoding)
        for chunk in chain((text.encode(errors="surrogateescape") for text in texts), [None]):
            reader.feed(chunk)
            yield from map(Batch, iter(reader.take, None))
        count, line = reader.short_rows()
        if count:
            others = f", and so have {count - 1:,} more" * (count > 1)
            source.warnings = [f"line {line}: the row has fewer cells than the header{others}"]

    def columns() -> Columns:
        named = [(name, "string") for name in start.names]
        return named or scan_columns(batches(last_time=False)) or [(options.key, "string")]

    table = "tsv" if start.delimiter == "\t" else "csv"
    kind = {"text": "text", "delimited": table}.get(start.syntax, "json")
    source = Source(kind, columns, batches, start.delimiter)
    return source


@contextmanager
def write(
    stream: BinaryIO, kind: str, empty: _Frame | None, source: Source, excel: bool
) -> Iterator[Sink]:
    delimiter = "\t" if kind == "tsv" else ";" if excel and source.delimiter == ";" else ","
    if empty is not None:
        stream.write(codecs.BOM_UTF8 * excel + empty.header(delimiter))
    spell = {"json": _Frame.json_lines, "text": _Frame.lines}.get(kind)

    def write_batch(batch: Batch) -> None:
        stream.write(spell(batch.frame) if spell else batch.frame.delimited(delimiter))
        stream.flush()

    yield Sink(write_batch)
