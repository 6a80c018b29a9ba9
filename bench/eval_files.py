"""`chanfast eval`, `audit` and `replay` on files, beside libraries that only move the same data.

    python bench/eval_files.py [csv parquet audit replay frames threads memory]

All but the test of threads runs on one core, and with each kernel but the portable one. Each
figure is the best of some rounds, in which the two sides take turns. Neither side's imports are
timed, and only ours waits for its file to reach the disk. Memory is that of the whole command.
"""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import chdir, redirect_stderr
from functools import partial
from io import StringIO
from pathlib import Path
from timeit import timeit

os.environ["POLARS_MAX_THREADS"] = "1"
if hasattr(os, "sched_setaffinity"):
    CORES = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(CORES)})

import numpy as np
import orjson
import polars as pl
import pyarrow.parquet as pq
from report import judged

import chanfast as cf
from chanfast import reference
from chanfast.cli import main as command

ROWS = 1_000_000
RECORDS = 100_000
DISTINCT = 1 << 18
"""Too many for a cache or a branch predictor to learn. The rows are these over and over."""
SAMPLE = 300
ROUNDS = 5
KERNELS = cf.batch.kernels()[:-1] or cf.batch.kernels()

# A child's peak memory starts from its parent's, so a small process stands between them.
MEASURE = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stderr=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def played_wins() -> pl.DataFrame:
    """With the right call and payment, but for one row in a hundred."""
    made = cf.batch.generate("played_wins", DISTINCT, seed=1)
    hands = list(cf.batch.pack(made.counts, made.melds))
    cards = [None if card == cf.batch.NO_CARD else str(cf.Card(card)) for card in made.card]
    sources = [list(cf.Source)[source].value for source in made.source]
    scores = [cf.score(h, c, source=s) for h, c, s in zip(hands, cards, sources, strict=True)]
    calls = ["thập thành" if i % 100 == 0 else str(score) for i, score in enumerate(scores)]
    columns = {"hand": list(map(str, hands)), "card": cards, "source": sources, "call": calls}
    return pl.DataFrame(columns | {"paid": [score and score.total for score in scores]})


def log_of(wins: pl.DataFrame, rows: int) -> pl.DataFrame:
    return wins[np.arange(rows) % len(wins)].with_row_index("id")


def ours(*arguments: str, threads: int = 1) -> Callable[[], object]:
    def run() -> None:
        with redirect_stderr(StringIO()):
            command([*arguments, f"--threads={threads}"], standalone_mode=False)

    return run


def best_seconds(*sides: Callable[[], object]) -> list[float]:
    laps = [[timeit(side, "gc.enable()", number=1) for side in sides] for _ in range(ROUNDS)]
    return [min(seconds) for seconds in zip(*laps, strict=True)]


def race(work: str, against: str, target: float, *sides: Callable[[], object]) -> None:
    for kernel in KERNELS:
        cf.batch.set_kernel(kernel)
        own, other = best_seconds(*sides)
        verdict = judged(target, own / other <= target)
        print(f"{work}, `{kernel}`: {own:.3f} s, {own / other:.2f} × {against}{verdict}")
    cf.batch.set_kernel(KERNELS[0])


def check_scores(answered: pl.DataFrame) -> None:
    assert len(answered) == ROWS
    for row in answered.sample(SAMPLE, seed=1).iter_rows(named=True):
        score = reference.score(row["hand"], row["card"], source=row["source"])
        assert row["total"] == score.total, row


def race_csv() -> None:
    evaluate = ours("eval", "wins.csv", "-o", "answers.csv")
    evaluate()
    output = pl.read_csv("answers.csv")
    check_scores(output)

    def polars() -> None:
        pl.read_csv("wins.csv")
        output.write_csv("polars.csv")

    race("eval, CSV to CSV", "Polars", 1, evaluate, polars)


def race_parquet() -> None:
    evaluate = ours("eval", "wins.parquet", "-o", "answers.parquet")
    evaluate()
    output = pq.read_table("answers.parquet")
    check_scores(pl.DataFrame(output))

    def pyarrow() -> None:
        pq.read_table("wins.parquet", use_threads=False)
        pq.write_table(output, "pyarrow.parquet")

    race("eval, Parquet to Parquet", "pyarrow", 1.5, evaluate, pyarrow)


def race_audit() -> None:
    audit = ours("audit", "calls.csv", "-o", "audited.csv")
    race("audit, CSV to CSV", "eval", 1.5, audit, ours("eval", "calls.csv", "-o", "answers.csv"))
    audited = pl.read_csv("audited.csv")
    check_scores(audited)
    assert audited.filter(pl.col("call") != "thập thành")["paid_right"].all()


