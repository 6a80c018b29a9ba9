"""Logs as databases, data frames and spreadsheets write them."""

import gzip
import json
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hands import CASES
from logs import COUNTS, HAND, IDS, WIN, as_csv, lines, rows, run, table

import chanfast as cf
from chanfast._base import files as _files

FILES = CASES / "files"
TOTALS = {
    "array.json": [12, 18],
    "cut_short.csv": [13, None],
    "from_pandas.csv": [13, 18],
    "from_sql.csv": [13, 18],
    "ids.csv": [12],
    "joined.csv": [12, 18],
    "melds_column.csv": [12],
    "negative.csv": [12],
    "nested_melds.jsonl": [12],
    "other_names.csv": [12],
    "two_dialects.csv": [12],
}
OTHER_NAMES = {"hand": "bai", "card": "winning_card", "source": "how"}
CONCEALED = "22336v 33456s 45779w"
CONCEALED_IDS = [0, 0, 3, 3, 5, 5, 7, 8, 10, 11, 12, 14, 16, 16, 22]


def totals(*arguments, **options):
    return [row.get("total") for row in rows(*arguments, **options)]


@pytest.mark.parametrize("path", sorted(FILES.glob("*.*")), ids=lambda path: path.name)
def test_the_sample_files(path):
    names = OTHER_NAMES if path.name == "other_names.csv" else {}
    options = [f"--column={role}={name}" for role, name in names.items()]
    assert totals(path, *options) == TOTALS[path.name]
    assert totals(*options, stdin=gzip.compress(path.read_bytes())) == TOTALS[path.name]
    for suffix in ("csv", "jsonl", "npy", "parquet", "feather"):
        run(path, *options, "-o", f"out.{suffix}")
        assert totals(f"out.{suffix}", *options) == TOTALS[path.name]


@pytest.mark.parametrize("name", ["from_pandas", "from_sql", "ids", "melds_column", "other_names"])
@pytest.mark.parametrize("options", [{}, {"dtype": str, "keep_default_na": False}])
def test_the_sample_files_as_frames(name, options):
    frame = pd.read_csv(FILES / f"{name}.csv", **options)
    answered = cf.evaluate(frame, columns=OTHER_NAMES if name == "other_names" else None)
    assert answered["total"].tolist() == TOTALS[f"{name}.csv"]


@pytest.mark.parametrize("cell", ["-12", "+12", "-1.5", "-1,5", "-2.5e-3", " -12 "])
def test_a_plain_number_is_no_formula(cell):
    assert table(stdin=as_csv(WIN | {"paid": cell}))[0]["paid"] == cell


@pytest.mark.parametrize("cell", ["-", "-12+1", "-1e", "-A1", "+1-1", "=-1", "-1,SUM(A1)"])
def test_all_else_with_a_sign_is_one(cell):
    assert table(stdin=as_csv(WIN | {"paid": cell}))[0]["paid"] == "'" + cell


@pytest.mark.parametrize("null", ["NULL", "\\N", "None", "nan", "NA", "<NA>", " null "])
def test_spellings_of_null(null):
    win = {"hand": "2233445566778899v 2233w", "source": "dealt"}
    others = dict.fromkeys(["card", "thong", "rules", "melds"], null)
    assert totals(stdin=as_csv(win | others)) == [18]


@pytest.mark.parametrize(
    "hand",
    [
        str(IDS),
        str(COUNTS),
        str(tuple(IDS)),
        " ".join(map(str, IDS)),
        ",".join(map(str, IDS)),
        "{" + ",".join(map(str, IDS)) + "}",
        "[" + " ".join(f"{card}." for card in IDS) + "]",
        str([float(card) for card in IDS]),
        " ".join(f"{card:.18e}" for card in IDS),
        str([str(cf.Card(card)) for card in IDS]),
        json.dumps([cf.format_card(card, "vi") for card in IDS]),
        "[" + ", ".join(str(cf.Card(card)) for card in IDS) + "]",
        "[" + " ".join(repr(str(cf.Card(card))) for card in IDS) + "]",
        f"[5v 5v] {CONCEALED} [8w 8s]",
    ],
)
def test_a_list_in_a_cell(hand):
    assert totals(stdin=as_csv(WIN | {"hand": hand})) == [12]


@pytest.mark.parametrize("hand", [CONCEALED, CONCEALED_IDS, [*CONCEALED_IDS, 255, 255]])
@pytest.mark.parametrize(
    "melds",
    [
        "[5v 5v] [8w 8s]",
        ["5v 5v", "8w 8s"],
        [["5v", "5v"], ["8w", "8s"]],
        [[9, 9], [19, 20], [255, 255]],
        [int(cf.Meld("5v 5v")), int(cf.Meld("8w 8s")), 0],
    ],
)
def test_melds_in_a_column_of_their_own(hand, melds):
    win = WIN | {"hand": hand, "melds": melds}
    pq.write_table(pa.Table.from_pylist([win]), "in.parquet")
    assert totals("in.parquet") == totals(stdin=as_csv(win)) == totals(stdin=lines(win)) == [12]
    assert run("in.parquet", "--format", "text").stdout.startswith(HAND + "  #")


