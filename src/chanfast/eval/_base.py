"""What the readers and the writers of every format have in common."""

import base64
import json
import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from importlib import import_module
from itertools import count
from types import ModuleType
from typing import Any, NamedTuple, Self

from .._core import Rules, _Frame, _Job, _plain_name
from .._types import NO_CARD, error

MAX_COLUMNS = 16_384

_BATCH_ROWS = 1 << 15
_BATCH_RECORDS = 1 << 10
_BATCH_CELLS = 1 << 19
_BATCH_BYTES = 1 << 24
_MAX_ROW_BYTES = 1 << 27


@dataclass(frozen=True)
class Options:
    """What is done with a log, and how its files are read and written."""

    new_job: Callable[[], _Job]
    key: str = "hand"
    """The column by which a table's header is known."""
    required: tuple[str, ...] = ()
    """Other columns that a table must have."""
    deciding: tuple[str, ...] = ()
    """Columns of which a file's having the first, or else the next, decides how a row is judged."""
    records: bool = False
    """Whether the rows are records of rounds, and not hands."""
    moves: bool = False
    """Whether each becomes a row for every move, which makes a batch a hundred times as large."""
    numbers: tuple[int, ...] = ()
    answers: tuple[str, ...] | None = None
    threads: int | None = None
    keep_going: bool = False
    encoding: str | None = None
    delimiter: str | None = None
    excel: bool = False

    @classmethod
    def judging(
        cls,
        rules: Rules,
        columns: Mapping[str, str],
        *,
        audit: bool,
        numbers: tuple[int, ...] = (),
        padding: int = NO_CARD,
        only_wrong: bool = False,
        **others: Any,
    ) -> Self:
        """For a judge, which needs every column that it was told of."""
        new_job = partial(_Job.judge, rules, columns, numbers, padding, audit, only_wrong)
        job = new_job()
        named = ({"source": "source"} if audit else {}) | dict(columns)
        key = named.pop("hand", "hand")
        roles = {columns.get(role, role): role for role in ("call", "paid")}
        deciding = tuple(name for name, role in roles.items() if job.role_of(name) == role)
        required = tuple(filter(None, named.values()))
        return cls(new_job, key, required, deciding, numbers=numbers, **others)

    @classmethod
    def of_rounds(cls, new_job: Callable[[], _Job], **others: Any) -> Self:
        """For a job whose rows are records, or old logs."""
        return cls(new_job, "moves", records=True, **others)

    def check_columns(self, names: Sequence[str], how: str = "--column") -> None:
        if len(names) > MAX_COLUMNS:
            raise error("too_large", f"there are over {MAX_COLUMNS:,} columns")
        plain = set(map(_plain_name, names))
        for wanted in (self.key, *self.required):
            if _plain_name(wanted) in plain or (self.records and "table" in names):
                continue
            shown = ", ".join(repr(name[:40]) for name in names[:8]) + ", ..." * (len(names) > 8)
            hint = f": say which column that is with {how}"
            if wanted == self.key and how == "--column":
                hint = ": name the column of hands with --hand-column" * (not self.records)
            raise error("bad_file", f"no column is named {wanted!r}, only {shown}{hint}")

    def rows_per_batch(self, columns: int, row_bytes: float) -> int:
        if row_bytes > _MAX_ROW_BYTES:
            raise error("too_large", f"a row takes over {_MAX_ROW_BYTES:,} bytes")
        rows = min(_BATCH_ROWS, _BATCH_CELLS // (columns or 1), int(_BATCH_BYTES / (row_bytes + 1)))
        return max(
            1, min(rows // 100 if self.moves else rows, _BATCH_RECORDS if self.records else rows)
        )


class Batch(NamedTuple):
    frame: _Frame
    arrays: Sequence[Any] = ()
    """The first columns, if they came with types. They are in the frame only once put."""
    cells: Callable[[Any, bool], Any] = lambda array, _exact: array
    """An array as the frame takes it, and whether it must then be printed exactly."""

    def put(self, index: int, name: str, *, exact: bool) -> None:
        if index < len(self.arrays):
            self.frame.put(index, name, self.cells(self.arrays[index], exact))


Key = tuple[str, int]
"""A column's name, with how often that came before."""


@dataclass
class Source:
    """A file, a sheet or a frame: rows that are judged by the same columns."""

    kind: str
    columns: list[tuple[str, Any]] | None
    """Each has an Arrow field, a NumPy dtype, or None for text. With no list, any row may bring a
    new column, and each cell has a type of its own."""
    batches: Callable[[bool], Iterator[Batch]]
    """It is told whether that is for the last time, after which a pipe need not be kept."""
    name: str = ""
    sheet: str = ""
    is_pipe: bool = False
    delimiter: str = ","
    warnings: list[str] = field(default_factory=list)
    metadata: dict[bytes, bytes] | None = None
    """Of an Arrow schema."""


class Layout(NamedTuple):
    """The columns of an output. JSON and text have their own in each row, and no `columns`."""

    form: str
    answers: dict[str, str]
    """Their names and types."""
    columns: dict[Key, list[Any]]
    """The log's own that are kept, each with the types that it has."""
    labels: list[str]
    house_keys: list[str]

    def places(self, frame: _Frame) -> list[int | None]:
        """Where each column is in a frame."""
        return list(map({key: i for i, key in enumerate(keyed(frame.names))}.get, self.columns))


class Sink(NamedTuple):
    layout: Layout
    spell: Callable[[Batch], Any]
    """Makes the output of a batch that has been answered. Several threads may call it at once."""
    write: Callable[[Any], object]
    """Takes those in order."""
    passes: Callable[[Key], bool] = lambda _key: False
    """Whether a column's arrays are written as they are, so that the frame need not have them."""


def with_extra(module: str, what: str, extra: str) -> ModuleType:
    """One of this package's modules that needs another library."""
    try:
        return import_module(module, __package__)
    except ImportError as cause:
        hint = f"install chanfast with the extra {extra!r}"
        raise ImportError(f"{what} cannot be handled here ({cause}): {hint}") from cause


def keyed(names: Sequence[str]) -> list[Key]:
    seen: defaultdict[str, Iterator[int]] = defaultdict(count)
    return [(name, next(seen[name])) for name in names]


def labelled(names: Sequence[str], answers: Collection[str]) -> list[str]:
    """The names of a log's own columns in the output, where no two may be alike."""
    labels, taken = [], {"", *answers}
    given = set(names)
    for number, name in enumerate(names, 1):
        label = name
        while label in taken or (label != name and label in given):
            label = f"input_{label}" if name in answers else f"{label or 'column'}_{number}"
        labels.append(label)
        taken.add(label)
    return labels


def cell(value: object) -> str | bytes | None:
    """One of Python's values as a frame takes it: None, text, or else JSON."""
    if isinstance(value, Decimal) and value.is_finite():
        return str(value).encode()
    value = value if type(value) is str else _json_ready(value)
    if value is None or isinstance(value, str):
        return value
    if type(value) in (int, float):
        return repr(value).encode()
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode(errors="replace")


def _json_ready(value: Any, depth: int = 0) -> object:
    if value is None or isinstance(value, str | int):
        return value
    if isinstance(value, float):
        return float(value) if math.isfinite(value) else None if math.isnan(value) else str(value)
    if depth > 100:
        raise error("too_large", "a cell is nested too deeply")
    if isinstance(value, list | tuple):
        return [_json_ready(item, depth + 1) for item in value]
    if isinstance(value, Mapping):
        return {str(k): _json_ready(v, depth + 1) for k, v in value.items()}
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeError:
            return base64.b64encode(value).decode()
    if isinstance(value, Decimal) and value.is_finite() and value == int(value):
        return int(value)
    if isinstance(value, Rules):
        return value.to_dict()
    plain = value.tolist() if hasattr(value, "tolist") else value
    return str(value) if type(plain) is type(value) else _json_ready(plain, depth + 1)
