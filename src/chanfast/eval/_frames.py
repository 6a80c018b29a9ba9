"""Passing a data frame, or some records, through a job. It needs the optional pyarrow."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, SupportsIndex

import numpy as np
import pyarrow as pa

from .._api.numbering import Numbering
from .._core import _fill_objects, _Frame, _Job, _reviewer, as_rules, flag_code
from .._types import NO_CARD, error
from . import _libraries as libraries
from ._arrow import cells, columns_of, retyped, wide_dictionary
from ._base import Batch, Options, Sink, Source
from ._input import Files
from ._libraries import Nested, Parts
from ._pipeline import Log, Report
from ._rating import Rater, Rating
from ._schema import sink_of

_NESTED = ("cards", "ca", "ba_dau", "call")


def judged(
    frame: Any,
    rules: Any,
    columns: Any,
    numbering: Any,
    keep_going: bool,
    answers: Any,
    threads: int | None,
    *,
    audit: bool,
) -> Any:
    if not isinstance(columns, Mapping | None):
        raise TypeError(f"columns must map roles to names, not be a {type(columns).__name__}")
    names = {str(role): "" if name is None else str(name) for role, name in (columns or {}).items()}
    numbers, padding = _numbers(numbering)
    settings = _settings(keep_going, answers, threads)
    options = Options.judging(
        as_rules(rules), names, audit=audit, numbers=numbers, padding=padding, **settings
    )
    return libraries.with_answers(frame, _Judge(options))


class _Judge:
    """Answers a frame, or each part of one that is lazy."""

    def __init__(self, options: Options) -> None:
        self._options, self._job = options, options.new_job()
        self._house_keys: list[str] | None = None

    def rules_among(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if self._job.role_of(name) == "rules"]

    def foresee(self, rules: Iterable[Parts]) -> None:
        """Fix the keys of `cuoc` for all parts, by the rules in them."""
        own = sorted(self._job.house_keys(_Frame([], 0, 0, 0)))
        late = {
            key
            for parts in rules
            for key in self._log(parts, 0).layout("table", typed=True).house_keys
        }
        self._house_keys = own + sorted(late - set(own))

    def answers(self, parts: Parts, first: int = 0, nested: Nested = "arrow") -> dict[str, Any]:
        self._options.check_columns(parts.names, "`columns`")
        log = self._log(parts, first)
        layout = log.layout("table", typed=self._house_keys is None)
        keys = layout.house_keys if self._house_keys is None else self._house_keys
        as_objects, views = nested == "objects", nested == "views"
        objects = [name for name, kind in layout.answers.items() if as_objects and kind in _NESTED]
        native = [name for name in layout.answers if name not in objects]

        def spell(batch: Batch) -> tuple[Any, _Frame | None]:
            return columns_of(
                batch.frame, [], native, keys, views
            ), batch.frame if objects else None

        done: list[tuple[Any, Any]] = []
        log.run(Sink(layout, spell, done.append, lambda _key: True))
        table = pa.Table.from_batches([batch for batch, _ in done])
        found = {
            name: np.full(parts.rows, None) if name in objects else table[name]
            for name in layout.answers
        }
        for name in objects:
            _fill_objects(found[name], [frame for _, frame in done], name, keys)
        return found

    def _log(self, parts: Parts, first: int) -> Log:
        options = self._options
        read = [i for i, name in enumerate(parts.names) if self._job.role_of(name)]
        if options.threads is None and parts.rows <= options.rows_per_batch(len(read), 0):
            options = replace(options, threads=1)
        return Log([_source(parts, read, options, first)], options)


def replayed(records: Any, numbering: Any, moves: bool, *settings: Any) -> Any:
    moves = flag_code(moves, "moves")
    new_job = partial(_Job.replayer, *_numbers(numbering), moves)
    return _table_of(records, Options.of_rounds(new_job, moves=moves, **_settings(*settings)))


def reviewed(
    records: Any,
    numbering: Any,
    player: str | int | None,
    seed: SupportsIndex,
    rollouts: int,
    keep_going: bool,
    threads: int | None,
) -> Any:
    name = None if player is None else str(player)
    new_job = partial(_reviewer, *_numbers(numbering), name, seed, rollouts, threads)
    # The job spreads the choices of each round over the threads.
    settings = _settings(keep_going, None, 1)
    return _table_of(records, Options.of_rounds(new_job, moves=True, **settings))


def rated(records: Any, numbering: Any, keep_going: bool, threads: int | None) -> Rating:
    keep_going = flag_code(keep_going, "keep_going")
    rater = Rater(*_numbers(numbering), keep_going=keep_going, threads=threads)
    with _log_of(records, rater.options) as log:
        report = log.run(rater.sink(log))
    rating = rater.rating(report)
    _warn(report, stacklevel=4)
    return rating


def _table_of(records: Any, options: Options) -> Any:
    found: list[Any] = []
    with _log_of(records, options) as log:
        schema, sink = sink_of(log, found.append)
        _warn(log.run(sink), stacklevel=5)
    return pa.Table.from_batches(found, schema)


def _warn(report: Report, stacklevel: int) -> None:
    for warning in report.warnings:
        warnings.warn(warning, stacklevel=stacklevel)


@contextmanager
def _log_of(records: Any, options: Options) -> Iterator[Log]:
    if isinstance(records, str | os.PathLike) or _is_one_record(records):
        records = [records]
    if not libraries.is_frame(records):
        records = list(records)
        if records and isinstance(records[0], str | os.PathLike):
            with ExitStack() as stack:
                files = Files(list(map(os.fspath, records)), options, stack)
                yield Log(files, options, is_several=len(records) > 1)
            return
        records = _by_key(records, options.keep_going)
    parts = libraries.parts_of(records)
    yield Log([_source(parts, range(len(parts.names)), options)], options)


def _numbers(numbering: Any) -> tuple[tuple[int, ...], int]:
    """Another server's numbers for the cards, and its padding."""
    if numbering is None:
        return (), NO_CARD
    known = numbering if isinstance(numbering, Numbering) else Numbering(numbering)
    return known.table, NO_CARD if known.padding is None else known.padding


