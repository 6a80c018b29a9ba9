"""The matches that are in use: making them, finding them and letting them go."""

import asyncio
import logging

from .game import Game, Settings
from .live import Live
from .protocol import Client, RefusedError
from .store import Store

log = logging.getLogger(__name__)


class Lobby:
    def __init__(self, store: Store, settings: Settings) -> None:
        self._store, self.settings = store, settings
        self._live: dict[str, tuple[Live, asyncio.Task[None]]] = {}
        self._being_stored = 0

    def open(self, game: Game) -> None:
        if game.id not in self._live:
            live = Live(game, self._store, bot_pause=self.settings.hold / 5)
            self._live[game.id] = live, asyncio.create_task(self._run(live))

    async def host(self, game: Game) -> None:
        """Store a match that waits for its first deal."""
        self._require_place()
        self._being_stored += 1
        try:
            await self._store.save(game)
        finally:
            self._being_stored -= 1

    async def enter(self, client: Client, match_id: str, token: str | None) -> Live:
        is_stored = match_id not in self._live and match_id.isascii()
        stored = await self._store.game(match_id) if is_stored else None
        # Another client may have opened it meanwhile.
        game = self._live[match_id][0].game if match_id in self._live else stored
        if not game:
            raise RefusedError("no_match", "there is no such match")
        player = None if token is None else game.player_with(token)
        if token is not None and not player:
            raise RefusedError("bad_token", "no player in this match has this token")
        if match_id not in self._live:
            self._require_place()
            self.open(game)
        live, _ = self._live[match_id]
        await live.enter(client, player)
        return live

    def _require_place(self) -> None:
        if len(self._live) + self._being_stored >= self.settings.max_tables:
            raise RefusedError("full", "every table is in use")

    async def _run(self, live: Live) -> None:
        try:
            await live.run()
        except Exception:
            log.exception("table %s has stopped", live.game.id)
        del self._live[live.game.id]
