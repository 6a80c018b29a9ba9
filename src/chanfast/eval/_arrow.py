"""Arrow's columns into a frame, and a frame's answers as Arrow's. It needs the optional pyarrow."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

import pyarrow as pa

from .._core import _Frame
from ._base import cell

_TEXTS = (pa.string(), pa.large_string(), pa.string_view())


@dataclass
class _Capsules:
    both: tuple[object, object]

    def __arrow_c_array__(self, requested_schema: object = None) -> tuple[object, object]:
        return self.both


def columns_of(
    frame: _Frame,
    texts: Sequence[int],
    answers: Sequence[str],
    house_keys: Sequence[str],
    views: bool = False,
) -> Any:
    """A record batch with some of a frame's own columns, as text, and some of its answers."""
    return pa.record_batch(_Capsules(frame.arrow(texts, answers, house_keys, views)))


def cells(array: Any, exact: bool) -> Any:
    """An array in place if the engine can read it, and else its values. A list is values."""
    array = one_array(array)
    if not isinstance(array, list) and not exact and "decimal" in str(array.type):
        # By way of text, since pyarrow's own cast makes 12.000000000000002 of 12.00000.
        texts = array.cast(_for_decimals(array.type, pa.string()))
        array = texts.cast(_for_decimals(array.type, pa.float64()))
    if isinstance(array, list) or not _is_plain(array.type, exact):
        return list(map(cell, array if isinstance(array, list) else _values(array)))
    if exact:
        array.validate(full=True)
    return array.__arrow_c_array__()


def one_array(array: Any) -> Any:
    if not isinstance(array, pa.ChunkedArray):
        return array
    return array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()


def retyped(kind: Any, leaf: Callable[[Any], Any]) -> Any:
    """A type with `leaf(type)` in the place of each within it that is no list, struct or map."""
    fields = [kind.field(i) for i in range(kind.num_fields)]
    inner = [each.with_type(retyped(each.type, leaf)) for each in fields]
    if inner == fields:
        return kind if fields else leaf(kind)
    if pa.types.is_struct(kind):
        return pa.struct(inner)
    if pa.types.is_map(kind):
        return pa.map_(*inner[0].type)
    if pa.types.is_fixed_size_list(kind):
        return pa.list_(inner[0], kind.list_size)
    if pa.types.is_large_list(kind):
        return pa.large_list(inner[0])
    return pa.list_(inner[0]) if pa.types.is_list(kind) else kind


def _for_decimals(kind: Any, instead: Any) -> Any:
    return retyped(kind, lambda leaf: instead if pa.types.is_decimal(leaf) else leaf)


def hides_flags(array: Any, values: Any) -> bool:
    """Among Python's floats, at any depth, pyarrow takes True for 1.0."""
    return "double" in str(array.type) and re.search("True|False", repr(list(values))) is not None


def wide_dictionary(kind: Any) -> Any:
    """Dictionaries that are joined may outgrow their indexes."""
    is_narrow = pa.types.is_dictionary(kind) and kind.index_type.bit_width < 32
    return pa.dictionary(pa.int32(), kind.value_type, kind.ordered) if is_narrow else kind


def _is_plain(kind: Any, exact: bool) -> bool:
    if isinstance(kind, pa.DictionaryType):
        return kind.value_type in _TEXTS or (not exact and _is_plain(kind.value_type, exact))
    if isinstance(kind, pa.MapType) and exact:  # Its keys may be no texts, or come twice.
        return False
    if isinstance(kind, pa.ListType | pa.LargeListType | pa.FixedSizeListType | pa.StructType):
        return all(_is_plain(kind.field(i).type, exact) for i in range(kind.num_fields))
    simple = (*_TEXTS, pa.bool_(), pa.null(), pa.float32(), pa.float64())
    return bool(kind in simple or pa.types.is_integer(kind))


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


def renamed_metadata(metadata: dict[bytes, bytes] | None, names: Mapping[str, str]) -> Any:
    """A schema's metadata, where pandas keeps its index and its types by their columns' names."""
    if not metadata or b"pandas" not in metadata or all(old == new for old, new in names.items()):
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
