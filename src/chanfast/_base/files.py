"""Reading text as people's programs save it, and writing files whole or not at all."""

import codecs
import errno
import io
import json
import os
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from .._types import ChanError, error

StrPath = str | os.PathLike[str]

MAX_BYTES = 1 << 20
"""The longest line of a file that is streamed, and the largest file that is read whole."""

NOT_TEXT = "\udcff"
"""Stands for bytes that cannot be decoded. No text has it, and it is escaped as the byte 0xFF."""

codecs.register_error("chanfast.mark", lambda problem: (NOT_TEXT, getattr(problem, "end", 0)))

_CHUNK_BYTES = 1 << 18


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
    """Decode UTF-8, UTF-16 or UTF-32, or else `encoding`, and drop the byte order mark.

    Bytes that are no text become `NOT_TEXT`, for the reader that counts the lines to report.
    """
    rest = iter(chunks)
    head = b""
    while len(head) < len(codecs.BOM_UTF32) and (more := next(rest, b"")):
        head += more
    found = json.detect_encoding(head)
    name = encoding if encoding and found == "utf-8" else found
    decoder = codecs.getincrementaldecoder(name)("chanfast.mark")
    try:
        yield decoder.decode(head)
        yield from map(decoder.decode, rest)
        yield decoder.decode(b"", final=True)
    except UnicodeError:
        yield NOT_TEXT


def read_text(path: StrPath) -> str:
    """Read the whole of a small file or of "-". Its lines end in a plain newline."""
    text = ""
    with open_input(path) as stream:
        for more in decode(read_chunks(stream)):
            text += more
            if len(text.encode(errors="replace")) > MAX_BYTES:
                why = f"the file is over {MAX_BYTES:,} bytes long"
                raise error("too_large", f"{name_of(path)}: {why}")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if NOT_TEXT in text:
        line = text.count("\n", 0, text.index(NOT_TEXT)) + 1
        why = "the text is not UTF-8 or UTF-16: save the file as UTF-8"
        raise error("bad_file", f"{name_of(path)}, line {line}: {why}")
    return text and text.removesuffix("\n") + "\n"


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
        with draft.open("xb") as stream:
            if target.exists():
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
        draft.replace(target)
    except OSError as problem:
        if problem.filename == str(draft):
            problem.filename = os.fspath(path)
        raise
    finally:
        with suppress(OSError):
            draft.unlink()
