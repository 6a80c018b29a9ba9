"""Parquet, Feather, .npy, workbooks and gzip: what passes through them, and their limits."""

import datetime
import gzip
import io
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from logs import HAND, WIN, as_csv, lines, rows, run
from pyarrow import feather

import chanfast as cf
from chanfast.eval import _arrow_files
from chanfast.eval._base import Options

NANOSECONDS = pa.timestamp("ns")
AWKWARD = {
    "nested": (
        pa.array([[{"at": 1}]], pa.list_(pa.struct({"at": NANOSECONDS}))),
        [{"at": "1970-01-01 00:00:00.000000001"}],
    ),
    "map": (
        pa.array([[("a", 4_000_000)]], pa.map_(pa.string(), pa.date32())),
        [["a", "12921-08-18"]],
    ),
    "far": (pa.array([4_000_000], pa.date32()), "12921-08-18"),
    "zone": (pa.array([0], pa.timestamp("ms", "No/Where")), "1970-01-01 00:00:00.000Z"),
    "took": (pa.array([1500], pa.duration("ms")), "1500ms"),
    "huge": (pa.array([2**64 - 1], pa.uint64()), 2**64 - 1),
    "kind": (pa.array(["a"]).dictionary_encode(), "a"),
    "blob": (pa.array([b"\xff"]), "/w=="),
    "view": (pa.array(["ắ"], pa.string_view()), "ắ"),
}


def batch_sizes(stream, kind):
    [source] = _arrow_files.read(stream, kind, Options.judging(cf.Rules(), {}, audit=False))
    return [len(batch.frame) for batch in source.batches(True)]


def awkward_table():
    return pa.table({"hand": [HAND]} | {name: array for name, (array, _) in AWKWARD.items()})


@pytest.mark.parametrize("write", [pq.write_table, feather.write_feather])
def test_columns_of_any_type_are_spelled(write):
    write(awkward_table(), "in")
    [row] = rows("in")
    assert row.items() >= {name: value for name, (_, value) in AWKWARD.items()}.items()


def test_parquet_columns_pass_through_as_they_are():
    field = pa.field("id", pa.int8(), nullable=False, metadata={"unit": "round"})
    pq.write_table(awkward_table().append_column(field, pa.array([1], "i1")), "in.parquet")
    run("in.parquet", "-o", "out.parquet")
    given = pq.read_table("in.parquet")
    output = pq.read_table("out.parquet", columns=given.column_names)
    assert output == given
    assert output.field("id").equals(given.field("id"), check_metadata=True)


def test_feather_is_written_from_many_dictionaries():
    kinds = pa.chunked_array([pa.array([word]).dictionary_encode() for word in "ab"])
    pq.write_table(pa.table({"hand": [HAND] * 2, "kind": kinds}), "in.parquet", row_group_size=1)
    assert run("in.parquet", "-o", "out.feather").exit_code == 0
    assert feather.read_table("out.feather")["kind"].to_pylist() == ["a", "b"]


@pytest.mark.parametrize("nest", [lambda a: a, lambda a: pa.ListArray.from_arrays(range(1001), a)])
@pytest.mark.parametrize("kind", ["parquet", "feather"])
def test_batches_are_bounded_by_bytes(kind, nest):
    """The long text is stored once, and the first rows give no sign of it."""
    notes = pa.DictionaryArray.from_arrays([0] * 10 + [1] * 990, ["a", "x" * 200_000])
    given = pa.table({"hand": [HAND] * 1000, "note": nest(notes)})
    stream = io.BytesIO()
    pq.write_table(
        given, stream, store_schema=False
    ) if kind == "parquet" else feather.write_feather(given, stream)
    sizes = batch_sizes(stream, kind)
    assert sum(sizes) == 1000
    assert max(sizes) * 200_000 <= 1 << 24


def test_a_wide_table_loads_again_from_npy_or_is_refused():
    def wide(columns):
        return lines(WIN | {f"column {i}": i for i in range(columns)})

    assert run("-o", "out.npy", stdin=wide(300)).exit_code == 0
    assert np.load("out.npy")["column 299"].tolist() == ["299"]
    assert "NumPy would not load this .npy" in run("-o", "no.npy", stdin=wide(600)).stderr
    assert not Path("no.npy").exists()


@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
def test_npy_keeps_nested_names_and_reads_a_long_header():
    kinds = [("hand", "U80"), ("ván", [("điểm", "i4")]), *((f"c{i}", "u1") for i in range(900))]
    array = np.zeros(1, kinds)
    array["hand"] = HAND
    np.save("wide.npy", array)
    assert rows("wide.npy")[0]["c899"] == 0
    np.save("in.npy", array[["hand", "ván"]].astype(kinds[:2]))
    run("in.npy", "-o", "out.npy")
    assert np.load("out.npy").dtype["ván"].names == ("điểm",)


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, cells in sheets.items():
        sheet = book.create_sheet(title)
        for row in cells:
            sheet.append(row)
    stream = io.BytesIO()
    book.save(stream)
    return stream.getvalue()


