"""The cost of each hand in a Cython loop that cimports the engine. Every hand is validated."""

import numpy as np
import pytest

import chanfast as cf
from chanfast import reference as ref

ROWS = 2**20
CHECKED = 200

pytestmark = pytest.mark.table("one_hand")


@pytest.fixture(scope="module")
def loops(cythonize):
    return cythonize("through_capi")


@pytest.fixture(scope="module")
def dealt():
    ids = cf.batch.deal(ROWS, 20, seed=1)
    return np.stack([(ids == card).sum(axis=1, dtype=np.uint8) for card in range(25)], axis=1)


@pytest.mark.parametrize("name", ["is_win", "distance"])
def test_shape(measure, loops, dealt, name):
    found = measure(f"Cython cimport, {name}", lambda: getattr(loops, name)(dealt), ROWS)
    assert np.array_equal(found, getattr(cf.batch, name)(dealt))
    for row in [*range(CHECKED), *np.flatnonzero(cf.batch.is_win(dealt))[:CHECKED]]:
        assert found[row] == getattr(ref.Hand.from_counts(dealt[row].tolist()), name)()


def test_score(measure, loops, dealt):
    wins = np.resize(dealt[cf.batch.is_win(dealt)], (ROWS, 25))
    found = measure("Cython cimport, score of a win", lambda: loops.score(wins), ROWS)
    assert np.array_equal(found, cf.batch.score(wins, None, source="dealt").total)
    for counts, total in zip(wins[:CHECKED].tolist(), found, strict=False):
        assert total == ref.score(ref.Hand.from_counts(counts), source="dealt").total
