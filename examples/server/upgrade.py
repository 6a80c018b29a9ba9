"""The matches of a database from before `cf.Room`. Each single round becomes one too."""

import json
import sqlite3
from collections.abc import Iterator

import chanfast as cf

from .game import BOTS, Game, Settings


def old_games(database: sqlite3.Connection, settings: Settings) -> Iterator[Game]:
    for (text,) in database.execute("SELECT game FROM matches").fetchall():
        old = json.loads(text)
        saved = old["match"] or _new_match(old["rules"], old["staying"])
        room = settings.room(cf.Match.from_record(saved), old["options"], 0, not old["match"])
        for player in old["people"].keys() - old["staying"]:
            room.leave(player, 0)
        for player in old["staying"]:
            room.sit(player, 0)
            room.enter(player, 0)  # They may have been here, so the room must wait for them.
        yield Game(old["id"], old["options"], old["people"], room)

    database.execute("CREATE TABLE IF NOT EXISTS tables (id, digests, record)")
    options = {"bots": settings.bot, "seconds": settings.turn, "hints": False}
    for name, digests, text in database.execute("SELECT id, digests, record FROM tables"):
        seats, table = enumerate(json.loads(digests), 1), json.loads(text)
        people = {f"p{n}": {"name": "", "digest": digest} for n, digest in seats if digest}
        match = cf.Match.from_record(_new_match(table["rules"], list(people)) | {"table": table})
        game = Game(name, options, people, settings.room(match, options, 0, False))
        for player in people:
            game.room.enter(player, 0)
        yield game
    database.execute("DROP TABLE tables")


def _new_match(fields: dict[str, object], people: list[str]) -> dict[str, object]:
    rules = cf.Rules.from_dict(fields)
    return cf.Match(rules, players=[*people, *BOTS][: rules.seats]).record()
