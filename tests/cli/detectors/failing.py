"""Detectors that do not answer. The first four do until a hand has four chi chi."""

import os
import time

from wins import right


def on_four_chi_chi(fail):
    def is_win(counts):
        if (counts[:, 24] == 4).any():
            fail()
        return right(counts)

    return is_win


@on_four_chi_chi
def raises():
    raise ZeroDivisionError("\x1b[31mred")


crashes = on_four_chi_chi(os.abort)
exits = on_four_chi_chi(lambda: os._exit(7))
hangs = on_four_chi_chi(lambda: time.sleep(600))


def one_answer(counts):
    return bool(right(counts).all())


def a_column(counts):
    return right(counts)[:, None]


def words(counts):
    return ["yes"] * len(counts)


def only_small_batches(counts):
    return right(counts[:100])


def one_list(counts):
    return counts[24] % 2 == 0 and sum(count % 2 for count in counts) <= 8


def one_array(counts):
    return (counts % 2).sum() <= 8


def one_text(hand):
    return hand.split().count("c") % 2 == 0
