"""`cf.evaluate` on each library's frames."""

import json
import uuid

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hands import CASES
from logs import HAND, IDS, WIN

import chanfast as cf
from chanfast import reference

DEALT = "2233445566778899v 2233w"
LOG = {
    "id": [7, 8, 9],
    "hand": [HAND, DEALT, HAND],
    "card": ["9w", None, None],
    "source": ["own_draw", "dealt", None],
    "total": [1.5, None, 3.0],
}
ANSWERS = "chan ca ba_dau que distance waits win cuoc base ga total".split()  # noqa: SIM905
KINDS = {
    "pandas": pd.DataFrame,
    "polars": pl.DataFrame,
    "lazy": pl.LazyFrame,
    "table": pa.table,
    "batch": pa.record_batch,
    "reader": lambda log: pa.table(log).to_reader(2),
    "duckdb": lambda log: duckdb.from_arrow(pa.table(log)),
    "dict": dict,
}


def as_lists(frame):
    if isinstance(frame, dict):
        return {name: list(getattr(each, "tolist", each.copy)()) for name, each in frame.items()}
    return pa.table(frame.collect() if isinstance(frame, pl.LazyFrame) else frame).to_pydict()


@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_a_frame_comes_back_as_its_own_kind(make):
    given = make(LOG)
    answered = cf.evaluate(given)
    assert type(answered) is type(given)
    found = as_lists(answered)
    assert list(found) == ["id", "hand", "card", "source", "input_total", *ANSWERS]
    assert (found["id"], found["input_total"]) == (LOG["id"], LOG["total"])
    assert found["total"] == [12, 18, None]
    assert found["win"] == [True, True, None]
    assert found["waits"] == [["9w"], None, ["9w"]]
    assert found["ca"][0] == ["4w 4s", "5w 5s", "6v 6s"]
    assert found["cuoc"][0]["tom"] == 2


@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_no_rows_give_the_same_columns(make):
    empty = {name: column[:0] for name, column in pa.table(LOG).to_pydict().items()}
    if make is not dict:
        empty = dict(zip(LOG, pa.record_batch(LOG)[:0].columns, strict=True))
    assert list(as_lists(cf.evaluate(make(empty))))[5:] == ANSWERS


@pytest.mark.parametrize("name", ["shapes.jsonl", "scores.jsonl"])
@pytest.mark.parametrize("spoil", [False, True])
def test_the_cases(name, spoil):
    frame = pd.read_json(CASES / name, lines=True)
    if spoil:
        frame.loc[len(frame), "hand"] = "2v"
    found = pa.table(cf.evaluate(frame, keep_going=True).drop(columns=frame.columns)).to_pylist()
    assert (found[-1]["error_code"] == "wrong_size") == spoil
    for row, line in zip(found, (CASES / name).read_text().splitlines(), strict=False):
        row["cuoc"] = {key: count for key, count in (row.get("cuoc") or {}).items() if count}
        assert row.items() >= json.loads(line)["expect"].items()


def test_played_wins_as_arrays_agree_with_the_reference():
    made = cf.batch.generate("played_wins", 40_000, seed=1)
    columns = {"melds": made.melds, "card": made.card, "source": made.source}
    totals = [cf.evaluate({"hand": h, **columns})["total"] for h in (made.ids, made.counts)]
    assert totals[0].tolist() == totals[1].tolist()
    hands = cf.batch.pack(made.counts, made.melds)
    for row in range(0, 40_000, 400):
        card, source = cf.Card(made.card[row]), list(cf.Source)[made.source[row]]
        assert totals[0][row] == reference.score(str(hands[row]), card, source=source).total


def test_pandas_keeps_its_index_names_and_types():
    frame = pd.DataFrame({"Hand": pd.Categorical([HAND] * 2), 5: [object(), 1]}, index=["a", "a"])
    frame = pd.concat([frame, frame[5].astype(str)], axis=1)
    before = frame.copy()
    answered = cf.evaluate(frame)
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(answered.iloc[:, :3], before, check_column_type=False)
    assert answered["distance"].tolist() == [1, 1]


def test_pandas_can_save_the_answers_and_load_them():
    cf.evaluate(pd.DataFrame(LOG)).to_parquet("out.parquet")
    assert list(pd.read_parquet("out.parquet")["waits"][0]) == ["9w"]