SHEET = [
    ["Hand", "25/12"],
    [],
    ["Ngày", "Hand", "Card", "Source", "Thông", "paid"],
    [datetime.date(2020, 1, 2), HAND, 22, "Own Draw", True, -12],
    [],
    [None, "2v", None, None, None, None, "a note"],
]


def test_a_workbook_with_a_title():
    data = workbook(notes=[["nothing"]], wins=SHEET)
    good, bad = rows("-k", stdin=data, status=3)
    assert (good["Ngày"], good["paid"], good["total"]) == ("2020-01-02 00:00:00", -12, 13)
    assert (bad["error"][:6], bad["column_7"]) == ("row 6:", "a note")
    result = run("-k", "-o", "out.parquet", stdin=data)
    assert "the sheet 'notes' was not read" in result.stderr
    assert pq.read_table("out.parquet")["paid"].to_pylist() == [-12, None]


def test_a_workbook_without_hands_names_its_columns():
    assert "only 'id', 'Bài'" in run(stdin=workbook(a=[["id", "Bài"], [1, HAND]])).stderr


def test_a_workbook_that_unpacks_to_far_too_much_is_refused():
    stream = io.BytesIO(workbook(wins=SHEET))
    with zipfile.ZipFile(stream, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet2.xml", bytes(1 << 25))
    assert "unpacks to over 100 times" in run(stdin=stream.getvalue()).stderr


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (gzip.compress(as_csv(WIN).encode() + b"\n" * (1 << 26)), "unpacks to over 500 times"),
        (gzip.compress(b"PAR1" + bytes(1 << 26)), "unpacks to over 500 times"),
        (gzip.compress(as_csv(WIN).encode())[:15], "the gzip cannot be read"),
        (gzip.compress(gzip.compress(b"")), "compressed: unpack it"),
        (b"ARROW1\0\0", "the Feather cannot be read"),
    ],
    ids=range(5),
)
def test_a_broken_or_overgrown_file_names_its_cause(data, words):
    result = run("-k", stdin=data)
    assert result.exit_code == 1
    assert words in result.stderr


def test_text_needs_no_extra_and_a_broken_extra_says_why():
    Path("pyarrow.py").write_text("raise ImportError('it needs NumPy 2')")
    Path("in.csv").write_text(as_csv(WIN))

    def python(*arguments):
        return subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, check=False
        )

    assert python("-m", "chanfast", "eval", "in.csv", "-o", "out.npy").returncode == 0
    said = python("-m", "chanfast", "eval", "in.csv", "-o", "out.parquet").stderr
    assert said.count("\n") == 1
    assert "it needs NumPy 2" in said
    said = python("-c", "from chanfast import *; evaluate({})").stderr.splitlines()[-1]
    assert said.startswith("ImportError")
    assert "the extra 'frames'" in said


def test_pandas_gets_its_index_and_types_back():
    frame = pd.DataFrame({"hand": HAND, "win": pd.array([2**60 + 1, None])}, pd.RangeIndex(7, 9))
    frame.to_parquet("in.parquet")
    run("in.parquet", "-o", "out.parquet")
    back = pd.read_parquet("out.parquet")
    assert (back.index.tolist(), back["input_win"][7]) == ([7, 8], 2**60 + 1)


@pytest.mark.parametrize("suffix", ["parquet", "feather", "csv"])
def test_categories_from_polars(suffix):
    pl.DataFrame([WIN]).cast(pl.Categorical).write_ipc("in.feather")
    assert run("in.feather", "-o", f"out.{suffix}").exit_code == 0
    assert rows(f"out.{suffix}")[0]["total"] == 12


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        (pa.binary(), {"use_dictionary": False, "column_encoding": {"note": "DELTA_BYTE_ARRAY"}}),
        (pa.binary(200_000), {}),
    ],
)
def test_other_encodings_that_hide_long_texts(kind, options):
    stream = io.BytesIO()
    pq.write_table(
        pa.table({"hand": [HAND] * 400, "note": pa.array([b"x" * 200_000] * 400, kind)}),
        stream,
        **options,
    )
    assert max(batch_sizes(stream, "parquet")) <= 128


def test_a_sheet_of_notes_is_passed_over_and_a_header_may_come_again():
    wins = [list(WIN), list(WIN.values()), list(WIN)[::-1], list(WIN.values())[::-1]]
    data = workbook(notes=[["hand", "the cards"]], wins=wins)
    assert [row["total"] for row in rows(stdin=data)] == [12, 12]
