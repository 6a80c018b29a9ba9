"""NumPy's .npy: hands as counts, ids or text in, and a structured array out."""

import io
import math
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from tokenize import TokenError
from typing import Any, BinaryIO

import numpy as np
from numpy.lib import format as npy
from numpy.typing import NDArray

from .._base.files import MAX_BYTES
from .._core import _Frame
from .._types import CODES, Card, Cuoc, error
from ._base import Batch, Options, Sink, Source, cell
from ._pipeline import Log

_MAX_TEXT = 4096
"""Every row of an array is as wide as its longest text, in characters."""
_MAX_HEADER = 10_000
"""The longest that `numpy.load` takes."""

_DTYPES = {"small": "i2", "points": "i4", "integer": "i8", "real": "f8", "flag": "?", "cards": "u4"}


def read(stream: BinaryIO, kind: str, options: Options) -> Iterator[Source]:
    shape, by_columns, dtype = _read_header(stream)
    numbers = len(shape) == 2 and dtype.kind in "iu" and shape[1] in (19, 20, len(Card))
    if dtype.hasobject or not (
        numbers or (len(shape) == 1 and (dtype.names or dtype.kind in "US"))
    ):
        raise error(
            "bad_file",
            f"the array has shape {shape} and type {dtype}, where hands are integers of shape "
            "(N, 25), (N, 19) or (N, 20), or N texts or records",
        )
    names = list(dtype.names or [options.key])
    options.check_columns(names)
    width = math.prod(shape[1:])
    if not 0 < dtype.itemsize <= MAX_BYTES:
        raise error("too_large", f"a row must have from 1 to {MAX_BYTES:,} bytes")
    origin = stream.tell()
    if not 0 <= shape[0] * width * dtype.itemsize <= stream.seek(0, io.SEEK_END) - origin:
        raise error("bad_file", f"the file ends before its {shape[0]:,} rows do")

    def take(start: int, count: int) -> NDArray[Any]:
        stream.seek(origin + start * dtype.itemsize)
        return np.frombuffer(stream.read(count * dtype.itemsize), dtype)

    def batches(_last_time: bool) -> Iterator[Batch]:
        step = options.rows_per_batch(len(names), 4 * dtype.itemsize)
        for start in range(0, shape[0], step):
            count = min(step, shape[0] - start)
            frame = _Frame(names, count, start, 1)
            if by_columns and numbers:
                rows = np.stack([take(i * shape[0] + start, count) for i in range(width)], axis=1)
            else:
                rows = take(start * width, count * width)
            if numbers:
                yield Batch(frame, [rows.reshape(count, width)])
            else:
                yield Batch(frame, [rows[n] for n in names] if dtype.names else [rows], _cells)

    columns = [(name, dtype[name] if dtype.names else None if numbers else dtype) for name in names]
    yield Source(kind, columns, batches)


def _read_header(stream: BinaryIO) -> tuple[tuple[int, ...], bool, np.dtype[Any]]:
    try:
        version = npy.read_magic(stream)
        if version not in ((1, 0), (2, 0), (3, 0)):
            raise ValueError(f"it is in version {version[0]}.{version[1]}")
        size = int.from_bytes(stream.read(2 if version == (1, 0) else 4), "little")
        if size > MAX_BYTES:
            raise ValueError(f"it is over {MAX_BYTES:,} bytes long")
        # The versions differ only in their encoding, and NumPy has no public reader for UTF-8.
        text = stream.read(size).decode("utf-8" if version == (3, 0) else "latin-1")
        header = text.encode("ascii", "backslashreplace")
        sized = io.BytesIO(len(header).to_bytes(4, "little") + header)
        return npy.read_array_header_2_0(sized, max_header_size=len(header))
    except (ValueError, TypeError, SyntaxError, TokenError, MemoryError, RecursionError) as problem:
        raise error("bad_file", f"the .npy header cannot be read: {problem}") from None


def _cells(column: NDArray[Any], _exact: bool) -> list[Any]:
    _check_text(column)
    return list(map(cell, (column.astype(str) if column.dtype.kind in "mM" else column).tolist()))


def _check_text(column: NDArray[Any]) -> None:
    """NumPy would make a str of any 32 bits, and Python cannot print the result."""
    for name in column.dtype.names or ():
        _check_text(column[name])
    if column.dtype.kind == "U":
        characters = np.frombuffer(column.tobytes(), f"{column.dtype.byteorder}u4")
        if (characters > sys.maxunicode).any():
            raise error("bad_file", "the array has text that is not Unicode")


