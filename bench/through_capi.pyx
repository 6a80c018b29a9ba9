# cython: boundscheck=False, wraparound=False, language_level=3
"""A user's nogil loops, which call the engine once for each hand."""

import numpy as np

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy, memset
from chanfast.capi cimport *


def is_win(const uint8_t[:, ::1] counts):
    cdef uint8_t[::1] out = np.empty(counts.shape[0], np.uint8)
    cdef chanfast_hand hand
    cdef chanfast_error error
    cdef Py_ssize_t row
    memset(&hand, 0, sizeof(hand))
    with nogil:
        for row in range(counts.shape[0]):
            memcpy(hand.counts, &counts[row, 0], CHANFAST_KINDS)
            chanfast_check(chanfast_hand_is_win(&hand, &out[row], &error), &error)
    return np.asarray(out)


def distance(const uint8_t[:, ::1] counts):
    cdef uint8_t[::1] out = np.empty(counts.shape[0], np.uint8)
    cdef chanfast_hand hand
    cdef chanfast_error error
    cdef Py_ssize_t row
    memset(&hand, 0, sizeof(hand))
    with nogil:
        for row in range(counts.shape[0]):
            memcpy(hand.counts, &counts[row, 0], CHANFAST_KINDS)
            chanfast_check(chanfast_hand_distance(&hand, &out[row], &error), &error)
    return np.asarray(out)


def score(const uint8_t[:, ::1] counts):
    cdef int32_t[::1] out = np.empty(counts.shape[0], np.int32)
    cdef chanfast_hand hand
    cdef chanfast_occasion occasion
    cdef chanfast_score found
    cdef chanfast_error error
    cdef Py_ssize_t row
    memset(&hand, 0, sizeof(hand))
    memset(&occasion, 0, sizeof(occasion))
    occasion.card, occasion.source = CHANFAST_NO_CARD, CHANFAST_SOURCE_DEALT
    with nogil:
        for row in range(counts.shape[0]):
            memcpy(hand.counts, &counts[row, 0], CHANFAST_KINDS)
            chanfast_check(chanfast_hand_score(&hand, &occasion, NULL, &found, &error), &error)
            out[row] = found.total
    return np.asarray(out)
