"""Logs on which an audit could pass a wrong row, lose one, or change a value."""

import datetime
import gc
import gzip
import json
import subprocess
import sys
import tracemalloc
from decimal import Decimal
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hands import CASES
from logs import HAND, IDS, WIN, as_csv, lines, rows, run, table
from rounds import finish

import chanfast as cf

FILES = CASES / "files" / "audits"
HOUSE = {"do": {"name": "chùa đổ", "wins_on": "9w", "laid": ["5v"], "points": [20, 17]}}


def summary(*arguments, **options):
    return run(*arguments, command="audit", **options).stderr


def test_rows_above_a_repeated_header_count():
    assert "2 of 3 rows wrong" in summary(FILES / "joined_with_melds.csv")


def test_rows_under_a_header_with_other_columns_are_bad():
    text = (
        as_csv(WIN | {"paid": 12})
        + as_csv(WIN | {"call": "", "paid": 2})
        + as_csv(WIN | {"Paid": 12})
    )
    first, other, last = rows("-k", stdin=text, command="audit", status=3)
    assert (first["paid_right"], last["paid_right"]) == (True, True)
    assert other["error"].startswith("line 4: the header in line 3 has other columns")


def test_a_row_that_looks_like_a_header_is_not_lost():
    found = rows("-k", stdin=as_csv(WIN, WIN | {"hand": "hand"}), status=3)
    assert [row.get("total") for row in found] == [12, None]
    found = rows("-k", stdin=f"id,hand,kind\n1,,hand\n2,{HAND},hand\n", status=3)
    assert [(row["id"], row.get("distance")) for row in found] == [("1", None), ("2", 1)]


@pytest.mark.parametrize(
    ("text", "options"),
    [
        (f'hand,melds,id,note\n{HAND[:44]},{HAND[45:]},1,"a\n{HAND[:44]},{HAND[45:]},2,b"\n', []),
        (f'note,id,hand\n"a,1,{HAND}\nb",2,{HAND}\n', []),
        (
            'hand,id,note\n{0},1,"a\n{0},2,b"\n'.format(" ".join(str(100 + i) for i in IDS)),
            ["--numbering", ",".join(map(str, range(100, 125)))],
        ),
    ],
    ids=["melds apart", "before the hand", "numbered"],
)
def test_stray_quotes_lose_no_row_in_any_layout(text, options):
    first, second = rows("-k", *options, stdin=text, status=3)
    assert ("closed only in a later row" in first["error"], second["id"]) == (True, "2")


def test_stray_quotes_lose_no_row():
    text = f'hand,id,note\n{HAND},1,"big\n{HAND},2,\n{HAND},3,win"\n'
    assert [row.get("id") for row in rows("-k", stdin=text, status=3)] == [None, "2", "3"]
    text = f'hand,id,note\n{HAND},1,"big\nlost,2,win"\n'
    assert "line 2: a quote joins lines that look like rows" in run(stdin=text).stderr
    assert not run(stdin=f'hand,id,note\n{HAND},1,"big,\nbig, win"\n').stderr


def test_a_full_row_above_the_header_is_named():
    assert "line 1 is above the header in line 2" in run(stdin="1 2 3,9w,1\n" + as_csv(WIN)).stderr


@pytest.mark.parametrize("title", ["Wins\n", "a,b\n"])
def test_a_header_too_far_down_names_the_limit(title):
    assert len(rows(stdin=title * 100 + as_csv(WIN))) == 1
    assert "may have 100 lines above it" in run(stdin=title * 150 + as_csv(WIN)).stderr
    assert "may have 100 lines above it" in run(stdin=title * 101 + as_csv(WIN)).stderr


def test_a_sheet_that_is_not_read_is_named():
    book = openpyxl.Workbook()
    book.active["A150"], book.active["A151"] = "hand", HAND
    book.save("in.xlsx")
    assert "may have 100 lines above it" in run("in.xlsx").stderr
    book.create_sheet().append([HAND])
    book.save("in.xlsx")
    assert "Warning: in.xlsx: the sheet 'Sheet' was not read" in run("in.xlsx").stderr


