"""From a log to its answers. The functions here are public, as names in `chanfast`.

A file or a frame is read as a `Source` of batches, and some sources make a `Log`. A job in the
engine answers each batch, and a `Sink` writes it.
"""

from collections.abc import Iterable, Mapping
from types import ModuleType
from typing import Any, SupportsIndex, TypeVar

from .._api.numbering import Numbering
from .._core import _REVIEW_ROLLOUTS, Rules
from ._base import with_extra
from ._rating import Rating

Frame = TypeVar("Frame")

_Columns = Mapping[str, str | None] | None
_Numbering = Numbering | Iterable[int] | None


def evaluate(
    frame: Frame,
    rules: Rules | str | None = None,
    columns: _Columns = None,
    numbering: _Numbering = None,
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
    numbering: _Numbering = None,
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
    numbering: _Numbering = None,
    keep_going: bool = False,
    answers: Iterable[str] | None = None,
    threads: int | None = None,
) -> Any:
    """Stored rounds as a pyarrow Table, with a row for each round, or with `moves` for each move.

    `records` is the path of a file that `chanfast replay` reads, some such paths, some records as
    dicts, or a frame with a record in each row. `numbering` is that of the cards in old logs.
    """
    return _frames_module().replayed(records, numbering, moves, keep_going, answers, threads)


def review(
    records: Any,
    *,
    player: str | int | None = None,
    seed: SupportsIndex = 0,
    rollouts: int = _REVIEW_ROLLOUTS,
    numbering: _Numbering = None,
    keep_going: bool = False,
    threads: int | None = None,
) -> Any:
    """A pyarrow Table with a row for each choice in stored rounds, or for each of one `player`.

    A row has the `move`, the `best` move by what the seat could know, and the points of `loss`,
    with its 95% interval from `low` to `high`. `records` are as for `replay`.
    """
    module = _frames_module()
    return module.reviewed(records, numbering, player, seed, rollouts, keep_going, threads)


def rate(
    records: Any,
    *,
    numbering: _Numbering = None,
    keep_going: bool = False,
    threads: int | None = None,
) -> Rating:
    """Each player's skill and luck in stored rounds, and each pair's gifts.

    `records` are as for `replay`. Players are named by a record's key "players", or else by its
    "bots" or its seats.
    """
    rating: Rating = _frames_module().rated(records, numbering, keep_going, threads)
    return rating


def _frames_module() -> ModuleType:
    return with_extra("._frames", "a data frame", "frames")