def race_replay() -> None:
    def parse() -> None:
        with Path("rounds.jsonl").open("rb") as lines:
            for line in lines:
                orjson.loads(line)

    race("replay, to JSON", "orjson", 2, ours("replay", "rounds.jsonl", "-o", "out.jsonl"), parse)
    with Path("rounds.jsonl").open() as records, Path("out.jsonl").open() as rows:
        for record, row, _ in zip(records, rows, range(SAMPLE), strict=False):
            result = reference.Table.from_record(json.loads(record)).result
            assert json.loads(row)["payments"] == list(result.payments)


def race_frames(log: pl.DataFrame) -> None:
    table = log.to_arrow()

    def batches() -> None:
        hands = cf.batch.pack(table["hand"], threads=1)
        cf.batch.decompose(hands, threads=1)
        cf.batch.distance(hands, threads=1)
        cf.batch.score(hands, table["card"], source=table["source"], threads=1)

    frames = {"pyarrow": (table, 1.8), "Polars": (log, 2.5), "pandas": (table.to_pandas(), 4)}
    for name, (frame, target) in frames.items():
        evaluate = partial(cf.evaluate, frame, threads=1)
        check_scores(log.with_columns(total=np.asarray(evaluate()["total"], int)))
        race(f"cf.evaluate, {name}", "the batches", target, evaluate, batches)

    whole = partial(cf.evaluate, table, threads=1, keep_going=True)
    race("cf.evaluate, only total", "all answers", 0.6, partial(whole, answers=["total"]), whole)
    hand = pl.when(pl.col("id") % 5000 == 0).then(pl.lit("[0, 0, 2v]")).otherwise("hand")
    odd = partial(cf.evaluate, log.with_columns(hand=hand).to_arrow(), threads=1, keep_going=True)
    race("cf.evaluate, a bad row in 5,000", "none", 1.3, odd, whole)
    melds = pl.when(pl.col("id") % 5000 == 0).then(pl.lit("garbage"))
    odd = partial(cf.evaluate, log.with_columns(melds=melds).to_arrow(), threads=1, keep_going=True)
    race("cf.evaluate, melds in one row in 5,000", "none", 1.5, odd, whole)


def race_threads(log: pl.DataFrame) -> None:
    def of_command(line: str) -> Callable[..., object]:
        return lambda threads: ours(*line.split(), threads=threads)()

    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, CORES)
    works = {
        "eval, CSV to CSV": of_command("eval wins.csv -o answers.csv"),
        "eval, Parquet to Parquet": of_command("eval wins.parquet -o answers.parquet"),
        "audit, CSV to CSV": of_command("audit calls.csv -o audited.csv"),
        "replay, to JSON": of_command("replay rounds.jsonl -o out.jsonl"),
        "cf.evaluate": partial(cf.evaluate, log.to_arrow()),
        "cf.audit": partial(cf.audit, pl.read_csv("calls.csv").to_arrow()),
        "cf.replay": partial(cf.replay, "rounds.jsonl"),
    }
    for work, call in works.items():
        two, one = best_seconds(partial(call, threads=2), partial(call, threads=1))
        verdict = judged(1.6, one / two >= 1.6)
        print(f"{work}, two threads: {two:.3f} s, {one / two:.2f} × as fast as one{verdict}")


def measure_memory(wins: pl.DataFrame) -> None:
    for rows in (ROWS, 10 * ROWS):
        log = log_of(wins, rows)
        log.write_csv("big.csv")
        pq.write_table(log.to_arrow(), "big.parquet")
        for suffix in ("csv", "parquet"):
            line = f"-m chanfast audit big.{suffix} -o out.{suffix}"
            run = [sys.executable, *line.split()]
            peak = int(subprocess.check_output([sys.executable, "-c", MEASURE, *run]))
            megabytes = peak / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
            print(f"audit of {rows:,} rows of {suffix}: {megabytes:.0f} MB")


def main() -> None:
    wins = played_wins()
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        log_of(wins, ROWS).write_csv("calls.csv")
        log = log_of(wins, ROWS).drop("call", "paid")
        log.write_csv("wins.csv")
        pq.write_table(log.to_arrow(), "wins.parquet")
        cf.simulate(RECORDS, seed=1, records="rounds.jsonl")
        parts = {
            "csv": race_csv,
            "parquet": race_parquet,
            "audit": race_audit,
            "replay": race_replay,
            "frames": partial(race_frames, log),
            "threads": partial(race_threads, log),
            "memory": partial(measure_memory, wins),
        }
        for name in sys.argv[1:] or parts:
            parts[name]()


if __name__ == "__main__":
    main()