@contextmanager
def write(stream: BinaryIO, _kind: str, log: Log) -> Iterator[Sink]:
    """The header needs the number of rows and the width of each text, so batches wait in a file."""
    layout = log.layout("array", typed=True)
    # An array has no empty cell, so only an array's own columns keep their type.
    kept = {
        key: kinds[0]
        for key, kinds in layout.columns.items()
        if len(kinds) == 1 and isinstance(kinds[0], np.dtype)
    }

    def columns_of(batch: Batch) -> dict[str, NDArray[Any]]:
        frame, found = batch.frame, {}
        origins = np.frombuffer(frame.origins, "u4")
        for key, label, i in zip(layout.columns, layout.labels, layout.places(frame), strict=True):
            if i is None:
                found[label] = np.zeros(len(origins), kept.get(key, "U1"))
            else:
                found[label] = (batch.arrays[i] if key in kept else _texts(frame.texts(i), label))[
                    origins
                ]
        return found | {
            n: _answer(frame, n, kind, layout.house_keys) for n, kind in layout.answers.items()
        }

    empty = columns_of(log.empty_batch(layout))
    fields = {label: (each.dtype, each.shape[1:]) for label, each in empty.items()}
    _header(np.dtype([(label, *each) for label, each in fields.items()]), 0)
    sizes: list[int] = []
    with tempfile.TemporaryFile() as spool:

        def write_columns(columns: dict[str, NDArray[Any]]) -> None:
            for label, column in columns.items():
                if column.dtype.itemsize > fields[label][0].itemsize:
                    fields[label] = column.dtype, column.shape[1:]
                spool.write(column.dtype.itemsize.to_bytes(8) + column.tobytes())
            sizes.append(len(column))

        yield Sink(layout, columns_of, write_columns, kept.__contains__)

        dtype = np.dtype([(label, *each) for label, each in fields.items()])
        stream.write(_header(dtype, sum(sizes)))
        spool.seek(0)
        step = log.options.rows_per_batch(1, dtype.itemsize)
        for size in sizes:
            columns = {}
            for label, (kind, shape) in fields.items():
                width = int.from_bytes(spool.read(8))
                own = kind if width == kind.itemsize else np.dtype(f"U{width // 4}")
                data = spool.read(size * math.prod(shape) * width)
                columns[label] = np.ndarray((size, *shape), own, data)
            for start in range(0, size, step):
                rows = np.zeros(min(step, size - start), dtype)
                for label, column in columns.items():
                    rows[label] = column[start : start + step]
                stream.write(rows.tobytes())


def _answer(frame: _Frame, name: str, kind: str, house_keys: list[str]) -> NDArray[Any]:
    flags, values = frame.plain_answer(name, house_keys)
    given = np.frombuffer(flags, "?")
    if name == "error_code":
        return np.array([CODES.index(text or "ok") for text in values], "u1")
    if kind == "call":
        counts = np.frombuffer(values, "i1").reshape(len(Cuoc) + len(house_keys), len(given))
        return np.where(given, counts, 0).T
    if kind in _DTYPES:
        numbers = np.frombuffer(values, "f8" if kind == "real" else "i8")
        return np.where(given, numbers, 255 * (kind == "small")).astype(_DTYPES[kind])
    return _texts(values, name)


def _texts(values: list[str | None], label: str) -> NDArray[Any]:
    texts = [text or "" for text in values]
    if max(map(len, texts), default=0) > _MAX_TEXT:
        message = f"a cell of {label!r} has over {_MAX_TEXT:,} characters, the most that .npy takes"
        raise error("too_large", message)
    return np.array(texts, str)


def _header(dtype: np.dtype[Any], rows: int) -> bytes:
    """Written here since NumPy's public functions cannot spell a name such as `điểm`."""
    header = ascii({"descr": npy.dtype_to_descr(dtype), "fortran_order": False, "shape": (rows,)})
    prefix = npy.magic(2, 0)
    header += " " * (-(len(prefix) + 4 + len(header) + 1) % 64) + "\n"
    if len(header) > _MAX_HEADER:
        why = f"the names of its {len(dtype.descr):,} columns take over {_MAX_HEADER:,} bytes"
        raise error("too_large", f"NumPy would not load this .npy, since {why}: write Parquet")
    return prefix + len(header).to_bytes(4, "little") + header.encode()
