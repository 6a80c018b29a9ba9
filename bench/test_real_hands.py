"""Wins from greedy rounds, with their melds, in the forms in which users hold them as numbers."""

from functools import partial

import numpy as np
import pyarrow as pa
import pytest
from answers import DISTINCT, check, distinct, hands
from report import KERNELS, Entry, Target, targets

import chanfast as cf

ROWS = 1 << 23

# How many times as long as reading them `distance` may take; and then `is_win` and `waits`, on
# avx512 and on avx2.
LIMITS = {
    "counts": (1.5, 1.8, 2.5),
    "ids": (3.3, 3, 4.5),
    "int64 counts": (1.4, 1.5, 1.5),
    "counts by column": (2, 2.5, 3),
    "int64 counts by column": (None, None, None),
}


@pytest.fixture
def work():
    return hands("played_wins", True, ROWS)


def in_form(form, counts, ids, melds):
    """The arguments that give hands in one form."""
    if form == "ids":
        padding = (0, 0), (0, 20 - ids.shape[1])
        return {"hands": np.pad(ids, padding, constant_values=cf.batch.NO_CARD), "melds": melds}
    order = "F" if "column" in form else "C"
    return {"hands": counts.astype(np.int64 if "int64" in form else "u1", order), "melds": melds}


def buffers_of(given):
    """The bytes of an argument, as its library holds them."""
    if isinstance(given, np.ndarray):
        return [given]
    chunks = pa.chunked_array(given).chunks
    return [np.frombuffer(each, np.uint8) for chunk in chunks for each in chunk.buffers() if each]


def read(form, given):
    arrays = [array for each in given.values() for array in buffers_of(each)]

    def some_are_read(largest):
        assert max(largest) > 0

    return Entry(f"read of {form}", lambda: [a.max() for a in arrays], some_are_read)


def entry(label, function, given, wanted=(), kernel=KERNELS[0]):
    def call():
        cf.batch.set_kernel(kernel)
        found = getattr(cf.batch, function)(**given, threads=1)
        return found.total if function == "score" else found

    return Entry(label, call, partial(check, function, work=distinct("played_wins", True)), wanted)


def against_read(form, function, given, kernel, limit):
    wanted = targets(kernel, Target(f"read of {form}", at_most=limit))
    return entry(f"{function} on {form}, {kernel}", function, given, wanted, kernel)


@pytest.mark.parametrize("form", LIMITS)
def test_shapes(race, work, form):
    waiting = in_form(form, work.waiting, work.waiting_ids, work.melds)
    given = {"distance": waiting}
    if form != "int64 counts by column":
        given |= {"is_win": in_form(form, work.counts, work.ids, work.melds), "waits": waiting}
    entries = []
    for function, arguments in given.items():
        for kernel in KERNELS:
            limit = LIMITS[form][0 if function == "distance" else 1 + (kernel != "avx512")]
            if kernel != "portable" or function == "distance":
                entries.append(against_read(form, function, arguments, kernel, limit))
    race([read(form, waiting), *entries], ROWS)


def test_score(race, work):
    given = {"hands": work.waiting, "melds": work.melds, "cards": work.card, "source": work.source}
    entries = [
        against_read("wins", "score", given, kernel, 4.5 if kernel == "avx512" else 5)
        for kernel in KERNELS
    ]
    race([read("wins", given), *entries], ROWS)


def test_score_with_mixed_rules(race):
    work = distinct("played_wins", True)
    given = {"hands": work.waiting, "melds": work.melds, "cards": work.card, "source": work.source}
    # These three score alike, so that the answers can be checked in the same way.
    presets = np.random.default_rng(1).choice(["standard", "dan_gian", "u_4_11"], DISTINCT)
    given["rules"] = pa.array(presets)
    race([entry("score, with three presets mixed among the rows", "score", given)], DISTINCT)


def test_packing(race, work):
    pack = partial(cf.batch.pack, work.counts, work.melds, threads=1)
    unpacked = [Target(f"is_win on counts, {KERNELS[0]}")]

    def all_win(packed):
        check("is_win", cf.batch.is_win(packed), work)

    race([Entry("pack of counts", pack, all_win, unpacked)], ROWS)
