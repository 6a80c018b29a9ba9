"""A hand in its groups, beside its mat."""

from collections.abc import Iterator, Sequence

from .._core import Hand
from .._types import Card
from ._canvas import GOLD, HEIGHT, IVORY, MARGIN, STEP, STRAW, WIDTH, Canvas, text_width

Groups = Sequence[Sequence[Card]]

_GROUP_GAP, _KIND_GAP, _MAT_EDGE = 10, 18, 8
_LABEL = 32
"""From the foot of the cards to the baseline of the word below them."""
_CAPTION_SIZE, _CAPTION_LINE = 30, 42


def draw_hand(hand: Hand, won_on: Card | None = None, caption: str = "") -> str:
    """`won_on` is the winning card, which 19 cards are drawn with."""
    if won_on is not None and len(hand) == 19:
        counts = [count + (card == won_on) for card, count in enumerate(hand.counts)]
        hand = Hand.from_counts(counts, hand.melds)
    canvas = Canvas(f"{hand}: {caption}" if caption else str(hand))
    place_hand(canvas, hand, MARGIN + _MAT_EDGE, won_on)
    for line in _lines(caption, canvas.right - MARGIN):
        canvas.text(line, MARGIN, canvas.bottom + _CAPTION_LINE, IVORY, _CAPTION_SIZE)
    return canvas.svg()


def place_hand(canvas: Canvas, hand: Hand, y: int, won_on: Card | None = None) -> None:
    x, below = MARGIN, y + HEIGHT + _LABEL
    last_place: dict[Card, int] = {}
    for name, members in hand.decompose().by_name().items():
        if members:
            canvas.text(name, x, below)
            for card, left in _spread(members, x):
                canvas.card(card, left, y)
                last_place[card] = left
            x += _width(members) + _GROUP_GAP + _KIND_GAP
    if hand.melds:
        canvas.text("mat", x + _MAT_EDGE, below)
        place_mat(canvas, [meld.cards for meld in hand.melds], x, y, HEIGHT)
    if won_on in last_place:
        canvas.ring(last_place[won_on], y)
        canvas.text("ù", last_place[won_on] + WIDTH - 12, below, GOLD)


def place_mat(canvas: Canvas, melds: Groups, x: int, y: int, height: int) -> None:
    canvas.panel(x, y - _MAT_EDGE, mat_width(melds), height + 2 * _MAT_EDGE, STRAW)
    for card, left in _spread(melds, x + _MAT_EDGE):
        canvas.card(card, left, y, height)


def mat_width(melds: Groups) -> int:
    return _width(melds) + 2 * _MAT_EDGE


def _spread(groups: Groups, x: int) -> Iterator[tuple[Card, int]]:
    """Each card with its left edge, in a row that starts at `x`."""
    for group in groups:
        for card in group:
            yield card, x
            x += STEP
        x += _GROUP_GAP


def _width(groups: Groups) -> int:
    return max((left + WIDTH for _, left in _spread(groups, 0)), default=0)


def _lines(caption: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in caption.split():
        if lines and text_width(f"{lines[-1]} {word}", _CAPTION_SIZE) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
