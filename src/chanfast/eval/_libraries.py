"""The columns of each library's frames as Arrow's, and answers added to them in its own way."""

import math
import re
import tempfile
import weakref
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import nullcontext, suppress
from itertools import compress
from typing import Any, Literal, NamedTuple, Protocol

import numpy as np
import pyarrow as pa
from narwhals import dependencies as known

from .._types import error
from ._arrow import hides_flags, one_array, renamed_metadata
from ._base import labelled

_ROW = "chanfast row"
# DuckDB's types that Arrow has none for, which go through it as text.
_ODD_TYPE = re.compile(r"\b(BIT|INTERVAL|BIGNUM|VARINT|U?HUGEINT)\b|TIME WITH")

Nested = Literal["arrow", "views", "objects"]
"""How lists and calls are answered: as usual, as Polars keeps them, or as Python's objects."""


class Parts(NamedTuple):
    names: list[str]
    column: Callable[[int], Any]
    """Gives one as Arrow's, or else as a list."""
    rows: int


class Judge(Protocol):
    def rules_among(self, names: Iterable[str]) -> list[str]: ...
    def foresee(self, rules: Iterable[Parts]) -> None: ...
    def answers(self, parts: Parts, first: int = 0, nested: Nested = "arrow") -> dict[str, Any]: ...


def is_frame(frame: object) -> bool:
    if (
        known.is_pandas_dataframe(frame)
        or known.is_polars_lazyframe(frame)
        or known.is_duckdb_relation(frame)
    ):
        return True
    has_columns = isinstance(frame, Mapping) or hasattr(frame, "__arrow_c_stream__")
    return has_columns and not known.is_into_series(frame)


def parts_of(frame: Any) -> Parts:
    if not is_frame(frame):
        kind = f"{type(frame).__module__.partition('.')[0]}.{type(frame).__name__}"
        wanted = "a frame must be of pandas, Polars, pyarrow or DuckDB, or a dict of arrays"
        raise TypeError(f"{wanted}, not {kind.removeprefix('builtins.')}")
    if isinstance(frame, Mapping):
        values = list(frame.values())
        for name, each in frame.items():
            if isinstance(each, str | bytes | Mapping) or not hasattr(each, "__len__"):
                raise TypeError(f"the column {name!r} must be an array, not {type(each).__name__}")
            if len(each) != len(values[0]):
                why = f"has {len(each)} rows, but the first has {len(values[0])}"
                raise error("bad_argument", f"the column {name!r} {why}")
        rows = len(values[0]) if values else 0
        return Parts(list(map(str, frame)), lambda i: _as_arrow(values[i]), rows)
    if known.is_pandas_dataframe(frame):
        return Parts(
            list(map(str, frame.columns)), lambda i: _as_arrow(frame.iloc[:, i]), len(frame)
        )
    if known.is_polars_dataframe(frame) or known.is_polars_lazyframe(frame):
        eager = frame.collect() if known.is_polars_lazyframe(frame) else frame
        return Parts(eager.columns, lambda i: _as_arrow(eager.to_series(i)), len(eager))
    table = pa.table(frame)
    return Parts(table.column_names, table.column, len(table))


def _as_arrow(values: Any) -> Any:
    with suppress(pa.ArrowException, TypeError, OverflowError, UnicodeError):
        if isinstance(values, pa.Array | pa.ChunkedArray):
            return values
        if known.is_polars_series(values):
            return list(values) if str(values.dtype) == "Object" else pa.chunked_array(values)
        if isinstance(values, np.ndarray) and values.ndim > 1:
            items = _as_arrow(values.reshape(math.prod(values.shape[:2]), *values.shape[2:]))
            return pa.ListArray.from_arrays(np.arange(len(values) + 1) * values.shape[1], items)
        array = pa.array(values, from_pandas=True)
        if getattr(values, "dtype", "O") != "O" or not _is_changed(array, values):
            return array
    return list(values.tolist() if hasattr(values, "tolist") else values)


def _is_changed(array: Any, values: Any) -> bool:
    """pyarrow gives Python's objects one type, though 7 then becomes a time, or a time a date."""
    if pa.types.is_temporal(array.type) or pa.types.is_binary(array.type):
        return len(set(map(type, compress(values, array.is_valid().to_pylist())))) > 1
    return hides_flags(array, values)


