"""Batch input as frames and logs hold it: lists, names, missing values and rules for each row."""

import subprocess
import sys
import tracemalloc

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hands import BACH_THU, DEALT, hands_of, near_wins, refusal, texts

import chanfast as cf

WORK = near_wins(300, melded=True)
DISTANCES = cf.batch.distance(WORK.counts, melds=WORK.melds)

EDGES = cf.batch.generate("edge_cases", 2500, seed=1)
HANDS = hands_of(EDGES)
IDS = [[i for i in row if i != 255] for row in EDGES.ids.tolist()]
CODES = [[int(meld) for meld in hand.melds] for hand in HANDS]
CARDS = [[[*map(int, meld.cards)] for meld in hand.melds] for hand in HANDS]


def total(hand, card, source, rules=None):
    score = cf.score(hand, int(card), source=int(source), rules=rules)
    return score.total if score else 0


TOTALS = list(map(total, HANDS, EDGES.card, EDGES.source))


def totals(hands, melds=None, rows=slice(None), **given):
    given = {"cards": EDGES.card[rows], "source": EDGES.source[rows]} | given
    return cf.batch.score(hands, melds=melds, **given).total.tolist()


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


def in_chunks(values):
    whole = pa.array(values)
    return pa.chunked_array([whole[:1], whole[1:1], whole[1:700], whole[700:]])


def from_duckdb(method):
    def make(values):
        table = duckdb.connect().from_arrow(pa.table({"x": values}))
        return getattr(table, method)()["x"]

    return make


LIBRARIES = {
    "list": list,
    "arrow": pa.array,
    "chunked": in_chunks,
    "polars": pl.Series,
    "pandas": pd.Series,
    "pandas objects": lambda values: pd.Series(values, dtype=object),
    "pandas nullable": lambda values: pd.Series(values).convert_dtypes(),
    "pandas on arrow": lambda values: pa.array(values).to_pandas(types_mapper=pd.ArrowDtype),
    "pandas from arrow": lambda values: pa.array(values).to_pandas(),
    "duckdb frame": from_duckdb("df"),
    "duckdb arrays": from_duckdb("fetchnumpy"),
}


@pytest.fixture(params=LIBRARIES.values(), ids=LIBRARIES)
def column(request):
    return request.param


@pytest.mark.parametrize("cards", [[22, None], ["9w", None]])
def test_flat_columns_give_texts_and_context(column, cards):
    scores = cf.batch.score(
        column([BACH_THU, DEALT]),
        column(cards),
        source=column(["own_draw", "dealt"]),
        thong=column([False, True]),
    )
    assert scores.total.tolist() == [12, 7]


@pytest.mark.parametrize("rows", [slice(None), slice(3, 2300)])
def test_lists_may_differ_in_length(kernel, column, rows):
    for hands in IDS, EDGES.counts.tolist():
        assert totals(column(hands)[rows], column(CODES)[rows], rows) == TOTALS[rows]


def test_lists_without_melds_may_have_19_cards_or_20(column):
    ids = [row[: 19 + i % 2] for i, row in enumerate(cf.batch.deal(50, seed=1).tolist())]
    expect = [cf.Hand.from_ids(row).distance() for row in ids]
    assert cf.batch.distance(column(ids)).tolist() == expect
    assert cf.batch.distance(cf.batch.pack(column(ids))).tolist() == expect
    bad = [[*ids[0], 255], ids[0][1:], [], ids[1] * 6, ids[0]]
    assert cf.batch.validate(column(bad)).tolist() == [1, 4, 4, 12, 0]


MELDS = {
    "cards": CARDS,
    "names of cards": [[texts(meld.cards) for meld in hand.melds] for hand in HANDS],
    "a text each": [texts(hand.melds) for hand in HANDS],
    "a text a row": [" ".join(texts(hand.melds)) for hand in HANDS],
    "missing for none": [codes or None for codes in CODES],
}


