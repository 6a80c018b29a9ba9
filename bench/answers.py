"""The benchmarks' hands, and checks of answers to them against the reference."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

import chanfast as cf
from chanfast import reference as ref

ROWS = 1 << 24
DISTINCT = 1 << 18
"""Too many for a branch predictor to learn. The rows are these over and over."""
SAMPLE = 400


Bytes = NDArray[np.uint8]


class Workload(NamedTuple):
    """Hands of 20 cards, in each form that the batch functions take."""

    ids: Bytes
    """The concealed cards, padded with NO_CARD."""
    counts: Bytes
    waiting: Bytes
    """The counts without `card`."""
    waiting_ids: Bytes
    card: Bytes
    source: Bytes
    melds: Bytes | None


@cache
def distinct(kind: Any, melded: bool) -> Workload:
    """A kind that `generate` makes, or else "random" deals."""
    if kind == "random":
        ids = cf.batch.deal(DISTINCT, seed=1)
        counts, waiting = (cf.batch.pack(some).unpack()[0] for some in (ids, ids[:, :19]))
        return Workload(
            ids, counts, waiting, ids[:, :19], ids[:, 19], np.ones(DISTINCT, "u1"), None
        )
    made = cf.batch.generate(kind, DISTINCT, seed=1, melds=melded)
    ids = np.sort(np.column_stack([made.ids, made.card]))
    melds = made.melds if melded else None
    return Workload(ids, made.completed, made.counts, made.ids, made.card, made.source, melds)


def repeated(array: NDArray[Any], rows: int) -> NDArray[Any]:
    return np.resize(array, (rows, *array.shape[1:]))


@lru_cache(maxsize=1)
def hands(kind: str, melded: bool = False, rows: int = ROWS) -> Workload:
    return Workload._make(a if a is None else repeated(a, rows) for a in distinct(kind, melded))


def reference_hands(
    counts: NDArray[Any], melds: NDArray[Any] | None, rows: Any
) -> Iterator[ref.Hand]:
    for row in rows:
        laid = [] if melds is None else [str(cf.Meld(code)) for code in melds[row] if code]
        yield ref.Hand.from_counts(counts[row].tolist(), laid)


def check(function: str, found: NDArray[Any], work: Workload) -> None:
    """Every repeat must be the same, and a sample with the rarest answers as the reference says."""
    assert (found.reshape(-1, DISTINCT) == found[:DISTINCT]).all()
    rarest = np.unique(found[:DISTINCT], return_index=True)[1][:SAMPLE]
    rows = [*rarest, *range(SAMPLE)]
    counts = work.counts if function == "is_win" else work.waiting
    for row in rows:
        melds = b"" if work.melds is None else work.melds[row].tobytes()
        win = int(work.card[row]), list(cf.Source)[work.source[row]]
        assert found[row] == _answer(function, counts[row].tobytes(), melds, *win), row


@cache
def _answer(function: str, counts: bytes, melds: bytes, card: int, source: str) -> int | None:
    hand = ref.Hand.from_counts(list(counts), [str(cf.Meld(code)) for code in melds if code])
    if function == "waits":
        return sum(1 << wait for wait in hand.waits())
    if function == "score":
        score = ref.score(hand, card, source=source)
        return score.total if score else 0
    return hand.is_win() if function == "is_win" else hand.distance() or cf.batch.NO_DISTANCE
