"""Hands to measure speed on, for `chanfast bench` and the benchmark suite."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import batch
from ._enums import Card

Kind = Literal["random", "winning", "near"]
Bytes = NDArray[np.uint8]

# The codes of a laid chắn of card 0, and of the cạ that lacks card 0.
_CHAN, _CA = 32, 64


class Workload(NamedTuple):
    """Hands of 20 cards, in each form that the batch functions take."""

    ids: Bytes
    """The concealed cards, padded with NO_CARD. The last is always concealed."""
    counts: Bytes
    waiting: Bytes
    """The counts without the last card."""
    card: Bytes
    """The last card."""
    melds: Bytes | None

    def repeated(self, rows: int) -> "Workload":
        """These hands over and over, in arrays of their own."""
        ids, counts, waiting, card = (np.resize(a, (rows, *a.shape[1:])) for a in self[:4])
        melds = None if self.melds is None else np.resize(self.melds, (rows, self.melds.shape[1]))
        return Workload(ids, counts, waiting, card, melds)


def workload(kind: Kind, rows: int, *, melded: bool = False, seed: int = 1) -> Workload:
    """Random deals, wins, or wins with one card replaced. A melded hand has up to six melds."""
    random = np.random.default_rng(seed)
    enough = 2 * rows + 100  # Hands with a fifth copy are dropped.
    ids = _ten_pairs(random, enough)
    laid = np.arange(6) < random.integers(0, 7 if melded else 1, (enough, 1))
    melds = _meld_codes(ids[:, :12]) * laid if melded else None
    if kind == "random":
        kept = np.pad(laid.repeat(2, axis=1), ((0, 0), (0, 8)))
        ids = np.where(kept, ids, batch.deal(enough, seed=seed))
    elif kind == "near":
        ids[:, -2] = random.integers(0, len(Card), enough)
    ids[:, :12][laid.repeat(2, axis=1)] = batch.NO_CARD

    good = np.flatnonzero(batch.validate(ids, melds=melds) == 0)[:rows]
    ids = ids[good]
    return Workload(
        ids,
        _counts(ids),
        _counts(ids[:, :-1]),
        ids[:, -1].copy(),
        melds if melds is None else melds[good],
    )


def _ten_pairs(random: np.random.Generator, rows: int) -> Bytes:
    first = random.integers(0, len(Card), (rows, 10), np.uint8)
    # As among dealt wins, most have four cạ.
    ca_count = random.choice(5, (rows, 1), p=[0.005, 0.015, 0.05, 0.25, 0.68])
    is_ca = random.permuted(np.arange(10) < ca_count, axis=1) & (first != Card.CHI)
    other_suit = first - first % 3 + (first + random.integers(1, 3, first.shape, np.uint8)) % 3
    return np.stack([first, np.where(is_ca, other_suit, first)], axis=2).reshape(rows, 20)


def _meld_codes(pairs: Bytes) -> Bytes:
    first, second = pairs[:, ::2], pairs[:, 1::2]
    lacking = first - first % 3 + (3 - first % 3 - second % 3)
    return np.where(first == second, _CHAN + first, _CA + lacking).astype(np.uint8)


def _counts(ids: Bytes) -> Bytes:
    places = np.minimum(ids, len(Card)) + np.arange(len(ids))[:, None] * (len(Card) + 1)
    counts = np.bincount(places.ravel(), minlength=len(ids) * (len(Card) + 1))
    return counts.reshape(len(ids), -1)[:, :-1].astype(np.uint8)
