"""Passing a data frame through a job. It needs the optional pyarrow."""

import os
import warnings
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from typing import Any

import pyarrow as pa

from .._api.numbering import Numbering
from .._core import _Frame, _Job, as_rules, flag_code
from .._types import NO_CARD, error
from . import _libraries as libraries
from ._arrow import answers_of, cells, joined, sink_of
from ._base import Batch, Options, Sink, rows_per_batch
from ._pipeline import Pipeline, answer


def judged(
    frame: Any, rules: Any, columns: Any, numbering: Any, keep_going: bool, *, audit: bool
) -> Any:
    keep_going = flag_code(keep_going, "keep_going")
    rules = as_rules(rules)
    if not isinstance(columns, Mapping | None):
        raise TypeError(f"columns must map roles to names, not be a {type(columns).__name__}")
    names = {str(role): "" if name is None else str(name) for role, name in (columns or {}).items()}
    numbers: tuple[int, ...] = ()
    padding = NO_CARD
    if numbering is not None:
        known = numbering if isinstance(numbering, Numbering) else Numbering(numbering)
        numbers, padding = known.table, NO_CARD if known.padding is None else known.padding

    def answers(labels: Sequence[str], column: Callable[[int], Any], rows: int) -> Any:
        job = _Job.judge(rules, names, numbers, padding, audit, False)
        Options.with_roles(names, audit=audit).check_columns(labels, "`columns`")
        read = [i for i, label in enumerate(labels) if job.reads(label)]
        found: list[Any] = []
        sink = Sink(
            lambda batch: found.append(pa.record_batch(answers_of(batch.frame))), lambda _: True
        )
        arrays = list(map(column, read))
        for batch in _batches([labels[i] for i in read], arrays, rows):
            answer(batch, job, sink, "table", keep_going)
        return joined(found)

    return libraries.with_answers(frame, answers)


def _batches(names: list[str], arrays: list[Any], rows: int) -> Iterable[Batch]:
    step = rows_per_batch(len(names) or 1, 0)
    for start in range(0, rows or 1, step):
        frame = _Frame(names, range(start, min(start + step, rows)), start)
        yield Batch(frame, [array[start : start + step] for array in arrays], cells)


def replayed(records: Any, moves: bool, keep_going: bool) -> Any:
    job = _Job.replayer(flag_code(moves, "moves"))
    keep_going = flag_code(keep_going, "keep_going")
    if isinstance(records, str | os.PathLike) or _is_one_record(records):
        records = [records]
    if not libraries.is_frame(records):
        records = list(records)
    found: list[Any] = []
    if isinstance(records, list) and records and isinstance(records[0], str | os.PathLike):
        with ExitStack() as stack:
            options = Options("deck", records=True, keep_going=keep_going)
            pipeline = Pipeline(list(map(os.fspath, records)), job, options, "parquet", stack)
            none, sink = sink_of(*pipeline.layout(), found.append)
            for warning in pipeline.run(sink).warnings:
                warnings.warn(warning, stacklevel=2)
        return joined([none, *found])

    names, column, rows = libraries.parts_of(
        _by_key(records, keep_going) if isinstance(records, list) else records
    )
    arrays = list(map(column, range(len(names))))
    empty = _Frame(names, [], 0)
    job.run(empty, "table", keep_going, "")
    types = [["string" if isinstance(a, list) else pa.field("", a.type)] for a in arrays]
    none, sink = sink_of(empty, types, found.append)
    for batch in _batches(names, arrays, rows):
        answer(batch, job, sink, "table", keep_going)
    return joined([none, *found])


def _is_one_record(value: object) -> bool:
    return isinstance(value, Mapping) and isinstance(value.get("format"), int | float)


def _by_key(records: list[Any], keep_going: bool) -> dict[str, list[Any]]:
    for row, record in enumerate(records):
        if keep_going and not isinstance(record, Mapping):
            records[row] = {}
        elif not isinstance(record, Mapping):
            message = f"row {row}: the record must be a mapping, not {type(record).__name__}"
            raise error("wrong_type", message, row=row)
    keys = dict.fromkeys(key for record in records for key in record)
    return {key: [record.get(key) for record in records] for key in keys}
