"""The benchmarks' hands, and checks of answers to them against the reference."""

from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

import chanfast as cf
from chanfast import reference as ref
from chanfast._workloads import Kind, Workload, workload

ROWS = 1 << 24
DISTINCT = 1 << 18
"""Too many for a branch predictor to learn. The rows are these over and over."""
SAMPLE = 400


@cache
def distinct(kind: Kind, melded: bool) -> Workload:
    return workload(kind, DISTINCT, melded=melded)


@lru_cache(maxsize=1)
def hands(kind: Kind, melded: bool = False) -> Workload:
    return distinct(kind, melded).repeated(ROWS)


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
    counts = work.counts if function in ("is_win", "distance") else work.waiting
    for row, hand in zip(rows, reference_hands(counts, work.melds, rows), strict=True):
        assert found[row] == _answer(function, hand, int(work.card[row])), hand


def _answer(function: str, hand: ref.Hand, card: int) -> int | None:
    if function == "waits":
        return sum(1 << wait for wait in hand.waits())
    if function == "score":
        score = ref.score(hand, card, source="own_draw")
        return score.total if score else 0
    return hand.is_win() if function == "is_win" else hand.distance()
