"""Arrow and Polars columns as NumPy arrays, without importing either library."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._errors import error


def from_column(data: Any, name: str) -> NDArray[Any] | None:
    """The values of an Arrow array or a Polars series, or None if `data` is neither.

    A fixed-size list becomes two dimensions, and shares its memory if it is in one piece.
    """
    library = type(data).__module__.partition(".")[0]
    if library == "pyarrow" and hasattr(data, "is_null"):
        return _from_arrow(data, name)
    if library == "polars" and hasattr(data, "is_null"):
        return _from_polars(data, name)
    return None


def _from_arrow(data: Any, name: str) -> NDArray[Any]:
    if hasattr(data, "chunks"):
        data = data.chunk(0) if data.num_chunks == 1 else data.combine_chunks()
    width = getattr(data.type, "list_size", None)
    if width is None:
        return _values(data.to_numpy(zero_copy_only=False), data)
    # Unlike `values` alone, this follows a slice; unlike `flatten`, it keeps null rows in place.
    items = data.values.slice(data.offset * width, len(data) * width)
    if data.null_count or items.null_count:
        holes = np.asarray(items.is_null()).reshape(len(data), width)
        refuse_missing(holes | np.asarray(data.is_null())[:, None], name)
    return np.asarray(items).reshape(len(data), width)


def _from_polars(data: Any, name: str) -> NDArray[Any]:
    if not hasattr(data.dtype, "size"):
        return _values(data.to_numpy(), data)
    array = np.asarray(data.to_numpy())
    if array.dtype.kind == "f" and data.dtype.inner.is_integer():
        # Polars turns integers into floats only to show nulls.
        refuse_missing(np.isnan(array), name)
    refuse_missing(data.is_null().to_numpy(), name)
    return array


def _values(array: NDArray[Any], data: Any) -> NDArray[Any]:
    """A flat column. Its nulls become None rather than turning its integers into floats."""
    if not np.asarray(data.is_null()).any():
        return array
    return np.array(data.to_pylist() if hasattr(data, "to_pylist") else data.to_list(), object)


def refuse_missing(missing: NDArray[np.bool_], name: str) -> None:
    if missing.any():
        row = int(missing.argmax()) // missing[0].size
        raise error("bad_argument", f"row {row}: a value is missing from {name}", row=row)
