"""A simulation as Dask tasks. Each is pure, so the scheduler reruns what a dead worker had."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .plan import Plan
from .results import Simulation, play

try:
    from distributed import Client, as_completed
except ImportError as cause:
    raise ImportError("a client needs Dask: pip install distributed") from cause

# A task that has started cannot be cancelled, so each plays out about this many rounds, real or
# imagined: a second or two.
ROUNDS_A_TASK = 500_000
DECISIONS_A_ROUND = 4
LEAST_TASKS_A_THREAD = 4
MOST_TASKS = 20_000


def _split(plan: Plan, span: range, threads: int) -> list[range]:
    searches = sum(bot.rollouts for bot in plan.bots if bot.kind == "search")
    replays = (plan.rules.seats if plan.rotate else 1) * (2 if plan.against else 1)
    work = len(span) * replays * (1 + DECISIONS_A_ROUND * searches)
    wanted = max(work // ROUNDS_A_TASK, threads * LEAST_TASKS_A_THREAD)
    tasks = min(wanted, MOST_TASKS, len(span))
    edges = (span.start + len(span) * i // tasks for i in range(tasks + 1))
    return [range(start, stop) for start, stop in pairwise(edges)]


def _play_part(span: range, plan: Plan, threads: int) -> Simulation:
    return play(plan, span, threads)


def play_on_cluster(
    client: Any, plan: Plan, span: range, threads: int | None, report: Callable[[int], object]
) -> Simulation:
    if not isinstance(client, Client):
        raise TypeError(f"client must be a Dask Client or None, not {type(client).__name__}")
    return _gather(client, plan, span, threads or 1, report)


def _gather(
    client: Any, plan: Plan, span: range, threads: int, report: Callable[[int], object]
) -> Simulation:
    parts = _split(plan, span, max(sum(client.nthreads().values()), 1))
    # Keys of their own keep one call's cancellation from reaching another's tasks.
    futures = client.map(_play_part, parts, plan=plan, threads=threads, pure=False)
    try:
        total = None
        for future in as_completed(futures, loop=client.loop):  # type: ignore[no-untyped-call]
            part: Simulation = future.result()
            total = part if total is None else total + part
            report(total.deals)
            future.release()
        assert total is not None
        return total
    except BaseException:
        client.cancel(futures)
        raise
