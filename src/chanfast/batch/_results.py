"""The results that have more than one array."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .. import _core


class Groups(NamedTuple):
    """The concealed cards in each kind of group, as masks with bit i for card i."""

    chan: NDArray[np.uint32]
    second_chan: NDArray[np.uint32]
    """The kinds that make two chắn, being held four times."""
    ca: NDArray[np.uint32]
    ba_dau: NDArray[np.uint32]
    que: NDArray[np.uint32]


@dataclass(frozen=True, eq=False)
class Scores:
    """The score of each row. All figures are 0 in a row that does not win."""

    win: NDArray[np.bool_]
    base: NDArray[np.int32]
    ga: NDArray[np.int32]
    total: NDArray[np.int32]
    _calls: NDArray[np.uint32] = field(repr=False)

    @cached_property
    def cuoc(self) -> NDArray[np.uint8]:
        """How often each cước counts, (N, 25), in the column of its `Cuoc.code`."""
        return _core.batch_unpack_calls(self._calls)

    def __len__(self) -> int:
        return len(self.win)
