"""Win detection in NumPy alone, with the same checks as chanfast, to compare speeds with.

This is the fastest that we could write. It works on blocks that stay in the cache.
"""

from contextlib import suppress
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..._core import Meld

Bytes = NDArray[np.uint8]

BLOCK = 8192
_LAID_CA = 25


@cache
def _meld_rows() -> Bytes:
    """For each code, the counts of its cards and then of its cạ. A bad code has too many cards."""
    rows = np.full((256, 32), 5, np.uint8)
    rows[0] = 0
    for code in range(1, 256):
        with suppress(ValueError):
            meld = Meld(code)
            rows[code] = np.bincount(meld.cards, minlength=32)
            rows[code, _LAID_CA] = meld.kind == "ca"
    return rows


def _laid(melds: Bytes) -> Bytes:
    rows, columns = _meld_rows(), melds.T.copy()
    laid: Bytes = rows.take(columns[0], axis=0)
    for codes in columns[1:4]:
        laid += rows.take(codes, axis=0)
    for codes in columns[4:]:
        few = np.flatnonzero(codes)
        laid[few] += rows.take(codes[few], axis=0)
    return laid[:, : _LAID_CA + 1].T.copy()


def is_win_counts(counts: Bytes, melds: Bytes | None = None) -> NDArray[np.bool_]:
    wins = np.empty(len(counts), bool)
    for start in range(0, len(counts), BLOCK):
        rows = slice(start, start + BLOCK)
        kinds = cards = counts[rows].T.copy()
        largest, loose = kinds.max(), 0
        if melds is not None:
            laid = _laid(melds[rows])
            cards, loose = kinds + laid[:_LAID_CA], 2 * laid[_LAID_CA]
            largest = max(largest, cards.max())
        if largest > 4 or (cards.sum(axis=0, dtype=np.uint8) != 20).any():
            raise ValueError("a count is over four, or a hand has not 20 cards")
        kinds &= 1
        unpaired = (kinds[0:24:3] ^ kinds[1:24:3] ^ kinds[2:24:3]).max(axis=0) | kinds[24]
        wins[rows] = (unpaired == 0) & (kinds.sum(axis=0, dtype=np.uint8) + loose <= 8)
    return wins
