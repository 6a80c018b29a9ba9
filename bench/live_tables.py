"""Many live tables in one process: the memory of each, and the time of a move with its views.

python bench/live_tables.py [--tables 100000] [--format json]
"""

import json
import random
import statistics
from time import perf_counter_ns

import click
import psutil

import chanfast as cf

TARGET_BYTES = 4096


def live_table(rng: random.Random) -> cf.Table:
    """A table that is shuffled as a server's would be, somewhere in the middle of its round."""
    while True:
        table = cf.Table()
        for _ in range(rng.randrange(10, 50)):
            if (seat := table.to_act) is not None:
                table.play(seat, rng.choice(table.legal_moves(seat)))
        if table.result is None:
            return table


def time_move(table: cf.Table, rng: random.Random) -> int:
    """Nanoseconds for a move as a client sends it, as text with a prompt, and for four views."""
    seat = table.pending[0]
    move, prompt = str(rng.choice(table.legal_moves(seat))), table.prompt(seat)
    start = perf_counter_ns()
    table.play(seat, move, prompt)
    views = [table.view(each) for each in range(4)]
    elapsed = perf_counter_ns() - start
    assert views[seat]["prompt"] > prompt
    return elapsed


def measure(count: int) -> dict[str, float]:
    rng, process = random.Random(1), psutil.Process()
    time_move(live_table(rng), rng)  # What is made only once is not part of any table.
    before = process.memory_info().rss
    tables = [live_table(rng) for _ in range(count)]
    resident = process.memory_info().rss - before

    rng.shuffle(tables)  # A server's next move is at any table, which is seldom in the cache.
    percentiles = statistics.quantiles([time_move(table, rng) for table in tables], n=100)
    return {
        "tables": count,
        "bytes_each": round(resident / count),
        "median_ns": percentiles[49],
        "p99_ns": percentiles[98],
    }


def describe(found: dict[str, float]) -> str:
    missed = "" if found["bytes_each"] <= TARGET_BYTES else ", MISSED"
    return (
        f"{found['tables']:,} live tables: {found['bytes_each']:,} resident bytes each "
        f"(target {TARGET_BYTES:,}{missed}). A move and four views: "
        f"median {found['median_ns'] / 1000:.1f} µs, "
        f"99th percentile {found['p99_ns'] / 1000:.1f} µs."
    )


@click.command(help=__doc__.splitlines()[0])
@click.option("--tables", default=100_000, type=click.IntRange(1000), show_default=True)
@click.option("--format", "style", default="text", type=click.Choice(["text", "json"]))
def main(tables: int, style: str) -> None:
    found = measure(tables)
    click.echo(json.dumps(found) if style == "json" else describe(found))


if __name__ == "__main__":
    main()
