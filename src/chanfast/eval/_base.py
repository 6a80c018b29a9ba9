"""What the readers and the writers of every format have in common."""

import base64
import json
import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from itertools import count
from types import ModuleType
from typing import Any, NamedTuple, Self

from .._core import Rules, _Frame, _plain_name
from .._types import error

MAX_COLUMNS = 16_384

_BATCH_ROWS = 1 << 14
_BATCH_CELLS = 1 << 19
_BATCH_BYTES = 1 << 24
_MAX_ROW_BYTES = 1 << 27


@dataclass(frozen=True)
class Options:
    """How files are read and written."""

    key: str = "hand"
    """The column by which a table's header is known."""
    required: tuple[str, ...] = ()
    """Other columns that a table must have."""
    records: bool = False
    """Whether the rows are records of rounds, and not hands."""
    moves: bool = False
    """Whether each becomes a row for every move, which makes a batch a hundred times as large."""
    numbers: tuple[int, ...] = ()
    keep_going: bool = False
    encoding: str | None = None
    delimiter: str | None = None
    excel: bool = False

    @classmethod
    def with_roles(cls, columns: Mapping[str, str], *, audit: bool, **others: Any) -> Self:
        """For a judge, which needs every column that it was told of."""
        named = {"source": "source"} if audit else {}
        named |= columns
        key = named.pop("hand", "hand")
        return cls(key, tuple(filter(None, named.values())), **others)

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


class Batch(NamedTuple):
    frame: _Frame
    arrays: Sequence[Any] = ()
    """Columns that came with types, from NumPy or Arrow. They are in the frame only once put."""
    cells: Callable[[Any, bool], Any] = lambda array, _exact: array
    """An array as the frame takes it, and whether it must then be printed exactly."""


Columns = list[tuple[str, Any]]
"""Names and types: an Arrow field, a NumPy dtype, or Arrow's name for a type."""


@dataclass
class Source:
    kind: str
    columns: Callable[[], Columns]
    """Where any row may bring a new column or type, this reads them all."""
    batches: Callable[[], Iterator[Batch]]
    delimiter: str = ","
    warnings: list[str] = field(default_factory=list)
    metadata: dict[bytes, bytes] | None = None
    """Of an Arrow schema."""


class Sink(NamedTuple):
    write: Callable[[Batch], None]
    passes: Callable[[int], bool] = lambda _index: False
    """Whether a column's arrays are written as they are, so that the frame need not have them."""


def with_extra(module: str, what: str, extra: str) -> ModuleType:
    """One of this package's modules that needs another library."""
    try:
        return import_module(module, __package__)
    except ImportError as cause:
        hint = f"install chanfast with the extra {extra!r}"
        raise ImportError(f"{what} cannot be handled here ({cause}): {hint}") from cause


def rows_per_batch(columns: int, row_bytes: float, moves: bool = False) -> int:
    if row_bytes > _MAX_ROW_BYTES:
        raise error("too_large", f"a row takes over {_MAX_ROW_BYTES:,} bytes")
    rows = min(_BATCH_ROWS, _BATCH_CELLS // columns, int(_BATCH_BYTES / (row_bytes + 1)))
    return max(1, rows // 100 if moves else rows)


def scan_columns(batches: Iterator[Batch]) -> Columns:
    """The columns of rows whose cells have types of their own. They keep a type that all share."""
    found: dict[tuple[str, int], set[str]] = {}
    for frame, *_ in batches:
        for key, types in zip(keyed(frame.names), frame.types(), strict=True):
            found.setdefault(key, set()).update(types)
        if len(found) > MAX_COLUMNS:
            raise error("too_large", f"the rows have over {MAX_COLUMNS:,} different keys")
    shared = {"": "null", "b": "bool", "i": "int64", "f": "float64", "fi": "float64"}
    return [(key[0], shared.get("".join(sorted(types)), "string")) for key, types in found.items()]


def late_pictures() -> Exception:
    why = "a row's rules bring house pictures for which this format's columns have no room"
    return error("bad_argument", f"{why}: write CSV or JSON, or name them all in --rules")


def keyed(names: Sequence[str]) -> list[tuple[str, int]]:
    """Each name, with how often it came before."""
    seen: defaultdict[str, Iterator[int]] = defaultdict(count)
    return [(name, next(seen[name])) for name in names]


def cell(value: object) -> str | bytes | None:
    """One of Python's values as a frame takes it: None, text, or else JSON."""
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
        # A struct has every field, where a mapping would leave out those with no value.
        return {str(k): _json_ready(v, depth + 1) for k, v in value.items() if v is not None}
    if isinstance(value, bytes):
        try:
            return value.decode()
        except UnicodeError:
            return base64.b64encode(value).decode()
    if isinstance(value, Rules):
        return value.to_dict()
    plain = value.tolist() if hasattr(value, "tolist") else value
    return str(value) if type(plain) is type(value) else _json_ready(plain, depth + 1)