def _settings(keep_going: bool, answers: Any, threads: int | None) -> dict[str, Any]:
    if answers is not None:
        answers = (answers,) if isinstance(answers, str) else tuple(answers)
    return {
        "keep_going": flag_code(keep_going, "keep_going"),
        "answers": answers,
        "threads": threads,
    }


def _source(parts: Parts, indexes: Iterable[int], options: Options, first: int = 0) -> Source:
    """Some of a frame's columns. Its rows are counted from `first`."""
    names = [parts.names[i] for i in indexes]
    arrays = [_joinable(parts.column(i)) for i in indexes]
    step = options.rows_per_batch(len(names), 0)

    def batches(_last_time: bool) -> Iterator[Batch]:
        for start in range(0, parts.rows or 1, step):
            frame = _Frame(names, min(step, parts.rows - start), first + start, 0)
            yield Batch(frame, [array[start : start + step] for array in arrays], cells)

    fields = [None if isinstance(array, list) else pa.field("", array.type) for array in arrays]
    return Source("frame", list(zip(names, fields, strict=True)), batches)


def _joinable(array: Any) -> Any:
    """A batch may take rows from several chunks."""
    if not isinstance(array, pa.ChunkedArray) or array.num_chunks < 2:
        return array
    kind = retyped(array.type, wide_dictionary)
    return array if kind == array.type else array.cast(kind)


def _is_one_record(value: object) -> bool:
    numbers = map(value.get, ("format", "dealer")) if isinstance(value, Mapping) else ()
    return any(isinstance(number, int | float) for number in numbers)


def _by_key(records: list[Any], keep_going: bool) -> dict[str, list[Any]]:
    for row, record in enumerate(records):
        if keep_going and not isinstance(record, Mapping):
            records[row] = {}
        elif not isinstance(record, Mapping):
            message = f"row {row}: the record must be a mapping, not {type(record).__name__}"
            raise error("wrong_type", message, row=row)
    keys = dict.fromkeys(key for record in records for key in record) or {"format": None}
    return {key: [record.get(key) for record in records] for key in keys}
