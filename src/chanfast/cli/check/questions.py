"""The hands that a detector is asked about, and the right answers."""

from dataclasses import dataclass, fields
from typing import Any, Final, Literal, Self

import numpy as np
from numpy.typing import NDArray

from ... import batch
from ..._core import Hand, Rules
from ..._types import Card, Source

Bytes = NDArray[np.uint8]
Answers = NDArray[np.int64]

QUESTIONS = ("is_win", "waits", "distance", "score")
ONE_HAND = "it answers one hand, but is given a batch: counts of the shape (N, 25), a hand a row"

# Random deals hold so few wins that a detector could pass them all and still be wrong.
_SHARES: Final[dict[Literal["wins", "near_wins", "edge_cases", "played_wins", "played"], float]] = {
    "edge_cases": 0.5,
    "near_wins": 0.2,
    "wins": 0.14,
    "played": 0.08,
    "played_wins": 0.08,
}


@dataclass(frozen=True)
class Cases:
    """Hands, each with the card and the source that only `score` is told."""

    counts: Bytes
    melds: Bytes
    card: Bytes
    source: Bytes

    def __len__(self) -> int:
        return len(self.card)

    def __getitem__(self, rows: slice | NDArray[Any]) -> Self:
        return type(self)(*(getattr(self, field.name)[rows] for field in fields(self)))

    def hands(self) -> list[Hand]:
        return list(batch.pack(self.counts, self.melds))

    def completed(self, rows: slice = slice(None)) -> Self:
        """The same, but that these rows hold their card."""
        counts = self.counts.copy()
        counts[np.arange(len(self))[rows], self.card[rows]] += 1
        return type(self)(counts, self.melds, self.card, self.source)

    def occasion(self, row: int) -> tuple[Card, Source]:
        return Card(self.card[row]), list(Source)[self.source[row]]


def make_cases(rows: int, seed: int, *, melds: bool) -> Cases:
    """Hands of 19 cards, of every kind, shuffled. With `melds`, two in three may have some."""
    parts: list[batch.Positions] = []
    for laid, part in ((True, 2 / 3), (False, 1 / 3)) if melds else ((False, 1),):
        for kind, share in _SHARES.items():
            own_seed = (seed + len(parts)) % 2**64
            parts.append(batch.generate(kind, int(rows * part * share) + 1, own_seed, melds=laid))
    joined = (np.concatenate([getattr(p, field.name) for p in parts]) for field in fields(Cases))
    cases = Cases(*joined)
    return cases[np.random.default_rng(seed).permutation(len(cases))[:rows]]


def cases_for(question: str, waiting: Cases) -> Cases:
    """`is_win` is asked about 20 cards, `distance` about both sizes, and the others about 19."""
    if question == "is_win":
        return waiting.completed()
    return waiting.completed(slice(None, None, 2)) if question == "distance" else waiting


def right_answers(question: str, cases: Cases, rules: Rules) -> Answers:
    counts, melds = cases.counts, cases.melds
    found: NDArray[Any]
    if question == "score":
        found = batch.score(counts, cases.card, source=cases.source, melds=melds, rules=rules).total
    elif question == "waits":
        found = batch.waits(counts, rules, melds=melds)
    else:
        found = getattr(batch, question)(counts, melds=melds)
    return found.astype(np.int64)