def with_answers(frame: Any, judge: Judge, first: int = 0) -> Any:
    """A frame of the same kind, with the same columns, and then the answers."""
    if known.is_polars_lazyframe(frame):
        return _lazily_in_polars(frame, judge)
    if isinstance(frame, pa.RecordBatchReader):
        return _lazily_in_pyarrow(frame, judge)
    if known.is_duckdb_relation(frame):
        return _in_duckdb(frame, judge)

    is_pandas, is_polars = known.is_pandas_dataframe(frame), known.is_polars_dataframe(frame)
    is_dict = isinstance(frame, Mapping)
    if is_frame(frame) and not (
        is_pandas or is_polars or is_dict or isinstance(frame, pa.RecordBatch)
    ):
        frame = pa.table(frame)
    parts = parts_of(frame)
    # pandas cannot load a Parquet file that it has saved with Arrow's nested types.
    nested: Nested = "objects" if is_pandas or is_dict else "views" if is_polars else "arrow"
    added = judge.answers(parts, first, nested)
    labels = zip(parts.names, labelled(parts.names, added), strict=True)
    renamed = {name: label for name, label in reversed(list(labels)) if name in added}
    if is_dict:
        own = {renamed.get(name, name): values for name, values in frame.items()}
        return own | {name: _as_numpy(column) for name, column in added.items()}
    if is_pandas:
        pd = known.get_pandas()
        out = frame.rename(columns=renamed) if renamed else frame.copy(deep=False)
        for name, column in added.items():
            values = (
                column if isinstance(column, np.ndarray) else pd.arrays.ArrowExtensionArray(column)
            )
            out[name] = pd.Series(values, frame.index, values.dtype, copy=False)
        return out
    if is_polars:
        return frame.rename(renamed).hstack(
            known.get_polars().from_arrow(pa.table(added), rechunk=False)
        )
    fields = [field.with_name(renamed.get(field.name, field.name)) for field in frame.schema]
    fields += [pa.field(name, column.type) for name, column in added.items()]
    schema = pa.schema(fields, renamed_metadata(frame.schema.metadata, renamed))
    more = added.values() if isinstance(frame, pa.Table) else map(one_array, added.values())
    return type(frame).from_arrays([*frame.columns, *more], schema=schema)


def _as_numpy(column: Any) -> Any:
    """Numbers and flags are masked where they are null. The others are Python's objects."""
    if isinstance(column, np.ndarray):
        return column
    if not pa.types.is_primitive(column.type):
        return column.to_numpy()
    filled = column.fill_null(pa.scalar(0).cast(column.type))
    return np.ma.array(filled.to_numpy(), mask=column.is_null().to_numpy())


def _lazily_in_polars(frame: Any, judge: Judge) -> Any:
    rules = judge.rules_among(frame.collect_schema())
    judge.foresee(
        parts_of(frame.select(name).unique().collect(engine="streaming")) for name in rules
    )
    return frame.with_row_index(_ROW).map_batches(
        lambda part: with_answers(part.drop(_ROW), judge, part[_ROW][0] if len(part) else 0),
        schema=with_answers(frame.clear().collect(), judge).schema,
        streamable=True,
        predicate_pushdown=False,
        projection_pushdown=False,
    )


def _lazily_in_pyarrow(reader: Any, judge: Judge) -> Any:
    schema, rules = reader.schema, judge.rules_among(reader.schema.names)

    def batches() -> Iterator[Any]:
        """The first has no rows. A reader with rules is read twice, and so waits in a file."""
        with tempfile.TemporaryFile() if rules else nullcontext() as spool:
            if spool:
                with pa.ipc.new_stream(spool, schema) as writer:
                    judge.foresee(
                        parts_of(writer.write(each) or each.select(rules)) for each in reader
                    )
                spool.seek(0)
            yield with_answers(schema.empty_table(), judge)
            first = 0
            for batch in pa.ipc.open_stream(spool) if spool else reader:
                yield with_answers(batch, judge, first)
                first += len(batch)

    answered = batches()
    return pa.RecordBatchReader.from_batches(next(answered).schema, answered)


def _in_duckdb(relation: Any, judge: Judge) -> Any:
    """On a connection of its own. Columns go by their place, since DuckDB's names have no case."""
    duckdb = known.get_duckdb()
    casts = ("::VARCHAR" * bool(_ODD_TYPE.search(str(kind))) for kind in relation.types)
    own = pa.table(
        relation.project(", ".join(f"#{i}{cast} AS c{i}" for i, cast in enumerate(casts, 1)))
    )
    added = judge.answers(Parts(relation.columns, own.column, len(own)))
    lowered = [name.lower() for name in relation.columns]
    names = [
        label.removesuffix(low) + name if low in added else name
        for name, low, label in zip(
            relation.columns, lowered, labelled(lowered, added), strict=True
        )
    ]
    columns = zip(own.column_names, relation.types, names, strict=True)
    table = pa.table([*own.columns, *added.values()], [*own.column_names, *added])
    connection = duckdb.connect()
    # A relation keeps its table alive, but in older versions not its connection.
    weakref.finalize(table, lambda _held: None, connection)
    return connection.from_arrow(table).select(
        *(duckdb.ColumnExpression(place).cast(kind).alias(name) for place, kind, name in columns),
        *map(duckdb.ColumnExpression, added),
    )
