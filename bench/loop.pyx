# cython: boundscheck=False, wraparound=False, language_level=3
"""Win detection as one would first write it in Cython, with the same checks as chanfast."""

import numpy as np


def is_win_counts(const unsigned char[:, ::1] counts):
    wins = np.empty(counts.shape[0], np.uint8)
    cdef unsigned char[::1] out = wins
    cdef Py_ssize_t row, rank
    cdef int a, b, c, size, largest, odd, all_odd, unpaired
    for row in range(counts.shape[0]):
        size = largest = counts[row, 24]
        all_odd = unpaired = size & 1
        for rank in range(0, 24, 3):
            a, b, c = counts[row, rank], counts[row, rank + 1], counts[row, rank + 2]
            size += a + b + c
            largest = max(largest, a, b, c)
            odd = (a & 1) + (b & 1) + (c & 1)
            all_odd += odd
            unpaired |= odd & 1
        if size != 20 or largest > 4:
            raise ValueError(f"row {row} is no hand")
        out[row] = not unpaired and all_odd <= 8
    return wins.view(bool)
