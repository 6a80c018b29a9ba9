"""Matches in SQLite. A write has reached the disk by the time it returns."""

import asyncio
import json
import logging
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import monotonic
from typing import Any

import chanfast as cf

from .game import Game, Settings
from .upgrade import old_games

log = logging.getLogger(__name__)

LOCK_SECONDS = 5.0
"""How long a write waits while another program has the database locked."""
LOCK_RETRY_SECONDS = 0.05

SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = FULL;
PRAGMA fullfsync = ON; -- On macOS, a plain fsync stops at the drive's cache.
CREATE TABLE IF NOT EXISTS matches ( -- A row for each round. The last is the match as it stands.
    id TEXT NOT NULL,
    round INTEGER NOT NULL,
    game TEXT NOT NULL,
    in_play INTEGER NOT NULL,
    PRIMARY KEY (id, round)
);
CREATE INDEX IF NOT EXISTS in_play ON matches (id) WHERE in_play;
PRAGMA busy_timeout = 0; -- A wait for a lock would keep the one thread from every other table.
"""
SAVE = "INSERT OR REPLACE INTO matches (id, round, game, in_play) VALUES (?, ?, ?, ?)"


class StoreError(Exception):
    """The database failed. The cause is in the log, and is not for clients."""


class Store:
    """One thread does all the work, so the event loop never waits for the disk."""

    def __init__(self, path: Path) -> None:
        path.touch(mode=0o600)  # It holds every seat's cards.
        self._database = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._database.executescript(SCHEMA)
        self._thread = ThreadPoolExecutor(1)

    def upgrade(self, settings: Settings) -> None:
        """All or nothing. It comes before any other use."""
        if self._database.execute("PRAGMA user_version").fetchall() == [(0,)]:
            try:
                with self._database:
                    self._database.execute("BEGIN IMMEDIATE")
                    for game in old_games(self._database, settings):
                        self._database.execute(SAVE, _row(game))
                    self._database.execute("PRAGMA user_version = 1")
            except (ValueError, LookupError, TypeError) as cause:
                raise StoreError(f"it could not be upgraded, and is as it was: {cause}") from cause

    def close(self) -> None:
        self._thread.shutdown()
        self._database.close()

    async def save(self, game: Game) -> None:
        await self._run(SAVE, *_row(game))

    async def game(self, match_id: str, number: int | None = None) -> Game | None:
        """A match as it stands, or as it last stood in that round."""
        where = "id = ? AND round = coalesce(?, round) ORDER BY round DESC LIMIT 1"
        return next(iter(await self.games(where, match_id, number)), None)

    async def games(self, where: str, *values: object) -> list[Game]:
        rows = await self._run(f"SELECT game FROM matches WHERE {where}", *values)
        saved = [json.loads(game) for (game,) in rows]
        return [Game(**s | {"room": cf.Room.from_record(s["room"], monotonic())}) for s in saved]

    async def _run(self, statement: str, *values: object) -> list[Any]:
        deadline = monotonic() + LOCK_SECONDS
        while True:
            try:
                return await asyncio.get_running_loop().run_in_executor(
                    self._thread, lambda: self._database.execute(statement, values).fetchall()
                )
            except sqlite3.Error as cause:
                locked = getattr(cause, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not locked or monotonic() >= deadline:
                    log.error("the database failed: %s", cause)
                    raise StoreError("the database failed, and nothing was changed") from cause
            await asyncio.sleep(LOCK_RETRY_SECONDS)


def _row(game: Game) -> tuple[object, ...]:
    saved = json.dumps(vars(game) | {"room": game.room.record()})
    return game.id, game.room.match.round, saved, game.room.in_play