@pytest.mark.parametrize("melds", MELDS.values(), ids=MELDS)
def test_melds_in_any_form(column, melds):
    assert totals(EDGES.counts, column(melds)) == TOTALS


def test_python_values_may_be_mixed():
    melds = [hand.melds if i % 2 else CARDS[i] for i, hand in enumerate(HANDS)]
    names = [texts(map(cf.Card, ids)) if i % 3 else ids for i, ids in enumerate(IDS)]
    assert totals(names, melds) == TOTALS
    assert totals([hand if i % 2 else str(hand) for i, hand in enumerate(HANDS)]) == TOTALS


def test_frames_are_matrices():
    for frame in pd.DataFrame(EDGES.counts), pl.DataFrame(EDGES.counts):
        assert totals(frame, pd.DataFrame(EDGES.melds).replace(0, np.nan)) == TOTALS


@pytest.mark.parametrize("dtype", ["u1", "i8", ">i2"])
@pytest.mark.parametrize("order", "CF")
def test_melds_as_an_array_of_cards(kernel, dtype, order):
    cards = np.full((len(HANDS), 9, 4), cf.batch.NO_CARD, dtype, order)
    for row, melds in enumerate(CARDS):
        for i, meld in enumerate(melds):
            cards[row, i, : len(meld)] = meld
    assert totals(EDGES.counts, cards) == TOTALS
    no_chiu = (cards[:, :, 2] == 255).all(axis=1)
    found = totals(EDGES.counts[no_chiu], cards[no_chiu, :, :2], no_chiu)
    assert found == np.array(TOTALS)[no_chiu].tolist()


@pytest.mark.parametrize("form", [list, np.array, pa.array])
@pytest.mark.parametrize(
    ("meld", "code", "says"),
    [
        ([9, 12], "bad_meld", "[5v 6v] is no meld"),
        ([9, 255], "bad_meld", "[5v] is no meld"),
        ([9, 9, 9, 255], "bad_meld", "[5v 5v 5v] is no meld"),
        ([9, 9, 9, 10], "bad_meld", "is no meld"),
        ([9, 30], "bad_card", "30 is no card"),
        ([9, 9 + 256], "bad_card", "265 is no card"),
        ([-1, -1], "bad_card", "-1 is no card"),
    ],
)
def test_cards_that_are_no_meld_are_named(form, meld, code, says):
    counts = np.array([cf.Hand(BACH_THU).counts] * 2)
    good, other = ([*cards, 255, 255][: len(meld)] for cards in ([9, 9], [19, 20]))
    melds = form([[good, other], [meld, other]])
    problem = refusal(cf.batch.waits, counts, melds=melds)
    assert (problem.row, problem.code) == (1, code)
    assert says in str(problem)
    assert cf.batch.validate(counts, melds=melds).tolist() == [0, cf.batch.Problem[code.upper()]]


@pytest.mark.parametrize(
    "missing", [None, np.nan, np.float32("nan"), pd.NA, np.ma.masked, pa.scalar(None)], ids=repr
)
def test_missing_card_is_no_card(missing):
    assert cf.batch.score([DEALT], missing, source="dealt").total.tolist() == [6]
    assert refusal(cf.batch.score, [BACH_THU], missing, source=1).code == "contradiction"


@pytest.mark.parametrize(
    "cards",
    [
        [22, np.nan],
        ["9w", pd.NA],
        [22.0, np.ma.masked],
        np.array([22, np.nan], np.float32),
        np.ma.masked_array([22, 22], [False, True]),
        np.ma.masked_array(["9w", "9w"], [False, True]),
        pa.array([22.0, np.nan]),
        pd.Series(["9w", None], dtype="category"),
        pd.Series(["9w", None], dtype="string[python]"),
        pl.Series(["9w", None], dtype=pl.Categorical),
    ],
)
def test_missing_card_in_a_column_is_no_card(cards):
    assert cf.batch.score([BACH_THU, DEALT], cards, source=[1, 0]).total.tolist() == [12, 6]


