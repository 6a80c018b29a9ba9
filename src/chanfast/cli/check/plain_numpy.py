"""Win detection in NumPy alone, with the same checks as chanfast, to compare speeds with.

This is the fastest that we could write. It works on blocks that stay in the cache.
"""

import numpy as np
from numpy.typing import NDArray

BLOCK = 16384


def is_win_counts(counts: NDArray[np.uint8]) -> NDArray[np.bool_]:
    wins = np.empty(len(counts), bool)
    for start in range(0, len(counts), BLOCK):
        block = counts[start : start + BLOCK]
        kinds = block.T.copy()
        if block.max() > 4 or (kinds.sum(axis=0, dtype=np.uint8) != 20).any():
            raise ValueError("a count is over four, or a hand has not 20 cards")
        kinds &= 1
        unpaired = (kinds[0:24:3] ^ kinds[1:24:3] ^ kinds[2:24:3]).max(axis=0) | kinds[24]
        wins[start : start + BLOCK] = (unpaired == 0) & (kinds.sum(axis=0, dtype=np.uint8) <= 8)
    return wins
