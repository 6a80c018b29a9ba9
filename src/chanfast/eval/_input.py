"""Opening files and pipes as sources, whatever they are packed in."""

import gzip
import zlib
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import SpooledTemporaryFile
from typing import BinaryIO, cast

from .._base.files import located, name_of, open_input, read_chunks
from .._types import error
from . import _text
from ._base import Options, Source, with_extra

# A log packs some ten times, and one row over and over 400 times. Gzip's best is 1,030.
_MOST_GROWTH = 500
_ANY_GROWTH_BYTES = 1 << 24

_SUFFIXES = {
    "text": ".txt",
    "csv": ".csv",
    "tsv": ".tsv .tab",
    "json": ".json .jsonl .ndjson",
    "npy": ".npy",
    "parquet": ".parquet .pq",
    "feather": ".feather .arrow",
}
FORMATS = tuple(_SUFFIXES)

BINARY = {
    "npy": (b"\x93NUMPY", "._npy", ""),
    "parquet": (b"PAR1", "._arrow_files", "parquet"),
    "feather": (b"ARROW1", "._arrow_files", "parquet"),
    "xlsx": (b"PK\x03\x04", "._excel", "excel"),
}
"""How such a file starts, the module that knows it, and the extra that this needs."""

_GZIP = b"\x1f\x8b"
_UNREADABLE: dict[bytes | tuple[bytes, ...], str] = {
    b"\xd0\xcf\x11\xe0": "an old Excel workbook: save it as .xlsx or CSV",
    b"\xff\xff\xff\xff": "an Arrow stream: save it as Feather or Parquet",
    (_GZIP, b"\x28\xb5\x2f\xfd", b"\xfd7zXZ", b"BZh91A"): "compressed: unpack it first",
}


def format_of(path: str) -> str | None:
    """The format that a file's name suggests."""
    suffix = Path(path.lower().removesuffix(".gz")).suffix
    return next((kind for kind, known in _SUFFIXES.items() if suffix in known.split()), None)


class _Rewindable:
    """Bytes that can be read again from their start. Those of a pipe are kept for that."""

    def __init__(self, stream: BinaryIO, stack: ExitStack) -> None:
        self._stream = stream
        self.is_seekable = stream.seekable()
        self._origin = stream.tell() if self.is_seekable else None
        self._copy = cast("BinaryIO", stack.enter_context(SpooledTemporaryFile(1 << 22)))  # noqa: SIM115

    def chunks(self, last_time: bool = False) -> Iterator[bytes]:
        if self._origin is not None:
            self._stream.seek(self._origin)
        self._copy.seek(0)
        yield from read_chunks(self._copy)
        for chunk in read_chunks(self._stream):
            if self._origin is None and not last_time:
                self._copy.write(chunk)
            yield chunk

    def starts_with(self, marks: bytes | tuple[bytes, ...]) -> bool:
        head, chunks = b"", self.chunks()
        while len(head) < 6 and (more := next(chunks, b"")):
            head += more
        return head.startswith(marks)

    def file(self) -> BinaryIO:
        """All the bytes, as a file in which seeking is quick."""
        if self._origin != 0 or isinstance(self._stream, _Unpacked):
            if self._origin is not None:
                self._stream.seek(self._origin)
            self._copy.seek(0, 2)
            for chunk in read_chunks(self._stream):
                self._copy.write(chunk)
            self._stream = self._copy
        self._stream.seek(0)
        return self._stream


class _Unpacked(gzip.GzipFile):
    def read1(self, size: int = -1) -> bytes:
        try:
            data = super().read1(size)
        except EOFError:
            raise EOFError("the gzip cannot be read to its end: it was cut short") from None
        except (gzip.BadGzipFile, zlib.error) as problem:
            raise error("bad_file", f"the gzip cannot be read: {problem}") from None
        packed = cast("BinaryIO", self.fileobj).tell()
        if self.tell() > max(_ANY_GROWTH_BYTES, _MOST_GROWTH * packed):
            why = f"the gzip unpacks to over {_MOST_GROWTH} times its size"
            raise error("too_large", f"{why}: if that is right, pipe it through gunzip")
        return data


def _open_sources(
    stream: BinaryIO, kind: str | None, options: Options, stack: ExitStack
) -> list[Source]:
    """Start to read a stream. Its content tells its format; `kind` is what its name suggests."""
    data = _Rewindable(stream, stack)
    if data.starts_with(_GZIP):
        unpacked = stack.enter_context(_Unpacked(fileobj=data.file(), mode="rb"))
        data = _Rewindable(cast("BinaryIO", unpacked), stack)
    for marks, what in _UNREADABLE.items():
        if data.starts_with(marks):
            raise error("bad_file", f"the file is {what}")
    for found, (mark, module, extra) in BINARY.items():
        if data.starts_with(mark):
            return list(with_extra(module, found, extra).read(data.file(), found, options))
    if kind in BINARY:
        raise error("bad_file", f"the file is not in the {kind} format")
    source = _text.read(data.chunks, kind, options)
    source.is_pipe = not data.is_seekable
    return [source]


class Files:
    """The sources in some files, any number of times over. It ends with `stack`."""

    def __init__(self, paths: Sequence[str], options: Options, stack: ExitStack) -> None:
        self._paths, self._options, self._done = paths, options, 0
        self._stream: BinaryIO | None = None
        # A table's columns must be known first, so a file may be opened twice. A pipe cannot be.
        once = (path for i, path in enumerate(paths) if not (i and Path(path).is_file()))
        self._open = {path: stack.enter_context(self._opened(path)) for path in dict.fromkeys(once)}
        self.first = self._open[paths[0]][1][0]

    @contextmanager
    def _opened(self, path: str) -> Iterator[tuple[BinaryIO, list[Source]]]:
        with open_input(path) as stream, ExitStack() as stack:
            with located(name_of(path)):
                try:
                    sources = _open_sources(stream, format_of(path), self._options, stack)
                except EOFError as problem:
                    raise error("bad_file", str(problem)) from None
            for source in sources:
                source.name = name_of(path)
            yield stream, sources

    def __iter__(self) -> Iterator[Source]:
        self._done = 0
        for path in self._paths:
            with ExitStack() as stack:
                self._stream, sources = self._open.get(path) or stack.enter_context(
                    self._opened(path)
                )
                yield from sources
                self._done, self._stream = self.bytes_read(), None

    def bytes_read(self) -> int:
        return self._done + (self._stream.tell() if self._stream and self._stream.seekable() else 0)