@pytest.mark.parametrize("kind", ["csv", "json"])
@pytest.mark.parametrize("step", [1, -1])
def test_each_file_is_judged_by_its_own_columns(kind, step):
    paths = [FILES / "without_calls.csv", FILES / "with_calls.csv"][::step]
    assert "0 of 2 rows wrong" in summary(*paths, "--format", kind)


def test_a_call_that_comes_late():
    text = lines(*[WIN | {"paid": 2}] * 9000, WIN | {"call": "chì", "paid": 3})
    Path("in.jsonl").write_text(text)

    def piped(*options):
        command = [sys.executable, "-m", "chanfast", "audit", "--only-wrong", *options]
        return subprocess.run(
            command, input=text, capture_output=True, text=True, check=False
        ).stderr

    right = (summary("in.jsonl"), piped("--format=csv"), piped("--column=call=call"))
    assert all(" 0 of 9,001 rows wrong" in each for each in right)
    assert "pass --column call=call" in piped()


def test_a_key_that_was_named_and_never_came():
    assert "no row has the key 'xuong'" in summary("--column", "call=xuong", stdin=lines(WIN))


def test_a_payment_that_may_have_thousands_is_refused():
    found = rows(FILES / "paid_spellings.csv", "-k", command="audit", status=3)
    assert [row.get("paid_right", row.get("error_code")) for row in found] == [
        True,
        True,
        "ambiguous",
        "ambiguous",
    ]


@pytest.mark.parametrize("kind", ["csv", "parquet"])
def test_a_decimal_is_a_number(kind):
    pq.write_table(pa.Table.from_pylist([WIN | {"paid": Decimal("12.000")}]), "in")
    assert "0 of 1 rows wrong" in summary("in", "-o", f"out.{kind}")


def test_a_long_id_keeps_its_digits():
    run(FILES / "long_id.jsonl", "-o", "out.parquet")
    assert pq.read_table("out.parquet")["id"].to_pylist() == ["9007199254740993", "1.0"]


def test_every_visible_sheet_is_read():
    found = rows(FILES / "sheets.xlsx", command="audit")
    assert [(row["sheet"], row["paid_right"]) for row in found] == [("Jan", True), ("Feb", False)]


def test_a_cell_without_a_value_spoils_its_row_if_it_is_read():
    found = rows(FILES / "formula.xlsx", "-k", command="audit", status=3)
    assert "the cell D3 has a formula with no saved value" in found[1]["error"]
    assert [row["total"] for row in rows(FILES / "formula.xlsx")] == [12, 12]
    book = openpyxl.Workbook()
    for row in ([*WIN, "thong"], [*WIN.values(), "#N/A"]):
        book.active.append(row)
    book.save("in.xlsx")
    assert "row 2: the cell D2 has the error #N/A" in run("in.xlsx").stderr
    assert run(stdin=as_csv(WIN | {"thong": "#N/A"})).exit_code == 1


def test_a_workbook_with_heights_is_read_in_flat_memory():
    peaks = []
    for count in (1100, 1100, 3300):
        book = openpyxl.Workbook()
        for number, row in enumerate([["hand"], *[[HAND]] * count], 1):
            book.active.append(row)
            book.active.row_dimensions[number].height = 20
        book.save("in.xlsx")
        gc.collect()  # When it next runs then depends on nothing that came before.
        tracemalloc.start()
        assert run("in.xlsx", "--answers=win", "--threads=1", "-o", "out.jsonl").exit_code == 0
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.25 * peaks[1]


def test_a_file_that_was_cut_gives_its_whole_rows():
    assert run(FILES / "cut.jsonl.gz", "-k", "-o", "out.csv").exit_code == 3
    found = table(FILES / "cut.jsonl.gz", "-k")
    assert [row["distance"] for row in found] == ["1"] * 195 + [""]
    assert "cut short" in found[-1]["error"]


@pytest.mark.parametrize("lost", range(2, 30, 3))
def test_an_array_may_be_cut_anywhere(lost):
    text = json.dumps([WIN | {"by": {"seat": 1}, "note": "a long one"}] * 3)
    assert [row["total"] for row in table("-k", stdin=text[:-lost])] == ["12", "12", ""]


def test_half_a_row_is_not_answered():
    packed = gzip.compress(as_csv(*[WIN | {"paid": 12}] * 2).encode(), compresslevel=0)
    found = rows("-k", stdin=packed[:-11], command="audit", status=3)
    assert [row.get("paid_right") for row in found] == [True, None]


