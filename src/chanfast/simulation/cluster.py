"""A simulation as Dask tasks. Each is pure, so the scheduler reruns what a dead worker had."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

from .._core import Bot
from .plan import Plan, Policy
from .results import Simulation, play

try:
    from distributed import Client, as_completed
except ImportError as cause:
    raise ImportError("a client needs Dask: pip install distributed") from cause

# A task that has started cannot be cancelled, so each plays out about this many rounds, real or
# imagined: a second or two.
ROUNDS_A_TASK = 500_000
DECISIONS_A_ROUND = 4
ROUNDS_FOR_A_THINKER = 5
LEAST_TASKS_A_THREAD = 4
MOST_TASKS = 20_000


def _extra_rounds(bot: Bot | Policy) -> int:
    """About what a player adds to the cost of a round, in rounds between `greedy` bots."""
    if isinstance(bot, Bot) and bot.kind == "search":
        return DECISIONS_A_ROUND * bot.rollouts
    return 0 if bot.kind in ("random", "greedy") else ROUNDS_FOR_A_THINKER


def _split(plan: Plan, span: range, threads: int) -> list[range]:
    replays = (plan.rules.seats if plan.rotate else 1) * (2 if plan.against else 1)
    work = len(span) * replays * (1 + sum(map(_extra_rounds, plan.bots)))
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
