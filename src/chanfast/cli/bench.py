"""`chanfast bench`: the main speed figures, for this machine."""

import timeit
from collections.abc import Callable, Iterator
from typing import NamedTuple

import click
import numpy as np

from .. import batch
from .._base.terminal import progress
from .._core import Hand, score
from ._shared import format_option, print_json

_DISTINCT_HANDS = 1 << 16
_SCALAR_CALLS = 100_000


class _Timing(NamedTuple):
    work: str
    nanoseconds: float
    times_read: float | None = None


def _best(work: Callable[[], object]) -> float:
    return min(timeit.repeat(work, number=1, repeat=7))


def _batch_timings(rows: int) -> Iterator[_Timing]:
    made = batch.generate("played_wins", min(rows, _DISTINCT_HANDS), seed=1)
    counts, completed, ids, melds, card, source = (
        np.resize(array, (rows, *array.shape[1:]))
        for array in (made.counts, made.completed, made.ids, made.melds, made.card, made.source)
    )
    ids = np.column_stack([ids, card])
    packed = batch.pack(completed, melds)

    def score_all(threads: int | None) -> batch.Scores:
        return batch.score(counts, card, source=source, melds=melds, threads=threads)

    if not (batch.is_win(packed).all() and score_all(None).win.all()):
        raise click.ClickException(f"the {batch.kernel()} kernel missed a win; please report this")

    read = _best(lambda: (counts.max(), melds.max()))
    yield _Timing("read: NumPy's max of the input", read / rows * 1e9, 1)
    works: dict[str, Callable[[], object]] = {
        "is_win on counts": lambda: batch.is_win(completed, melds=melds, threads=1),
        "is_win on card ids": lambda: batch.is_win(ids, melds=melds, threads=1),
        "is_win on packed hands": lambda: batch.is_win(packed, threads=1),
        "distance on counts": lambda: batch.distance(counts, melds=melds, threads=1),
        "waits on counts": lambda: batch.waits(counts, melds=melds, threads=1),
        "score on counts": lambda: score_all(1),
        "score on counts, all cores": lambda: score_all(None),
    }
    for name, work in works.items():
        seconds = _best(work)
        yield _Timing(name, seconds / rows * 1e9, seconds / read)


def _scalar_timings() -> Iterator[_Timing]:
    hand = Hand("2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w 9w [5v 5v] [8w 8s]")
    for call in ("hand.is_win()", "hand.distance()", "score(hand, '9w', source='own_draw')"):
        times = timeit.repeat(
            call, number=_SCALAR_CALLS, repeat=3, globals={"hand": hand, "score": score}
        )
        yield _Timing(call, min(times) / _SCALAR_CALLS * 1e9)


@click.command("bench")
@click.option(
    "--rows",
    type=click.IntRange(1, 1 << 26),
    default=1 << 22,
    show_default=True,
    help="Hands in each batch. A row takes about 140 bytes of memory.",
)
@click.option(
    "--kernel", type=click.Choice(batch.kernels()), help="Use this kernel, not the fastest."
)
@format_option
def command(rows: int, kernel: str | None, as_json: bool) -> None:
    """Measure the main speed figures on this machine.

    Batches are of wins from real play, with their melds. They run on one thread unless stated,
    and every row is checked.

    \b
    Examples:
      chanfast bench
      chanfast bench --kernel portable --format json
    """
    if kernel:
        batch.set_kernel(kernel)
    with progress("Measuring", None):
        timings = [*_batch_timings(rows), *_scalar_timings()]
    if as_json:
        print_json(
            {"kernel": batch.kernel(), "rows": rows, "timings": [t._asdict() for t in timings]}
        )
        return

    print(f"{rows:,} hands on the {batch.kernel()} kernel\n")
    print(f"{'':38}{'ns a hand':>10}{'million/s':>11}{'× read':>8}")
    for work, each, ratio in timings:
        print(f"{work:38}{each:10.2f}{1e3 / each:11,.1f}" + (f"{ratio:8.2f}" if ratio else ""))
