"""`chanfast eval` and its file formats."""

import csv
import datetime
import io
import itertools
import json
import random
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hands import CASES
from logs import COUNTS, HAND, IDS, lines, rows, run, table

import chanfast as cf
from chanfast._base import files as _files

TABLES = ("csv", "tsv", "jsonl", "npy", "parquet", "feather")


@pytest.mark.parametrize("name", ["shapes.jsonl", "scores.jsonl"])
def test_the_cases_come_back_with_their_answers(name):
    cases = map(json.loads, (CASES / name).read_text().splitlines())
    assert rows(CASES / name) == [case | case["expect"] for case in cases]


@pytest.mark.parametrize(("first", "second"), list(itertools.product(TABLES, repeat=2)))
def test_every_format_converts_to_every_other(first, second):
    cases = (CASES / "scores.jsonl").read_text().splitlines()[::8]
    assert run("-o", f"a.{first}", stdin="\n".join(cases)).exit_code == 0
    assert run(f"a.{first}", "-o", f"b.{second}").exit_code == 0
    piped = rows(stdin=Path(f"b.{second}").read_bytes())
    for case, row in zip(map(json.loads, cases), piped, strict=True):
        assert row.items() >= case["expect"].items()


def test_text_output_reads_back():
    output = run(stdin=f"# a comment\n\n {HAND} # mine\n").stdout
    assert output == f"{HAND}  # distance: 1; waits: 9w\n" == run(stdin=output).stdout


def test_csv_has_the_users_columns_and_then_the_answers():
    output = run(stdin=f"id,hand,card,source,total\n7,{HAND},9w,own_draw,11\n").stdout
    assert output.splitlines() == [
        "id,hand,card,source,input_total,chan,ca,ba_dau,que,distance,waits,win,cuoc,base,ga,total",
        f"7,{HAND},9w,own_draw,11,2v 3v 3s 7w,4w4s 5w5s 6v6s,,9w,1,9w,true,"
        "chi bach_thu tom tom,7,1,12",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "Tên,Hand,Card,Source,Thong\r\nLan,{},9w,own_draw,TRUE\r\n",
        "sep=;\rTên; HAND ;Card;Source;Thong\r;;;;\rLan;\xa0{} ; cửu văn ;Own Draw; x ",
        'Hand\t\t\n\nTên\thand\tcard\tsource\tthong\t\nLan\t "{}" \t9W\tOWN_DRAW\t1\t\t\n\n',
        '"Ván, 3",,\nhand,25/12\n"Tên","hand",card,source,thong\nLan,"{}",9w,own-draw,yes',
    ],
)
def test_tables_as_excel_saves_them(text, encoding):
    [row] = rows(stdin=text.format(HAND).encode(encoding))
    assert (row["Tên"], row["total"]) == ("Lan", 13)


@pytest.mark.parametrize(
    "text",
    ["hand\n{commas}\n", '"{commas}"\n', "1,{hand}\n", "{commas}\n", "hand\nid,hand\n1,{hand}"],
)
def test_a_table_needs_no_header_and_one_column_no_quotes(text):
    [row] = rows(stdin=text.format(hand=HAND, commas=HAND.replace(" ", ",")))
    assert row["waits"] == ["9w"]


def test_a_column_with_another_name_is_asked_for():
    text = f"id,Bài\n1,{HAND}\n"
    assert "only 'id', 'Bài': name the column of hands with --hand-column" in run(stdin=text).stderr
    assert rows("--hand-column", "bài", stdin=text)[0]["distance"] == 1


def test_a_code_page_is_asked_for():
    data = f"hand,note\n{HAND},đôi tôm\n".encode("cp1258")
    assert "line 2: the text is not UTF-8" in run(stdin=data).stderr
    assert rows("--encoding", "cp1258", stdin=data)[0]["note"] == "đôi tôm"


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf_16_without_a_mark_is_asked_for(encoding):
    data = f"hand\n{HAND}\n".encode(encoding)
    assert "--encoding cp1258 or utf-16-le" in run(stdin=data).stderr
    assert rows("--encoding", encoding, stdin=data)[0]["distance"] == 1


def test_output_for_excel():
    output = run("--excel", stdin=f"id;hand\n1,5;{HAND}\n").stdout_bytes.decode()
    assert output.startswith("\ufeffid;hand;chan;")
    assert f"\n1,5;{HAND};" in output


@pytest.mark.parametrize("chunk", [1, 7, 1 << 18])
def test_any_cell_survives_however_the_file_is_cut(monkeypatch, chunk):
    monkeypatch.setattr(_files, "_CHUNK_BYTES", chunk)
    rng = random.Random(chunk)
    notes = ["".join(rng.choices('a ,;"\\\r\n\tắ支{', k=rng.randrange(9))) for _ in range(200)]
    text = io.StringIO(newline="")
    csv.writer(text).writerows([("hand", "note"), *((HAND, note) for note in notes)])
    for data in (text.getvalue(), lines(*({"hand": HAND, "note": note} for note in notes))):
        assert [row["note"] for row in rows(stdin=data.encode())] == notes
        assert [row["note"] for row in table(stdin=data.encode())] == notes


