"""The groups of a hand."""

from typing import TYPE_CHECKING, NamedTuple

from ._enums import Card

if TYPE_CHECKING:
    from ._core import CardSet


class Decomposition(NamedTuple):
    """A hand's concealed cards by group, each in id order. Four alike are two chắn."""

    chan: tuple[Card, ...]
    ca: "tuple[CardSet, ...]"
    ba_dau: "tuple[CardSet, ...]"
    que: tuple[Card, ...]
