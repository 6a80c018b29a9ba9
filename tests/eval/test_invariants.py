"""What holds for every log, on generated ones in every container.

1. No row is lost.
2. A row's verdict depends only on that row and on its own file's columns.
3. A value that passes through does not change, and what is written can be read again.
"""

import csv
import gzip
import io
import json
import random
import re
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
from logs import as_csv, lines, rows, run
from pyarrow import feather

import chanfast as cf
from chanfast._base import files
from chanfast.eval import _base

WINS = cf.batch.generate("played_wins", 200, seed=5)
HANDS = list(cf.batch.pack(WINS.counts, WINS.melds))
NOTES = ["a,b", 'say "x"', "hand", "đôi\ntôm", "007", "1e5", "x;y", "{", "NULL"]
SEEDS = range(3)


@pytest.fixture(autouse=True)
def _small_batches(monkeypatch):
    """So that a log is many batches, each long enough for a thread."""
    monkeypatch.setattr(files, "_CHUNK_BYTES", 12_000)
    monkeypatch.setattr(_base, "_BATCH_ROWS", 70)


def generated(seed, first=0, count=240):
    """Rows with their verdicts: the due and whether it was paid, or "bad"."""
    rng, log, verdicts = random.Random(seed), [], {}
    has_calls = seed % 2 == 0
    for number in range(first, first + count):
        i = rng.randrange(len(HANDS))
        card = None if WINS.card[i] == cf.batch.NO_CARD else str(cf.Card(WINS.card[i]))
        source, rules = list(cf.Source)[WINS.source[i]].value, rng.choice([None, None, "san_dinh"])
        score = cf.score(HANDS[i], card, source=source, rules=rules)
        # Calls start late, so that JSON's first rows have no such key.
        call = str(score) if has_calls and number > first + 150 else None
        due = score.total if call or not has_calls else 2
        paid = rng.choice([due, due, due + 1, None])
        hand, melds = HANDS[i].format(rng.choice(["short", "short", "vi"])), None
        if "[" in hand and rng.random() < 0.3:
            hand, melds = hand[: hand.index("[")].strip(" ,"), hand[hand.index("[") :]
        row = {"id": number, "hand": hand, "melds": melds, "card": card, "source": source}
        row |= {"rules": rules, "paid": paid, "note": rng.choice(NOTES)}
        row |= {"call": call} if has_calls else {}
        verdicts[number] = (due, None if paid is None else paid == due)
        if rng.random() < 0.1 or (number == first and has_calls):
            role = rng.choice(["hand", "source", "melds", "rules"]) if log else "hand"
            row |= {role: "garbage", "note": row["note"] if log else "hand"}
            verdicts[number] = "bad"
        log.append(row)
    return log, verdicts


def without_nulls(log):
    return [{key: value for key, value in row.items() if value is not None} for row in log]


def joined_csv(log):
    """Tables end to end, each with the header again in an order of its own."""
    parts = (log[start : start + 25] for start in range(0, len(log), 25))
    turned = (
        [dict([*row.items()][n % 3 :] + [*row.items()][: n % 3]) for row in part]
        for n, part in enumerate(parts)
    )
    return ("Wins\r\n\r\n" + "".join(as_csv(*part) for part in turned)).encode()


def saved(write):
    stream = io.BytesIO()
    write(stream)
    return stream.getvalue()


def workbook(log):
    book = openpyxl.Workbook()
    for part in (log[:100], log[100:]):
        sheet = book.create_sheet()
        for row in [log[0].keys(), *(row.values() for row in part)]:
            sheet.append(list(row))
    return saved(book.save)


def array(log):
    texts = [tuple("" if value is None else str(value) for value in row.values()) for row in log]
    return saved(lambda to: np.save(to, np.array(texts, [(name, "U250") for name in log[0]])))


FILES = {
    "csv": lambda log: as_csv(*log).rstrip().encode(),
    "joined": joined_csv,
    "utf-16": lambda log: as_csv(*log).encode("utf-16"),
    "lines": lambda log: lines(*without_nulls(log)).rstrip().encode(),
    "gzip": lambda log: gzip.compress(lines(*without_nulls(log)).encode()),
    "document": lambda log: json.dumps(without_nulls(log), indent=1).encode(),
    "parquet": lambda log: saved(lambda to: pq.write_table(pa.Table.from_pylist(log), to, 90)),
    "feather": lambda log: saved(lambda to: feather.write_feather(pa.Table.from_pylist(log), to)),
    "xlsx": workbook,
    "npy": array,
}
OUTPUTS = {
    "csv": lambda path: list(
        csv.DictReader(io.StringIO(Path(path).read_bytes().decode(), newline=""))
    ),
    "jsonl": lambda path: list(map(json.loads, Path(path).read_bytes().splitlines())),
    "parquet": lambda path: pq.read_table(path).to_pylist(),
    "feather": lambda path: feather.read_table(path).to_pylist(),
}
FRAMES = {
    "pandas": lambda table: table.to_pandas(),
    "polars": pl.DataFrame,
    "lazy": lambda table: pl.concat(map(pl.LazyFrame, (table[:100], table[100:]))),
    "table": lambda table: pa.Table.from_batches(table.to_batches(33)),
    "reader": lambda table: table.to_reader(50),
    "duckdb": duckdb.from_arrow,
    "dict": lambda table: table.to_pydict(),
}


