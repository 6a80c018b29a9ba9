"""What `chanfast play` shows: the person's own view and events, and nothing else."""

from collections.abc import Iterable, Sequence
from typing import Any

from rich.table import Table as Grid
from rich.text import Text

from .._base.terminal import console
from .._core import Hand, Move, Rules, Score
from .._types import Advice, Card, ChanError, LimitError, ParseError
from ..display import explain
from ._shared import cards_text, explained, filled
from ._words import Words

PERSON = 0
HINTS_SHOWN = 5


class Screen:
    def __init__(self, words: Words, rules: Rules, style: str) -> None:
        self.console = console()
        self._words = words
        self._rules = rules
        self._style = style

    def say(self, key: str, look: str = "", /, **parts: object) -> None:
        self.console.print(self._phrase(key, **parts), style=look)

    def round(self, number: int) -> None:
        self.console.print()
        self.console.rule(self._phrase("round", number=number), style="dim")

    def event(self, event: dict[str, Any]) -> None:
        kind, words = event["type"], self._explained(event)
        if kind == "end":
            outcome, *details = words.split("\n")
            self.console.print()
            self.console.print(outcome, style="bold")
            for line in details:
                self.console.print(line)
        elif kind in ("deal", "fault"):
            self.console.print(words, style="yellow" if kind == "fault" else "")
        else:
            self.console.print(Text("  ") + words)

    def refusal(self, problem: ChanError) -> None:
        self.say("refused", "yellow", why=self._explained(problem))
        if isinstance(problem, ParseError | LimitError):
            self.say("unread", "dim")

    def table(self, view: dict[str, Any], hand: Hand) -> None:
        """The mats and the doors, and under them the person's hand in its groups."""
        seats = self._grid("", self._words["mat"], self._words["door"])
        for seat in range(view["seats"]):
            name = self._name(seat) + (" (báo)" if seat in view["bao"] else "")
            door = [self._cards([card]) for card in view["doors"][seat]]
            if view["open"] and view["open"]["door"] == seat:
                door[-1].stylize("reverse")
            seats.add_row(name, self._melds(view["mats"][seat]), self._row(door))
        self.console.print()
        self.console.print(seats)

        status = self._phrase("stock", count=view["stock"])
        if self._rules.pot:
            status += Text("   ") + self._phrase("pot", points=view["pot"])
        if view["open"]:
            status += Text("   ") + self._phrase("open", card=self._cards([view["open"]["card"]]))
        self.console.print(status)
        self.console.print()
        self.console.print(self._hand(hand))
        for warning in view["warnings"]:
            self.console.print(self._explained(warning), style="yellow")

    def menu(self, view: dict[str, Any], moves: Sequence[Move]) -> None:
        options = [
            Text.assemble((f"{number})", "cyan"), " ", self._move(move))
            for number, move in enumerate(moves, 1)
        ]
        if view["phase"] != "open":
            options.append(Text(self._words[f"ask_{view['phase']}"]))
        keys = Text(f"({self._words['keys']})", "dim")
        self.console.print()
        self.console.print(Text("   ").join([*options, keys]))

    def hints(self, ranked: Sequence[Advice]) -> None:
        keys = ("move", "value", "distance", "live", "improving")
        grid = self._grid(*(self._words[key] for key in keys), numbers=range(1, 4))
        for advice in ranked[:HINTS_SHOWN]:
            distance = "-" if advice.distance is None else str(advice.distance)
            figures = (f"{advice.value:+.1f}", distance, str(advice.live))
            grid.add_row(self._move(advice.move), *figures, self._cards(advice.improving))
        self.console.print(grid)

    def standings(self, view: dict[str, Any], end: dict[str, Any], totals: Sequence[int]) -> None:
        """Every hand, now that the round is over, with what it gained."""
        grid = self._grid("", self._words["this_round"], self._words["total"], "", numbers=(1, 2))
        for seat, total in enumerate(totals):
            cards = self._cards(end["hands"][seat]) + " " + self._melds(view["mats"][seat])
            gain = end["result"]["payments"][seat]
            grid.add_row(self._name(seat), _signed(gain), _signed(total), cards)
        self.console.print()
        self.console.print(grid)

    def totals(self, totals: Sequence[int]) -> None:
        each = (f"{self._name(seat)} {_signed(total)}" for seat, total in enumerate(totals))
        self.console.print()
        self.say("final", "bold", totals=", ".join(each))

    def _explained(self, subject: ChanError | dict[str, Any]) -> Text:
        names = [self._name(seat) for seat in range(self._rules.seats)]
        language, style = self._words.language, self._style
        words = explain(subject, language, style, names=names, you=PERSON, rules=self._rules)
        return explained(words, style)

    def _hand(self, hand: Hand) -> Grid:
        grid = self._grid("", "")
        for name, found in hand.decompose().by_name().items():
            if texts := [self._cards(group) for group in found]:
                grid.add_row(name.capitalize(), Text(" | ").join(texts))
        if len(hand) == 19 and (waits := hand.waits(self._rules)):
            grid.add_row(self._words["waits"], self._cards(waits))
        elif distance := hand.distance():
            grid.add_row(self._words["distance"], str(distance))
        return grid

    def _move(self, move: Move) -> Text:
        verb = Text(self._words[move.kind])
        if move.kind == "call":
            return verb + f" {Score(str(move).split()[1:], self._rules)}"
        return verb if move.card is None else verb + " " + self._cards([move.card])

    def _phrase(self, key: str, **parts: object) -> Text:
        return filled(self._words[key], parts)

    def _name(self, seat: int) -> str:
        return self._words["you" if seat == PERSON else "bot"].format(seat=seat)

    def _cards(self, cards: Iterable[Any]) -> Text:
        return cards_text(map(Card, cards), self._style)

    def _row(self, cards: Iterable[Text]) -> Text:
        return Text(", " if self._style == "vi" else " ").join(cards)

    def _melds(self, melds: Iterable[list[str]]) -> Text:
        return Text(" ").join(Text.assemble("[", self._cards(m), "]") for m in melds)

    @staticmethod
    def _grid(*headers: str, numbers: Sequence[int] = ()) -> Grid:
        grid = Grid(box=None, pad_edge=False, show_header=any(headers), header_style="dim")
        for column, header in enumerate(headers):
            grid.add_column(
                header,
                justify="right" if column in numbers else "left",
                no_wrap=column == 0,
                overflow="fold",
            )
        return grid


def _signed(points: int) -> str:
    return f"{points:+}" if points else "0"
