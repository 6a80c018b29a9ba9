"""Passing the batches of some files through a job, and on to a sink."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, BinaryIO

from .._base.files import located, name_of, open_input
from .._core import _Frame, _Job
from .._types import error
from . import _text
from ._base import MAX_COLUMNS, Batch, Options, Sink, Source, keyed, with_extra
from ._input import BINARY, format_of, open_source

_FORMS = {"text": "text", "json": "json", "npy": "array"}


@dataclass
class Report:
    rows: int = 0
    bad: int = 0
    first_bad: str = ""
    warnings: list[str] = field(default_factory=list)


class Pipeline:
    """Some files as one log, with the output's format as `kind`. It ends with `stack`."""

    def __init__(
        self, paths: Sequence[str], job: _Job, options: Options, kind: str | None, stack: ExitStack
    ) -> None:
        self._paths, self._job, self._options = paths, job, options
        # A table's columns must be known first, so a file may be opened twice. A pipe cannot be.
        once = (path for i, path in enumerate(paths) if not (i and Path(path).is_file()))
        self._open = {path: self._opened(path, stack) for path in dict.fromkeys(once)}
        self._first = self._open[paths[0]][1]
        self.kind = kind or ("csv" if self._first.kind in BINARY else self._first.kind)
        self._form = _FORMS.get(self.kind, "table")
        self._columns: dict[tuple[str, int], list[Any]] = {}

    def _opened(self, path: str, stack: ExitStack) -> tuple[BinaryIO, Source]:
        stream = stack.enter_context(open_input(path))
        with located(name_of(path)):
            return stream, open_source(stream, format_of(path), self._options, stack)

    def _sources(self) -> Iterator[tuple[str, BinaryIO, Source]]:
        for path in self._paths:
            with ExitStack() as stack:
                yield name_of(path), *(self._open.get(path) or self._opened(path, stack))

    def layout(self) -> tuple[_Frame, list[list[Any]]]:
        """The output without rows, and for each column its type in each input that has it."""
        for name, _, source in self._sources():
            with located(name):
                names, types = zip(*source.columns(), strict=True)
            for key, kind in zip(keyed(names), types, strict=True):
                self._columns.setdefault(key, []).append(kind)
        if len(self._columns) > MAX_COLUMNS:
            raise error("too_large", f"the files have over {MAX_COLUMNS:,} different columns")
        empty = _Frame([name for name, _ in self._columns], [], 0)
        self._job.run(empty, self._form, self._options.keep_going, self._shown("a file"))
        return empty, list(self._columns.values())

    def sink(self, stream: BinaryIO) -> AbstractContextManager[Sink]:
        """Start to write a stream. It is finished if the block ends without an exception."""
        if self.kind not in BINARY:
            empty = self.layout()[0] if self._form == "table" else None
            return _text.write(stream, self.kind, empty, self._first, self._options.excel)
        _, module, extra = BINARY[self.kind]
        metadata = self._first.metadata if len(self._paths) == 1 else None
        write = with_extra(module, self.kind, extra).write
        sink: AbstractContextManager[Sink] = write(stream, self.kind, *self.layout(), metadata)
        return sink

    def run(self, sink: Sink, on_progress: Callable[[int], None] = lambda _bytes: None) -> Report:
        report, done = Report(), 0
        for name, stream, source in self._sources():
            with located(name):
                for batch in map(self._conformed, source.batches()):
                    bad = answer(
                        batch,
                        self._job,
                        sink,
                        self._form,
                        self._options.keep_going,
                        self._shown(name),
                    )
                    if bad and not report.bad:
                        report.first_bad = ": ".join(filter(None, [self._shown(name), bad[1]]))
                    report.rows += len(batch.frame)
                    report.bad += bad[0] if bad else 0
                    on_progress(done + (stream.tell() if stream.seekable() else 0))
            done += stream.tell() if stream.seekable() else 0
            report.warnings += [f"{name}: {warning}" for warning in source.warnings]
        if self._options.records and not report.rows:
            raise error("bad_file", f"{name}: there is no record in it")
        return report

    def _shown(self, name: str) -> str:
        return name.encode(errors="replace").decode() * (len(self._paths) > 1)

    def _conformed(self, batch: Batch) -> Batch:
        """A batch with the columns of the whole table."""
        own = {key: i for i, key in enumerate(keyed(batch.frame.names))} if self._columns else {}
        if list(own) == list(self._columns):
            return batch
        if own.keys() - self._columns.keys():
            raise error("bad_file", "the file changed while it was being read")
        indexes = [own.get(key) for key in self._columns]
        batch.frame.select([name for name, _ in self._columns], indexes)
        return batch._replace(
            arrays=batch.arrays and [None if i is None else batch.arrays[i] for i in indexes]
        )


def answer(
    batch: Batch, job: _Job, sink: Sink, form: str, keep_going: bool, file: str = ""
) -> tuple[int, str] | None:
    """Answer a batch and write it. If rows are bad, gives how many, and the first one's problem."""
    frame = batch.frame
    for i, (array, name) in enumerate(zip(batch.arrays, frame.names, strict=False)):
        if array is not None and (not sink.passes(i) or job.reads(name)):
            frame.put(i, batch.cells(array, not sink.passes(i)))
    job.run(frame, form, keep_going, file)
    sink.write(batch)
    if not (problems := frame.problems()):
        return None
    count, row, code, message = problems
    if not keep_going:
        raise error(code, message, row=row)
    return count, message
