"""Many rounds between bots, on this machine's threads or on a Dask cluster."""

from __future__ import annotations

import operator
import secrets
from collections.abc import Callable, Iterable
from contextlib import AbstractContextManager, nullcontext
from functools import reduce
from itertools import islice
from typing import TYPE_CHECKING, Any

from .._base import terminal
from .._base.files import StrPath, atomic_output
from .._core import Bot, Rules, as_rules, flag_code
from .._types import error
from .figures import Estimate, Figures
from .plan import Plan, Policy, PolicyFunction
from .results import Simulation, play

if TYPE_CHECKING:
    from distributed import Client

__all__ = ["Estimate", "Figures", "Simulation", "new_seed", "simulate"]

# Deal numbers stay exact in every JSON reader.
MAX_DEALS = 2**53

_RECORDED_DEALS = 2000


def simulate(
    deals: int,
    rules: Rules | str | None = None,
    *,
    bots: Bot | str | PolicyFunction | Iterable[Bot | str | PolicyFunction] = "greedy",
    seed: int | None = None,
    start: int = 0,
    against: Rules | str | None = None,
    rotate: bool = False,
    thong: bool = False,
    threads: int | None = None,
    progress: bool | Callable[[int], object] = False,
    client: Client | None = None,
    records: StrPath | None = None,
) -> Simulation:
    """Play the deals that `seed` numbers from `start` on, each on its own with seat 0 dealing.

    `bots` is a Bot, a kind or a policy, for all seats or for each. A policy is a function that
    takes observations and masks, as chanfast.training has them, and gives an action for each row.

    With `rotate`, each deal is replayed until every bot has had every seat. With `against`, it is
    also played under those rules. With `thong`, the dealer holds thông.

    `progress` is True for a bar, or a function to call with the number of deals done. A Dask
    `client` spreads the work over its cluster. Neither it nor `threads` changes the result.

    `records` is a file to write every round to, as a record a line with its `deal` and `bots`.
    """
    start = _number(start, "start", 0, MAX_DEALS - 1)
    span = range(start, start + _number(deals, "deals", 1, MAX_DEALS - start))
    seed = new_seed() if seed is None else _number(seed, "seed", 0, 2**64 - 1)
    if threads is not None:
        threads = _number(threads, "threads", 1, 2**31 - 1)
    rules = as_rules(rules)
    plan = Plan(
        rules=rules,
        against=None if against is None else as_rules(against),
        bots=_seat_bots(bots, rules.seats, seed),
        seed=seed,
        rotate=flag_code(rotate, "rotate"),
        thong=flag_code(thong, "thong"),
    )
    plan.check()
    if records is not None and client is not None:
        raise error("contradiction", "records are written on one machine, so not with a client")

    with _reporter(progress, len(span)) as report:
        if records is not None:
            result = _play_recording(plan, span, threads, report, records)
        elif client is None:
            result = play(plan, span, threads, report)
        else:
            from .cluster import play_on_cluster  # noqa: PLC0415 - Dask is an extra

            result = play_on_cluster(client, plan, span, threads, report)
        report(len(span))
    return result


def _play_recording(
    plan: Plan, span: range, threads: int | None, report: Callable[[int], object], path: StrPath
) -> Simulation:
    """A part at a time, so that memory stays flat."""

    def play_part(done: int) -> Simulation:
        part = span[done : done + _RECORDED_DEALS]
        return play(plan, part, threads, lambda more: report(done + more), stream.write)

    with atomic_output(path) as stream:
        return reduce(operator.add, map(play_part, range(0, len(span), _RECORDED_DEALS)))


def new_seed() -> int:
    """Short enough to type again."""
    return secrets.randbits(32)


def _number(value: Any, name: str, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise TypeError(f"{name} must be an integer, not {type(value).__name__}")
    number = operator.index(value)
    if not least <= number <= most:
        raise error("bad_argument", f"{name} must be from {least} to {most}")
    return number


def _seat_bots(bots: object, seats: int, seed: int) -> tuple[Bot | Policy, ...]:
    # A neural network may be iterable as well as callable.
    if isinstance(bots, str) or callable(bots) or not isinstance(bots, Iterable):
        bots = [bots] * seats
    seated = tuple(_player(bot, seed) for bot in islice(bots, seats + 1))
    if len(seated) > seats:
        raise error("contradiction", f"{seats} seats need as many bots, not more")
    return seated


def _player(bot: object, seed: int) -> Bot | Policy:
    if isinstance(bot, Bot):
        return bot
    if isinstance(bot, str):
        return Bot(bot, seed)
    if callable(bot):
        return Policy(str(getattr(bot, "__name__", type(bot).__name__)), bot)
    raise TypeError(f"a bot must be a Bot, its kind or a function, not {type(bot).__name__}")


def _reporter(
    progress: bool | Callable[[int], object], total: int
) -> AbstractContextManager[Callable[[int], object]]:
    if callable(progress):
        return nullcontext(progress)
    if not flag_code(progress, "progress"):
        return nullcontext(lambda _done: None)
    return terminal.progress("Simulating", total)