def test_categories_that_outgrow_their_indexes():
    paths = [FILES / "players_a.parquet", FILES / "players_b.parquet"]
    run(*paths, "-o", "out.parquet")
    players = [name for path in paths for name in pq.read_table(path)["player"].to_pylist()]
    assert pq.read_table("out.parquet")["player"].to_pylist() == players


def test_categories_that_differ_between_chunks():
    kind = pa.dictionary(pa.int8(), pa.string())
    hands = [HAND + " " * count for count in range(200)]
    chunks = [pa.array(hands[:100], kind), pa.array(hands[100:], kind)]
    found = cf.evaluate(pa.table({"hand": pa.chunked_array(chunks)}))
    assert found["distance"].to_pylist() == [1] * 200


def test_a_flag_among_fractions_is_no_payment():
    log = pd.DataFrame([WIN | {"paid": 12.5}, WIN | {"paid": True}])
    with pytest.raises(cf.ArgumentError, match="row 1: paid must be a number"):
        cf.audit(log)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (pa.array([2**60 + 1]), pa.array([0.5]), [str(2**60 + 1), "0.5"]),
        (pa.array([2**64 - 1], "uint64"), pa.array([-1]), [str(2**64 - 1), "-1"]),
        (pa.array([1], "int8"), pa.array([300]), [1, 300]),
        (
            pa.array([Decimal("0.1234567890123456789")]),
            pa.array([0.5]),
            ["0.1234567890123456789", "0.5"],
        ),
        (
            pa.array([datetime.datetime(3000, 1, 1)]),
            pa.array([1], pa.timestamp("ns")),
            ["3000-01-01 00:00:00.000000", "1970-01-01 00:00:00.000000001"],
        ),
        (pa.array([1]), None, [1, None]),
    ],
)
def test_a_column_that_differs_between_files(first, second, expected):
    for name, column in {"a": first, "b": second}.items():
        given = pa.table({"hand": [HAND]})
        if column is not None:
            given = given.append_column(pa.field("x", column.type, nullable=False), column)
        pq.write_table(given, name)
    assert run("a", "b", "-o", "out.parquet").exit_code == 0
    assert pq.read_table("out.parquet")["x"].to_pylist() == expected


@pytest.mark.parametrize("suffix", ["parquet", "feather", "jsonl"])
def test_categories_from_polars_within_lists_and_structs(suffix):
    kinds = {"l": pl.List(pl.Categorical), "s": pl.Struct({"x": pl.Categorical})}
    pl.DataFrame([WIN | {"l": ["a"], "s": {"x": "b"}}]).cast(kinds).write_ipc("in.feather")
    assert run("in.feather", "-o", f"out.{suffix}").exit_code == 0
    assert rows(f"out.{suffix}")[0].items() >= {"l": ["a"], "s": {"x": "b"}}.items()


LAZY = {
    "polars": lambda log: (
        cf.evaluate(pl.concat([pl.LazyFrame(log[:500]), pl.LazyFrame(log[500:])]))
        .collect(engine="streaming")
        .to_arrow()
    ),
    "reader": lambda log: cf.evaluate(log.to_reader(500)).read_all(),
}


@pytest.mark.parametrize("answer", LAZY.values(), ids=LAZY)
def test_a_lazy_frame_counts_its_rows_and_foresees_its_pictures(answer):
    with pytest.raises(Exception, match="row 999: "):
        answer(pa.table({"hand": [HAND] * 999 + ["2v"]}))
    own = json.dumps({"pictures": HOUSE})
    log = pa.Table.from_pylist([WIN | {"rules": None}] * 999 + [WIN | {"rules": own}])
    found, eager = answer(log), cf.evaluate(log)
    assert (
        found.select(["cuoc", "total"]).to_pylist() == eager.select(["cuoc", "total"]).to_pylist()
    )
    assert found["cuoc"][999]["do"].as_py() == 1


def test_a_database_is_left_untouched():
    with duckdb.connect("wins.db") as connection:
        connection.execute("CREATE TABLE wins AS SELECT ? AS hand", [HAND])
    with duckdb.connect(
        "wins.db", read_only=True, config={"enable_external_access": False}
    ) as connection:
        assert cf.evaluate(connection.table("wins")).project("distance").fetchall() == [(1,)]
        assert connection.sql("SHOW TABLES").fetchall() == [("wins",)]