@pytest.mark.parametrize("melds", [None, "", [], "[8w 8s] [5v 5v]"])
def test_a_whole_hand_may_have_its_own_melds_beside_it(melds):
    assert totals(stdin=lines(WIN | {"melds": melds})) == [12]
    assert cf.batch.distance([HAND], melds=[melds]).tolist() == [1]


@pytest.mark.parametrize("melds", [2, "garbage", "[5v 5v]"])
def test_and_no_others(melds):
    assert "error" in rows("-k", stdin=lines(WIN | {"melds": melds}), status=3)[0]
    with pytest.raises((cf.ChanError, TypeError), match="row 0: "):
        cf.batch.distance([HAND], melds=[melds])


def test_melds_as_text_are_read_as_the_batches_read_them():
    hands = [CONCEALED, HAND, "2233445566778899v 223w", CONCEALED + " 2", "22336v 33456s 4577w c"]
    laid = ["[5v 5v] [8w 8s]", "[5v 5v]", "[5v 5v] [8w 9s]", "[5v 5v] 8w 8s]", "[5v 5v] 8w [8s]"]
    laid += ["[5v 5v] 2w [8w 8s]", "[c c] [8w 8s]", "[55v] [8w8s]", None]
    log = pd.DataFrame([{"hand": hand, "melds": melds} for hand in hands for melds in laid])
    for row in cf.evaluate(pa.table(log), keep_going=True).to_pylist():
        try:
            expected = cf.batch.distance([row["hand"]], melds=[row["melds"]])[0]
        except cf.ChanError:
            expected = None
        assert row["distance"] == expected, row
    short = cf.evaluate({"hand": [CONCEALED[:-2] + "w"], "melds": laid[5:6]}, keep_going=True)
    assert short["error"][0]


def test_ids_may_be_padded_whatever_other_rows_have():
    win = WIN | {"hand": [*IDS, 255]}
    assert totals(stdin=as_csv(win)) == totals(stdin=lines(win)) == [12]
    assert cf.evaluate(pa.Table.from_pylist([win]))["total"].to_pylist() == [12]


def test_melds_in_another_servers_numbers():
    numbering = ("--numbering", " ".join(map(str, range(33, 58))))
    win = WIN | {"hand": [33 + card for card in CONCEALED_IDS], "melds": [[42, 42], [52, 53]]}
    assert totals(*numbering, stdin=as_csv(win | {"card": 55})) == [12]


@pytest.mark.parametrize(
    ("cells", "code"),
    [
        ({"hand": str(IDS)[:-1]}, "malformed"),
        ({"hand": "[" * 100}, "too_large"),
        ({"hand": str([*IDS, 254])}, "bad_card"),
        ({"hand": str([*IDS, 1.5])}, "malformed"),
        ({"hand": CONCEALED, "melds": "[[9, 9], [19, 21]]"}, "bad_meld"),
        ({"hand": CONCEALED, "melds": "[5v 5v]"}, "wrong_size"),
        ({"card": "22.5"}, "malformed"),
        ({"card": "25"}, "bad_card"),
        ({"source": "5"}, "bad_argument"),
        ({"thong": "2"}, "bad_argument"),
    ],
)
def test_a_cell_that_only_looks_right_is_refused(cells, code):
    assert rows("-k", stdin=as_csv(WIN | cells), status=3)[0]["error_code"] == code


def test_numbers_with_a_column_each_are_not_taken_for_a_hand():
    assert "no column is named 'hand'" in run(stdin=pd.DataFrame([IDS]).to_csv()).stderr


def test_joined_files_may_have_marks_and_another_order():
    first, second = as_csv(WIN), as_csv(dict(reversed(WIN.items())))
    quoted = '"hand","card","source"\n' + first.partition("\n")[2]
    data = b"".join(text.encode("utf-8-sig") for text in (first, second, quoted))
    assert rows(stdin=data) == rows(stdin=first) * 3


def test_short_rows_are_named_once():
    result = run(stdin=f"hand,card,source,\n{HAND},9w,own_draw\n{HAND},9w\n{HAND}\n")
    assert result.exit_code == 0
    assert result.stderr == (
        "Warning: standard input: line 3: the row has fewer cells than the header, "
        "and so in 1 more\n"
    )


def test_any_column_can_be_mapped_or_ignored():
    text = as_csv({"Bài": HAND, "source": "android", "card": "visa"})
    assert rows("--column", "hand=bai", "--column", "source=", stdin=text)[0]["distance"] == 1
    swapped = as_csv({"hand": HAND, "source": "9w", "card": "own_draw"})
    assert totals("--column", "card=source", "--column", "source=card", stdin=swapped) == [12]


@pytest.mark.parametrize(
    ("option", "words"),
    [("source=how", "no column is named 'how'"), ("how=source", "not 'how'"), ("how", "ROLE=NAME")],
)
def test_a_wrong_mapping_is_refused(option, words):
    assert words in run("--column", option, stdin=as_csv(WIN)).stderr