def test_column_of_nothing_but_missing_cards(column):
    assert cf.batch.score([DEALT] * 2, column([None, None]), source=0).total.tolist() == [6, 6]


@pytest.mark.parametrize("hand", [DEALT, [*cf.Hand(DEALT).counts], [*range(20)]])
def test_missing_hand_is_a_bad_row(column, hand):
    hands = column([hand, None, hand])
    problem = refusal(cf.batch.is_win, hands)
    assert (problem.row, str(problem)) == (1, "row 1: a value is missing from hands")
    assert cf.batch.validate(hands).tolist() == [0, cf.batch.Problem.BAD_ARGUMENT, 0]


def test_missing_row_of_a_matrix_is_a_bad_row():
    counts = np.ma.masked_array(WORK.counts[:3])
    counts[1] = np.ma.masked
    for hands in counts, pd.DataFrame(counts), pd.DataFrame(counts).astype("Int8"):
        assert cf.batch.validate(hands, melds=WORK.melds[:3]).tolist() == [0, 6, 0]
        assert refusal(cf.batch.is_win, hands, melds=WORK.melds[:3]).row == 1


def test_missing_hand_is_not_taken_for_one_that_is_all_laid():
    melds = [[32 + card for card in range(10)]] * 2
    assert cf.batch.validate(pa.array([[], None], pa.list_(pa.int8())), melds=melds).tolist() == [
        0,
        6,
    ]


@pytest.mark.parametrize(("name", "good"), [("source", "own_draw"), ("source", 1), ("thong", True)])
def test_missing_source_or_flag_is_a_bad_row(column, name, good):
    given = {"source": 1} | {name: column([good, None])}
    problem = refusal(cf.batch.score, [BACH_THU] * 2, "9w", **given)
    assert str(problem) == f"row 1: a value is missing from {name}"


def test_rules_may_differ_from_row_to_row(kernel, column):
    names = np.random.default_rng(1).choice([*cf.Rules.PRESETS, None], len(HANDS)).tolist()
    rules = [name and cf.Rules(name) for name in names]
    expect = list(map(total, HANDS, EDGES.card, EDGES.source, rules))
    assert expect != TOTALS
    waits = [int(hand.waits(each)) for hand, each in zip(HANDS, rules, strict=True)]
    for given in column(names), rules:
        assert totals(EDGES.counts, EDGES.melds, rules=given) == expect
        assert cf.batch.waits(EDGES.counts, given, melds=EDGES.melds).tolist() == waits


def test_every_row_may_have_rules_of_its_own():
    rules = [cf.Rules(ga_points=points) for points in range(300)]
    for given in (
        rules,
        pd.Series(rules),
        pl.Series(rules, dtype=pl.Object),
        pd.Series(rules, dtype="category"),
    ):
        scores = cf.batch.score([BACH_THU] * 300, "9w", source=1, rules=given)
        assert scores.total.tolist() == [*range(7, 307)]


def test_bad_rules_are_named_by_their_row():
    hands = [BACH_THU] * 3
    problem = refusal(cf.batch.waits, hands, ["standard", "sandinh", 5])
    assert (problem.row, problem.code) == (1, "bad_rules")
    assert refusal(cf.batch.score, hands, 22, source=1, rules=[None, None, 5]).row == 2
    assert refusal(cf.batch.waits, ["2v", *hands], [None, "x", None, None]).row == 0
    assert refusal(cf.batch.waits, hands, ["standard"]).code == "contradiction"
    with pytest.raises(TypeError, match="rules"):
        cf.batch.waits(hands, {"seats": 3})


@pytest.mark.parametrize("hands", [pa.array([b"2v"]), pa.array([{"a": 1}]), pl.Series([1.5]), [{}]])
def test_column_of_another_type_is_refused(hands):
    for function in cf.batch.distance, cf.batch.validate:
        with pytest.raises(TypeError, match="hands must"):
            function(hands)