def verdicts_of(output):
    flags = {"true": True, "false": False, "": None}
    return [
        (int(row["id"]), "bad")
        if row.get("error")
        else (
            int(row["id"]),
            (int(row["due"]), flags.get(row.get("paid_right"), row.get("paid_right"))),
        )
        for row in output
    ]


@pytest.mark.parametrize("save", FILES.values(), ids=FILES)
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_every_file_gives_every_row_its_verdict_in_every_output(save, seed):
    log, verdicts = generated(seed)
    Path("log").write_bytes(save(log))
    judged = [each for each in verdicts.values() if each != "bad"]
    wrong, unpaid = (sum(right is which for _, right in judged) for which in (False, None))
    for threads, (suffix, read) in enumerate(OUTPUTS.items(), 1):
        result = run("log", "-k", "--threads", threads, "-o", f"out.{suffix}", command="audit")
        output = read(f"out.{suffix}")
        assert verdicts_of(output) == list(verdicts.items())
        assert re.findall(r"(\d+) of (\d+) rows", result.stderr) == [
            (str(wrong), str(len(judged))),
            (str(len(log) - len(judged)), str(len(log))),
        ]
        assert f"  {unpaid} not checked" in result.stderr
        assert [row["note"] for row in output] == [row["note"] for row in log]
        again = rows(f"out.{suffix}", "-k", command="audit", status=3)
        assert verdicts_of(again) == list(verdicts.items())


class Pipe(io.BytesIO):
    """It cannot seek, and gives a little at a time."""

    def seekable(self):
        return False

    def seek(self, *_where):
        raise io.UnsupportedOperation

    def read1(self, size=-1):
        return super().read1(min(size, 3001))


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_a_pipe_gives_the_same_verdicts_or_says_what_to_pass(kind, seed):
    log, verdicts = generated(seed)
    data = FILES[kind](log)
    for suffix, read in OUTPUTS.items():
        options = ["-k", "-o", f"out.{suffix}"]
        result = run(*options, stdin=Pipe(data), command="audit")
        if "call" in log[0] and kind in ("lines", "document") and suffix == "jsonl":
            assert "pass --column call=call" in result.stderr
            assert not Path("out.jsonl").exists()
            run(*options, "--column", "call=call", stdin=Pipe(data), command="audit")
        assert verdicts_of(read(f"out.{suffix}")) == list(verdicts.items())


@pytest.mark.parametrize("save", FILES.values(), ids=FILES)
def test_the_wrong_rows_are_those_with_a_wrong_verdict(save):
    log, verdicts = generated(SEEDS[-1])
    Path("log").write_bytes(save(log))
    wrong = [(key, each) for key, each in verdicts.items() if each == "bad" or each[1] is False]
    for suffix in ("parquet", "npy"):
        run("log", "-k", "--only-wrong", "-o", f"out.{suffix}", command="audit")
    assert verdicts_of(pq.read_table("out.parquet").to_pylist()) == wrong
    assert [
        (int(row["id"]), "bad" if row["error_code"] else (row["due"], row["paid_right"]))
        for row in np.load("out.npy")
    ] == wrong


@pytest.mark.parametrize("seed", SEEDS)
def test_files_keep_their_verdicts_in_any_company_and_order(seed):
    rng, verdicts = random.Random(seed), {}
    for i, save in enumerate(rng.sample(list(FILES.values()), 4)):
        log, own = generated(seed + i, 1000 * i, 170)
        Path(str(i)).write_bytes(save(log))
        verdicts |= own
    for suffix, read in OUTPUTS.items():
        run(*rng.sample("0123", 4), "-k", "-o", f"out.{suffix}", command="audit")
        assert sorted(verdicts_of(read(f"out.{suffix}")), key=lambda each: each[0]) == list(
            verdicts.items()
        )


