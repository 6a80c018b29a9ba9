"""Evaluate many hands at once.

`hands` is an integer array of counts (N, 25) or of card ids (N, 19) or (N, 20), the result of
`pack`, or a sequence of Hands or texts. Arrays hold the concealed cards, and `melds` the codes of
any laid melds, (N, M), padded with 0. Every row is checked, and the first bad one raises a
ChanError with its `.row`. `threads` is the most to use; None means one for each core.
"""

import secrets
from enum import IntEnum

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _core
from .._core import Rules
from .._errors import ChanError
from ._arrays import NO_CARD, Hands, card_code, column, flags, gather, to_input
from ._packed import PackedHands
from ._results import Groups, Scores

__all__ = [
    "NO_CARD",
    "NO_DISTANCE",
    "Groups",
    "PackedHands",
    "Problem",
    "Scores",
    "deal",
    "decompose",
    "distance",
    "is_win",
    "kernel",
    "kernels",
    "pack",
    "score",
    "set_kernel",
    "validate",
    "waits",
]

NO_DISTANCE = 255
"""The distance of a hand with five or more laid cạ."""


class Problem(IntEnum):
    """What `validate` finds. In lower case, each name is the code of the matching error."""

    OK = 0
    BAD_CARD = 1
    BAD_COUNT = 2
    TOO_MANY_COPIES = 3
    WRONG_SIZE = 4
    BAD_MELD = 5
    MALFORMED = 9
    UNKNOWN_WORD = 10
    AMBIGUOUS = 11
    TOO_LARGE = 12


def is_win(
    hands: Hands, *, melds: ArrayLike | None = None, threads: int | None = None
) -> NDArray[np.bool_]:
    """Whether each hand of 20 cards wins."""
    return _core.batch_is_win(to_input(hands, melds), threads)


def distance(
    hands: Hands, *, melds: ArrayLike | None = None, threads: int | None = None
) -> NDArray[np.uint8]:
    """The fewest cards that each hand lacks from a win, or NO_DISTANCE."""
    return _core.batch_distance(to_input(hands, melds), threads)


def waits(
    hands: Hands,
    rules: Rules | None = None,
    *,
    melds: ArrayLike | None = None,
    threads: int | None = None,
) -> NDArray[np.uint32]:
    """The cards that each hand of 19 wins on, with bit i for card i."""
    return _core.batch_waits(to_input(hands, melds), rules, threads)


def decompose(
    hands: Hands, *, melds: ArrayLike | None = None, threads: int | None = None
) -> Groups:
    """The concealed cards of each hand, by group."""
    return Groups(*_core.batch_decompose(to_input(hands, melds), threads))


def score(
    hands: Hands,
    cards: ArrayLike | None = None,
    *,
    source: ArrayLike,
    thong: ArrayLike = False,
    dia_u: ArrayLike = False,
    pha_thien: ArrayLike = False,
    rules: Rules | None = None,
    melds: ArrayLike | None = None,
    threads: int | None = None,
) -> Scores:
    """Score each hand as `chanfast.score` would.

    `cards`, `source` and the flags are each one value for all rows or an array with one a row, of
    codes or of names. A win as dealt has the card None or NO_CARD.
    """
    given = to_input(hands, melds)
    return Scores(
        *_core.batch_score(
            given,
            column(cards, "cards", given.rows, card_code),
            column(source, "source", given.rows, _core.source_code),
            flags(thong, "thong", given.rows),
            flags(dia_u, "dia_u", given.rows),
            flags(pha_thien, "pha_thien", given.rows),
            rules,
            threads,
        )
    )


def validate(
    hands: Hands,
    *,
    melds: ArrayLike | None = None,
    cards: int | None = None,
    threads: int | None = None,
) -> NDArray[np.uint8]:
    """Each row's Problem, which is 0 for a good hand. `cards` insists on 19 or on 20."""
    hands = gather(hands)
    if not isinstance(hands, tuple):
        return _core.batch_validate(to_input(hands, melds), cards, threads)

    problems = np.zeros(len(hands), np.uint8)
    readable = []
    for row, text in enumerate(hands):
        try:
            readable.append(_core.Hand(text))
        except ChanError as cause:
            problems[row] = Problem[cause.code.upper()]
    problems[problems == 0] = _core.batch_validate(to_input(readable, melds), cards, threads)
    return problems


def pack(
    hands: Hands, melds: ArrayLike | None = None, *, threads: int | None = None
) -> PackedHands:
    """Check hands once and store them in the form that is quickest to evaluate."""
    given = to_input(hands, melds)
    packed = given.packed if given.packed is not None else _core.batch_pack(given, threads)
    return PackedHands._from_columns(packed)


def deal(
    n: int, cards: int = 20, seed: int | None = None, *, threads: int | None = None
) -> NDArray[np.uint8]:
    """Card ids (n, cards) of random hands, each from a deck of its own.

    With a seed, row i is the same on every platform, in every release and for every n.
    """
    return _core.batch_deal(n, cards, secrets.randbits(64) if seed is None else seed, threads)


def kernels() -> tuple[str, ...]:
    """The kernels that this processor can run, the fastest first."""
    return _core.batch_kernels()


def kernel() -> str:
    """The kernel in use: the last one set, else $CHANFAST_KERNEL, else the fastest."""
    return _core.batch_kernel()


def set_kernel(name: str) -> None:
    """Use one of `kernels()` in the whole process. All give the same results."""
    _core.batch_set_kernel(name)
