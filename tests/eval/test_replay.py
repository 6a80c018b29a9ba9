"""`chanfast replay`, `cf.replay`, and the records that `simulate` writes."""

import gzip
import json
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pyarrow.parquet as pq
import pytest
from hands import cases
from logs import lines, rows, run, table
from rounds import CASES, lively_lines, lively_rounds, play

import chanfast as cf

PLAYTHROUGHS = sorted((Path(__file__).parent / "playthroughs").glob("*.json"))


def replay(content, *options):
    return run("-", *options, stdin=content, command="replay")


@pytest.mark.parametrize("path", PLAYTHROUGHS, ids=lambda path: path.stem)
def test_playthroughs_read_as_they_did(path):
    assert replay(path.read_bytes()).stdout == path.with_suffix(".txt").read_text("utf-8")


@pytest.mark.parametrize(
    ("content", "count"),
    [
        (lines(*CASES), len(CASES)),
        (json.dumps(CASES[0]), 1),
        (json.dumps(CASES[0], indent=2), 1),
        (json.dumps(CASES[:3]), 3),
        (json.dumps(CASES[:3], indent=1).replace("\n", "\r\n").encode("utf-16"), 3),
        ("\ufeff\n" + lines(*CASES[:2]).replace("\n", " \r\n\r\n"), 2),
    ],
    ids=["lines", "one", "pretty", "array", "utf-16", "padded"],
)
def test_json_gives_one_result_a_line(content, count):
    output = replay(content, "--format", "json").stdout.splitlines()
    for line, case in zip(output, CASES[:count], strict=True):
        expected = {key: value for key, value in case["expect"].items() if key != "legal"}
        assert json.loads(line).items() >= expected.items()


def test_every_fault_of_any_round_is_told():
    for played, chance in lively_rounds(1, "told"):
        for line in lively_lines(played, chance):
            play(played, line)
        told = replay(json.dumps(played.record())).stdout
        assert told.count("fault: ") == len(played.result.faults)
        assert f"({played.result.outcome})" in told


def test_an_unfinished_round_has_no_outcome():
    content = json.dumps(CASES[0] | {"moves": CASES[0]["moves"][:1]})
    assert replay(content).stdout.endswith("Unfinished: waiting for seat 1\n")
    assert json.loads(replay(content, "--format", "json").stdout)["outcome"] is None


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("", "no record"),
        ("[]", "no record"),
        ("[1]", "record 1: the record must be a mapping"),
        ('\n{\n"format": 1,\n}', "line 4, column 1"),
        (lines(CASES[0], CASES[0] | {"moves": ["0 draw"]}), "line 2: moves[0], '0 draw'"),
        ("[" * 100_000, "nested too deeply"),
        ('[\n{"note": "' + "x" * (2 << 20), "line 2, record 1: the row is over 1048576 bytes"),
    ],
    ids=["empty", "empty-array", "number", "broken", "bad-move", "deep", "large"],
)
def test_a_bad_file_is_refused_with_the_place(content, words):
    result = replay(content)
    assert result.exit_code == 1
    assert words in result.stderr


def test_a_row_has_the_result_as_the_table_gives_it():
    found = rows("-", stdin="\n" + lines(*CASES), command="replay")
    for number, (row, case) in enumerate(zip(found, CASES, strict=True), 1):
        assert row.items() >= cf.Table.from_record(case).view(None)["result"].items()
        assert (row["line"], row["record"], row["expect"]) == (number + 1, number, case["expect"])
        assert "deck" not in row


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "feather", "npy"])
def test_the_rows_of_wins_score_as_their_rounds_did(suffix):
    replay(lines(*CASES), "-o", f"rounds.{suffix}")
    scored = rows(f"rounds.{suffix}", "-k", status=3)
    audited = rows(f"rounds.{suffix}", "-k", status=3, command="audit")
    for row, entry, case in zip(scored, audited, CASES, strict=True):
        expect = case["expect"]
        assert row.get("cuoc") == expect["cuoc"]
        if expect["outcome"] in ("won", "wrong_call", "below_minimum"):
            assert entry["outcome"] == expect["outcome"]


def test_typed_formats_have_typed_results():
    for suffix in ("parquet", "npy"):
        replay(lines(*CASES), "-o", f"out.{suffix}")
    payments = [case["expect"]["payments"] for case in CASES]
    assert pq.read_table("out.parquet")["payments"].to_pylist() == payments
    assert list(map(json.loads, np.load("out.npy")["payments"])) == payments


def test_a_row_for_each_move():
    found = iter(rows("-", "--moves", stdin=lines(*CASES[:20]), command="replay"))
    for number, case in enumerate(CASES[:20], 1):
        played = cf.Table.from_record(case | {"moves": []})
        for step, line in enumerate(case["moves"]):
            row, view = next(found), played.view(None)
            assert (row["record"], row["step"], f"{row['seat']} {row['move']}") == (
                number,
                step,
                line,
            )
            assert (row["hand"], row["stock"]) == (str(played.hand(row["seat"])), view["stock"])
            assert view["open"] is None or row["card"] == view["open"]["card"]
            play(played, line)
    assert next(found, None) is None


