"""Passing the batches of a log through a job, on threads, and on to a sink in their order."""

import threading
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any

from .._base.files import located
from .._core import _Frame, _plain_name, _thread_count
from .._types import error
from ._base import MAX_COLUMNS, Batch, Key, Layout, Options, Sink, Source, keyed, labelled

# One thread reads and one writes, so more than these would only wait, and hold memory.
_MOST_USEFUL_THREADS = 8
# Fewer do not repay a thread. They also come from a slow pipe, whose errors must not wait.
_FEW_ROWS = 64
_ERRORS = ("error", "error_code")


@dataclass
class Report:
    rows: int = 0
    bad: int = 0
    first_bad: str = ""
    warnings: list[str] = field(default_factory=list)
    findings: Counter[str] = field(default_factory=Counter)
    """In how many rows each was made."""
    points: dict[str, float] = field(default_factory=dict)
    """What was at stake in those."""


class Log:
    """Some sources as one table. It goes through them more than once."""

    def __init__(
        self, sources: Iterable[Source], options: Options, *, is_several: bool = False
    ) -> None:
        self.options, self.is_several, self.job = options, is_several, options.new_job()
        self.metadata = None if is_several else next(iter(sources)).metadata
        self._sources = sources
        self._threads = min(_thread_count(options.threads), _MOST_USEFUL_THREADS)
        self._jobs = threading.local()
        self._surveyed: Layout | None = None

    def answers(self, form: str, names: Sequence[str] | None = None) -> dict[str, str]:
        """The names and types of those that an output has, for a log with these columns."""
        fields, asked = self.job.fields(form), self.options.answers
        known = [name for name, _, _ in fields if name not in _ERRORS]
        for name in asked or ():
            if name not in known:
                raise error(
                    "bad_argument", f"there is no answer {name!r} here, only {', '.join(known)}"
                )
        if asked is None:
            roles = {"", *map(self.job.role_of, names or ())}
            asked = tuple(name for name, _, needs in fields if names is None or needs in roles)
            asked = tuple(name for name in asked if name != "file" or self.is_several)
        return {
            name: kind
            for name, kind, _ in fields
            if (self.options.keep_going if name in _ERRORS else name in asked)
        }

    def layout(
        self,
        form: str,
        *,
        typed: bool = False,
        type_of: Callable[[_Frame, int], Any] = lambda _frame, _index: None,
    ) -> Layout:
        """Find every column of a table, and for a `typed` one every house picture in its rules.

        That takes a pass over a source whose rows bring their own columns, or their own rules.
        """
        if form in ("json", "text"):
            return Layout(form, self.answers(form), {}, [], [])
        found: dict[Key, list[Any]] = {}
        house_keys = dict.fromkeys(sorted(self.job.house_keys(_Frame([], 0, 0, 0))))

        def note(key: Key, kind: Any) -> None:
            kinds = found.setdefault(key, [])
            if not any(type(each) is type(kind) and each == kind for each in kinds):
                kinds.append(kind)
            if len(found) > MAX_COLUMNS:
                raise error("too_large", f"the log has over {MAX_COLUMNS:,} different columns")

        late: set[str] = set()
        for source in self._sources:
            names = [name for name, _ in source.columns or ()]
            for key, (_, kind) in zip(keyed(names), source.columns or (), strict=True):
                note(key, kind)
            has_rules = typed and "rules" in map(self.job.role_of, names)
            with _located(source):
                for batch in source.batches(False) if source.columns is None or has_rules else ():
                    for i, key in enumerate(keyed(batch.frame.names)):
                        if source.columns is None:
                            note(key, type_of(batch.frame, i) if self.job.keeps(key[0]) else None)
                        elif self.job.role_of(key[0]) == "rules":
                            batch.put(i, key[0], exact=False)
                    late |= self.job.house_keys(batch.frame) if typed else set()
            source.is_pipe = source.is_pipe and source.columns is not None
        if not found and not self.options.records:
            note((self.options.key, 0), None)
        answers = self.answers(form, [name for name, _ in found])
        kept = {key: kinds for key, kinds in found.items() if self.job.keeps(key[0])}
        labels = labelled([name for name, _ in kept], answers)
        self._surveyed = Layout(
            form, answers, kept, labels, [*(house_keys | dict.fromkeys(sorted(late)))]
        )
        return self._surveyed

    def labels(self, frame: _Frame, layout: Layout) -> list[str]:
        """For JSON and text, what each of a frame's columns is called, or "" if it is left out."""
        names = frame.names
        labels = zip(names, labelled(names, layout.answers), strict=True)
        return [label * self.job.keeps(name) for name, label in labels]

    def batches(self) -> Iterator[Batch]:
        for source in self._sources:
            with _located(source):
                yield from source.batches(False)

    def empty_batch(self, layout: Layout) -> Batch:
        """One without rows that has been answered, which shows the answers' types."""
        frame = _Frame([], 0, 0, 0)
        self.job.run(frame, layout.form, list(layout.answers), False, False, "")
        return Batch(frame)

    def run(self, sink: Sink, on_batch: Callable[[], object] = lambda: None) -> Report:
        report = Report()
        with ThreadPoolExecutor(self._threads) as pool:
            for source in self._sources:
                with _located(source):
                    self._run_source(source, sink, report, pool, on_batch)
                report.warnings += [f"{source.name}: {warning}" for warning in source.warnings]
        if self.options.records and source.name and not report.rows:
            raise error("bad_file", f"{source.name}: there is no record in it")
        return report

    def _run_source(
        self,
        source: Source,
        sink: Sink,
        report: Report,
        pool: ThreadPoolExecutor,
        on_batch: Callable[[], object],
    ) -> None:
        file = source.name.encode(errors="replace").decode() * self.is_several
        place = "".join(f"{part}: " for part in (file, source.sheet) if part)
        pending: deque[Future[None]] = deque()

        def work(batch: Batch, earlier: Future[None] | None) -> None:
            output = sink.spell(self._answered(batch, sink, file))
            if earlier:
                earlier.result()
            sink.write(output)
            self._count(batch.frame, report, place)

        def wait_until(most: int) -> None:
            while len(pending) > most:
                pending.popleft().result()

        try:
            for batch in self._with_own_columns(source, report):
                is_alone = self._threads == 1 or len(batch.frame) < _FEW_ROWS
                wait_until(0 if is_alone else 2 * self._threads - 1)
                if is_alone:
                    work(batch, None)
                else:
                    pending.append(pool.submit(work, batch, pending[-1] if pending else None))
                on_batch()
        except Exception:
            wait_until(0)  # An error in an earlier row comes first.
            raise
        wait_until(0)

    def _answered(self, batch: Batch, sink: Sink, file: str) -> Batch:
        if not hasattr(self._jobs, "own"):
            self._jobs.own = self.options.new_job()
        job, layout = self._jobs.own, sink.layout
        for i, key in enumerate(keyed(batch.frame.names[: len(batch.arrays)])):
            is_spelled = job.keeps(key[0]) and not sink.passes(key)
            if is_spelled or job.role_of(key[0]):
                batch.put(i, key[0], exact=is_spelled)
        brief = layout.form in ("json", "text") and self.options.answers is None
        job.run(
            batch.frame, layout.form, list(layout.answers), brief, self.options.keep_going, file
        )
        return batch

    def _count(self, frame: _Frame, report: Report, place: str) -> None:
        report.rows += len(frame)
        for finding, (rows, points) in frame.findings.items():
            report.findings[finding] += rows
            report.points[finding] = report.points.get(finding, 0) + points
        if problems := frame.problems():
            count, row, code, message = problems
            if not self.options.keep_going:
                raise error(code, message, row=row)
            report.bad += count
            report.first_bad = report.first_bad or place + message

    def _with_own_columns(self, source: Source, report: Report) -> Iterator[Batch]:
        """JSON leaves out a key that has no value, but a file has a column if any row has it."""
        if source.kind != "json":
            yield from source.batches(True)
            return
        deciding, told = self.options.deciding, self.options.required
        unseen = {_plain_name(name): name for name in told}

        def rank(names: Iterable[str]) -> int:
            plain = set(map(_plain_name, names))
            return next(
                (i for i, n in enumerate(deciding) if _plain_name(n) in plain), len(deciding)
            )

        known = rank(told)
        for batch in source.batches(False) if known and not source.is_pipe else ():
            if not (known := min(known, rank(batch.frame.names))):
                break
        for number, batch in enumerate(source.batches(True)):
            frame, names = batch.frame, batch.frame.names
            self._check_unchanged(names)
            own = rank(names)
            if own < known and number:
                role = self.job.role_of(deciding[own])
                why = f"a row has {deciding[own]!r}, but those before were judged as if none had"
                fix = f"pass --column {role}={deciding[own]}, or --column {role}= to ignore it"
                raise error("bad_argument", f"after line {frame.places[0] - 1}, {why}: {fix}")
            if own > (known := min(known, own)):
                frame.put(len(names), deciding[known], [None] * len(frame))
            for name in names if unseen else ():
                unseen.pop(_plain_name(name), None)
            yield batch
        report.warnings += [
            f"{source.name}: no row has the key {name!r}" for name in unseen.values()
        ]

    def _check_unchanged(self, names: list[str]) -> None:
        known = self._surveyed and self._surveyed.columns
        if known and any(key not in known and self.job.keeps(key[0]) for key in keyed(names)):
            raise error("bad_file", "the file changed while it was being read")


def _located(source: Source) -> AbstractContextManager[None]:
    place = ": ".join(filter(None, [source.name, source.sheet]))
    return located(place) if place else nullcontext()
