"""The columns of each library's frames as Arrow's, and answers added to them in its own way."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .._types import error
from ._arrow import renamed_metadata

Answers = Callable[[Sequence[str], Callable[[int], Any], int], Any]
"""Takes a frame's parts, and gives a pyarrow Table of its answers."""


def _library_of(frame: object) -> str:
    """Known by the names of its classes, so that no library is imported for another's frame."""
    modules = (each.__module__.lstrip("_").partition(".")[0] for each in type(frame).__mro__)
    return next((m for m in modules if m in ("pandas", "polars", "pyarrow", "duckdb")), "")


def is_frame(frame: object) -> bool:
    has_columns = isinstance(frame, Mapping) or hasattr(frame, "__arrow_c_stream__")
    return has_columns or (_library_of(frame) != "" and hasattr(type(frame), "columns"))


def parts_of(frame: Any) -> tuple[list[str], Callable[[int], Any], int]:
    """Its names, a function that gives a column as Arrow's or else as a list, and its rows."""
    library = _library_of(frame)
    if not is_frame(frame) or hasattr(type(frame), "dtype") or isinstance(frame, pa.ChunkedArray):
        raise TypeError(
            "a frame must be of pandas, Polars, pyarrow or DuckDB, or a dict of arrays, "
            f"not {type(frame).__module__.partition('.')[0]}.{type(frame).__name__}".replace(
                "builtins.", ""
            )
        )
    if isinstance(frame, Mapping):
        values = list(frame.values())
        for name, each in frame.items():
            if isinstance(each, str | bytes | Mapping) or not hasattr(each, "__len__"):
                raise TypeError(f"the column {name!r} must be an array, not {type(each).__name__}")
            if len(each) != len(values[0]):
                why = (
                    f"the column {name!r} has {len(each)} rows, but the first has {len(values[0])}"
                )
                raise error("bad_argument", why)
        return (
            list(map(str, frame)),
            lambda i: _as_arrow(values[i]),
            len(values[0]) if values else 0,
        )
    if library == "pandas":
        return list(map(str, frame.columns)), lambda i: _as_arrow(frame.iloc[:, i]), len(frame)
    if library == "polars":
        frame = frame.lazy().collect()
        return frame.columns, lambda i: _as_arrow(frame.to_series(i)), len(frame)
    table = pa.table(frame)
    return table.column_names, table.column, len(table)


def _as_arrow(values: Any) -> Any:
    try:
        if isinstance(values, pa.Array | pa.ChunkedArray):
            return values
        if _library_of(values) == "polars":
            return list(values) if str(values.dtype) == "Object" else values.to_arrow()
        if isinstance(values, np.ndarray) and values.ndim > 1:
            items = _as_arrow(values.reshape(math.prod(values.shape[:2]), *values.shape[2:]))
            return pa.ListArray.from_arrays(np.arange(len(values) + 1) * values.shape[1], items)
        return pa.array(values, from_pandas=True)
    except (pa.ArrowException, TypeError, OverflowError, UnicodeError):
        return list(values.tolist() if hasattr(values, "tolist") else values)


