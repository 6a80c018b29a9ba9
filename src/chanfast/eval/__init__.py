"""From a log to its answers. `evaluate`, `audit` and `replay` are public, as names in `chanfast`.

A file or a frame is read as a `Source` of batches, and some sources make a `Log`. A job in the
engine answers each batch, and a `Sink` writes it.
"""

from collections.abc import Iterable, Mapping
from functools import partial
from types import ModuleType
from typing import Any, TypeVar

from .._api.numbering import Numbering
from .._core import Rules, _Job, flag_code
from ._base import with_extra

Frame = TypeVar("Frame")

_Columns = Mapping[str, str | None] | None


def evaluate(
    frame: Frame,
    rules: Rules | str | None = None,
    columns: _Columns = None,
    numbering: Numbering | Iterable[int] | None = None,
    keep_going: bool = False,
    *,
    answers: Iterable[str] | None = None,
    threads: int | None = None,
) -> Frame:
    """A frame like this one, with the answers of `chanfast eval` added as columns.

    It takes a frame of pandas, Polars, pyarrow or DuckDB, or a dict of arrays. `columns` maps a
    role, such as "hand" or "source", to the column that has it, or to None if none does. A bad row
    raises an error, or with `keep_going` gets `error` and `error_code` in place of its answers.
    `answers` names the only ones to work out, and `threads` is the most to use.
    """
    answered: Frame = _frames_module().judged(
        frame, rules, columns, numbering, keep_going, answers, threads, audit=False
    )
    return answered


def audit(
    frame: Frame,
    rules: Rules | str | None = None,
    columns: _Columns = None,
    numbering: Numbering | Iterable[int] | None = None,
    keep_going: bool = False,
    *,
    answers: Iterable[str] | None = None,
    threads: int | None = None,
) -> Frame:
    """As `evaluate`, with each win's `call` judged against its hand, and `paid` against its due.

    It adds `outcome`, `call_total` and `due`, and `paid_right` where there is a column `paid`.
    """
    answered: Frame = _frames_module().judged(
        frame, rules, columns, numbering, keep_going, answers, threads, audit=True
    )
    return answered


def replay(
    records: Any,
    *,
    moves: bool = False,
    keep_going: bool = False,
    answers: Iterable[str] | None = None,
    threads: int | None = None,
) -> Any:
    """Stored rounds as a pyarrow Table, with a row for each round, or with `moves` for each move.

    `records` is the path of a file that `chanfast replay` reads, some such paths, some records as
    dicts, or a frame with a record in each row.
    """
    moves = flag_code(moves, "moves")
    job = partial(_Job.replayer, moves)
    return _frames_module().of_records(records, job, keep_going, answers, threads, moves=moves)


def _frames_module() -> ModuleType:
    return with_extra("._frames", "a data frame", "frames")
