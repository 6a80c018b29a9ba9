"""A match that is in use: its clients, and the timer that wakes its room."""

import asyncio
import copy
from collections.abc import AsyncIterator, Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from time import monotonic

import chanfast as cf

from . import scenes
from .game import BOTS, SLOW_BOT, Game
from .protocol import Client, Message, RefusedError
from .store import Store, StoreError

HINTS_SHOWN = 3
RETRY_SECONDS = 0.5
MAX_CONNECTIONS = 50
"""For each player, and for all the spectators together."""
ADVISER = ThreadPoolExecutor(1)
"""Hints queue here, apart from the bots, so that no number of them can stall a table."""


class Live:
    def __init__(self, game: Game, store: Store, bot_pause: float) -> None:
        self.game = game
        """Never changed: a copy takes its place once that copy is in the store."""
        self._store, self._bot_pause = store, bot_pause
        self._clients: dict[Client, str | None] = {}
        self._writing, self._woken = asyncio.Lock(), asyncio.Event()
        self._changes_under_way = 0
        self._advice: dict[int, tuple[int, asyncio.Future[list[cf.Advice]]]] = {}
        self._thinking: dict[tuple[str, int], asyncio.Task[None]] = {}
        self._slow_bots = BOTS if game.options["bots"] == SLOW_BOT else ()
        for bot in self._slow_bots:
            game.room.enter(bot, monotonic())
        self._tell(self._slow_bots)

    async def run(self) -> None:
        """Tick on time, until a round ends with nobody here."""
        try:
            while self._clients or self._changes_under_way or self.game.room.in_play:
                self._woken.clear()
                try:
                    async with asyncio.timeout_at(self.game.room.wake_at):
                        await self._woken.wait()
                except TimeoutError:
                    try:
                        await self._call(cf.Room.tick)
                    except StoreError:
                        await asyncio.sleep(RETRY_SECONDS)
        finally:
            for client in self._clients:  # They enter again, and the match comes from the store.
                client.socket.transport.abort()

    async def enter(self, client: Client, player: str | None) -> None:
        async with self._changing() as (game, now):
            if list(self._clients.values()).count(player) >= MAX_CONNECTIONS:
                raise RefusedError("full", "this match has too many connections")
            changed = game.room.enter(player, now).changed
            if player:
                with suppress(StoreError):  # They may come in all the same.
                    await self._store.save(game)
        self._clients[client] = player
        client.send(type="entered", **scenes.setting(game.room.match.rules), **game.options)
        self._tell(changed)

    async def exit(self, client: Client) -> None:
        # Not stored, since a restart waits for them either way.
        async with self._changing() as (game, now):
            changed = game.room.exit(self._clients.pop(client), now).changed
        self._tell(changed)

    async def sit(self, client: Client, name: str | None, token: str) -> bool:
        """Take or keep a seat, under any name that is given. Says whether `token` is now theirs."""
        known = self._clients[client]
        async with self._changing() as (game, now):
            player = known or game.player_with(token) or game.add(token)
            if not {player, *BOTS} & {*game.room.match.next_players}:
                raise RefusedError("no_seat", "every seat is taken")
            if name is not None:
                game.rename(player, name)
            game.room.enter(player, now)
            game.room.exit(known, now)
            game.room.sit(player, now)
            await self._store.save(game)
        self._clients[client] = player
        self._tell(self._clients.values())
        return known is None

    async def ask(self, client: Client, method: Callable[..., cf.Update]) -> None:
        if (player := self._clients[client]) is None:
            raise RefusedError("not_seated", "a spectator must sit first")
        await self._call(method, player)

    async def play(self, client: Client, move: str, prompt: int) -> None:
        # Refused before the lock, since a wait for it would show that another seat is answering.
        self._view_to_answer(client)
        await self._call(cf.Room.play, self._clients[client], move, prompt)

    async def advise(self, client: Client) -> Message:
        view = self._view_to_answer(client)
        if not self.game.options["hints"] or view["shown"]:
            raise RefusedError("no_hints", "this table gives no hint here")
        seat, prompt = view["seat"], view["prompt"]
        if seat not in self._advice or self._advice[seat][0] != prompt:
            thinking = ADVISER.submit(cf.advise, self.game.room.match.table, seat)
            self._advice[seat] = prompt, asyncio.wrap_future(thinking)
        ranked = await self._advice[seat][1]
        return {"prompt": prompt, "moves": [scenes.hint(each) for each in ranked[:HINTS_SHOWN]]}

    @asynccontextmanager
    async def _changing(self) -> AsyncIterator[tuple[Game, float]]:
        """A copy that becomes the game unless the block fails, and the time it was asked for."""
        now = monotonic()
        self._changes_under_way += 1
        try:
            async with self._writing:
                game = copy.deepcopy(self.game)
                yield game, now
                self.game = game
        finally:
            self._changes_under_way -= 1
            self._woken.set()

    async def _call(self, method: Callable[..., cf.Update], *arguments: object) -> None:
        async with self._changing() as (game, now):
            changed = method(game.room, *arguments, now).changed
            await self._store.save(game)
        self._tell(changed)

    async def _think(self, bot: str, table: cf.Table, view: Message) -> None:
        """If this comes to nothing, the room's own bot moves when the time runs out."""
        thinking = asyncio.to_thread(cf.Bot(SLOW_BOT).move, table, view["seat"])
        move, _ = await asyncio.gather(thinking, asyncio.sleep(self._bot_pause))
        with suppress(cf.ChanError, StoreError):
            await self._call(cf.Room.play, bot, move, view["prompt"])
        del self._thinking[bot, view["prompt"]]

    def _view_to_answer(self, client: Client) -> Message:
        if not self.game.room.in_play:
            raise RefusedError("round_over", "no round is in play")
        state = self.game.room.state(self._clients[client])
        if state["view"]["seat"] is None:
            raise RefusedError("not_seated", "you have no seat in this round")
        if state["held"] and not state["view"]["claim"]:
            raise RefusedError("held", "the open card is being held: wait for your next view")
        return dict(state["view"])

    def _tell(self, changed: Collection[str | None]) -> None:
        for client, player in self._clients.items():
            if player in changed:
                number, sent = self.game.room.match.round, client.events_sent
                state = scenes.state(self.game, player, sent.get(number, 0))
                client.events_sent = {number: sent.get(number, 0) + len(state["events"])}
                client.send(type="state", **state)
        for bot in self._slow_bots:
            view = self.game.room.state(bot)["view"]
            if view and view["legal"] and (bot, view["prompt"]) not in self._thinking:
                thinking = self._think(bot, self.game.room.match.table, view)
                self._thinking[bot, view["prompt"]] = asyncio.create_task(thinking)
