"""Picture cước: the cards that each needs, built in or the house's own."""

from dataclasses import dataclass
from typing import Any

from .._types import Card, Cuoc


@dataclass(frozen=True)
class Picture:
    """The card that it wins on, and the cards of which a chắn must be laid or concealed."""

    wins_on: Card
    laid: tuple[Card, ...] = ()
    concealed: tuple[Card, ...] = ()


@dataclass(frozen=True, kw_only=True)
class HousePicture(Picture):
    """A picture that the rules define, and so must also name and price."""

    name: str
    points: tuple[int, int]

    def to_dict(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "wins_on": str(self.wins_on),
            "laid": list(map(str, self.laid)),
            "concealed": list(map(str, self.concealed)),
            "points": list(self.points),
        }


BUILT_IN_PICTURES: dict[str, Picture] = {
    Cuoc.HOA_ROI: Picture(Card.V2, laid=(Card.V5,)),
    Cuoc.CA_LOI: Picture(Card.V8, laid=(Card.V5,)),
    Cuoc.NHA_LAU: Picture(Card.V2, concealed=(Card.V4, Card.V5)),
    Cuoc.NGU_ONG: Picture(Card.V8, concealed=(Card.S5, Card.CHI)),
    Cuoc.CA_NHAY: Picture(Card.V8, laid=(Card.S5,)),
    Cuoc.CUOC_DAT: Picture(Card.V2, laid=(Card.V6,)),
}

PARTS = (Cuoc.CHI, Cuoc.BACH_THU)
"""What every picture needs, and replaces."""
