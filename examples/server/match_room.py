"""A room for a match, where people come and go, and bots play for those who are away."""

import asyncio
import copy
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import replace
from math import inf
from time import monotonic

import chanfast as cf

from . import scenes
from .game import Game
from .protocol import Client, Message, RefusedError
from .room import RETRY_SECONDS, Room, Settings
from .store import Store, StoreError

STAND_IN = cf.Bot("planner")
MAX_CONNECTIONS = 50
"""For each player, and for all the spectators together."""


class MatchRoom(Room):
    def __init__(self, game: Game, store: Store, settings: Settings) -> None:
        super().__init__(game.match.table if game.match else None)
        self.id = game.id
        self.game = game
        self.is_playing = game.in_play
        """True until the last hold is over, which may be after the table has its result."""
        self._store = store
        self._settings = settings
        self._bot = cf.Bot(game.options.bots)
        self._clients: dict[Client, str | None] = {}
        self._last_seen = dict.fromkeys(game.people, monotonic())
        self._ready: set[str] = set()
        self._advice: dict[tuple[int, int], asyncio.Task[list[cf.Advice]]] = {}

    @property
    def table(self) -> cf.Table:
        assert self.game.match
        return self.game.match.table

    def enter(self, client: Client, player: str | None) -> None:
        """As that player, or as a spectator."""
        if list(self._clients.values()).count(player) >= MAX_CONNECTIONS:
            raise RefusedError("full", "this match has too many connections")
        was_private = self._is_private()
        self._clients[client] = player
        if was_private and not self._is_private() and self.is_playing and self._is_held(None):
            # There is now someone to hide a claim from, so this hold starts again as a full one.
            self._deadline = min(self._deadline, monotonic() + self._settings.claim)
            self._hold_ends = monotonic() + self._settings.hold
        client.send(type="entered", **scenes.setting(self.game))
        if player or was_private:
            self._announce()
        else:
            self._update(client)

    def exit(self, client: Client) -> None:
        self._changed.set()
        if player := self._clients.pop(client):
            self._last_seen[player] = monotonic()
            self._announce()

    async def sit(self, client: Client, name: str, digest: str) -> bool:
        """Take a seat from the next round on. Says whether a newcomer now goes by `digest`."""
        known = self._clients[client]
        async with self._writing, self._changing() as game:
            if known:
                game.stay(known)
            player = known or game.add(name, digest)
        self._clients[client] = player
        self._announce()
        return known is None

    async def leave(self, client: Client) -> None:
        player = self._player_of(client)
        async with self._writing, self._changing() as game:
            game.leave(player)
        self._ready.discard(player)
        self._announce()

    def ready(self, client: Client) -> None:
        """Ask for the next deal. The first to ask starts the others' clock."""
        player = self._player_of(client)
        if self.is_playing or player not in self.game.staying:
            raise RefusedError("bad_message", "ready is for a seated player, between rounds")
        if not self._ready:
            self._deadline = monotonic() + (self.game.options.seconds if self.game.match else 0)
        if player not in self._ready:
            self._ready.add(player)
            self._announce()

    def seat_of(self, client: Client) -> int:
        if not self.is_playing:
            raise RefusedError("round_over", "no round is in play")
        if (seat := self.game.seat_of(self._clients[client])) is None:
            raise RefusedError("not_seated", "you have no seat in this round")
        return seat

    async def advise(self, seat: int) -> Message:
        self._refuse_if_held(seat)
        if not self.game.options.hints or self._is_blind_call():
            raise RefusedError("no_hints", "this table gives no hint here")
        prompt = self.table.prompt(seat)
        # Once for each prompt, or one client could keep every thread busy.
        if (seat, prompt) not in self._advice:
            thinking = asyncio.to_thread(cf.advise, self.table, seat)
            self._advice[seat, prompt] = asyncio.create_task(thinking)
        return {"prompt": prompt, "moves": scenes.hints(await self._advice[seat, prompt])}

    async def run(self) -> None:
        """Play round after round, until one ends with nobody here."""
        try:
            while self.is_playing or self._clients:
                if self.is_playing:
                    await self._play_round()
                    self.is_playing = False
                    self._update_all()
                elif monotonic() < self._deal_due():
                    await self._wait_until(self._deal_due())
                else:
                    await self._deal()
        finally:
            for client in self._clients:
                client.drop()  # They enter again, and a new room starts from the store.

    def _deal_due(self) -> float:
        if not self._ready:
            return inf
        awaited = [self._away_at(p) for p in self.game.staying if p not in self._ready]
        return min(self._deadline, max(awaited, default=0))

    async def _deal(self) -> None:
        try:
            async with self._writing, self._changing() as game:
                game.deal()
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)
            return
        self.is_playing = True
        self._served = 0
        self._ready.clear()
        self._advice.clear()
        for client in self._clients:
            client.next_event = 0

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[Game]:
        """A copy of the game, which takes its place once it is changed and stored."""
        game = copy.deepcopy(self.game)
        yield game
        await self._store.save_game(game)
        self.game = game

    async def _store_move(self, seat: int, move: cf.Move | str, prompt: int) -> None:
        async with self._changing() as game:
            assert game.match
            game.match.table.play(seat, move, prompt)

    def _clocks(self) -> Settings:
        turn = self.game.options.seconds
        if self.table.view(None, self._served)["phase"] == "call":
            turn *= 2
        if self._is_private():
            return replace(self._settings, turn=turn, claim=turn, hold=self._settings.hold / 3)
        return replace(self._settings, turn=turn)

    def _is_private(self) -> bool:
        """Whether one person plays with bots alone, so that a claim has nobody to hide from."""
        seated = self.game.people.keys() & self.game.players
        return len({*seated, *self._clients.values()}) == 1

    def _due(self, seat: int) -> float:
        player = self.game.players[seat]
        # A bot's pause lets people follow its turn. It has no place in a hold.
        pause = 0 if self._is_held(None) else self._settings.hold / 5
        return min(self._deadline, max(self._away_at(player), self._asked + pause))

    async def _choose(self, seat: int) -> cf.Move:
        player = self.game.players[seat]
        if player in self.game.people and self._is_blind_call():
            return self.table.default_move(seat)
        bot = STAND_IN if player in self.game.people else self._bot
        return await asyncio.to_thread(bot.move, self.table, seat)

    def _away_at(self, player: str) -> float:
        """From when nobody waits for a player. It is long past for a bot, and for a leaver."""
        is_awaited = player in self.game.staying or player in self._clients.values()
        return self._grace_ends(player) if is_awaited else 0

    def _grace_ends(self, player: str) -> float:
        if player in self._clients.values():
            return inf
        return self._last_seen.get(player, -inf) + self._settings.grace

    def _is_blind_call(self) -> bool:
        return self.game.rules.blind_call and self.table.view(None, self._served)["phase"] == "call"

    def _player_of(self, client: Client) -> str:
        if (player := self._clients[client]) is None:
            raise RefusedError("not_seated", "a spectator must sit first")
        return player

    def _announce(self) -> None:
        """Tell of a change in who is here. It shows no more of the round than is due."""
        self._changed.set()
        self._update_all()

    def _update_all(self) -> None:
        for client in self._clients:
            self._update(client)

    def _update(self, client: Client) -> None:
        player = self._clients[client]
        seat = self.game.seat_of(player)
        view = self.table.view(seat, self._served) if self.game.match else None
        held = self.is_playing and self._is_held(seat)
        timed = not held if self.is_playing else bool(self._ready)
        client.send(
            type="state",
            you=player,
            round=self.game.round,
            players=scenes.players(self.game, view, {*self._clients.values()}, self._ready),
            events=self._new_events(seat, client) if view else [],
            view=view,
            held=held,
            seconds=self._seconds_left() if timed else None,
            hand=scenes.own_hand(self.game, view) if view else None,
            ending=scenes.ending(self.table) if view and not self.is_playing else None,
        )
