"""How long the bots think. bot_strength.py and advice_noise.py say how well."""

import statistics
import time
import timeit

from advice_noise import positions
from report import Target

import chanfast as cf

SEED = 77001


def planner_cost(seed: int) -> tuple[float, float]:
    """Nanoseconds for a move of `greedy` and of `planner`, in the same positions."""
    env = cf.training.VectorEnv(4096, seed=seed)
    env.reset()
    spent = {"planner": 0.0, "greedy": 0.0}
    for _ in range(100):
        for kind in spent:
            before = time.perf_counter()
            actions = env.bot_actions(kind)
            spent[kind] += (time.perf_counter() - before) * 1e9 / (4096 * 100)
        env.step(actions)
    return spent["greedy"], spent["planner"]


def search_times(seed: int) -> list[float]:
    """The processor's milliseconds for each decision of `search` that is not forced."""
    bots = [cf.Bot(kind, seed) for kind in ("search", "greedy", "greedy", "greedy")]
    match, times = cf.Match(seed=seed), []
    while len(times) < 300:
        table = match.table
        while (seat := table.to_act) is not None:
            before = time.process_time()
            move = bots[seat].move(table, seat)
            spent = time.process_time() - before
            if seat == 0 and len(cf.advise(table, seat, rollouts=1)) > 1:
                times.append(1000 * spent)
            table.play(seat, move)
        match.next_round()
    return times


def test_planner(report):
    greedy, planner = map(min, zip(*(planner_cost(SEED) for _ in range(2)), strict=True))
    report.add("a decision of `greedy`", greedy)
    report.add("a decision of `planner`", planner, [Target("a decision of `greedy`", at_most=20)])


def test_search(report):
    milliseconds = search_times(SEED)
    report.add("a decision of `search`, on average", statistics.mean(milliseconds) * 1e6)
    report.add("a decision of `search`, at most", max(milliseconds) * 1e6)


def test_advice(report):
    seconds = [
        timeit.timeit(lambda table=table: cf.advise(table, table.to_act), number=1)
        for table in positions(100)
    ]
    report.add("a call of `advise`, on average", statistics.mean(seconds) * 1e9)