@pytest.mark.parametrize("make", FRAMES.values(), ids=FRAMES)
@pytest.mark.parametrize("seed", SEEDS[:2])
def test_every_frame_gives_every_row_its_verdict_in_any_place(make, seed):
    log, verdicts = generated(seed)
    random.Random(seed).shuffle(log)
    found = cf.audit(make(pa.Table.from_pylist(log)), keep_going=True, threads=2)
    if isinstance(found, dict):
        found = {name: found[name] for name in ("id", "note", "due", "paid_right", "error")}
    elif isinstance(found, pd.DataFrame):
        found = pa.Table.from_pandas(found[["id", "note", "due", "paid_right", "error"]])
    elif isinstance(found, pl.LazyFrame):
        found = found.collect(engine="streaming")
    output = pa.table(found).to_pylist()
    assert verdicts_of(output) == [(row["id"], verdicts[row["id"]]) for row in log]
    assert [row["note"] for row in output] == [row["note"] for row in log]
    assert all(
        row["error"].startswith(f"row {i}: ") for i, row in enumerate(output) if row["error"]
    )


VALUES = [
    *("1", "-7", "9007199254740993", "1" + "0" * 25, "1.5", "0.1", "1e300", "1e999"),
    *("0.12345678901234567890", "true", "null", '"1"', '"x"', "[]", "[1,2]", "[0.5]", '["a"]'),
    *("[9007199254740993]", '[{"a":1}]', '[{"b":2}]', "[{}]", '{"a":null}', "[[1],[]]", "[true]"),
]


@pytest.mark.parametrize("suffix", ["parquet", "feather"])
@pytest.mark.parametrize("seed", SEEDS)
def test_any_mixture_of_json_values_keeps_every_digit(seed, suffix):
    rng = random.Random(seed)
    columns = {f"c{i}": rng.choices(VALUES, k=2) for i in range(150)}
    for row in range(2):
        members = "".join(f',"{name}":{values[row]}' for name, values in columns.items())
        Path(f"{row}.jsonl").write_text(f'{{"hand":"{HANDS[0]}"{members}}}')
    assert run("0.jsonl", "1.jsonl", "-o", f"out.{suffix}").exit_code == 0
    output = OUTPUTS[suffix](f"out.{suffix}")
    for name, values in columns.items():
        for row, written in zip(output, values, strict=True):
            if isinstance(row[name], str):
                assert row[name] == written.strip('"')
            else:
                assert json.loads(json.dumps(row[name]), parse_float=Decimal) == json.loads(
                    written, parse_float=Decimal
                )
    assert len(rows(f"out.{suffix}")) == 2


TYPED = {
    pa.uint64(): [0, 2**64 - 1],
    pa.float32(): [0.5, float("inf")],
    pa.decimal128(30, 20): [Decimal("0.12345678901234567891")],
    pa.timestamp("us", "UTC"): [0, 2**55],
    pa.binary(): [b"", b"\xff"],
    pa.large_string(): NOTES,
    pa.list_(pa.int8()): [[], [None, -1]],
    pa.struct({"a": pa.string()}): [{"a": None}, {"a": "=1"}],
}


@pytest.mark.parametrize("suffix", ["parquet", "feather"])
def test_typed_values_stay_with_their_rows(suffix):
    rng, (log, _) = random.Random(1), generated(1)
    given = pa.Table.from_pylist(log)
    for kind, values in TYPED.items():
        column = pa.array(rng.choices([*values, None], k=len(log)), kind)
        given = given.append_column(str(kind), column)
    pq.write_table(given, "log", 90)
    run("log", "-k", "--only-wrong", "-o", f"out.{suffix}", command="audit")
    output = (pq if suffix == "parquet" else feather).read_table(f"out.{suffix}")
    assert 0 < len(output) < len(log)
    assert output.select(given.column_names) == pq.read_table("log").take(output["id"])


@pytest.mark.parametrize("kind", ["lines", "gzip", "document", "parquet", "feather"])
def test_every_record_is_replayed_or_reported(kind):
    cf.simulate(150, seed=1, records="rounds.jsonl")
    rng, log, expected = random.Random(1), [], []
    for number, line in enumerate(Path("rounds.jsonl").read_text().splitlines()):
        record, is_bad = json.loads(line), rng.random() < 0.1
        payments = None if is_bad else list(cf.Table.from_record(record).result.payments)
        log.append(record | {"id": number, "seed": None} | ({"format": 99} if is_bad else {}))
        expected.append({"id": number, "payments": payments})
    Path("log").write_bytes(FILES[kind](log))
    for given in ("log", log, pd.DataFrame(log)):
        found = cf.replay(given, keep_going=True, threads=2)
        assert found.select(["id", "payments"]).to_pylist() == expected
    piped = rows("-", "-k", stdin=Pipe(FILES[kind](log)), command="replay", status=3)
    assert [{"id": row["id"], "payments": row.get("payments")} for row in piped] == expected
