"""`chanfast bench`: the main speed figures, for this machine."""

import timeit
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import click
import numpy as np
from numpy.typing import NDArray

from .. import batch, reference
from .._base.terminal import progress
from .._core import Hand, Meld, score
from ._shared import format_option, print_json
from .check.plain_numpy import is_win_counts

_DISTINCT_HANDS = 1 << 16
_REFERENCE_HANDS = 2000
_NUMPY_HANDS = 1 << 20
_SCALAR_CALLS = 100_000


class Timing(NamedTuple):
    work: str
    nanoseconds: float
    times_read: float | None = None


def _each(work: Callable[[], object], hands: int) -> float:
    return min(timeit.repeat(work, number=1, repeat=7)) / hands * 1e9


def _repeated(array: NDArray[np.uint8], rows: int) -> NDArray[np.uint8]:
    return np.resize(array, (rows, *array.shape[1:]))


def _confirm(right: object, work: str) -> None:
    if not right:
        raise click.ClickException(
            f"{work} is wrong on the {batch.kernel()} kernel; please report this"
        )


def ways_to_detect_a_win(rows: int) -> list[Timing]:
    """The reference first, and read last. Half the hands won a round, and half were in play."""
    distinct = min(rows, _DISTINCT_HANDS)
    parts = [batch.generate(kind, distinct // 2 + 1, seed=1) for kind in ("played_wins", "played")]
    order = np.random.default_rng(1).permutation(distinct)
    counts = _repeated(np.concatenate([part.completed for part in parts])[order], rows)
    melds = _repeated(np.concatenate([part.melds for part in parts])[order], rows)
    packed = batch.pack(counts, melds)
    lists = [
        (row.tolist(), codes[codes != 0].tolist())
        for row, codes in zip(counts[:_REFERENCE_HANDS], melds, strict=False)
    ]
    theirs = [(row, [reference.Meld(Meld(code).cards) for code in codes]) for row, codes in lists]

    ways: dict[str, Callable[[], Any]] = {
        "is_win in the reference": lambda: [
            reference.Hand.from_counts(row, laid).is_win() for row, laid in theirs
        ],
        "is_win in plain NumPy": lambda: is_win_counts(counts[:_NUMPY_HANDS], melds[:_NUMPY_HANDS]),
        "is_win, one call at a time": lambda: [
            Hand.from_counts(row, laid).is_win() for row, laid in lists
        ],
        "is_win on counts": lambda: batch.is_win(counts, melds=melds, threads=1),
        "is_win on packed hands": lambda: batch.is_win(packed, threads=1),
    }
    read = _each(lambda: (counts.max(), melds.max()), rows)
    timings, known = [], np.zeros(0, bool)
    for name, way in ways.items():
        # The reference answers the first hands, and plain NumPy those that it has no time for.
        found = np.asarray(way())
        _confirm((found[: len(known)] == known[: len(found)]).all(), name)
        known = max(known, found, key=len)
        each = _each(way, len(found))
        timings.append(Timing(name, each, each / read))
    return [*timings, Timing("read: NumPy's max of the input", read, 1)]


def _batch_timings(rows: int) -> Iterator[Timing]:
    made = batch.generate("played_wins", min(rows, _DISTINCT_HANDS), seed=1)
    counts, ids, melds, card, source = (
        _repeated(array, rows)
        for array in (made.counts, made.ids, made.melds, made.card, made.source)
    )
    ids = np.column_stack([ids, card])

    def score_all(threads: int | None) -> NDArray[np.bool_]:
        return batch.score(counts, card, source=source, melds=melds, threads=threads).win

    def read(*arrays: NDArray[np.uint8]) -> float:
        return _each(lambda: [array.max() for array in arrays], rows)

    of_counts, of_wins = read(counts, melds), read(counts, melds, card, source)
    works: list[tuple[str, Callable[[], NDArray[Any]], float]] = [
        ("is_win on card ids", lambda: batch.is_win(ids, melds=melds, threads=1), read(ids, melds)),
        ("distance on counts", lambda: batch.distance(counts, melds=melds, threads=1), of_counts),
        ("waits on counts", lambda: batch.waits(counts, melds=melds, threads=1), of_counts),
        ("score on counts", lambda: score_all(1), of_wins),
        ("score on counts, all cores", lambda: score_all(None), of_wins),
    ]
    for name, work, reading in works:
        _confirm(work().all(), name)
        each = _each(work, rows)
        yield Timing(name, each, each / reading)


def _scalar_timings() -> Iterator[Timing]:
    hand = Hand("2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w 9w [5v 5v] [8w 8s]")
    for call in ("hand.is_win()", "hand.distance()", "score(hand, '9w', source='own_draw')"):
        times = timeit.repeat(
            call, number=_SCALAR_CALLS, repeat=3, globals={"hand": hand, "score": score}
        )
        yield Timing(call, min(times) / _SCALAR_CALLS * 1e9)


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

    The first table has each way to detect a win, with its answers checked against those of the
    pure-Python reference. The hands are from real play, with their melds. All work is on one
    thread unless stated, and validates every hand.

    \b
    Examples:
      chanfast bench
      chanfast bench --kernel portable --format json
    """
    if kernel:
        batch.set_kernel(kernel)
    with progress("Measuring", None):
        ways = ways_to_detect_a_win(rows)
        others = [*_batch_timings(rows), *_scalar_timings()]
    if as_json:
        timings = [timing._asdict() for timing in ways + others]
        print_json({"kernel": batch.kernel(), "rows": rows, "timings": timings})
        return

    print(f"{rows:,} hands on the {batch.kernel()} kernel\n")
    print(f"{'':38}{'ns a hand':>10}{'× as fast as the reference':>29}")
    for work, each, _ in ways:
        print(f"{work:38}{each:10,.2f}{ways[0].nanoseconds / each:29,.0f}")
    print("\nTheir answers agree with the reference's.\n")
    print(f"{'On wins':38}{'ns a hand':>10}{'million/s':>11}{'× read':>8}")
    for work, each, ratio in others:
        print(f"{work:38}{each:10.2f}{1e3 / each:11,.1f}" + (f"{ratio:8.2f}" if ratio else ""))