def test_a_formula_stays_text_in_csv():
    values = ["=1+1", "+84", "-2+3", "@A1", " =1,2", -5]
    output = table(stdin=lines(*({"hand": HAND, "=x": value} for value in values)))
    assert [row["'=x"] for row in output] == ["'=1+1", "'+84", "'-2+3", "'@A1", "' =1,2", "-5"]


def test_json_values_are_copied_as_written():
    kept = f'{{"n":1{"0" * 30},"x":[1.10, {{"a": "}}"}}],"hand":"{HAND}"'
    assert run(stdin=kept + "}").stdout.startswith(kept + ',"chan"')


def test_json_as_python_writes_it():
    [row] = rows(stdin=lines({"hand": HAND, "source": np.nan, "x": [-np.inf, '" NaN']}))
    assert (row["source"], row["x"], row["waits"]) == (None, ["-inf", '" NaN'], ["9w"])


def test_a_key_that_comes_late_gets_its_column():
    text = lines(*[{"hand": HAND}] * 5000, {"hand": HAND, "card": 22, "source": 1, "late": 1.5})
    Path("in.jsonl").write_text(text)
    for output in (table(stdin=text), table("in.jsonl", stdin=None)):
        assert (len(output), output[-1]["late"], output[-1]["total"]) == (5001, "1.5", "12")


def test_repeated_and_missing_names_lose_no_column():
    [row] = rows(stdin=f"a,a,,hand,win,input_win\n1,2,3,{HAND},4,5")
    assert list(row.values())[:6] == ["1", "2", "3", HAND, "4", "5"]


def test_a_rows_rules_replace_the_commands():
    text = f"hand,card,source,rules\n{HAND},9w,own_draw,\n{HAND},9w,own_draw,standard\n"
    assert [row["total"] for row in rows("--rules", "san_dinh", stdin=text)] == [17, 12]


@pytest.mark.parametrize(
    "array",
    [
        np.array([COUNTS] * 3, np.uint8),
        np.array([IDS] * 3, ">i4"),
        np.array([IDS] * 3, np.uint64, order="F"),
        np.array([HAND] * 3),
        np.array([(HAND, 1.5)] * 3, [("hand", "S80"), ("điểm", "f4")]),
    ],
)
@pytest.mark.filterwarnings("ignore:Stored array in format 3.0")
def test_npy_in_and_out(array):
    np.save("in.npy", array)
    assert run("in.npy", "-o", "out.npy").exit_code == 0
    output = np.load("out.npy")
    assert output[["distance", "waits", "win"]].tolist() == [(1, 1 << 22, False)] * 3
    assert all((output[name] == array[name]).all() for name in array.dtype.names or ())


def test_npy_scores_are_those_of_the_cases():
    run(CASES / "scores.jsonl", "-o", "out.npy")
    for row, case in zip(np.load("out.npy"), rows(CASES / "scores.jsonl"), strict=True):
        assert (row["win"], row["total"]) == (case["win"], case["expect"].get("total", 0))
        assert row["cuoc"].tolist() == [case["expect"].get("cuoc", {}).get(c, 0) for c in cf.Cuoc]


def test_parquet_keeps_the_users_types():
    when = pa.array([datetime.datetime(2020, 1, 2)] * 2, pa.timestamp("ns"))
    given = pa.table({"when": when, "hand": [COUNTS, IDS], "x": [float("nan"), None]})
    given = given.append_column("card", [["9w", None]]).append_column("source", [[1, None]])
    pq.write_table(given, "in.parquet")
    run("in.parquet", "-o", "out.parquet")
    output = pq.read_table("out.parquet")
    assert output.select(["when", "hand", "source"]) == given.select(["when", "hand", "source"])
    assert output["waits"].to_pylist() == [["9w"]] * 2
    assert output["total"].to_pylist() == [12, None]
    assert [cuoc and (cuoc["tom"], cuoc["leo"]) for cuoc in output["cuoc"].to_pylist()] == [
        (2, 0),
        None,
    ]
    assert [(row["when"][:10], row["x"]) for row in rows("in.parquet")] == [
        ("2020-01-02", None)
    ] * 2


def test_another_servers_numbers():
    numbering = ("--numbering", " ".join(map(str, range(101, 126))))
    numbers = [101 + card for card in IDS]
    np.save("in.npy", [numbers])
    assert rows("in.npy", *numbering)[0]["waits"] == ["9w"]
    text = f"hand,card,source\n{' '.join(map(str, numbers))},123,own_draw"
    for data in (text, lines({"hand": numbers, "card": 123, "source": "own_draw"})):
        assert rows(*numbering, stdin=data)[0]["total"] == 12


