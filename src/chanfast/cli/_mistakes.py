"""What `chanfast review` shows: each mistake under the position as its player saw it."""

from typing import Any

from rich.console import Console

from .._base.terminal import printable
from .._core import Move, Table
from ..display import phrases
from ._screen import Screen
from ._shared import filled
from ._words import Language, Words

Row = dict[str, Any]


def show_mistakes(
    console: Console, worst: list[Row], choices: int, mistakes: int, language: Language, style: str
) -> None:
    counts = {"mistakes": mistakes, "choices": choices}
    console.print(filled(phrases(language)["review_summary"], counts))
    for row in worst:
        _Mistake(console, row, language, style).show()


class _Mistake(Screen):
    def __init__(self, console: Console, row: Row, language: Language, style: str) -> None:
        record = row["whole_record"]
        deal = {key: record[key] for key in ("format", "rules", "deck", "dealer", "thong")}
        deal["pot_carried"] = record.get("pot_carried")
        self._table = Table.from_record(deal | {"moves": record["moves"][: row["step"]]})
        super().__init__(Words(language), self._table.rules, style)
        self.console, self._choice, self._game = console, row, phrases(language)

    def show(self) -> None:
        row, seat = self._choice, self._choice["seat"]
        file = f"{printable(row['file'])}: " if row.get("file") else ""
        place = filled(self._game["review_place"], {"round": row["record"], "step": row["step"]})
        self.console.print()
        self.console.rule(file + place.plain, style="dim")
        parts: dict[str, object] = {key: f"{row[key]:.2f}" for key in ("loss", "low", "high")}
        parts |= {key: self._move(Move(row[key], self._rules)) for key in ("move", "best")}
        parts["who"] = self._name(seat)
        self.console.print(filled(self._game["review_mistake"], parts, "bold"))
        self.table(self._table.view(seat), self._table.hand(seat))

    def _name(self, seat: int) -> str:
        name = self._game["seat"].format(seat=seat).capitalize()
        player = self._choice["player"]
        is_named = seat == self._choice["seat"] and player != str(seat)
        return f"{name} ({printable(player)})" if is_named else name
