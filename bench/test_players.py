"""Whether `review` and `rate` are right, what they cost, and how soon they find a cheat.

The rounds are seeded, so only the times change from run to run. CHANFAST_EVIDENCE=10 plays ten
times as many.
"""

import os
import statistics
import timeit
from collections.abc import Iterator
from itertools import islice
from typing import Any

import pytest
from players import COLLUDERS, HONEST, PEEKERS, TAKER, rounds
from report import Target, judged

import chanfast as cf

TIMES = int(os.environ.get("CHANFAST_EVIDENCE", "1"))
STANDARD = cf.Rules()
ROUNDS = 1000 * TIMES
SETTINGS = {
    "four `planner`": (STANDARD, "planner planner planner planner"),
    "`planner` and three `greedy`": (STANDARD, "planner greedy greedy greedy"),
    "two seats": (cf.Rules(seats=2), "planner greedy"),
    "three seats, one sloppy": (cf.Rules(seats=3), "planner greedy sloppy"),
    "`u_4_11`": (cf.Rules.from_dict({"preset": "u_4_11"}), "planner greedy planner greedy"),
    "`online`": (cf.Rules("online"), "planner greedy planner greedy"),
    "`dan_gian`": (cf.Rules("dan_gian"), "planner greedy planner greedy"),
    "faults, one careless": (cf.Rules(faults="penalize"), "planner greedy careless planner"),
    "one sloppy, one `random`": (STANDARD, "random planner sloppy greedy"),
}
STRIDE = 50
"""A cheat's rounds are rated so many at a time."""
MOST_ROUNDS = 30_000 * TIMES


def sums_of(ratings: list[cf.Rating], size: int) -> list[cf.Rating]:
    return [sum(ratings[start : start + size]) for start in range(0, len(ratings), size)]


def players_in(ratings: list[cf.Rating]) -> list[dict[str, Any]]:
    return [row for rating in ratings for row in rating.to_dict()["players"]]


@pytest.mark.parametrize("setting", SETTINGS)
def test_honest_play(report, setting):
    rules, kinds = SETTINGS[setting]
    seated = {f"{kind} {seat}": HONEST[kind] for seat, kind in enumerate(kinds.split())}
    played = rounds(seated, rules, ROUNDS, list(SETTINGS).index(setting), fixed=True)
    singly = [cf.rate(record) for record in played]
    by_ten = sums_of(singly, 10)
    by_hundred = sums_of(by_ten, 10)
    whole = sum(by_hundred)

    each = players_in(singly)
    points, skill = (
        statistics.pvariance([row[key] for row in each]) for key in ("points", "skill")
    )
    truth = {row["player"]: row for row in players_in([whole])}
    worst = max(abs(row["luck_z"]) for row in truth.values())
    few, many = (
        statistics.mean(
            row["low"] <= truth[row["player"]]["skill"] <= row["high"] for row in players_in(parts)
        )
        for parts in (by_ten, by_hundred)
    )
    flags = sum(len(part.to_dict()["flags"]) for part in [*singly, *by_ten, *by_hundred, whole])
    report.figure(
        f"Honest: {setting}",
        f"variance {skill / points:.0%}{judged(25, skill <= points / 4)}; "
        f"luck within {worst:.1f} z of 0; "
        f"intervals cover {few:.0%} and {many:.0%}; {flags} flags",
    )
    assert worst < 4
    assert min(few, many) > 0.85
    assert flags == 0


def test_nobody_is_flagged_in_a_club_of_mixed_strength(report):
    club = {
        f"{kind} {i}": play for kind, play in HONEST.items() for i in range(2 - (kind == "search"))
    }
    rating = cf.rate(rounds(club, cf.Rules(faults="penalize"), 2 * ROUNDS, 10))
    report.figure(
        f"Honest: a club of {len(club)}, {2 * ROUNDS:,} rounds",
        f"highest z {max(rating.players['luck_z'].to_pylist()):.1f} of a player and "
        f"{rating.pairs['z'][0].as_py():.1f} of {len(rating.pairs)} pairs; "
        f"{len(rating.flags)} flags",
    )
    assert len(rating.flags) == 0


@pytest.mark.parametrize("way", [*PEEKERS, *COLLUDERS])
def test_a_cheat_is_found(report, way):
    club = {"cheat": (PEEKERS | COLLUDERS)[way], TAKER: HONEST["planner"]}
    club |= {kind: HONEST[kind] for kind in ("planner", "greedy", "sloppy")}
    if way in COLLUDERS:
        club["another"] = HONEST["greedy"]
    wanted = ("cheat", TAKER if way in COLLUDERS else None)
    played = rounds(club, STANDARD, MOST_ROUNDS, 20)
    rating, flagged = cf.Rating(), set()
    while wanted not in flagged and (part := list(islice(played, STRIDE))):
        rating += cf.rate(part)
        flagged |= {(flag["player"], flag["taker"]) for flag in rating.to_dict()["flags"]}

    rows = rating.to_dict()["pairs" if way in COLLUDERS else "players"]
    [row] = (r for r in rows if (r.get("giver", r.get("player")), r.get("taker")) == wanted)
    gain = row["gift" if way in COLLUDERS else "luck"]
    verdict = "flagged after" if wanted in flagged else "not flagged in"
    report.figure(
        f"A cheat who {way}", f"{verdict} {row['rounds']:,} rounds, at {gain:+.1f} a round"
    )
    assert all(player == "cheat" for player, _ in flagged)
    assert gain > 0


def mistakes(kinds: list[str]) -> Iterator[tuple[cf.Table, int, int]]:
    """Each with the table just after it, its seat and its step."""
    for record in rounds({kind: HONEST[kind] for kind in kinds}, STANDARD, 10**6, 30, fixed=True):
        for row in cf.review(record).to_pylist():
            if row["mistake"]:
                cut = record | {"moves": record["moves"][: row["step"] + 1]}
                yield cf.Table.from_record(cut), row["seat"], row["step"]


def test_mistakes_stay_so(report):
    stay = [
        all(c.mistake for c in cf.review_seat(table, seat, since=step, seed=1, rollouts=60_000))
        for table, seat, step in islice(
            mistakes(["planner", "greedy", "search", "sloppy"]), 100 * TIMES
        )
    ]
    verdict = judged(95, statistics.mean(stay) >= 0.95)
    label = "Mistakes that stay so in a run thirty times as long"
    report.figure(label, f"{sum(stay)} of {len(stay)}{verdict}")


def test_cost(report):
    records = list(rounds(dict.fromkeys("abcd", HONEST["planner"]), STANDARD, 300, 40))
    tables = [cf.Table.from_record(each | {"moves": each["moves"][:20]}) for each in records]
    open_tables = [table for table in tables if not table.result]
    asked = [table for table in open_tables if len(table.legal_moves(table.to_act)) > 1][:20]
    advice = "one call of `advise`"
    works = {
        advice: (lambda: [cf.advise(table, table.to_act) for table in asked], len(asked), []),
        "`rate`, a round": (
            lambda: cf.rate(records, threads=1),
            300,
            [Target(advice, at_most=0.2)],
        ),
        "`review`, a round": (lambda: cf.review(records[:2], threads=1), 2, [Target(advice)]),
    }
    assert cf.rate(records).records == 300
    for label, (work, items, targets) in works.items():
        report.add(label, min(timeit.repeat(work, number=1, repeat=3)) / items * 1e9, targets)
