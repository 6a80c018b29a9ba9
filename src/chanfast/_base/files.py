"""Reading text as people's programs save it, and writing files whole or not at all."""

import codecs
import errno
import io
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from .._types import ChanError, error

StrPath = str | os.PathLike[str]

MAX_BYTES = 1 << 20
"""The longest line of a file that is streamed, and the largest file that is read whole."""

_CHUNK_BYTES = 1 << 19
_UNSENT_BYTES = 1 << 22


def name_of(path: StrPath) -> str:
    """An input as messages name it."""
    return "standard input" if path == "-" else os.fspath(path)


@contextmanager
def located(place: str) -> Iterator[None]:
    """Put `place` before the message of a ChanError, which keeps its class and attributes."""
    try:
        yield
    except ChanError as problem:
        problem.args = (f"{place}: {problem}", *problem.args[1:])
        raise


@contextmanager
def open_input(path: StrPath) -> Iterator[BinaryIO]:
    """Open a file, or standard input for "-"."""
    if path == "-":
        if sys.stdin is None:
            raise error("bad_file", "standard input is closed")
        yield sys.stdin.buffer
    else:
        with Path(path).open("rb") as stream:
            yield stream


def read_chunks(stream: BinaryIO) -> Iterator[bytes]:
    """The bytes of a stream as they arrive, so that a slow pipe is answered line by line."""
    read = stream.read1 if isinstance(stream, io.BufferedIOBase) else stream.read
    return iter(lambda: read(_CHUNK_BYTES), b"")


def decode(chunks: Iterable[bytes], encoding: str | None = None) -> Iterator[str]:
    """Decode as a byte order mark says, or else as `encoding`, or else as UTF-8.

    It gives all the text before bytes that are none, and then raises UnicodeError, or EOFError if
    they end within a character.
    """
    import webencodings  # noqa: PLC0415 - `import chanfast` needs only NumPy

    codec = codecs.lookup(encoding or "utf-8")
    decoder = webencodings.IncrementalDecoder(webencodings.Encoding(codec.name, codec), "strict")
    try:
        yield from map(decoder.decode, chunks)
    except UnicodeDecodeError as problem:
        yield problem.object[: problem.start].decode(decoder.encoding.name)
        raise
    try:
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        raise EOFError("the file ends in the middle of a character") from None


def read_text(path: StrPath) -> str:
    """Read the whole of a small file or of "-". Its lines end in a plain newline."""
    text = io.StringIO(newline=None)
    with open_input(path) as stream:
        data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise error("too_large", f"{name_of(path)}: the file is over {MAX_BYTES:,} bytes long")
    try:
        text.writelines(decode([data]))
    except (UnicodeError, EOFError):
        line = text.getvalue().count("\n") + 1
        why = "the text is not UTF-8 or UTF-16: save the file as UTF-8"
        raise error("bad_file", f"{name_of(path)}, line {line}: {why}") from None
    return text.getvalue() and text.getvalue().removesuffix("\n") + "\n"


class _Draft(io.BufferedWriter):
    """Sends a large file to the disk as it grows, so that little is left to wait for at its end."""

    _sent = 0

    def write(self, data: Any, /) -> int:
        size = super().write(data)
        if (end := self.tell()) - self._sent > _UNSENT_BYTES and hasattr(os, "posix_fadvise"):
            os.posix_fadvise(self.fileno(), self._sent, end - self._sent, os.POSIX_FADV_DONTNEED)
            self._sent = end
        return size


@contextmanager
def atomic_output(path: StrPath) -> Iterator[BinaryIO]:
    """Write a file that takes the place of `path` only if the block ends without an exception."""
    given = Path(path)
    try:
        is_file = stat.S_ISREG(given.stat().st_mode)
    except FileNotFoundError:
        is_file = True
    if not is_file:
        # A pipe or a device cannot be replaced, and holds nothing to lose.
        with given.open("wb") as stream:
            yield stream
        return

    target = given.resolve()
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), os.fspath(path))
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.part")
    try:
        with _Draft(io.FileIO(draft, "x")) as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as problem:
        if problem.filename in (draft, str(draft)):
            problem.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
