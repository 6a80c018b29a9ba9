"""One seat's choices in a round, judged by what it could know."""

from dataclasses import dataclass
from typing import SupportsIndex

from .._core import _REVIEW_ROLLOUTS, Move, Table, _review_seat


@dataclass(frozen=True)
class Choice:
    """A move that was made, beside the best that the seat had."""

    step: int
    """The move's index in the record's `moves`."""
    move: Move
    best: Move
    value: float
    """The points that the seat could expect after `move`."""
    loss: float
    """How many more it could expect after `best`. `low` and `high` are the 95% interval of that."""
    low: float
    high: float

    @property
    def mistake(self) -> bool:
        return self.low > 0


def review_seat(
    table: Table,
    seat: int,
    *,
    since: int = 0,
    seed: SupportsIndex = 0,
    rollouts: int = _REVIEW_ROLLOUTS,
) -> list[Choice]:
    """A seat's choices from step `since` on, as `review` judges them. It needs no pyarrow."""
    return [Choice(*row) for row in _review_seat(table, seat, since, seed, rollouts)]
