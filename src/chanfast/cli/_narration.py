"""A round in words, with nothing hidden."""

from collections.abc import Iterable, Iterator
from typing import Any, Literal

from rich.text import Text

from .._core import Rules, Score, Table
from .._types import Card, Fault, Result
from ._shared import cards_text, filled

Language = Literal["en", "vi"]

_PHRASES = {
    "round": ("Round {number}: {about}", "Ván {number}: {about}"),
    "deal": (
        "Seat {seat} is the dealer, with the cái {card}",
        "Nhà {seat} làm cái, với quân cái {card}",
    ),
    "thong": ("; seat {seat} holds thông", "; nhà {seat} đang thông"),
    "seat": ("  seat {seat} ", "  nhà {seat} "),
    "dealt": ("holds {cards}", "có {cards}"),
    "discard": ("discards {card}", "đánh {card}"),
    "return": ("returns {card} to seat {door}'s door", "trả {card} vào cửa nhà {door}"),
    "draw": ("draws {card}", "bốc {card}"),
    "pass": ("passes {card}", "dưới {card}"),
    "eat": ("eats {card} with {own}", "ăn {card} bằng {own}"),
    "chiu": ("takes {card} by chíu", "chíu {card}"),
    "win": ("declares a win on {card}", "ù {card}"),
    "win_dealt": ("declares a win as dealt", "ù ngay khi chia bài"),
    "call": ("calls {call}", "xướng {call}"),
    "automatic": (" (báo: the table plays for it)", " (báo: bàn đi thay)"),
    "answer_skip": ("answers skip on {card}", "bỏ qua {card}"),
    "answer_chiu": ("answers chiu on {card}", "xin chíu {card}"),
    "answer_win": ("answers win on {card}", "xin ù {card}"),
    "lost_win": ("also declared a win, and lost on priority", "cũng hô ù, nhưng bị ù đè"),
    "report": ("is reported by the referee", "bị trọng tài bắt lỗi"),
    "pot_ante": ("pays {points} into the pot, as the ante", "góp {points} vào gà đầu ván"),
    "pot_chiu": ("pays {points} into the pot, for the chíu", "góp {points} vào gà vì chíu"),
    "pot_nhai": ("pays {points} into the pot, for the nhái", "góp {points} vào gà vì nhái"),
    "fault": (
        "    fault: {name} ({key}, {penalty}). {why}",
        "    lỗi: {name} ({key}, {penalty}). {why}",
    ),
    "penalty_bao": ("báo", "báo"),
    "penalty_forfeit": ("forfeit", "ù không ăn tiền"),
    "penalty_hidden": ("hidden", "ù sẽ bị phạt"),
    "penalty_ends_round": ("ends the round", "hết ván"),
    "unfinished": ("Unfinished: waiting for seat {seats}", "Chưa xong: đang chờ nhà {seats}"),
    "outcome": ("Outcome: {words} ({key})", "Kết quả: {words} ({key})"),
    "end_draw": ("nobody wins", "hoà, không ai ù"),
    "end_false_win": (
        "seat {seat} is fined for a win that it does not have",
        "nhà {seat} bị phạt vì ù láo",
    ),
    "end_faulty_win": (
        "seat {seat} is fined for winning with a hidden fault",
        "nhà {seat} bị phạt vì ù khi có lỗi",
    ),
    "end_wrong_call": ("seat {seat} is fined for a wrong call", "nhà {seat} bị phạt vì xướng sai"),
    "end_below_minimum": (
        "seat {seat} is fined for a win below the minimum",
        "nhà {seat} bị phạt vì ù không đủ điểm",
    ),
    "end_forfeit": (
        "seat {seat} wins, but a fault forfeits its payment",
        "nhà {seat} ù, nhưng không ăn tiền",
    ),
    "end_won": ("seat {seat} wins", "nhà {seat} ù"),
    "hand": ("Hand: {hand}", "Bài: {hand}"),
    "holds": ("Holds: {call}", "Bài có: {call}"),
    "called": ("Called: {call}", "Đã xướng: {call}"),
    "with_ga": (" ({base} and {ga} gà)", " ({base} và {ga} gà)"),
    "payments": ("Payments: {each}", "Thanh toán: {each}"),
    "gain": ("seat {seat} {points}", "nhà {seat} {points}"),
    "none": ("none", "không có"),
    "pot_stays": ("Pot: {points}, which stays", "Gà góp: {points}, để lại ván sau"),
    "pot_taken": ("Pot: {points}, which seat {seat} takes", "Gà góp: {points}, nhà {seat} ăn"),
    "differs": (
        "The result in the record differs from this replay in: {keys}",
        "Kết quả trong biên bản khác với ván diễn lại ở: {keys}",
    ),
}


