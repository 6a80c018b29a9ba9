"""The typed output of a log. A column gets a type only if every value comes back from it unchanged.

Any other is text. It needs the optional pyarrow.
"""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import pyarrow as pa

from .._core import _Frame
from ._arrow import columns_of, hides_flags, one_array, retyped, wide_dictionary
from ._base import Batch, Key, Sink, keyed
from ._pipeline import Log

_NO_FIT = (pa.ArrowException, ValueError, TypeError, OverflowError)
_SIMPLE = {"": pa.null(), "b": pa.bool_(), "i": pa.int64()}


def sink_of(
    log: Log, write: Callable[[Any], object], *, dictionaries: bool = True
) -> tuple[Any, Sink]:
    """The output's schema, and a sink that gives each record batch of it to `write`."""
    layout = log.layout("table", typed=True, type_of=_type_of_cells)
    leaf = (
        _decoded if not dictionaries else wide_dictionary if log.is_several else lambda kind: kind
    )
    shared = {key: _shared_field(kinds, leaf) for key, kinds in layout.columns.items()}
    unsure = {key for key, field in shared.items() if field and len(layout.columns[key]) > 1}
    for batch in log.batches() if unsure else ():
        for index, key in enumerate(keyed(batch.frame.names)):
            if key in unsure and shared[key] and not _fits(batch, index, shared[key].type):
                shared[key] = None

    def answers_of(frame: _Frame, texts: list[int]) -> Any:
        return columns_of(frame, texts, list(layout.answers), layout.house_keys)

    own = [
        (field or pa.field("", pa.string())).with_name(label)
        for field, label in zip(shared.values(), layout.labels, strict=True)
    ]
    if log.is_several:  # A file may lack the column.
        own = [field.with_nullable(True) for field in own]
    schema = pa.schema([*own, *answers_of(log.empty_batch(layout).frame, []).schema])

    def column(batch: Batch, key: Key, index: int | None, kind: Any, origins: Any) -> Any:
        if index is None:
            return pa.nulls(len(origins), kind)
        if shared[key] and (index < len(batch.arrays) or "j" in batch.frame.kinds(index)):
            array = _typed(batch, index, kind)
            is_whole = len(origins) == len(array) and not log.options.moves
            return array if is_whole else _taken(array, origins)
        texts = columns_of(batch.frame, [index], [], []).column(0)
        return pa.nulls(len(texts), kind) if texts.null_count == len(texts) else texts.cast(kind)

    def spell(batch: Batch) -> Any:
        places = batch.frame.origins
        origins = pa.Array.from_buffers(pa.uint32(), len(places) // 4, [None, pa.py_buffer(places)])
        parts = zip(shared, layout.places(batch.frame), own, strict=True)
        arrays = [column(batch, key, index, field.type, origins) for key, index, field in parts]
        return pa.record_batch([*arrays, *answers_of(batch.frame, []).columns], schema=schema)

    return schema, Sink(layout, spell, write, lambda key: shared[key] is not None)


def _taken(array: Any, rows: Any) -> Any:
    try:
        return array.take(rows)
    except pa.ArrowNotImplementedError:  # As for views of text.
        return pa.concat_arrays([array[:0], *(array[row : row + 1] for row in rows.to_pylist())])


def _decoded(kind: Any) -> Any:
    return kind.value_type if pa.types.is_dictionary(kind) else kind


def _shared_field(kinds: list[Any], leaf: Callable[[Any], Any]) -> Any:
    """A field for a column that has all these types, or None if only text is."""
    fields = []
    for kind in kinds:
        if isinstance(kind, pa.Field):
            fields.append(kind.with_name("").with_type(retyped(kind.type, leaf)))
        elif kind is not None and kind.kind in "biuf" and kind.itemsize <= 8:
            fields.append(pa.field("", kind.name))
        else:
            return None
    try:
        return pa.unify_schemas([pa.schema([f]) for f in fields], promote_options="permissive")[0]
    except pa.ArrowException:
        return None


def _type_of_cells(frame: _Frame, index: int) -> Any:
    """The field that some of a workbook's or of JSON's values would have, or None for text."""
    kinds = frame.kinds(index)
    if kinds in _SIMPLE:
        return pa.field("", _SIMPLE[kinds])
    try:
        values = _parsed(frame, index)
        array = pa.array(values)
    except _NO_FIT:
        return None
    # An object stays JSON, since its keys may differ from row to row. Parquet has no empty struct.
    is_object = pa.types.is_struct(array.type) or "struct<>" in str(array.type)
    is_changed = array.to_pylist() != values or hides_flags(array, values)
    return None if is_object or is_changed else pa.field("", array.type)


def _parsed(frame: _Frame, index: int) -> list[Any]:
    def exact_float(text: str) -> float:
        if Decimal(repr(float(text))) != Decimal(text):
            raise ValueError(f"no float has the digits of {text}")
        return float(text)

    if "s" in frame.kinds(index):
        raise ValueError("some values are text")
    texts = ",".join(text or "null" for text in frame.texts(index))
    return list(json.loads(f"[{texts}]", parse_float=exact_float))


def _typed(batch: Batch, index: int, kind: Any) -> Any:
    if index >= len(batch.arrays):
        return pa.array(_parsed(batch.frame, index), kind)
    array = _own_array(batch, index)
    return array if array.type == kind else array.cast(kind)


def _own_array(batch: Batch, index: int) -> Any:
    array = batch.arrays[index]
    if isinstance(array, pa.Array | pa.ChunkedArray):
        return one_array(array)
    return pa.array(array.astype(array.dtype.newbyteorder("=")))


def _fits(batch: Batch, index: int, kind: Any) -> bool:
    try:
        typed = _typed(batch, index, kind)
        if index >= len(batch.arrays):
            return bool(typed.to_pylist() == _parsed(batch.frame, index))
        own = _own_array(batch, index)
        # A cast refuses to lose anything, but for the digits of a decimal.
        return "decimal" not in str(own.type) or bool(typed.cast(own.type) == own)
    except _NO_FIT:
        return False
