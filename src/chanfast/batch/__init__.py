"""Evaluate many hands at once.

`hands` has a hand a row: an integer array of counts (N, 25) or of card ids (N, 19) or (N, 20), a
column of such lists, a column of Hands or texts, or the result of `pack`. Arrays and lists hold the
concealed cards, and `melds` any that are laid, as codes (N, M) or as cards (N, M, 2). A column may
be a sequence, or come from NumPy, Arrow, Polars or pandas.

Every row is checked, and the first bad one raises a ChanError with its `.row`. `threads` is the
most to use; None means one for each core.
"""

import secrets
from collections.abc import Iterable
from enum import IntEnum
from typing import Any, Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Rules
from .._types import NO_CARD
from ._columns import column
from ._packed import PackedHands
from ._results import Discards, Groups, Positions, Scores

__all__ = [
    "NO_CARD",
    "NO_DISTANCE",
    "Discards",
    "Groups",
    "PackedHands",
    "Positions",
    "Problem",
    "Scores",
    "deal",
    "decompose",
    "discards",
    "distance",
    "generate",
    "is_win",
    "kernel",
    "kernels",
    "pack",
    "score",
    "set_kernel",
    "validate",
    "waits",
]

_core.load_numpy()

NO_DISTANCE = 255
"""The distance of a hand with five or more laid cạ."""

Column: TypeAlias = ArrayLike | Iterable[Any]
Hands: TypeAlias = Column | PackedHands


class Problem(IntEnum):
    """What `validate` finds. In lower case, each name is the code of the matching error."""

    OK = 0
    BAD_CARD = 1
    BAD_COUNT = 2
    TOO_MANY_COPIES = 3
    WRONG_SIZE = 4
    BAD_MELD = 5
    BAD_ARGUMENT = 6
    """The hand, or a card of it, is missing."""
    MALFORMED = 9
    UNKNOWN_WORD = 10
    AMBIGUOUS = 11
    TOO_LARGE = 12


def is_win(
    hands: Hands, *, melds: Column | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each hand of 20 cards wins."""
    return _core.batch_is_win(column, hands, melds, threads)


def distance(
    hands: Hands, *, melds: Column | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """The fewest cards that each hand lacks from a win, or NO_DISTANCE."""
    return _core.batch_distance(column, hands, melds, threads)


def waits(
    hands: Hands,
    rules: Rules | Column | None = None,
    *,
    melds: Column | None = None,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """The cards that each hand of 19 wins on, with bit i for card i."""
    return _core.batch_waits(column, hands, melds, rules, threads)


def decompose(hands: Hands, *, melds: Column | None = None, threads: int | None = None) -> Groups:
    """The concealed cards of each hand, by group."""
    return tuple.__new__(Groups, _core.batch_decompose(column, hands, melds, threads))


def discards(
    hands: Hands,
    seen: Column | None = None,
    rules: Rules | Column | None = None,
    *,
    top: int = 3,
    melds: Column | None = None,
    threads: int | None = None,
) -> Discards:
    """The `top` discards of each hand of 20, as `Hand.discards` ranks them. 20 gives them all.

    `seen` is the cards that are known to be elsewhere: counts (N, 25), ids of another width padded
    with NO_CARD, a column of texts or of lists, or one text for all rows.
    """
    card, left, live = _core.batch_discards(column, hands, melds, seen, rules, top, threads)
    return Discards(card.T, left.T, live.T)


def score(
    hands: Hands,
    cards: Column | None = None,
    *,
    source: Column,
    thong: Column = False,
    dia_u: Column = False,
    pha_thien: Column = False,
    rules: Rules | Column | None = None,
    melds: Column | None = None,
    threads: int | None = None,
) -> Scores:
    """Score each hand as `chanfast.score` would.

    `cards`, `source`, the flags and `rules` are each one value for all rows or a column, of codes
    or of names. A win as dealt has no card: NO_CARD, or any missing value.
    """
    return _core.batch_score(
        column, Scores, hands, melds, cards, source, thong, dia_u, pha_thien, rules, threads
    )


def validate(
    hands: Hands,
    *,
    melds: Column | None = None,
    cards: int | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Each row's Problem, which is 0 for a good hand. `cards` insists on 19 or on 20."""
    return _core.batch_validate(column, hands, melds, cards, threads)


def pack(hands: Hands, melds: Column | None = None, *, threads: int | None = None) -> PackedHands:
    """Check hands once and store them in the form that is quickest to evaluate."""
    if isinstance(hands, PackedHands) and melds is None:
        return hands
    return PackedHands._from_columns(_core.batch_pack(column, hands, melds, threads))


def deal(
    n: int, cards: int = 20, seed: int | None = None, *, threads: int | None = None
) -> NDArray[np.uint8]:
    """Card ids (n, cards) of random hands, each from a deck of its own.

    With a seed, row i is the same on every platform, in every release and for every n.
    """
    return _core.batch_deal(n, cards, _or_random(seed), threads)


def generate(
    kind: Literal["wins", "near_wins", "edge_cases", "played_wins", "played"],
    n: int,
    seed: int | None = None,
    *,
    melds: bool = True,
    threads: int | None = None,
) -> Positions:
    """Hands of 19 cards, each with a card that lies open to it, to test or time an engine on.

    - "wins": ten random pairs, with every number of cạ that can win as common as any other.
    - "near_wins": those with one card changed, of which about a fifth still win.
    - "edge_cases": rare shapes at the edges of the rules, of which about half win.
    - "played_wins": the winners' hands in rounds between `greedy` bots.
    - "played": moments in such rounds at which a seat decides on the open card.

    Without `melds`, the cards that were laid are concealed. With a seed, row i is the same on every
    platform and for every n, within one release.
    """
    return Positions(*_core.batch_generate(kind, n, _or_random(seed), melds, threads))


def _or_random(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else seed


def kernels() -> tuple[str, ...]:
    """The kernels that this processor can run, the fastest first."""
    return _core.batch_kernels()


def kernel() -> str:
    """The kernel in use: the last one set, else $CHANFAST_KERNEL, else the fastest."""
    return _core.batch_kernel()


def set_kernel(name: str) -> None:
    """Use one of `kernels()` in the whole process. All give the same results."""
    _core.batch_set_kernel(name)
