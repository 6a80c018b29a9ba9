"""The labels and prompts of `chanfast play`, and what it understands. The engine words the game."""

import unicodedata
from typing import Literal

from ..display import phrases

Language = Literal["en", "vi"]
LANGUAGES: tuple[Language, ...] = ("en", "vi")

_PHRASES = {
    "you": ("You", "Bạn"),
    "bot": ("Bot {seat}", "Máy {seat}"),
    "round": ("Round {number}", "Ván {number}"),
    # The table.
    "mat": ("Mat", "Dưới chiếu"),
    "door": ("Door", "Cửa"),
    "stock": ("Stock: {count}", "Nọc: {count}"),
    "open": ("Open card: {card}", "Quân đang mở: {card}"),
    "distance": ("Distance", "Còn thiếu"),
    "waits": ("Waits", "Chờ"),
    # Prompts.
    "ask_discard": ("Discard which card?", "Đánh quân nào?"),
    "ask_call": ("Call your cước, or xuông.", "Xướng các cước, hoặc xuông."),
    "keys": ("? hint, help, q quit", "? gợi ý, giúp, q thoát"),
    "help": (
        "Type a move's number, a card (3s) to discard it or to eat with it, or a move in words:\n"
        "discard 3s, eat 3s, draw, pass, win, chiu, skip, call chì tôm. Enter draws or passes.\n"
        "Cards are 2 to 9 with v (vạn), w (văn) or s (sách), and c (chi chi).\n"
        "? gives a hint, and q ends the match.",
        "Gõ số của nước đi, một quân (3s) để đánh hoặc để ăn, hay gõ cả nước đi:\n"
        "đánh 3s, ăn 3s, bốc, dưới, ù, chíu, bỏ, xướng chì tôm. Enter là bốc hoặc dưới.\n"
        "Quân bài là số 2 đến 9 với v (vạn), w (văn) hoặc s (sách), và c (chi chi).\n"
        "Gõ ? để xem gợi ý, q để nghỉ.",
    ),
    # Hints.
    "move": ("Move", "Nước đi"),
    "value": ("Points", "Điểm"),
    "live": ("Live", "Quân sống"),
    "improving": ("Closer with", "Cần"),
    # Results.
    "pot": ("Pot: {points}", "Gà góp: {points}"),
    "this_round": ("Round", "Ván này"),
    "total": ("Total", "Tổng"),
    "again": ("Enter for the next round, q to quit", "Enter để chơi ván nữa, q để thoát"),
    "final": ("Final totals: {totals}", "Tổng kết: {totals}"),
    # Refusals.
    "refused": ("Not allowed: {why}", "Không được: {why}"),
    "no_number": ("no move has that number.", "không có nước đi nào mang số đó."),
    "unread": ("Type help to see how moves are written.", "Gõ giúp để xem cách gõ."),
}


def fold(text: str) -> str:
    """Lower case with no accents, since many keyboards have none."""
    letters = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_KINDS = ("discard", "eat", "draw", "pass", "win", "chiu", "skip", "call")
VERBS = {
    fold(words[f"move_{kind}"]): kind for words in map(phrases, LANGUAGES) for kind in _KINDS
} | {"tra": "discard"}
"""The kind of move that a folded word names, in either language."""
HINT = {"?", "h", "hint", "goi y"}
HELP = {"help", "giup"}
QUIT = {"q", "quit", "exit", "thoat"}


class Words:
    def __init__(self, language: Language) -> None:
        self.language: Language = language
        column, game = LANGUAGES.index(language), phrases(language)
        self._words = {key: each[column] for key, each in _PHRASES.items()}
        self._words |= {kind: game[f"move_{kind}"] for kind in _KINDS}

    def __getitem__(self, key: str) -> str:
        return self._words[key]
