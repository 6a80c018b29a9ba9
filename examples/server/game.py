"""All that is stored of a match: a `cf.Match`, and the people who play in it."""

from dataclasses import asdict, dataclass, field
from itertools import count
from typing import Any, Self

import chanfast as cf

from .protocol import RefusedError

MAX_PEOPLE = 100
MAX_NAME = 24


@dataclass(frozen=True)
class Options:
    bots: str
    """The kind of bot that fills the seats."""
    seconds: float
    """For a turn."""
    hints: bool


@dataclass(frozen=True)
class Person:
    name: str
    digest: str
    """The hash of their token."""


@dataclass
class Game:
    """The match knows people as "p1", "p2" and so on, and bots as "b1", whatever their names."""

    id: str
    rules: cf.Rules
    options: Options
    people: dict[str, Person] = field(default_factory=dict)
    staying: list[str] = field(default_factory=list)
    """The people who will play the next round."""
    match: cf.Match | None = None
    """None until the first deal."""
    opening: dict[str, int] = field(default_factory=dict)
    """Each player's points before this round's ante."""

    @property
    def round(self) -> int:
        return self.match.round if self.match else 0

    @property
    def players(self) -> tuple[str, ...]:
        return self.match.players if self.match else ()

    @property
    def in_play(self) -> bool:
        return self.match is not None and self.match.table.result is None

    def seat_of(self, player: str | None) -> int | None:
        return self.players.index(player) if player in self.players else None

    def name_of(self, player: str) -> str | None:
        """None for a bot."""
        return self.people[player].name if player in self.people else None

    def add(self, name: str, digest: str) -> str:
        """Seat a newcomer from the next round on, and return their id."""
        name = " ".join(name.split())
        if len(name) > MAX_NAME or not name.isprintable():
            raise RefusedError("bad_name", f"a name may have up to {MAX_NAME} printable characters")
        if len(self.people) >= MAX_PEOPLE:
            raise RefusedError("no_seat", f"{MAX_PEOPLE} people have sat here: start a new match")
        player = f"p{len(self.people) + 1}"
        self.stay(player)
        self.people[player] = Person(name, digest)
        return player

    def stay(self, player: str) -> None:
        if player not in self.staying:
            if len(self.staying) >= self.rules.seats:
                raise RefusedError("no_seat", "every seat is taken")
            self.staying.append(player)

    def leave(self, player: str) -> None:
        self.staying = [each for each in self.staying if each != player]

    def deal(self) -> None:
        """Start the next round with those who stay. Bots fill the other seats."""
        bots = (f"b{number}" for number in count(1))
        lineup = self.staying + [next(bots) for _ in range(self.rules.seats - len(self.staying))]
        if self.match is None:
            self.match = cf.Match(self.rules, players=lineup)
        else:
            _reseat(self.match, lineup)
            self.match.next_round()
        self.opening = self.match.balances
        for seat, ante in enumerate(self.match.table.view(None)["pot_paid"]):
            self.opening[self.players[seat]] += ante

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "rules": self.rules.to_dict(),
            "options": asdict(self.options),
            "people": {player: asdict(person) for player, person in self.people.items()},
            "staying": self.staying,
            "match": self.match and self.match.record(),
            "opening": self.opening,
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> Self:
        return cls(
            saved["id"],
            cf.Rules.from_dict(saved["rules"]),
            Options(**saved["options"]),
            {player: Person(**person) for player, person in saved["people"].items()},
            saved["staying"],
            saved["match"] and cf.Match.from_record(saved["match"]),
            saved["opening"],
        )


def _reseat(match: cf.Match, lineup: list[str]) -> None:
    going = [player for player in match.players if player not in lineup]
    coming = [player for player in lineup if player not in match.players]
    for leaver, newcomer in zip(going, coming, strict=True):
        match.replace(leaver, newcomer)