@pytest.mark.parametrize(("option", "mark"), [(":", ":"), ("tab", "\t"), ("\x01", "\x01")])
def test_the_delimiter_can_be_given(option, mark):
    text = f"a,b,c,d,e{mark}hand\n1,2,3,4,5{mark}{HAND}\n"
    assert rows("--delimiter", option, stdin=text)[0]["a,b,c,d,e"] == "1,2,3,4,5"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("chunk", [1, 1 << 18])
def test_a_json_array_gives_what_its_lines_do(monkeypatch, indent, chunk):
    monkeypatch.setattr(_files, "_CHUNK_BYTES", chunk)
    wins = [WIN | {"x": [i, {"ắ\n": float("nan")}, True], "y": -float("inf")} for i in range(5)]
    text = json.dumps(wins, indent=indent).replace("\n", "\r\n")
    assert rows(stdin=text) == rows(stdin=lines(*wins))
    assert rows(stdin="\n".join(json.dumps(win, indent=indent) for win in wins)) == rows(stdin=text)


def test_a_json_array_may_be_longer_than_a_line_may():
    assert totals(stdin=json.dumps([WIN] * 30_000)) == [12] * 30_000


@pytest.mark.parametrize(
    ("end", "words", "status", "count"),
    [
        ("", "the file ends before its array does", 3, 2),
        (',{"ha', "a string is not closed", 3, 2),
        ("{}]", "expected ','", 1, 1),
        (',{],{"hand": "2v"}]', "expected '\"'", 1, 1),
    ],
)
def test_a_broken_array_stops_after_its_good_rows(end, words, status, count):
    """Where it was only cut short, no row is lost, and the cut is a bad row."""
    result = run("-k", stdin=f"[{json.dumps(WIN)}\n{end}")
    assert (result.exit_code, len(result.stdout.splitlines())) == (status, count)
    assert "line 2, record 2: " in result.stderr
    assert words in result.stderr


def test_a_bad_item_of_an_array_is_a_bad_row():
    output = rows("-k", stdin=json.dumps([WIN, None, WIN]), status=3)
    assert [row.get("error", "")[:16] for row in output] == ["", "line 1, record 2", ""]


def test_several_files_are_one_log():
    Path("a.csv").write_text(as_csv(WIN | {"id": 1}))
    Path("b.jsonl.gz").write_bytes(gzip.compress(lines({"new": 1.5, "hand": "2v"}).encode()))
    pq.write_table(pa.Table.from_pylist([{"id": 3, **WIN}]), "c.parquet")
    files = ("a.csv", "b.jsonl.gz", "c.parquet", "-")
    output = table(*files, "-k", stdin=HAND)
    assert [(row["id"], row["new"], row["total"]) for row in output] == [
        ("1", "", "12"),
        ("", "1.5", ""),
        ("3", "", "12"),
        ("", "", ""),
    ]
    assert output[1]["error"].startswith("b.jsonl.gz: line 1: ")
    assert run(*files, stdin=HAND).stderr.startswith("Error: b.jsonl.gz: line 1: ")
    for suffix in ("parquet", "npy"):
        assert run(*files, "-k", "-o", f"out.{suffix}", stdin=HAND).exit_code == 3
        assert totals(f"out.{suffix}", "-k", status=3) == [12, None, 12, None]


def test_several_files_share_a_type_where_they_can():
    for name, (x, y) in {"a": (None, 1), "b": (1, "b"), "c": (1.5, 2)}.items():
        pq.write_table(pa.table({"hand": [HAND], "x": [x], "y": [y]}), name)
    run("a", "b", "c", "-o", "out.parquet")
    output = pq.read_table("out.parquet").to_pydict()
    assert (output["x"], output["y"]) == ([None, 1, 1.5], ["1", "b", "2"])


def test_a_pipe_is_answered_as_it_goes():
    command = [sys.executable, "-m", "chanfast", "eval", "--format", "json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for text in (as_csv(WIN), as_csv(WIN)):
            process.stdin.write(text.encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["total"] == 12


@pytest.mark.parametrize("suffix", ["jsonl", "parquet"])
@pytest.mark.parametrize("pack", [bytes, gzip.compress])
def test_a_real_pipe_can_be_read_twice(suffix, pack):
    run("-o", f"in.{suffix}", stdin=lines(*[WIN] * 5000))
    data = pack(Path(f"in.{suffix}").read_bytes())
    command = [sys.executable, "-m", "chanfast", "eval", "--format", "csv"]
    assert subprocess.check_output(command, input=data).count(b",7,1,12\n") == 5000


def test_a_broken_first_line_costs_only_its_own_row():
    text = '{"lost": 1, "hand": "2v\n3v"}\n' + lines(WIN)
    output = table("-k", stdin=text)
    assert [row["total"] for row in output] == ["", "", "12"]
    assert "lost" not in output[0]
