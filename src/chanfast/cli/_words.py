"""What `chanfast play` says and understands, in English and in Vietnamese."""

import unicodedata

from .._types import ChanError
from ..display import explain

LANGUAGES = ("en", "vi")

_PHRASES = {
    "you": ("You", "Bạn"),
    "bot": ("Bot {seat}", "Máy {seat}"),
    "round": ("Round {number}", "Ván {number}"),
    "deal": ("Dealer: {who}. The cái is {card}.", "Nhà cái: {who}. Quân cái là {card}."),
    "thong": ("Thông: {who}.", "Đang thông: {who}."),
    # Moves, as they are told.
    "did_discard": ("{who} discarded {card}", "{who} đánh {card}"),
    "did_return": ("{who} returned {card} to the door", "{who} trả cửa {card}"),
    "did_draw": ("{who} drew {card}", "{who} bốc {card}"),
    "did_pass": ("{who} passed {card}", "{who} dưới {card}"),
    "did_eat": ("{who} ate {card} with {own}", "{who} ăn {card} bằng {own}"),
    "did_chiu": ("{who} took {card} by chíu", "{who} chíu {card}"),
    "did_win": ("{who} declared a win on {card}", "{who} ù {card}"),
    "did_win_dealt": ("{who} declared a win as dealt", "{who} ù ngay khi chia bài"),
    "did_call": ("{who} called {call}", "{who} xướng {call}"),
    "did_fault": ("{who}: fault, {name} ({penalty}). {why}", "{who} lỗi {name} ({penalty}). {why}"),
    "did_pot": ("{who} paid {points} into the pot", "{who} góp {points} vào gà"),
    "bao": ("báo", "báo"),
    "forfeit": ("a win pays nothing", "ù không ăn tiền"),
    "hidden": ("a win is fined", "ù sẽ bị phạt"),
    "ends_round": ("the round ends", "hết ván"),
    # The table.
    "mat": ("Mat", "Dưới chiếu"),
    "door": ("Door", "Cửa"),
    "stock": ("Stock: {count}", "Nọc: {count}"),
    "open": ("Open card: {card}", "Quân đang mở: {card}"),
    "distance": ("Distance", "Còn thiếu"),
    "waits": ("Waits", "Chờ"),
    # Moves, as they are offered.
    "discard": ("discard", "đánh"),
    "eat": ("eat", "ăn"),
    "draw": ("draw", "bốc"),
    "pass": ("pass", "dưới"),
    "win": ("win", "ù"),
    "chiu": ("chíu", "chíu"),
    "skip": ("skip", "bỏ"),
    "call": ("call", "xướng"),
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
    "end_draw": ("Nobody won.", "Hoà, không ai ù."),
    "end_won": ("{who} won.", "{who} ù."),
    "end_forfeit": ("{who} won, but a fault forfeits the pay.", "{who} ù, nhưng không ăn tiền."),
    "end_false_win": ("{who}: fined for a false win.", "{who} bị phạt vì ù láo."),
    "end_faulty_win": ("{who}: fined for a win with a fault.", "{who} bị phạt vì ù khi có lỗi."),
    "end_wrong_call": ("{who}: fined for a wrong call.", "{who} bị phạt vì xướng sai."),
    "end_below_minimum": (
        "{who}: fined for a win below the minimum.",
        "{who} bị phạt vì ù không đủ điểm.",
    ),
    "holds": ("Holds: {call} = {total}", "Bài có: {call} = {total}"),
    "called": ("Called: {call} = {total}", "Đã xướng: {call} = {total}"),
    "takes_pot": ("{who} took the pot.", "{who} ăn gà góp."),
    "pot": ("Pot: {points}", "Gà góp: {points}"),
    "this_round": ("Round", "Ván này"),
    "total": ("Total", "Tổng"),
    "again": ("Enter for the next round, q to quit", "Enter để chơi ván nữa, q để thoát"),
    "final": ("Final totals: {totals}", "Tổng kết: {totals}"),
    # Refusals.
    "refused": ("Not allowed: {why}", "Không được: {why}"),
    "no_number": ("no move has that number.", "không có nước đi nào mang số đó."),
    "unread": (
        "that is no move that I know. Type help.",
        "không hiểu nước đi này. Gõ giúp để xem cách gõ.",
    ),
}


def fold(text: str) -> str:
    """Lower case with no accents, since many keyboards have none."""
    letters = unicodedata.normalize("NFD", text.lower().replace("đ", "d"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


_KINDS = ("discard", "eat", "draw", "pass", "win", "chiu", "skip", "call")
VERBS = {fold(word): kind for kind in _KINDS for word in _PHRASES[kind]} | {"tra": "discard"}
"""The kind of move that a folded word names, in either language."""
HINT = {"?", "h", "hint", "goi y"}
HELP = {"help", "giup"}
QUIT = {"q", "quit", "exit", "thoat"}


class Words:
    def __init__(self, language: str) -> None:
        self.language = language
        self._column = LANGUAGES.index(language)

    def __getitem__(self, key: str) -> str:
        return _PHRASES[key][self._column]

    def why(self, problem: ChanError) -> str:
        """The reason for a refusal."""
        if problem.code in ("malformed", "unknown_word", "too_large"):
            return self["unread"]
        return explain(problem, "vi" if self.language == "vi" else "en")