def with_answers(frame: Any, answers: Answers) -> Any:
    """A frame of the same kind, with the same columns, and then the answers."""
    library = _library_of(frame)
    if library == "polars" and hasattr(frame, "collect_schema") and not hasattr(frame, "height"):
        empty = with_answers(frame.clear().collect(), answers)
        return frame.map_batches(
            lambda part: with_answers(part, answers),
            schema=empty.schema,
            streamable=True,
            predicate_pushdown=False,
            projection_pushdown=False,
        )
    if isinstance(frame, pa.RecordBatchReader):
        schema = with_answers(frame.schema.empty_table(), answers).schema
        return pa.RecordBatchReader.from_batches(schema, (with_answers(b, answers) for b in frame))
    if library == "duckdb" and is_frame(frame):
        return _with_answers_in_duckdb(frame, answers)
    if not library and hasattr(frame, "__arrow_c_stream__"):
        frame = pa.table(frame)

    names, column, rows = parts_of(frame)
    added = answers(names, column, rows)
    renamed = {
        name: _unused("input_" + name, names) for name in added.column_names if name in names
    }
    if isinstance(frame, Mapping):
        own = {renamed.get(name, name): values for name, values in frame.items()}
        return own | {name: _as_numpy(added[name]) for name in added.column_names}
    if library == "pandas":
        import pandas as pd  # noqa: PLC0415

        out = frame.rename(columns=renamed) if renamed else frame.copy(deep=False)
        for name in added.column_names:
            # pandas cannot load a Parquet file that it has saved with Arrow's nested types.
            nested = pa.types.is_nested(added[name].type)
            out[name] = (_as_objects if nested else pd.arrays.ArrowExtensionArray)(added[name])
        return out
    if library == "polars":
        return frame.rename(renamed).hstack(type(frame)(added))
    fields = [field.with_name(renamed.get(field.name, field.name)) for field in frame.schema]
    schema = pa.schema([*fields, *added.schema], renamed_metadata(frame.schema.metadata, renamed))
    more = [
        each if isinstance(frame, pa.Table) else each.combine_chunks() for each in added.columns
    ]
    return type(frame).from_arrays([*frame.columns, *more], schema=schema)


def _unused(name: str, names: Sequence[str]) -> str:
    return _unused("input_" + name, names) if name in names else name


def _as_numpy(column: Any) -> Any:
    """Numbers and flags are masked where they are null. The others are Python's objects."""
    if pa.types.is_primitive(column.type):
        filled = column.fill_null(pa.scalar(0).cast(column.type))
        return np.ma.array(filled.to_numpy(), mask=column.is_null().to_numpy())
    return _as_objects(column)


def _as_objects(column: Any) -> Any:
    """Texts, lists of cards, or dicts of cước. For speed, rows that are equal share one object."""
    column = column.combine_chunks()
    values: list[Any]
    if pa.types.is_struct(column.type):
        names = [field.name for field in column.type]
        counts = np.stack([column.field(name).to_numpy() for name in names], axis=1)
        buffers = [column.is_valid().buffers()[1], pa.py_buffer(counts.ravel())]
        keys = pa.Array.from_buffers(
            pa.binary(len(names)), len(column), buffers
        ).dictionary_encode()
        values = [dict(zip(names, key, strict=True)) for key in keys.dictionary.to_pylist()]
    elif pa.types.is_list(column.type):
        keys = pc.binary_join(column, ",").dictionary_encode()
        values = [key.split(",") if key else [] for key in keys.dictionary.to_pylist()]
    else:
        keys = column.dictionary_encode()
        values = keys.dictionary.to_pylist()
    return np.fromiter([*values, None], object)[keys.indices.fill_null(-1).to_numpy()]


def _with_answers_in_duckdb(relation: Any, answers: Answers) -> Any:
    """On the same connection. Columns go by their place, since DuckDB's names have no case."""
    kinds = list(map(str, relation.types))
    # Arrow has no type for these, so they go through it as text.
    odd = (re.search(r"\b(BIT|BIGNUM|VARINT|U?HUGEINT)\b|TIME WITH", kind) for kind in kinds)
    own = pa.table(
        relation.project(
            ", ".join(f"#{i}{'::VARCHAR' * bool(text)} AS c{i}" for i, text in enumerate(odd, 1))
        )
    )
    added = answers(relation.columns, own.column, len(own))
    taken = [name.lower() for name in relation.columns]
    names = [
        _unused(f"input_{n}", taken) if n.lower() in added.column_names else n
        for n in relation.columns
    ]
    quoted = ('"' + name.replace('"', '""') + '"' for name in names)
    columns = [
        f"c{i}::{kind} AS {name}"
        for i, (kind, name) in enumerate(zip(kinds, quoted, strict=True), 1)
    ]
    columns += [f'"{name}"' for name in added.column_names]
    # DuckDB finds this variable by its name, unless a table has that.
    labels = own.column_names + added.column_names
    chanfast_answered_rows = pa.table([*own.columns, *added.columns], labels)  # noqa: F841
    return relation.query(
        "chanfast_input", f"SELECT {', '.join(columns)} FROM chanfast_answered_rows"
    )