def test_rules_as_a_map():
    rules = pa.array([[("ga_points", 1)]], pa.map_(pa.string(), pa.int64()))
    log = pa.Table.from_pylist([WIN]).append_column("rules", rules)
    pq.write_table(log, "in.parquet")
    assert (
        cf.evaluate(log)["total"].to_pylist()
        == cf.evaluate(log.to_pandas())["total"].tolist()
        == [8]
    )
    assert rows(stdin=run("in.parquet").stdout)[0]["total"] == 8


def test_numbers_are_signed():
    found = cf.evaluate(pl.DataFrame([WIN | {"hand": HAND + " 9w"}]))
    assert found.select(pl.col("distance") - 1, pl.col("cuoc").struct["leo"] - 1).rows() == [
        (-1, -1)
    ]
    run("-o", "out.npy", stdin=lines(WIN | {"hand": HAND + " 9w"}))
    assert (np.load("out.npy")["distance"] - 1).tolist() == [-1]


def test_one_rule_names_a_column_that_clashes():
    row = {"hand": HAND, "win": 1, "input_win": 2}
    names = ["hand", "input_input_win", "input_win"]
    assert (
        list(cf.evaluate(pd.DataFrame([row])))[:3] == list(table(stdin=as_csv(row))[0])[:3] == names
    )


def played(rules, seed):
    round_ = cf.Table(cf.Rules(rules), seed=seed)
    bot = cf.Bot("greedy", seed)
    while round_.result is None:
        round_.play(round_.to_act, bot.move(round_, round_.to_act))
    return round_.record(result=True)


RECORDS = [played(rules, seed) for rules in ("standard", "san_dinh", "online") for seed in range(8)]


def test_records_under_several_rules_go_through_frames():
    payments = [record["result"]["payments"] for record in RECORDS]
    pd.DataFrame(RECORDS).to_parquet("rounds.parquet")
    Path("rounds.jsonl").write_text(lines(*RECORDS))
    old = lines(*RECORDS).replace('_dinh": []', '_dinh": false').replace('lau": []', 'lau": false')
    assert "false" in old.partition('"points"')[2].partition("}")[0]
    Path("old.jsonl").write_text(old)
    relations = [duckdb.read_json(name) for name in ("rounds.jsonl", "old.jsonl")]
    relations.append(duckdb.sql("FROM read_json('rounds.jsonl', map_inference_threshold=1)"))
    for given in ("rounds.parquet", "old.jsonl", *relations):
        found = cf.replay(given)
        assert found["payments"].to_pylist() == payments
        assert found["differs"].null_count == len(RECORDS)


def test_keys_whose_values_were_null_may_be_gone():
    assert cf.replay(FILES / "no_nulls.json")["payments"].to_pylist() == [[12, -4, -4, -4]]
    round_ = cf.Table(seed=1)
    events = round_.events(0)
    bare = [{key: value for key, value in event.items() if value is not None} for event in events]
    assert bare != events
    assert cf.advise(bare, round_.rules) == cf.advise(events, round_.rules)


def test_a_list_stays_a_list():
    Path("in.jsonl").write_text(lines(*(each | {"players": ["An", "Bình"]} for each in RECORDS)))
    assert cf.replay("in.jsonl", moves=True)["players"][99].as_py() == ["An", "Bình"]


def test_only_some_answers():
    log = pd.DataFrame([WIN | {"paid": 12, "win": "mine"}])
    whole = cf.audit(log)
    for name in whole.columns[5:]:
        some = cf.audit(log, answers=[name])
        assert (len(some.columns), some[name].tolist()) == (6, whole[name].tolist())
    assert rows("--answers", "total,distance", stdin=lines(WIN)) == [
        WIN | {"distance": 1, "total": 12}
    ]
    assert cf.replay(RECORDS, answers=["payments"]).column_names == ["result", "payments"]
    with pytest.raises(cf.ArgumentError, match="no answer 'due' here, only chan, "):
        cf.evaluate(log, answers=["due"])