CSV = f'note,hand,card,source,thong\n"two\nlines",{HAND}\n{{}}\n,{HAND}\n'
JSONL = lines({"hand": HAND}).replace("{", "{{").replace("}", "}}").join(["", "\n\n{}\n", ""])
TEXT = f"{HAND}\n\n\n{{}}\n{HAND}"


@pytest.mark.parametrize(
    ("template", "bad", "code"),
    [
        (TEXT, "2 van", "ambiguous"),
        (TEXT, "2v" * 3000, "too_large"),
        (TEXT, "x" * 3_000_000, "too_large"),
        (CSV, "no hand", "malformed"),
        (CSV, f'"open,{HAND}', "malformed"),
        (CSV, f",{HAND},,,,extra", "malformed"),
        (CSV, f",{HAND},9x,own_draw", "unknown_word"),
        (CSV, f",{HAND},9w,web", "bad_argument"),
        (CSV, f",{HAND},9w,own_draw,maybe", "bad_argument"),
        (CSV, f",{HAND},9w,dealt", "contradiction"),
        (JSONL, '{"hand": ', "malformed"),
        (JSONL, "[1]", "malformed"),
        (JSONL, '{"hand": 5}', "wrong_type"),
        (JSONL, json.dumps({"hand": [256, *IDS]}), "bad_card"),
        (JSONL, json.dumps({"hand": HAND, "HAND": HAND}), "ambiguous"),
        (JSONL, json.dumps({"hand": HAND, "rules": {"fien": 1}}), "bad_rules"),
    ],
    ids=range(16),
)
def test_a_bad_row_stops_the_run_or_is_reported_in_place(template, bad, code):
    text = template.format(bad)
    assert len(rows(stdin=text, status=1)) == 1
    assert "Error: standard input: line 4: " in run(stdin=text).stderr

    output = rows("--keep-going", stdin=text, status=3)
    assert [row.get("error_code") for row in output] == [None, code, None]
    assert output[1]["error"].startswith("line 4: ")
    assert [row["error_code"] for row in table("--keep-going", stdin=text)] == ["", code, ""]


@pytest.mark.parametrize("text", ["2v 2x\n{}", "1,2v 2v 2v 2x\n2,{}"])
def test_a_bad_first_row_is_not_taken_for_a_title(text):
    output = rows("--keep-going", stdin=text.format(HAND), status=3)
    assert [row.get("distance") for row in output] == [None, 1]


@pytest.mark.parametrize("suffix", ["txt", *TABLES])
def test_a_failed_run_keeps_the_old_output(suffix):
    output = Path(f"out.{suffix}")
    output.write_text("good")
    assert run("-o", output, stdin=f"{HAND}\n" * 5000 + "2v").exit_code == 1
    assert [(path, path.read_text()) for path in Path().iterdir()] == [(output, "good")]


@pytest.mark.parametrize("suffix", ["txt", *TABLES])
def test_no_rows_give_no_rows(suffix):
    assert run("-o", f"out.{suffix}", stdin="").exit_code == 0
    assert rows(f"out.{suffix}") == []


@pytest.mark.parametrize("output", ["in.txt", "./link.txt", "rules.toml"])
def test_an_input_is_never_overwritten(output):
    Path("in.txt").write_text(HAND)
    Path("link.txt").hardlink_to("in.txt")
    Path("rules.toml").write_text("format = 1")
    before = Path(output).read_text()
    assert "is also an input" in run("in.txt", "--rules", "rules.toml", "-o", output).stderr
    assert Path(output).read_text() == before


def saved(array):
    stream = io.BytesIO()
    np.save(stream, array)
    return stream.getvalue()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (saved(np.array([IDS, [-1, *IDS[1:]]])), "row 2: -1 is no card"),
        (saved(np.array([IDS]))[:-1], "the file ends before"),
        (saved(np.array([IDS]))[:20], "header cannot be read"),
        (saved(np.array([IDS], float)), "type float64"),
        (saved(np.array([HAND], object)), "type object"),
        (saved(np.array([HAND]))[:-1] + b"\xff", "not Unicode"),
        (b"PAR1 and no more", "the Parquet cannot be read"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
    ids=range(8),
)
def test_a_broken_file_names_its_cause(data, cause):
    result = run(stdin=data)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_column_names_may_have_accents_in_any_form():
    sheet = f"ba\u0300i,card,source,Thông,Địa ù\n{HAND},9w,own_draw,x,x\n"
    [row] = rows("--hand-column", "BÀI", stdin=sheet)
    assert row["cuoc"].keys() >= {"thong", "dia_u"}


def test_cell_beside_a_hand_is_never_its_twentieth_card():
    Path("in.csv").write_text(f"Chi,{HAND}\nLan,{HAND}\n", "utf-8")
    assert [row["waits"] for row in rows("in.csv")] == [["9w"], ["9w"]]


def test_output_is_not_passed_off_as_compressed():
    assert run("-o", "out.csv.gz", stdin=HAND).exit_code == 2
    assert not Path("out.csv.gz").exists()