class Narrator:
    def __init__(self, language: Language, style: str) -> None:
        self._language = language
        self._style = style

    def say(self, key: str, look: str = "", /, **parts: object) -> Text:
        return filled(_PHRASES[key][self._language == "vi"], parts, look)

    def round(self, record: dict[str, Any]) -> Iterator[Text]:
        """The lines that tell a round from the deal to where it stands."""
        table = Table.from_record(record | {"result": None})
        steps = table.steps()
        tables = [*(before for _, _, before in steps), table]
        yield from self._deal(tables[0])
        faults_told: set[tuple[int, str]] = set()
        for (seat, move, before), after in zip(steps, tables[1:], strict=True):
            yield from self._move(before, after, seat, move, faults_told)
            if move == "win":
                yield from (self._line(lost, "lost_win") for lost in record.get("lost_wins", []))
        if table.result is None:
            yield self.say("unfinished", seats=", ".join(map(str, table.pending)))
        else:
            yield from self._settlement(table, table.result)

    def _deal(self, table: Table) -> Iterator[Text]:
        view = table.view(None)
        thong = "" if view["thong"] is None else self.say("thong", seat=view["thong"])
        yield self.say("deal", seat=view["dealer"], card=self._cards([view["cai"]])) + thong
        for seat in range(view["seats"]):
            yield self._line(seat, "dealt", cards=self._cards(table.view(seat)["hand"]))
        yield from (self._event(event, table.rules) for event in table.events(None, 1))
        yield Text()

    def _move(
        self, before: Table, table: Table, seat: int, move: str, told: set[tuple[int, str]]
    ) -> Iterator[Text]:
        open_card, since = before.view(None)["open"], len(before.events(None))
        events = [e for e in table.events(None, since) if e["type"] not in ("fault", "end")]

        if move.startswith("report "):
            yield self._line(seat, "report")
        elif move != "skip" and events and events[0]["seat"] == seat:
            yield self._event(events.pop(0), table.rules)
        else:
            yield self._line(seat, f"answer_{move}", card=self._cards([open_card["card"]]))
        yield from self._new_faults(table, seat, told)
        for event in events:
            yield self._event(event, table.rules)
            yield from self._new_faults(table, event["seat"], told)

    def _settlement(self, table: Table, result: Result) -> Iterator[Text]:
        yield Text()
        words = self.say(f"end_{result.outcome}", seat=result.seat)
        yield self.say("outcome", "bold", words=words, key=result.outcome)
        if result.hand is not None:
            yield self.say("hand", hand=result.hand.format(self._style))
        if result.cuoc is not None:
            yield self.say("holds", call=self._priced(Score(result.cuoc, table.rules)))
        if result.score is not None and result.call != result.cuoc:
            yield self.say("called", call=self._priced(result.score))
        gains = (self.say("gain", seat=i, points=f"{n:+}") for i, n in enumerate(result.payments))
        yield self.say(
            "payments", each=Text(", ").join(gains) if any(result.payments) else self.say("none")
        )
        if table.rules.pot:
            key = "pot_taken" if result.takes_pot else "pot_stays"
            yield self.say(key, points=table.view(None)["pot"], seat=result.seat)

    def _event(self, event: dict[str, Any], rules: Rules) -> Text:
        seat, kind = event["seat"], event["type"]
        if kind == "call":
            return self._line(seat, kind, call=Score(event["call"], rules))
        if kind == "pot":
            return self._line(seat, f"pot_{event['for']}", points=event["points"])
        if event["card"] is None:
            return self._line(seat, "win_dealt")
        card, own = self._cards([event["card"]]), self._cards([event.get("with", event["card"])])
        by_table = self.say("automatic") if event.get("automatic") else ""
        return self._line(seat, kind, card=card, own=own, door=event["door"]) + by_table

    def _new_faults(self, table: Table, seat: int, told: set[tuple[int, str]]) -> Iterator[Text]:
        for key in table.view(seat)["faults"]:
            if (seat, key) not in told:
                told.add((seat, key))
                fault = Fault(key)
                penalty, why = self.say(f"penalty_{fault.penalty}"), fault.explain(self._language)
                yield self.say(
                    "fault", "yellow", name=fault.vietnamese, key=key, penalty=penalty, why=why
                )

    def _line(self, seat: int, key: str, /, **parts: object) -> Text:
        return self.say("seat", seat=seat) + self.say(key, **parts)

    def _cards(self, names: Iterable[Any]) -> Text:
        return cards_text(map(Card, names), self._style)

    def _priced(self, score: Score) -> str:
        ga = self.say("with_ga", base=score.base, ga=score.ga) if score.ga else ""
        return f"{score} = {score.total}{ga}"