@pytest.mark.parametrize("options", [(), ("--moves",)])
def test_a_bad_record_has_one_row_when_the_run_goes_on(options):
    bad = CASES[0] | {"moves": [CASES[0]["moves"][0], "0 draw"], "id": "bad"}
    text = lines(CASES[0], bad) + "{\n" + lines(CASES[1])
    found = table("-", "-k", *options, stdin=text, command="replay")
    assert [(row["record"], row["id"], row["error_code"]) for row in found if row["error"]] == [
        ("2", "bad", "bad_record"),
        ("3", "", "malformed"),
    ]
    assert [row["record"] for row in found].count("2") == 1
    told = replay(text, "-k")
    assert (told.exit_code, told.stdout.count("got the cái")) == (3, 2)
    assert "Round 2: line 2: moves[1]" in told.stdout


def test_records_that_went_through_pandas():
    frame = pd.DataFrame(CASES).drop(columns="expect")
    assert frame["thong"].dtype == float
    frame.to_json("a.json", orient="records", indent=1)
    frame.to_json("b.jsonl.gz", orient="records", lines=True)
    frame.to_csv("c.csv")
    frame.to_parquet("d.parquet")
    frame.to_feather("e.feather")
    frame.to_excel("f.xlsx")
    pd.read_parquet("d.parquet").to_csv("g.csv")
    Path("h.jsonl").write_text(lines(*frame.to_dict("records")))
    payments = [case["expect"]["payments"] for case in CASES]
    files = sorted(Path().iterdir())
    for given in (*files, frame, pq.read_table("d.parquet"), iter(CASES)):
        assert cf.replay(given)["payments"].to_pylist() == payments
    together = cf.replay(files).to_pydict()
    assert together["payments"] == payments * len(files)
    assert (together["file"][-1], together["record"][-1]) == ("h.jsonl", len(CASES))


def test_in_python_a_records_own_keys_keep_their_types():
    found = cf.replay([CASES[0] | {"at": 1.5, "seat": "mine"}], moves=True).to_pydict()
    assert found["at"] == [1.5] * len(CASES[0]["moves"])
    assert (found["input_seat"][0], found["seat"][0]) == ("mine", int(CASES[0]["moves"][0][0]))
    assert len(cf.replay(CASES[0])) == 1
    assert len(cf.replay([])) == 0
    with pytest.raises(cf.FormatError, match="row 1: the record has no 'format'"):
        cf.replay([CASES[0], {}])


@pytest.mark.parametrize("indent", [None, 1])
def test_a_saved_match_is_named(indent):
    saved = json.dumps(cf.Match(seed=1).record(), indent=indent)
    assert "this is a saved match" in replay(gzip.compress(saved.encode())).stderr


def test_the_story_can_go_to_a_file():
    replay(lines(*CASES[:2]), "-o", "told.txt")
    assert Path("told.txt").read_text("utf-8") == replay(lines(*CASES[:2])).stdout


def test_simulate_writes_the_rounds_that_it_counts():
    options = {
        "bots": ["greedy", "random", "random", "greedy"],
        "seed": 3,
        "start": 9,
        "rotate": True,
    }
    result = cf.simulate(2100, records="a.jsonl", threads=2, **options)
    assert result == cf.simulate(2100, records="b.jsonl", threads=1, **options)
    assert result == cf.simulate(2100, **options)
    assert Path("a.jsonl").read_bytes() == Path("b.jsonl").read_bytes()
    found = cf.replay("a.jsonl").to_pandas()
    assert found["deal"].tolist() == np.arange(9, 2109).repeat(4).tolist()
    assert found["total"].value_counts().to_dict() == result.scores
    assert list(found["bots"][1]) == ["random", "random", "greedy", "greedy"]


def test_the_command_simulate_writes_records():
    assert run(5, "--records", "rounds.jsonl", "--thong", command="simulate").exit_code == 0
    assert [
        json.loads(line)["thong"] for line in Path("rounds.jsonl").read_text().splitlines()
    ] == [0] * 5


def test_a_result_that_differs_is_reported():
    won = next(case for case in CASES if case["expect"]["outcome"] == "won")
    honest = cf.Table.from_record(won).record(result=True)
    forged = honest | {"result": honest["result"] | {"payments": [0] * 4}}
    assert replay(lines(honest, won | {"result": "we won"})).exit_code == 0
    told = replay(lines(honest, forged))
    assert told.exit_code == 4
    assert told.stdout.endswith("differs from this replay in: payments\n")
    assert "1 of 2 records carry a result that differs" in told.stderr
    assert cf.replay([honest, forged])["differs"].to_pylist() == [None, "payments"]
    assert replay(lines(forged), "--moves").exit_code == 4


@pytest.mark.parametrize(
    ("language", "words"), [("en", "into the pot, "), ("vi", "vào gà (vì|đầu)")]
)
def test_every_round_is_told_in_either_language(language, words):
    pots = cases("pots.jsonl")[:30]
    told = replay(lines(*pots, *CASES[::4]), "--lang", language).stdout
    events = (cf.Table.from_record(case).events(None) for case in pots)
    assert len(re.findall(words, told)) == sum(
        event["type"] == "pot" for each in events for event in each
    )
    assert (" seat " in told) == (language == "en")


def test_own_keys_keep_names_that_no_column_has():
    assert (
        table("-", stdin=lines(CASES[0] | {"round": 7, "file": "a"}), command="replay")[0].items()
        >= {"round": "7", "file": "a"}.items()
    )
    assert cf.replay([CASES[0], None], keep_going=True)["error_code"].to_pylist() == [
        None,
        "bad_record",
    ]
