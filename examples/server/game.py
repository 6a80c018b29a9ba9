"""All that is stored of a match: a `cf.Room`, and the names and tokens of its people."""

import re
from dataclasses import dataclass
from hashlib import sha256
from typing import Any
from unicodedata import normalize

import chanfast as cf

from .protocol import RefusedError

MAX_PEOPLE = 100
MAX_NAME = 24
BOTS = ("b1", "b2", "b3", "b4")
SLOW_BOT = "search"
PAGES_OWN = re.compile(r"(bot|máy|guest|khách) \d+|you|bạn", re.IGNORECASE)
"""What the page calls bots, guests and its reader."""


@dataclass(frozen=True)
class Settings:
    turn: float
    hold: float
    grace: float
    vacate: float
    bot: str
    max_tables: int

    def room(self, match: cf.Match, options: dict[str, Any], now: float, gather: bool) -> cf.Room:
        return cf.Room(
            match,
            now,
            turn=options["seconds"],
            hold=self.hold,
            grace=self.grace,
            vacate=self.vacate,
            bots=BOTS,
            bot="planner" if options["bots"] == SLOW_BOT else options["bots"],
            stand_in="planner",
            gather=gather,
        )


@dataclass
class Game:
    """The room knows people as "p1", "p2" and so on, whatever their names."""

    id: str
    options: dict[str, Any]
    """The host's choices: the kind of `bots`, the `seconds` for a turn, and `hints`."""
    people: dict[str, dict[str, str]]
    """Each one's `name`, and the `digest` of their token."""
    room: cf.Room

    def name_of(self, player: str) -> str | None:
        return self.people.get(player, {}).get("name")

    def player_with(self, token: str) -> str | None:
        holders = (each for each in self.people if self.people[each]["digest"] == digest(token))
        return next(holders, None)

    def add(self, token: str) -> str:
        """Return a newcomer's id."""
        if len(self.people) >= MAX_PEOPLE:
            raise RefusedError("no_seat", f"{MAX_PEOPLE} people have sat here: start a new match")
        player = f"p{len(self.people) + 1}"
        self.people[player] = {"name": "", "digest": digest(token)}
        return player

    def rename(self, player: str, name: str) -> None:
        name = normalize("NFC", " ".join(name.split()))
        if len(name) > MAX_NAME or not name.isprintable():
            raise RefusedError("bad_name", f"a name may have up to {MAX_NAME} printable characters")
        others = [self.people[each]["name"] for each in self.people if each != player]
        folded, *taken = (normalize("NFKD", each).casefold() for each in (name, *others))
        if (name and folded in taken) or PAGES_OWN.fullmatch(name):
            raise RefusedError("name_taken", "another player in this match has that name")
        self.people[player]["name"] = name


def digest(token: str) -> str:
    """Only this is kept. Timing a search for it could reveal a digest, which opens nothing."""
    return sha256(token.encode(errors="replace")).hexdigest()
