"""A round in words, with nothing hidden."""

from collections.abc import Iterable, Iterator
from typing import Any

from rich.text import Text

from .._core import Score, Table
from .._enums import Card, Fault, Outcome
from .._result import Result
from ._shared import cards_text

_PENALTIES = {"bao": "báo", "ends_round": "ends the round"}

_OUTCOMES = {
    Outcome.DRAW: "nobody wins",
    Outcome.FALSE_WIN: "seat {} is fined for a win that it does not have",
    Outcome.FAULTY_WIN: "seat {} is fined for winning with a hidden fault",
    Outcome.WRONG_CALL: "seat {} is fined for a wrong call",
    Outcome.BELOW_MINIMUM: "seat {} is fined for a win below the minimum",
    Outcome.FORFEIT: "seat {} wins, but a fault forfeits its payment",
    Outcome.WON: "seat {} wins",
}

_MOVES = {
    "discard": "discards {card}",
    "return": "returns {card} to seat {door}'s door",
    "draw": "draws {card}",
    "pass": "passes {card}",
    "eat": "eats {card} with {with}",
    "chiu": "takes {card} by chíu",
    "win": "declares a win on {card}",
}


def narrate(table: Table, style: str) -> Iterator[Text]:
    """The lines that tell a round from the deal to where it stands."""
    record = table.record()
    narrator = _Narrator(Table.from_record(record | {"moves": [], "held": []}), style)
    yield from narrator.deal()
    for line in record["moves"] + record.get("held", []):
        seat, move = line.split(" ", 1)
        yield from narrator.play(int(seat), move)
    if table.result is None:
        yield Text(f"Unfinished: waiting for seat {', '.join(map(str, table.pending))}")
    else:
        yield from narrator.settlement(table.result)


class _Narrator:
    def __init__(self, table: Table, style: str) -> None:
        self._table = table
        self._style = style
        self._events_told = 1
        self._faults_told: set[tuple[int, str]] = set()

    def deal(self) -> Iterator[Text]:
        view = self._table.view(None)
        thong = "" if view["thong"] is None else f"; seat {view['thong']} holds thông"
        yield Text.assemble(
            f"Seat {view['dealer']} is the dealer, with the cái ", self._cards([view["cai"]]), thong
        )
        for seat in range(view["seats"]):
            yield _line(seat, "holds ", self._cards(self._table.view(seat)["hand"]))
        yield Text()

    def play(self, seat: int, move: str) -> Iterator[Text]:
        table = self._table
        open_card = table.view(None)["open"]
        if move.startswith("report "):
            table.report(seat, move.removeprefix("report "))
        else:
            table.play(seat, move)
        events = table.events(None, self._events_told)
        self._events_told += len(events)
        moves = [event for event in events if event["type"] not in ("fault", "end")]

        if move.startswith("report "):
            yield _line(seat, "is reported by the referee")
        elif move != "skip" and moves and moves[0]["seat"] == seat:
            yield self._move(moves.pop(0))
        else:
            yield _line(seat, f"answers {move} on ", self._cards([open_card["card"]]))
        yield from self._new_faults(seat)
        for event in moves:
            yield self._move(event)
            yield from self._new_faults(event["seat"])

    def settlement(self, result: Result) -> Iterator[Text]:
        yield Text()
        words = _OUTCOMES[result.outcome].format(result.seat)
        yield Text(f"Outcome: {words} ({result.outcome})", "bold")
        if result.seat is not None:
            yield Text(f"Hand: {self._table.hand(result.seat).format(self._style)}")
        if result.cuoc is not None:
            yield Text(f"Holds: {_priced(Score(result.cuoc, self._table.rules))}")
        if result.score is not None and result.call != result.cuoc:
            yield Text(f"Called: {_priced(result.score)}")
        paid = (f"seat {seat} {points:+}" for seat, points in enumerate(result.payments))
        yield Text(f"Payments: {', '.join(paid) if any(result.payments) else 'none'}")

    def _move(self, event: dict[str, Any]) -> Text:
        if event["type"] == "call":
            return _line(event["seat"], f"calls {Score(event['call'], self._table.rules)}")
        if event["card"] is None:
            return _line(event["seat"], "declares a win as dealt")
        words = []
        for word in _MOVES[event["type"]].split():
            is_card = word in ("{card}", "{with}")
            words.append(
                self._cards([event[word[1:-1]]]) if is_card else Text(word.format(**event))
            )
        by_table = " (báo: the table plays for it)" if event.get("automatic") else ""
        return _line(event["seat"], Text(" ").join(words), by_table)

    def _new_faults(self, seat: int) -> Iterator[Text]:
        for key in self._table.view(seat)["faults"]:
            if (seat, key) not in self._faults_told:
                self._faults_told.add((seat, key))
                fault = Fault(key)
                penalty = _PENALTIES.get(fault.penalty, fault.penalty)
                words = f"    fault: {fault.vietnamese} ({key}, {penalty}). {fault.explain()}"
                yield Text(words, "yellow")

    def _cards(self, names: Iterable[str]) -> Text:
        return cards_text(map(Card, names), self._style)  # type: ignore[arg-type]


def _line(seat: int, *parts: str | Text) -> Text:
    return Text.assemble(f"  seat {seat} ", *parts)


def _priced(score: Score) -> str:
    ga = f" ({score.base} and {score.ga} gà)" if score.ga else ""
    return f"{score} = {score.total}{ga}"