def test_duckdb_keeps_its_types():
    with duckdb.connect() as connection:
        connection.sql("CREATE TABLE wins (id UUID, big HUGEINT, hand TEXT, mood ENUM ('a', 'b'))")
        connection.execute("INSERT INTO wins VALUES (?, 5, ?, 'b')", [uuid.UUID(int=1), HAND])
        wins = connection.table("wins")
        answered = cf.evaluate(wins)
        assert answered.types[:4] == wins.types
        assert answered.project("id, distance").fetchall() == [(uuid.UUID(int=1), 1)]


def test_a_lazy_scan_streams_and_can_be_filtered():
    pl.DataFrame(LOG).write_parquet("wins.parquet")
    scan = cf.evaluate(pl.scan_parquet("wins.parquet"))
    scan.filter(pl.col("total") > 12).select("id").sink_parquet("out.parquet")
    assert pl.read_parquet("out.parquet")["id"].to_list() == [8]


def test_objects_and_masked_values():
    frame = {
        "hand": [cf.Hand(HAND), np.array(IDS), DEALT],
        "card": np.ma.array([22, 22, 0], mask=[0, 0, 1]),
        "source": [cf.Source.OWN_DRAW, 1, "dealt"],
        "rules": [cf.Rules("san_dinh"), {"ga_points": 1}, pd.NA],
    }
    assert cf.evaluate(frame)["total"].tolist() == [17, 8, 18]


def test_rules_and_a_numbering():
    numbering = cf.Numbering(range(101, 126), padding=-1)
    frame = {"hand": [[101 + card for card in IDS]], "card": [123], "source": ["own_draw"]}
    assert cf.evaluate(frame, "san_dinh", numbering=numbering)["total"].tolist() == [17]


def test_a_bad_row_is_named_from_0():
    frame = pl.DataFrame({"hand": [HAND] * 20_000 + [None, "2v"]})
    with pytest.raises(cf.ParseError, match="row 20000: the row has no 'hand'") as caught:
        cf.evaluate(frame)
    assert caught.value.row == 20_000
    answered = cf.evaluate(frame, keep_going=True)
    assert answered["error_code"][-3:].to_list() == [None, "malformed", "wrong_size"]
    assert answered["distance"][-3:].to_list() == [1, None, None]


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        (([WIN],), TypeError, "not list"),
        ((pd.Series([HAND]),), TypeError, "not pandas.Series"),
        ((pa.chunked_array([[HAND]]),), TypeError, "not pyarrow.ChunkedArray"),
        ((WIN,), TypeError, "'hand' must be an array"),
        (({"hand": [HAND], "id": [1, 2]},), cf.ArgumentError, "'id' has 2 rows"),
        (({"bai": [HAND]},), cf.FormatError, "no column is named 'hand', only 'bai'"),
        ((LOG, None, {"bai": "hand"}), cf.ArgumentError, "not 'bai'"),
        ((LOG, None, ["hand"]), TypeError, "columns must map"),
        ((LOG, "san dinh 2"), cf.RulesError, "no preset"),
    ],
)
def test_wrong_arguments(arguments, kind, words):
    with pytest.raises(kind, match=words):
        cf.evaluate(*arguments)


def test_duckdb_names_have_no_case_and_some_types_no_arrow():
    with duckdb.connect() as connection:
        odd = "'101'::BIT AS b, '12:00:00+07'::TIMETZ AS t, (2::UHUGEINT << 126) AS u"
        given = connection.sql(f"SELECT '{HAND}' AS hand, 9 AS Distance, 1 AS id, 2 AS id, {odd}")
        connection.sql("CREATE TABLE answered AS SELECT 1")
        answered = cf.evaluate(given)
        assert answered.columns[1] == "input_Distance"
        assert answered.fetchall()[0][:7] == given.fetchall()[0]
        assert answered.project("distance").fetchall() == [(1,)]


def test_pandas_types_follow_a_renamed_column():
    given = pa.Table.from_pandas(pd.DataFrame({"hand": [DEALT], "win": ["mine"]}).convert_dtypes())
    back = cf.evaluate(given).to_pandas()
    assert (back["win"][0], back["input_win"].dtype) == (True, "string")
