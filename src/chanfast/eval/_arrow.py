"""Arrow's columns into a frame, and a frame's answers as Arrow's. It needs the optional pyarrow."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from itertools import islice
from typing import Any

import pyarrow as pa

from .._core import _Frame
from .._types import Cuoc
from ._base import Batch, Sink, cell

_TEXTS = (pa.string(), pa.large_string(), pa.string_view())
_NUMBERS = {"byte": pa.uint8(), "points": pa.int32(), "integer": pa.int64(), "flag": pa.bool_()}
_LISTS = pa.ListType | pa.LargeListType | pa.FixedSizeListType


def cells(array: Any, exact: bool) -> Any:
    """An array in place if the engine can read it, and else its values. A list is values."""
    array = _one_array(array)
    if isinstance(array, list) or not _is_plain(array.type, exact):
        return list(map(cell, array if isinstance(array, list) else _values(array)))
    if exact:
        array.validate(full=True)
    return array.__arrow_c_array__()


def _one_array(array: Any) -> Any:
    if not isinstance(array, pa.ChunkedArray):
        return array
    return array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()


def _is_plain(kind: Any, exact: bool) -> bool:
    if isinstance(kind, _LISTS | pa.DictionaryType):
        return _is_plain(kind.value_type, exact)
    # To the engine, 7.0 is 7, and no integer is past 63 bits.
    if kind in (pa.float32(), pa.float64(), pa.uint64()):
        return not exact
    return bool(kind in (*_TEXTS, pa.bool_(), pa.null()) or pa.types.is_integer(kind))


def _values(array: Any) -> list[Any]:
    """Times come as text, since Python's have neither nanoseconds nor Arrow's range of years."""
    kind = array.type
    if isinstance(kind, pa.DictionaryType):
        return _values(array.dictionary_decode())
    if isinstance(kind, pa.BaseExtensionType) and _has_times(kind.storage_type):
        return _values(array.storage)
    if not _has_times(kind):
        return list(array.to_pylist())
    if isinstance(kind, pa.StructType):
        rows = zip(array.is_valid().to_pylist(), *map(_values, array.flatten()), strict=True)
        names = [field.name for field in kind]
        return [dict(zip(names, row, strict=True)) if valid else None for valid, *row in rows]
    if isinstance(kind, pa.MapType):
        pairs = _values(array.cast(pa.list_(pa.struct([kind.key_field, kind.item_field]))))
        return [row and [list(pair.values()) for pair in row] for row in pairs]
    if pa.types.is_nested(kind):
        items = iter(_values(array.flatten()))
        return [None if row.values is None else list(islice(items, len(row))) for row in array]
    if pa.types.is_duration(kind):
        return [None if n is None else f"{n}{kind.unit}" for n in array.view("int64").to_pylist()]
    try:
        return list(array.cast(pa.string()).to_pylist())
    except pa.ArrowException:
        if not getattr(kind, "tz", None):
            raise
        # The zone is unknown here. The instant is stored in UTC, which needs no database.
        return [text and text + "Z" for text in _values(array.view(pa.timestamp(kind.unit)))]


def _has_times(kind: Any) -> bool:
    return re.search(r"\b(timestamp|date\d+|time\d+|duration)\[", str(kind)) is not None


def column_of(frame: _Frame, index: int, kind: str) -> Any:
    """One of a frame's columns or answers."""
    present, *buffers = map(pa.py_buffer, frame.buffers(index, kind))
    rows, make = len(frame.origins) // 4, pa.Array.from_buffers
    if kind == "text":
        return make(pa.string(), rows, [present, *buffers])
    if kind == "call":
        keys = [*map(str, Cuoc), *frame.house_keys]
        counts = [make(pa.uint8(), rows, [None, buffers[0][i * rows :]]) for i in range(len(keys))]
        fields = [(key, pa.uint8()) for key in keys]
        return make(pa.struct(fields), rows, [present], children=counts)
    if kind in _NUMBERS:
        return make(pa.int64(), rows, [present, *buffers]).cast(_NUMBERS[kind])
    item = pa.string() if kind == "cards" else pa.int32()
    items = make(item, buffers[1].size // 4 - (kind == "cards"), [None, *buffers[1:]])
    return make(pa.list_(item), rows, [present, buffers[0]], children=[items])


def answers_of(frame: _Frame) -> dict[str, Any]:
    numbered = enumerate(frame.answers, len(frame.labels))
    return {label: column_of(frame, i, kind) for i, (label, kind) in numbered}


def sink_of(
    empty: _Frame, types: Sequence[list[Any]], write: Callable[[Any], None]
) -> tuple[Any, Sink]:
    """The output without rows, and a sink that gives each batch of it to `write`."""
    shared = [_shared_field(kinds) for kinds in types]
    fields = {
        i: (shared[i] or pa.field("", pa.string())).with_name(label)
        for i, label in enumerate(empty.labels)
        if label
    }
    answers = [pa.field(label, array.type) for label, array in answers_of(empty).items()]
    schema = pa.schema([*fields.values(), *answers])

    def column(batch: Batch, index: int, origins: Any) -> Any:
        array = batch.arrays[index] if batch.arrays and shared[index] else None
        if array is None:
            texts = column_of(batch.frame, index, "text")
            return (
                pa.nulls(len(texts), fields[index].type)
                if texts.null_count == len(texts)
                else texts
            )
        if not isinstance(array, pa.Array | pa.ChunkedArray):
            array = pa.array(array.astype(array.dtype.newbyteorder("=")))
        array = _one_array(array)
        return array if origins is None else _taken(array, origins)

    def write_batch(batch: Batch) -> None:
        places = batch.frame.origins
        origins = pa.Array.from_buffers(pa.uint32(), len(places) // 4, [None, pa.py_buffer(places)])
        own = [column(batch, i, None if batch.frame.is_whole else origins) for i in fields]
        own = [a if a.type == f.type else a.cast(f.type) for a, f in zip(own, schema, strict=False)]
        found = answers_of(batch.frame)
        wider = pa.schema([*fields.values(), *(pa.field(n, a.type) for n, a in found.items())])
        write(pa.record_batch([*own, *found.values()], schema=wider))

    return pa.record_batch([pa.nulls(0, kind) for kind in schema.types], schema=schema), Sink(
        write_batch, lambda index: shared[index] is not None
    )


def joined(batches: Sequence[Any]) -> Any:
    """A table of batches. The last has room in its calls for every house picture of the others."""

    def widened(array: Any, kind: Any) -> Any:
        if array.type == kind:
            return array
        counts = [array.field(i) for i in range(array.type.num_fields)]
        counts += [pa.repeat(pa.scalar(0, "uint8"), len(array))] * (kind.num_fields - len(counts))
        return pa.StructArray.from_arrays(counts, fields=list(kind), mask=array.is_null())

    schema = batches[-1].schema
    columns = (list(map(widened, batch.columns, schema.types)) for batch in batches)
    return pa.Table.from_batches([pa.record_batch(each, schema=schema) for each in columns])


def renamed_metadata(metadata: dict[bytes, bytes] | None, names: Mapping[str, str]) -> Any:
    """A schema's metadata, where pandas keeps its index and its types by their columns' names."""
    if not metadata or b"pandas" not in metadata or not names:
        return metadata
    try:
        about = json.loads(metadata[b"pandas"])
        for column in about["columns"]:
            if column["field_name"] in names:
                column["name"] = column["field_name"] = names[column["field_name"]]
        about["index_columns"] = [
            names.get(i, i) if isinstance(i, str) else i for i in about["index_columns"]
        ]
    except (ValueError, LookupError, TypeError):
        return metadata
    return metadata | {b"pandas": json.dumps(about).encode()}


def _taken(array: Any, rows: Any) -> Any:
    try:
        return array.take(rows)
    except pa.ArrowNotImplementedError:  # As for views of text.
        return pa.concat_arrays([array[:0], *(array[row : row + 1] for row in rows.to_pylist())])


def _shared_field(kinds: list[Any]) -> Any:
    """A field that holds a column as every input has it, or None if only text does."""
    fields = []
    for kind in kinds:
        if not isinstance(kind, str | pa.Field):
            if kind.kind not in "biuf" or kind.itemsize > 8:
                return None
            kind = kind.name  # noqa: PLW2901
        fields.append(pa.field("", kind) if isinstance(kind, str) else kind.with_name(""))
    try:
        field = pa.unify_schemas([pa.schema([f]) for f in fields], promote_options="permissive")[0]
    except pa.ArrowException:
        return None
    is_text = field.type in (pa.string(), pa.null())
    return None if is_text and not any(isinstance(k, pa.Field) for k in kinds) else field
