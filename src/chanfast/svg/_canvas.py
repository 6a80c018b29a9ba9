"""A picture that cards and words are placed on, and that grows to hold them."""

import re
from hashlib import blake2s
from unicodedata import east_asian_width
from xml.etree.ElementTree import Element, SubElement, tostring

from .._types import Card
from ._sprite import definitions

WIDTH, HEIGHT = 60, 240
END = 71
"""The height of a card's top end, which is enough to tell the card by."""
STEP = WIDTH + 2
"""From one card of a group to the next."""
MARGIN = 20

CLOTH, STRAW, IVORY, GOLD, SAGE = "#12332e", "#8f7a45", "#fcf6e6", "#f0b93a", "#b4cdc2"

_PIXELS_PER_UNIT = 0.7
# XML has no way to write most of these.
_UNWRITABLE = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


class Canvas:
    """Its title stands for the picture where that cannot be seen."""

    def __init__(self, title: str) -> None:
        self.right = self.bottom = 0
        self._title = title
        self._body = Element("g", {"font-family": "sans-serif"})

    def card(self, card: Card | None, x: int, y: int, height: int = HEIGHT) -> None:
        """A face, or the back for None, cut off at `height`."""
        frame = self._add("svg", x, y, WIDTH, height, {"overflow": "hidden"})
        href = f"#card-{'back' if card is None else int(card)}"
        SubElement(frame, "use", href=href, width=str(WIDTH), height=str(HEIGHT))

    def ring(self, x: int, y: int, height: int = HEIGHT) -> None:
        """Single out the card at this place."""
        look = {"rx": "8", "fill": "none", "stroke": GOLD, "stroke-width": "4"}
        self._add("rect", x - 2, y - 2, WIDTH + 4, height + 4, look)

    def panel(self, x: int, y: int, width: int, height: int, colour: str) -> None:
        self._add("rect", x, y, width, height, {"rx": "8", "fill": colour})

    def text(self, words: str, x: int, y: int, colour: str = SAGE, size: int = 20) -> None:
        """One line, which starts at `x` and stands on `y`."""
        look = {"x": str(x), "y": str(y), "fill": colour, "font-size": str(size)}
        SubElement(self._body, "text", look).text = _UNWRITABLE.sub("\ufffd", words)
        self._cover(x + text_width(words, size), y)

    def svg(self, *, on_cloth: bool = True) -> str:
        """The picture. With its own cloth behind it, it reads on a light page or a dark one."""
        margin = MARGIN if on_cloth else 0
        width, height = self.right + margin, self.bottom + margin
        root = Element(
            "svg",
            xmlns="http://www.w3.org/2000/svg",
            viewBox=f"0 0 {width} {height}",
            width=str(round(width * _PIXELS_PER_UNIT)),
            height=str(round(height * _PIXELS_PER_UNIT)),
            role="img",
        )
        SubElement(root, "title").text = _UNWRITABLE.sub("\ufffd", self._title)
        used = (use.attrib["href"] for use in self._body.iter("use"))
        SubElement(root, "defs").extend(definitions(used))
        if on_cloth:
            SubElement(root, "rect", width=str(width), height=str(height), rx="14", fill=CLOTH)
        root.append(self._body)
        return _with_own_ids(tostring(root, encoding="unicode"))

    def _add(
        self, tag: str, x: int, y: int, width: int, height: int, look: dict[str, str]
    ) -> Element:
        self._cover(x + width, y + height)
        box = {"x": str(x), "y": str(y), "width": str(width), "height": str(height)}
        return SubElement(self._body, tag, box | look)

    def _cover(self, x: int, y: int) -> None:
        self.right, self.bottom = max(self.right, x), max(self.bottom, y)


def text_width(words: str, size: int) -> int:
    """Room enough for ordinary words, since the font is the reader's."""
    return round(size * sum(1 if east_asian_width(c) in "WF" else 0.6 for c in words))


def _with_own_ids(picture: str) -> str:
    """Pictures inlined in one page share its ids, so only equal pictures may have the same."""
    mark = blake2s(picture.encode(), digest_size=4).hexdigest()
    return re.sub(r'(<[^<>]* (?:id="|href="#))card-', rf"\1cf{mark}-", picture)


def draw_card(card: Card) -> str:
    canvas = Canvas(str(card))
    canvas.card(card, 0, 0)
    return canvas.svg(on_cloth=False)