def test_threads_change_no_output_and_no_error():
    records = RECORDS * 100
    assert cf.replay(records, threads=3) == cf.replay(records, threads=1)
    text = f"{HAND}\n" * 20_000 + "2v\n" + f"{HAND}\n" * 9000 + "3v\n"
    for threads in (1, 3):
        result = run("--threads", threads, stdin=text)
        assert (result.stdout.count("\n"), "line 20001: " in result.stderr) == (20_000, True)
    with pytest.raises(cf.ArgumentError, match="threads must be at least 1"):
        cf.evaluate({"hand": [HAND]}, threads=0)


@pytest.mark.parametrize("scale", [0, 3, 5, 9, 11, 15])
def test_a_decimal_is_exact_at_any_scale(scale):
    paid = pa.array([Decimal(12)], pa.decimal128(19, scale))
    log = pa.Table.from_pylist([WIN]).append_column("paid", paid)
    assert cf.audit(log)["paid_right"].to_pylist() == [True]


def test_a_number_that_a_comma_has_cut_is_named():
    text = f"hand,card,source,paid,note\n{HAND},9w,own_draw,12,000,\n"
    assert "line 2: the row has more cells than the header" in summary(stdin=text)
    assert run(stdin=text, command="audit").exit_code == 1


def test_a_row_that_ends_before_its_call_is_not_taken_for_xuong():
    text = f"hand,card,source,paid,call\n{HAND},9w,own_draw,2\n{HAND},9w,own_draw,2,\n"
    cut, whole = rows("-k", stdin=text, command="audit", status=3)
    assert (cut["error"], whole["paid_right"]) == ("line 2: the row ends before its 'call'", True)


def test_a_row_with_two_of_the_headers_names_is_counted():
    text = "hand,card,source,paid,a,b\n,,,99,hand,paid\n"
    [row] = rows("-k", stdin=text, command="audit", status=3)
    assert row["error"].startswith("line 2: ")


def test_a_result_is_compared_in_any_case_of_its_name():
    record = finish(cf.Table(seed=1)).record(result=True)
    forged = record.pop("result") | {"payments": [1, 2, 3, -6]}
    assert cf.replay(record | {"Result": forged})["differs"].to_pylist() == ["payments"]


def test_an_interval_too_long_for_arrow_comes_back_whole():
    relation = duckdb.sql(f"SELECT to_hours(3000000) AS x, '{HAND}' AS hand")
    assert cf.evaluate(relation).select("x").fetchall() == relation.select("x").fetchall()


def test_json_lines_may_start_with_a_fragment():
    found = rows("-k", stdin='ard": "9w"}\n' + lines(WIN), status=3)
    assert [row.get("total") for row in found] == [None, 12]


@pytest.mark.parametrize("values", [[0.5, True], [[0.5], [True]]])
def test_a_flag_among_numbers_stays_a_flag(values):
    run("-o", "a.parquet", stdin=lines(*(WIN | {"x": value} for value in values)))
    assert pq.read_table("a.parquet")["x"].to_pylist() == list(map(json.dumps, values))


def test_objects_of_mixed_types_do_not_take_one_anothers():
    record = cf.Table(seed=1).record()
    times = [datetime.date(2024, 1, 1), datetime.datetime(2024, 1, 1, 5), 7]
    for some in times[:2], times[1:]:
        assert cf.replay([record | {"x": x} for x in some])["x"].to_pylist() == list(map(str, some))
    log = {key: [value] * 2 for key, value in WIN.items()}
    log["rules"] = [{"ga_points": True}, {"ga_points": 5.0}]
    assert [bool(why) for why in cf.evaluate(log, keep_going=True)["error"]] == [True, False]


def test_a_result_that_was_cut_short_does_not_pass():
    record = cf.Table(seed=1).record() | {"result": '{"call": {"chi": 1}, "cuo'}
    with pytest.raises(cf.ChanError, match="result: "):
        cf.replay([record])


def test_a_sheets_own_column_of_that_name_is_kept_apart():
    book = openpyxl.Workbook()
    for sheet, own in (book.active, {"sheet": "x"}), (book.create_sheet("b"), {}):
        for row in (WIN | own).keys(), (WIN | own).values():
            sheet.append(list(row))
    book.save("a.xlsx")
    found = [(row["sheet"], row["input_sheet"]) for row in table("a.xlsx")]
    assert found == [("Sheet", "x"), ("b", "")]
