"""Arrow and Polars columns as batch input."""

import numpy as np
import polars as pl
import pyarrow as pa
import pytest
from hands import BACH_THU, DEALT

import chanfast as cf
from chanfast._workloads import workload

WORK = workload("near", 300, melded=True)
DISTANCES = cf.batch.distance(WORK.counts, melds=WORK.melds)


def arrow(rows, width):
    return pa.array(rows, pa.list_(pa.int16(), width))


def chunked(rows, width):
    return pa.chunked_array([arrow(rows[:1], width), arrow(rows[1:], width)])


def polars(rows, width):
    return pl.Series(rows, dtype=pl.Array(pl.UInt8, width))


@pytest.fixture(params=[arrow, chunked, polars])
def lists(request):
    return request.param


@pytest.mark.parametrize("rows", [slice(None), slice(37, 201), slice(5, 5)])
def test_fixed_size_lists_are_rows_even_when_sliced(lists, rows):
    counts, melds = lists(WORK.counts.tolist(), 25), lists(WORK.melds.tolist(), 6)
    assert np.array_equal(cf.batch.distance(counts[rows], melds=melds[rows]), DISTANCES[rows])


@pytest.mark.parametrize("missing", [None, [None, *range(19)]])
def test_null_is_refused_by_its_row_unless_it_is_sliced_away(lists, missing):
    good = list(range(20))
    column = lists([missing, good, good, missing], 20)
    assert len(cf.batch.is_win(column[1:3])) == 2
    with pytest.raises(cf.ArgumentError, match="row 2: a value is missing") as caught:
        cf.batch.is_win(column[1:])
    assert caught.value.row == 2


@pytest.mark.parametrize("column", [pa.array, pl.Series])
@pytest.mark.parametrize("cards", [[22, None], ["9w", None]])
def test_flat_columns_give_texts_and_context(column, cards):
    scores = cf.batch.score(
        column([BACH_THU, DEALT]),
        column(cards),
        source=column(["own_draw", "dealt"]),
        thong=column([False, True]),
    )
    assert scores.total.tolist() == [12, 7]
