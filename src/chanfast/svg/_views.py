"""A table as one seat sees it. It is drawn from the view alone, so it can show no secret."""

from collections.abc import Mapping
from typing import Any

from .._core import Hand
from .._types import Card
from ._canvas import END, GOLD, IVORY, MARGIN, SAGE, STEP, Canvas
from ._hands import mat_width, place_hand, place_mat

View = Mapping[str, Any]

_MAT_LEFT = 270
_ROW = END + 26
_DOOR_CARDS_IN_A_ROW = 10


def draw_view(view: View) -> str:
    headline = _headline(view)
    canvas = Canvas(headline)
    canvas.text(headline, MARGIN, 44, IVORY, 24)

    mats = [[[Card(card) for card in meld] for meld in mat] for mat in view["mats"]]
    door_left = _MAT_LEFT + max(2 * STEP, *map(mat_width, mats)) + 30
    canvas.text("mat", _MAT_LEFT, 84)
    canvas.text("door", door_left, 84)
    y = 104
    for seat, mat in enumerate(mats):
        _place_seat(canvas, view, seat, y)
        if mat:
            place_mat(canvas, mat, _MAT_LEFT, y, END)
        _place_door(canvas, view, seat, door_left, y)
        y = max(y + _ROW, canvas.bottom + _ROW - END - 8)

    for seat, cards in _open_hands(view).items():
        canvas.text(f"Seat {seat}'s hand", MARGIN, y + 20, IVORY, 24)
        melds = map(" ".join, view["mats"][seat])
        place_hand(canvas, Hand.from_ids([Card(card) for card in cards], melds), y + 40)
        y = canvas.bottom + 20
    return canvas.svg()


def _headline(view: View) -> str:
    parts = ["Spectator" if view["seat"] is None else f"Seat {view['seat']}"]
    parts.append(f"stock {view['stock']}")
    if view.get("pot"):
        parts.append(f"pot {view['pot']}")
    if result := view["result"]:
        outcome = result["outcome"].replace("_", " ")
        parts.append(outcome if result["seat"] is None else f"seat {result['seat']}: {outcome}")
    elif view["claim"]:
        parts.append("asked for a claim")
    else:
        duty = "play" if view["phase"] == "open" else view["phase"]
        parts.append(f"seat {view['turn']} to {duty}")
    return " · ".join(parts)


def _place_seat(canvas: Canvas, view: View, seat: int, y: int) -> None:
    name = f"Seat {seat}"
    if view["result"]:
        name += f": {view['result']['payments'][seat]:+}".replace("+0", "0")
    marks = {"dealer": seat == view["dealer"], "báo": seat in view["bao"]}
    left = MARGIN + STEP + 10
    canvas.card(None, MARGIN, y, END)
    canvas.text(name, left, y + 20, GOLD if seat == view["turn"] else IVORY, 22)
    canvas.text(f"holds {view['concealed'][seat]}", left, y + 45, SAGE, 18)
    if any(marks.values()):
        canvas.text(", ".join(mark for mark in marks if marks[mark]), left, y + 68, SAGE, 18)


def _place_door(canvas: Canvas, view: View, seat: int, x: int, y: int) -> None:
    cards = view["doors"][seat]
    for index, card in enumerate(cards):
        row, column = divmod(index, _DOOR_CARDS_IN_A_ROW)
        place = x + column * STEP, y + row * (END + 4)
        canvas.card(Card(card), *place, END)
        if index == len(cards) - 1 and view["open"] and view["open"]["door"] == seat:
            canvas.ring(*place, END)


def _open_hands(view: View) -> dict[int, Any]:
    """The concealed cards that the view has, by seat: its own, and a blind caller's."""
    claimant = view["result"]["seat"] if view["result"] else view["turn"]
    hands = {view["seat"]: view["hand"]}
    if view.get("shown"):
        hands[claimant] = view["shown"]
    return {seat: cards for seat, cards in hands.items() if seat is not None}
