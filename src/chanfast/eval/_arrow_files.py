"""Parquet and Feather, through the optional pyarrow."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any, BinaryIO

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from .._core import _Frame
from .._types import error
from ._arrow import cells, joined, renamed_metadata, sink_of
from ._base import Batch, Options, Sink, Source, late_pictures, rows_per_batch

_GROUP_BYTES = 1 << 25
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


def read(stream: BinaryIO, kind: str, options: Options) -> Source:
    broken = f"the {kind.title()} cannot be read"
    with _as_bad_file(broken):
        file = _open_parquet(stream) if kind == "parquet" else pa.ipc.open_file(stream)
        schema = file.schema_arrow if kind == "parquet" else file.schema
        names = list(schema.names)
        fields = [field.with_type(_usable(field.type)) for field in schema]
    options.check_columns(names)

    def checked_cells(array: Any, exact: bool) -> Any:
        with _as_bad_file(broken):
            return cells(array, exact)

    def batches() -> Iterator[Batch]:
        done = 0
        with _as_bad_file(broken):
            for rows in (
                _parquet_batches(stream, file, options.moves)
                if kind == "parquet"
                else _feather_batches(file, options.moves)
            ):
                frame = _Frame(names, range(done + 1, done + 1 + len(rows)), done)
                done += len(rows)
                yield Batch(frame, rows.columns, checked_cells)

    return Source(
        kind, lambda: list(zip(names, fields, strict=True)), batches, metadata=schema.metadata
    )


def _open_parquet(stream: BinaryIO, **options: Any) -> Any:
    # Spark's timestamps would wrap around after 2262 as nanoseconds.
    return pq.ParquetFile(
        stream, buffer_size=1 << 20, pre_buffer=False, coerce_int96_timestamp_unit="us", **options
    )


def _parquet_batches(stream: BinaryIO, file: Any, moves: bool) -> Iterator[Any]:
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
        rows_per_batch(1, size / group.num_rows)
        texts = [c for c in chunks if c.physical_type == "BYTE_ARRAY" and c.has_dictionary_page]
        paths = [chunk.path_in_schema for chunk in texts]
        probe = _open_parquet(stream, metadata=file.metadata, read_dictionary=paths)
        for chunk in texts:
            first = probe.iter_batches(1, [number], [chunk.path_in_schema], use_threads=False)
            size += chunk.num_values * max(map(_longest_entry, next(first).columns), default=0)
        rows = rows_per_batch(len(chunks), size / group.num_rows, moves)
        # There a text repeats the start of the one before, so each may be as long as they all are.
        if deltas := sum(
            c.total_uncompressed_size for c in chunks if "DELTA_BYTE_ARRAY" in c.encodings
        ):
            rows = min(rows, max(_DELTA_ROWS, rows_per_batch(1, min(deltas, _GROUP_BYTES))))
        yield from file.iter_batches(rows, [number], use_threads=False)


def _feather_batches(file: Any, moves: bool) -> Iterator[Any]:
    for stored in map(file.get_batch, range(file.num_record_batches)):
        stored.validate(full=True)
        stored = pa.record_batch(list(map(_without_views, stored.columns)), stored.schema.names)  # noqa: PLW2901
        size = stored.get_total_buffer_size() / (len(stored) or 1)
        step = rows_per_batch(
            stored.num_columns, size + sum(map(_longest_entry, stored.columns)), moves
        )
        yield from (stored[start : start + step] for start in range(0, len(stored), step))


def _usable(kind: Any) -> Any:
    """Polars keeps categories as a dictionary of views, which pyarrow can do little with."""
    has_views = pa.types.is_dictionary(kind) and kind.value_type == pa.string_view()
    return pa.dictionary(kind.index_type, pa.string(), kind.ordered) if has_views else kind


def _without_views(array: Any) -> Any:
    if _usable(array.type) == array.type:
        return array
    entries = array.dictionary.cast(pa.string())
    return pa.DictionaryArray.from_arrays(array.indices, entries, ordered=array.type.ordered)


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
def write(
    stream: BinaryIO, kind: str, empty: _Frame, types: Sequence[list[Any]], metadata: Any
) -> Iterator[Sink]:
    """The file starts with its first group of rows, by when most logs have shown all rules."""
    group: list[Any] = []
    size, writer, schema = 0, None, None
    names = dict(reversed(list(zip(empty.names, empty.labels, strict=True))))
    metadata = renamed_metadata(metadata, {n: new for n, new in names.items() if new != n})

    def gather(batch: Any) -> None:
        nonlocal size
        group.append(batch)
        size += batch.get_total_buffer_size()
        if size >= _GROUP_BYTES:
            flush()

    def flush() -> None:
        nonlocal size, writer, schema
        table = joined(group).replace_schema_metadata(metadata if all(empty.labels) else None)
        if writer is None:
            schema = table.schema
            start = pq.ParquetWriter if kind == "parquet" else pa.ipc.new_file
            writer = stack.enter_context(start(stream, schema))
        if table.schema != schema:
            raise late_pictures()
        writer.write_table(table)
        group.clear()
        size = 0

    if kind == "feather":  # It has one dictionary for a whole column, which a stream cannot know.
        types = [[_decoded(each) for each in kinds] for kinds in types]
    none, sink = sink_of(empty, types, gather)
    with _as_bad_file(f"the {kind.title()} cannot be written"), ExitStack() as stack:
        yield sink
        if writer is None and not group:
            group.append(none)
        if group:
            flush()


def _decoded(field: Any) -> Any:
    is_coded = isinstance(field, pa.Field) and pa.types.is_dictionary(field.type)
    return field.with_type(field.type.value_type) if is_coded else field
