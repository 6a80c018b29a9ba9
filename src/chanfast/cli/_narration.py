"""A round in words, with nothing hidden."""

from collections.abc import Iterator
from typing import Any

from rich.text import Text

from .._core import Table
from .._types import Result
from ..display import explain
from ._shared import explained, filled
from ._words import Language

_PHRASES = {
    "round": ("Round {number}: {about}", "Ván {number}: {about}"),
    "unfinished": ("Unfinished: waiting for seat {seats}", "Chưa xong: đang chờ nhà {seats}"),
    "hand": ("Hand: {hand}", "Bài: {hand}"),
    "pot": ("Pot: {points}", "Gà góp: {points}"),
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
        if table.result is None:
            yield self.say("unfinished", seats=", ".join(map(str, table.pending)))
        else:
            yield from self._settlement(table, table.result)

    def _deal(self, table: Table) -> Iterator[Text]:
        deal, *antes = table.events(None)
        yield self._told(deal, table)
        for seat in range(table.rules.seats):
            particulars = {"who": seat, "cards": " ".join(table.view(seat)["hand"])}
            yield self._line({"reason": "did_hold", "particulars": particulars}, table)
        yield from (self._line(event, table) for event in antes)
        yield Text()

    def _move(
        self, before: Table, table: Table, seat: int, move: str, told: set[tuple[int, str]]
    ) -> Iterator[Text]:
        open_card, since = before.view(None)["open"], len(before.events(None))
        events = [e for e in table.events(None, since) if e["type"] not in ("fault", "end")]

        if move.startswith("report "):
            yield self._line({"type": "report", "seat": seat}, table)
        elif move != "skip" and events and events[0]["seat"] == seat:
            yield self._line(events.pop(0), table)
        else:
            yield self._line({"seat": seat, "card": open_card["card"], "move": move}, table)
        yield from self._new_faults(table, seat, told)
        for event in events:
            yield self._line(event, table)
            yield from self._new_faults(table, event["seat"], told)

    def _settlement(self, table: Table, result: Result) -> Iterator[Text]:
        outcome, *details = self._told(result, table).split("\n")
        yield Text()
        yield Text.assemble(outcome, f" ({result.outcome})", style="bold")
        if result.hand is not None:
            yield self.say("hand", hand=result.hand.format(self._style))
        yield from details
        if table.rules.pot and not result.takes_pot:
            yield self.say("pot", points=table.view(None)["pot"])

    def _new_faults(self, table: Table, seat: int, told: set[tuple[int, str]]) -> Iterator[Text]:
        for key in table.view(seat)["faults"]:
            if (seat, key) not in told:
                told.add((seat, key))
                fault = self._told({"type": "fault", "seat": seat, "fault": key}, table)
                yield Text.assemble("    ", fault, f" ({key})", style="yellow")

    def _line(self, subject: dict[str, Any], table: Table) -> Text:
        return Text("  ") + self._told(subject, table)

    def _told(self, subject: dict[str, Any] | Result, table: Table) -> Text:
        words = explain(subject, self._language, self._style, rules=table.rules)
        return explained(words, self._style)