def test_column_that_points_outside_its_data_is_refused():
    def buffer(*numbers):
        return pa.py_buffer(np.array(numbers, np.int32))

    offsets = buffer(0, 19, 10**9, 38)
    items = pa.array([*range(19)] * 2, pa.int8())
    for broken in [
        pa.Array.from_buffers(pa.string(), 3, [None, offsets, pa.py_buffer(b"2v " * 13)])[1:],
        pa.Array.from_buffers(pa.list_(pa.int8()), 3, [None, offsets], children=[items])[1:],
        pa.Array.from_buffers(pa.string_view(), 1, [None, buffer(60, 0, 7, 0), pa.py_buffer(b"x")]),
        pa.DictionaryArray.from_arrays([-5], [DEALT], safe=False),
    ]:
        assert "outside its own data" in str(refusal(cf.batch.distance, broken))


@pytest.mark.parametrize(
    "make", [pa.array, pl.Series, lambda x: pd.Series(x, dtype="string[pyarrow]")]
)
def test_no_python_object_is_made_for_a_row(make):
    rows = 50_000
    hands, cards, sources = (make([text] * rows) for text in (BACH_THU, "9w", "own_draw"))
    tracemalloc.start()
    try:
        assert cf.batch.score(hands, cards, source=sources).win.all()
        assert tracemalloc.get_traced_memory()[1] < 24 * rows
    finally:
        tracemalloc.stop()


def test_arrow_data_is_released():
    before = pa.total_allocated_bytes()
    cf.batch.is_win(pa.array([DEALT] * 1000))
    assert cf.batch.validate(in_chunks(["2v"] * 1000)).all()
    with pytest.raises(TypeError):
        cf.batch.is_win(in_chunks([b"2v"] * 1000))
    assert pa.total_allocated_bytes() <= before


def test_pandas_needs_no_pyarrow():
    program = f"""
import sys
sys.modules["pyarrow"] = None
import pandas as pd, chanfast as cf
hands = pd.Series(["{BACH_THU}", "{DEALT}"], dtype="string")
cards, source = pd.Series([22, None], dtype="Int8"), pd.Series([1, 0], dtype="category")
print(*cf.batch.score(hands, cards, source=source).total)
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "12 6\n"


@pytest.mark.parametrize("usual", ["counts", "ids"])
def test_odd_rows_among_lists(kernel, usual):
    forms = {
        "counts": EDGES.counts.tolist(),
        "ids": [row[row != 255].tolist() for row in EDGES.ids],
    }
    rows, other = list(forms.pop(usual)), forms.popitem()[1]
    melds = [row[row != 0].tolist() for row in EDGES.melds]
    rows[3], rows[2100] = other[3], other[2100]
    melds[4], melds[5] = [None, *melds[4]], [0] * (16 - len(melds[5])) + melds[5]
    rows[6], rows[7], rows[8], melds[9] = None, [None, *rows[7][1:]], [1] * 101, [0] * 17
    cards, laid = pa.array(rows), pa.array(melds)
    problems = cf.batch.validate(cards, melds=laid)
    assert {int(row): problems[row] for row in np.flatnonzero(problems)} == {
        **dict.fromkeys([6, 7], cf.batch.Problem.BAD_ARGUMENT),
        **dict.fromkeys([8, 9], cf.batch.Problem.TOO_LARGE),
    }
    good = problems == 0
    found = cf.batch.pack(cards.filter(good), laid.filter(good))
    assert list(found) == list(cf.batch.pack(EDGES.counts[good], EDGES.melds[good]))


def test_bad_count_in_columns_hides_no_bad_neighbour(kernel):
    """Hands lie side by side in a register there, and a sum of 256 would carry into the next."""
    counts = np.asfortranarray(np.tile(cf.Hand(DEALT).counts, (128, 1)).astype(np.uint8))
    counts[64, :2], counts[65, 0] = 128, 0
    assert np.flatnonzero(cf.batch.validate(counts)).tolist() == [64, 65]
