"""Parquet and Feather, through the optional pyarrow."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .._core import _Frame
from .._types import error
from ._arrow import cells, renamed_metadata, retyped, wide_dictionary
from ._base import Batch, Options, Sink, Source
from ._pipeline import Log
from ._schema import sink_of

_GROUP_BYTES = 1 << 24
_DELTA_ROWS = 128


@contextmanager
def _as_bad_file(what: str) -> Iterator[None]:
    try:
        yield
    except (pa.ArrowException, OSError, UnicodeError) as problem:
        if getattr(problem, "errno", None):
            raise
        cause = str(problem).strip().partition("\n")[0]
        raise error("bad_file", f"{what}: {cause}") from None


def read(stream: BinaryIO, kind: str, options: Options) -> Iterator[Source]:
    broken = f"the {kind.title()} cannot be read"
    with _as_bad_file(broken):
        file = _open_parquet(stream) if kind == "parquet" else pa.ipc.open_file(stream)
        schema = file.schema_arrow if kind == "parquet" else file.schema
        names = list(schema.names)
        # Each group of rows has dictionaries of its own, which together may need wider indexes.
        parts = file.num_row_groups if kind == "parquet" else 1
        leaf = wide_dictionary if parts > 1 else _without_views
        fields = [field.with_type(retyped(field.type, leaf)) for field in schema]
    options.check_columns(names)

    def checked_cells(array: Any, exact: bool) -> Any:
        with _as_bad_file(broken):
            return cells(array, exact)

    def batches(_last_time: bool) -> Iterator[Batch]:
        done = 0
        with _as_bad_file(broken):
            for rows in (
                _parquet_batches(stream, file, options)
                if kind == "parquet"
                else _feather_batches(file, fields, options)
            ):
                frame = _Frame(names, len(rows), done, 1)
                done += len(rows)
                yield Batch(frame, rows.columns, checked_cells)

    yield Source(kind, list(zip(names, fields, strict=True)), batches, metadata=schema.metadata)


def _open_parquet(stream: BinaryIO, **options: Any) -> Any:
    # Spark's timestamps would wrap around after 2262 as nanoseconds.
    return pq.ParquetFile(
        stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us", **options
    )


def _parquet_batches(stream: BinaryIO, file: Any, options: Options) -> Iterator[Any]:
    """A row group's sizes leave out the texts that dictionaries repeat, so those are looked up."""
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        if group.num_rows == 0:
            continue
        chunks = [group.column(i) for i in range(group.num_columns)]
        size = sum(chunk.total_uncompressed_size + 8 * chunk.num_values for chunk in chunks)
        size += sum(
            c.num_values * file.schema.column(i).length
            for i, c in enumerate(chunks)
            if c.physical_type == "FIXED_LEN_BYTE_ARRAY"
        )
        options.rows_per_batch(1, size / group.num_rows)
        texts = [c for c in chunks if c.physical_type == "BYTE_ARRAY" and c.has_dictionary_page]
        paths = [chunk.path_in_schema for chunk in texts]
        probe = _open_parquet(stream, metadata=file.metadata, read_dictionary=paths)
        for chunk in texts:
            first = probe.iter_batches(1, [number], [chunk.path_in_schema], use_threads=False)
            size += chunk.num_values * max(map(_longest_entry, next(first).columns), default=0)
        rows = options.rows_per_batch(len(chunks), size / group.num_rows)
        # There a text repeats the start of the one before, so each may be as long as they all are.
        if deltas := sum(
            c.total_uncompressed_size for c in chunks if "DELTA_BYTE_ARRAY" in c.encodings
        ):
            rows = min(rows, max(_DELTA_ROWS, options.rows_per_batch(1, min(deltas, _GROUP_BYTES))))
        yield from file.iter_batches(rows, [number], use_threads=False)


def _feather_batches(file: Any, fields: list[Any], options: Options) -> Iterator[Any]:
    for stored in map(file.get_batch, range(file.num_record_batches)):
        stored.validate(full=True)
        rows = stored.cast(pa.schema(fields)) if list(stored.schema) != fields else stored
        size = rows.get_total_buffer_size() / (len(rows) or 1) + sum(
            map(_longest_entry, rows.columns)
        )
        step = options.rows_per_batch(rows.num_columns, size)
        yield from (rows[start : start + step] for start in range(0, len(rows), step))


def _without_views(kind: Any) -> Any:
    """Polars keeps categories as a dictionary of views, which pyarrow can do little with."""
    has_views = pa.types.is_dictionary(kind) and kind.value_type == pa.string_view()
    return pa.dictionary(kind.index_type, pa.string(), kind.ordered) if has_views else kind


def _longest_entry(array: Any) -> int:
    """The longest text in an array's dictionaries."""
    if isinstance(array, pa.DictionaryArray):
        is_text = any(word in str(array.type.value_type) for word in ("string", "binary"))
        return is_text and (
            pc.max(pc.binary_length(array.dictionary.cast(pa.large_binary()))).as_py() or 0
        )
    if isinstance(array, pa.StructArray):
        return sum(map(_longest_entry, array.flatten()))
    return _longest_entry(array.values) if hasattr(array, "values") else 0


@contextmanager
def write(stream: BinaryIO, kind: str, log: Log) -> Iterator[Sink]:
    group: list[Any] = []
    size = 0

    def gather(batch: Any) -> None:
        nonlocal size
        group.append(batch)
        size += batch.get_total_buffer_size()
        if size >= _GROUP_BYTES:
            flush()

    def flush() -> None:
        nonlocal size
        writer.write_table(pa.Table.from_batches(group, schema))
        group.clear()
        size = 0

    # Feather has one dictionary for a whole column, which a stream cannot know.
    schema, sink = sink_of(log, gather, dictionaries=kind == "parquet")
    layout = sink.layout
    names = {
        name: label for (name, n), label in zip(layout.columns, layout.labels, strict=True) if not n
    }
    if log.metadata and not log.options.records:
        schema = schema.with_metadata(renamed_metadata(log.metadata, names))
    # Writing takes most of the time, and no query skips rows by the statistics of a list.
    flat = [field.name for field in schema if not pa.types.is_nested(field.type)]
    parquet = partial(pq.ParquetWriter, write_statistics=flat, write_batch_size=1 << 14)
    start = parquet if kind == "parquet" else pa.ipc.new_file
    with _as_bad_file(f"the {kind.title()} cannot be written"), start(stream, schema) as writer:
        yield sink
        flush()
