"""What a game's screen has to explain: why a move was refused, and how a score adds up."""

import re
from typing import Literal, NamedTuple

from ._core import Rules, Score, as_rules, format_card, score_call
from ._types import ChanError, FaultError, error

__all__ = ["Part", "explain", "score_parts"]

# A refusal in the words of a player, by its code. None keeps the table's own message.
_CODES = {
    "round_over": ("the round is over.", "ván này đã xong."),
    "stale_prompt": ("play has moved on.", "bàn đã sang nước khác."),
    "out_of_turn": ("it is not your turn.", "chưa đến lượt bạn."),
    "ambiguous": (None, "có thể hiểu theo nhiều cách. Hãy gõ đủ dấu, hoặc gõ như 3v, 3w."),
    "invalid_call": (None, "luật bàn này không có cước đó, hoặc cước bị xướng quá số lần."),
}

# The same for a move that is impossible, by the table's reason.
_REASONS = {
    "it must eat or pass": ("you must eat or pass.", "bạn phải ăn hoặc dưới."),
    "it must eat or draw": ("you must eat or draw.", "bạn phải ăn hoặc bốc."),
    "it must discard": ("you must discard.", "bạn phải đánh một quân."),
    "it must call": ("you must call.", "bạn phải xướng."),
    "it must first answer the claim.*": (
        "first claim this card, or skip.",
        "bạn phải ù, chíu hoặc bỏ quân này trước.",
    ),
    "it has no concealed (.+)": ("you have no {} in your hand.", "trên tay bạn không có {}."),
    "the open card, (.+), is of another rank": (
        "the open card, {}, is of another rank.",
        "quân đang mở, {}, không cùng hàng.",
    ),
    "it takes three concealed copies of (.+)": (
        "a chíu takes three {} in your hand.",
        "phải có ba quân {} trên tay mới chíu được.",
    ),
    "the last stock card can only be won on": (
        "the last stock card can only be won on.",
        "quân nọc cuối cùng chỉ để ù.",
    ),
    "the time to claim this card is past": (
        "the time to claim this card is past.",
        "đã qua lúc chíu quân này.",
    ),
    "that would leave no card to discard": (
        "that would leave no card to discard.",
        "như thế sẽ không còn quân để đánh.",
    ),
    "every discard after that would be a fault": (
        "every discard after that would be a fault.",
        "sau đó đánh quân nào cũng phạm lỗi.",
    ),
}


def explain(refusal: ChanError, language: Literal["en", "vi"] = "en", style: str = "short") -> str:
    """Why the table refused a move, said to its player, to follow words such as "Not allowed:".

    Cards are named in `style`. An error that has no such words gives its own message.
    """
    if language not in ("en", "vi"):
        raise error("bad_argument", f"language must be en or vi, not {language!r}")
    column = int(language == "vi")
    if isinstance(refusal, FaultError):
        return f"{refusal.fault.vietnamese}. {refusal.fault.explain(language)}"
    if refusal.code in _CODES:
        return _CODES[refusal.code][column] or str(refusal)
    for pattern, sayings in _REASONS.items():
        if found := re.fullmatch(pattern, str(refusal).partition(": ")[2]):
            return sayings[column].format(*(format_card(card, style) for card in found.groups()))
    return str(refusal)


class Part(NamedTuple):
    """One cước of a score, with all its repeats."""

    cuoc: Score
    points: int
    """What it adds to the base of the parts before it."""
    ga: int
    """What it adds to their gà."""


def score_parts(score: Score, rules: Rules | str | None = None) -> list[Part]:
    """A score from its highest cước down. The parts add up to its `base` and its `ga`.

    With `rules`, they add up to what those rules would make of the same cước.
    """
    rules = score.rules if rules is None else as_rules(rules)
    prices = {each["key"]: each["points"] for each in rules.callable_cuoc()}
    parts: list[Part] = []
    so_far: dict[str, int] = {}
    base = ga = 0
    for cuoc in sorted(score.cuoc, key=lambda cuoc: (-prices[cuoc][0], prices[cuoc][1])):
        so_far[cuoc] = score.cuoc[cuoc]
        step = score_call(so_far, rules)
        parts.append(Part(score_call({cuoc: so_far[cuoc]}, rules), step.base - base, step.ga - ga))
        base, ga = step.base, step.ga
    return parts
