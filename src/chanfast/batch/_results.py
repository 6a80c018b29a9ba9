"""The results that have more than one array."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core
from .._types import NO_CARD


class Groups(NamedTuple):
    """The concealed cards in each kind of group, as masks with bit i for card i."""

    chan: NDArray[np.uint32]
    second_chan: NDArray[np.uint32]
    """The kinds that make two chắn, being held four times."""
    ca: NDArray[np.uint32]
    ba_dau: NDArray[np.uint32]
    que: NDArray[np.uint32]


class Discards(NamedTuple):
    """Each hand's discards, (N, top), the best first. A hand has one for each concealed kind."""

    card: NDArray[np.uint8]
    """Padded with NO_CARD."""
    distance: NDArray[np.uint8]
    """Of the 19 cards that are left. Padded with NO_DISTANCE."""
    live: NDArray[np.uint8]
    """The unseen copies of the cards that would lower it. Padded with 0."""


@dataclass(frozen=True, eq=False)
class Scores:
    """The score of each row. All figures are 0 in a row that does not win."""

    win: NDArray[np.bool_]
    base: NDArray[np.int32]
    ga: NDArray[np.int32]
    total: NDArray[np.int32]
    _calls: NDArray[np.uint32] = field(repr=False)
    _pictures: int = field(default=0, repr=False)

    @cached_property
    def cuoc(self) -> NDArray[np.uint8]:
        """How often each cước counts, (N, 25), in the column of its `Cuoc.code`.

        A house's own pictures have further columns, in the order of the row's `rules.pictures`.
        """
        return _core.batch_unpack_calls(self._calls, self._pictures)

    def __len__(self) -> int:
        return len(self.win)


@dataclass(frozen=True, eq=False)
class Positions:
    """Hands of 19 cards, each with an open card, in the forms that the batch functions take."""

    counts: NDArray[np.uint8]
    """The concealed cards, (N, 25)."""
    melds: NDArray[np.uint8]
    """The codes of the laid melds, (N, 9), padded with 0."""
    card: NDArray[np.uint8]
    source: NDArray[np.uint8]

    @cached_property
    def completed(self) -> NDArray[np.uint8]:
        """The counts with the open card among them."""
        counts = self.counts.copy()
        counts[np.arange(len(self)), self.card] += 1
        return counts

    @cached_property
    def ids(self) -> NDArray[np.uint8]:
        """The concealed cards as ids in order, (N, 19), padded with NO_CARD."""
        kinds = np.array([*range(25), NO_CARD], np.uint8)
        copies = np.column_stack([self.counts, 19 - self.counts.sum(axis=1, dtype=np.uint8)])
        return np.tile(kinds, len(self)).repeat(copies.ravel()).reshape(-1, 19)

    def __len__(self) -> int:
        return len(self.card)
