"""The game's vocabulary. A member's place in its enum is its integer code: append, never insert."""

from enum import IntEnum, StrEnum, auto
from typing import TYPE_CHECKING, Literal

NO_CARD = 255
"""The winning card of a win as dealt, and the padding of card ids that are given with melds."""


class Card(IntEnum):
    """One of the 25 kinds of card. `int(card)` is its id and `str(card)` its short form."""

    V2, W2, S2, V3, W3, S3, V4, W4, S4, V5, W5, S5 = range(12)
    V6, W6, S6, V7, W7, S7, V8, W8, S8, V9, W9, S9 = range(12, 24)
    CHI = 24

    @property
    def rank(self) -> int:
        """2 to 9, or 1 for chi chi."""
        return 1 if self is Card.CHI else self // 3 + 2

    @property
    def is_red(self) -> bool:
        return self in (Card.V8, Card.S8, Card.V9, Card.S9, Card.CHI)

    def __str__(self) -> str:
        return "c" if self is Card.CHI else self.name[::-1].lower()

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __bool__(self) -> bool:
        # Card 0 is as much a card as any other.
        return True

    @classmethod
    def _missing_(cls, value: object) -> "Card | None":
        """The short forms, for the reference. With the engine, a card is read in any spelling."""
        return next((card for card in cls if str(card) == value), None)

    if TYPE_CHECKING:  # chanfast._methods attaches it.

        def _repr_svg_(self) -> str: ...


class _Key(StrEnum):
    """A name as files spell it, with an integer code for arrays and the C interface."""

    @property
    def code(self) -> int:
        return list(type(self)).index(self)

    def __repr__(self) -> str:
        return repr(self.value)


class Source(_Key):
    """Where the winning card came from."""

    DEALT = auto()
    OWN_DRAW = auto()
    OTHER_DRAW = auto()
    DISCARD = auto()
    RETURNED = auto()


class Cuoc(_Key):
    """A scoring feature of a win. The order is also the order in which players call them."""

    XUONG = auto()
    THONG = auto()
    CHI = auto()
    THIEN_U = auto()
    DIA_U = auto()
    CHIU_U = auto()
    U_BON = auto()
    BACH_THU = auto()
    BACH_THU_CHI = auto()
    THAP_THANH = auto()
    BACH_DINH = auto()
    TAM_DO = auto()
    KINH_TU_CHI = auto()
    LEO = auto()
    TOM = auto()
    THIEN_KHAI = auto()
    CHIU = auto()
    BON = auto()
    PHA_THIEN = auto()
    HOA_ROI = auto()
    CA_LOI = auto()
    NHA_LAU = auto()
    NGU_ONG = auto()
    CA_NHAY = auto()
    CUOC_DAT = auto()


class Fault(_Key):
    """A breach of the rules of play."""

    DANH_ROI_AN = auto()
    BO_CHAN_AN_CHAN = auto()
    BO_CHAN_AN_CA = auto()
    DANH_CA_AN_CA = auto()
    BO_CA_AN_CA = auto()
    XE_CA_AN_CA = auto()
    AN_CA_AN_CUNG_HANG = auto()
    CHIU_AN_THUONG = auto()
    TREO_TRANH = auto()
    CO_CHAN_CAU_CA = auto()
    AN_CHON_CA = auto()
    AN_CA_CHUYEN_CHO = auto()
    BO_CHAN_DANH_CHAN = auto()
    DANH_DOI_CHAN = auto()
    AN_ROI_DANH = auto()
    AN_CA_DANH_CA = auto()
    AN_CA_DANH_CUNG_HANG = auto()
    BO_U = auto()
    CHO_CHI_RONG = auto()
    U_LAO = auto()
    TRAI_VI = auto()
    SAI_CUA = auto()

    if TYPE_CHECKING:  # chanfast._methods attaches them.

        @property
        def penalty(self) -> str: ...
        @property
        def vietnamese(self) -> str: ...
        def explain(self, language: Literal["en", "vi"] = "en") -> str: ...


class Outcome(_Key):
    """How a round ended."""

    DRAW = auto()
    FALSE_WIN = auto()
    FAULTY_WIN = auto()
    WRONG_CALL = auto()
    BELOW_MINIMUM = auto()
    FORFEIT = auto()
    WON = auto()
