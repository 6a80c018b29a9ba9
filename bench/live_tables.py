"""Many live rooms in one process: the memory of each, and the time of a move with its states.

python bench/live_tables.py [--rooms 100000] [--format json]
"""

import json
import random
import statistics
from time import perf_counter_ns

import click
import psutil

import chanfast as cf

TARGET_BYTES = 4096
TARGET_RATIO = 1.5
PLAYERS = ("an", "bình", "chi", "dũng")
NOW = 1000.0
"""Later than any room has come, and within its turn."""


def any_move(room: cf.Room, rng: random.Random) -> tuple[str, str, int]:
    table = room.match.table
    seat = table.pending[0]
    return PLAYERS[seat], str(rng.choice(table.legal_moves(seat))), table.prompt(seat)


def live_room(rng: random.Random) -> cf.Room:
    """Shuffled as a server's would be, and at a turn somewhere in the middle of its round."""
    while True:
        room, now = cf.Room(cf.Match("online", players=PLAYERS), turn=2 * NOW), 0.0
        for player in PLAYERS:
            room.enter(player, now)
        for _ in range(rng.randrange(10, 50)):
            if room.match.table.pending:
                room.play(*any_move(room, rng), now)
                now += 3
                room.tick(now)
        if room.match.table.pending:
            return room


def time_move(room: cf.Room, rng: random.Random) -> tuple[int, int]:
    """Nanoseconds for a client's move and four whole states, and for json.dumps of one view."""
    player, move, prompt = any_move(room, rng)
    start = perf_counter_ns()
    room.play(player, move, prompt, NOW)
    states = [room.state_json(each) for each in PLAYERS]
    ours = perf_counter_ns() - start
    assert json.loads(states[PLAYERS.index(player)])["view"]["prompt"] > prompt

    view = room.match.table.view(0)
    start = perf_counter_ns()
    json.dumps(view)
    return ours, perf_counter_ns() - start


def measure(count: int) -> dict[str, float]:
    rng, process = random.Random(1), psutil.Process()
    time_move(live_room(rng), rng)  # What is made only once is not part of any room.
    before = process.memory_info().rss
    rooms = [live_room(rng) for _ in range(count)]
    resident = process.memory_info().rss - before

    rng.shuffle(rooms)  # A server's next move is in any room.
    ours, dumps = zip(*(time_move(room, rng) for room in rooms), strict=True)
    return {
        "rooms": count,
        "bytes_each": round(resident / count),
        "median_ns": statistics.median(ours),
        "p99_ns": statistics.quantiles(ours, n=100)[98],
        "dumps_ns": statistics.median(dumps),
    }


def describe(found: dict[str, float]) -> str:
    def against(value: float, target: float) -> str:
        return f"(target {target:,}{', MISSED' if value > target else ''})"

    ratio = found["median_ns"] / found["dumps_ns"]
    return (
        f"{found['rooms']:,} live rooms: {found['bytes_each']:,} bytes each "
        f"{against(found['bytes_each'], TARGET_BYTES)}. A move and four states as JSON: "
        f"median {found['median_ns'] / 1000:.1f} µs, "
        f"99th percentile {found['p99_ns'] / 1000:.1f} µs. The median is {ratio:.2f} × "
        f"json.dumps of one view {against(ratio, TARGET_RATIO)}."
    )


@click.command(help=__doc__.splitlines()[0])
@click.option("--rooms", default=100_000, type=click.IntRange(1000), show_default=True)
@click.option("--format", "style", default="text", type=click.Choice(["text", "json"]))
def main(rooms: int, style: str) -> None:
    found = measure(rooms)
    click.echo(json.dumps(found) if style == "json" else describe(found))


if __name__ == "__main__":
    main()
