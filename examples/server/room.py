"""One live table: its clocks, its bots and its clients. Every rule is left to `cf.Table`."""

import asyncio
import copy
from contextlib import suppress
from dataclasses import dataclass
from time import monotonic

import chanfast as cf

from .protocol import Client, RefusedError
from .store import Saved, Store, StoreError

RETRY_SECONDS = 0.5


@dataclass(frozen=True)
class Settings:
    turn: float
    claim: float
    hold: float
    bot: str
    max_tables: int


class Room:
    def __init__(self, saved: Saved, store: Store, settings: Settings) -> None:
        self.id = saved.id
        self.digests = saved.digests
        self._store = store
        self._settings = settings
        self._bot = cf.Bot(settings.bot)
        self._clients: dict[int, Client] = {}

        # Never played on: a copy takes its place once that copy is in the store.
        self._table = saved.table
        self._writing = asyncio.Lock()
        self._moved = asyncio.Event()
        self._deadline = 0.0
        # How many holds are over. A crash may have cut the last one short, so it is served again.
        self._served = saved.table.holds
        if self._served and saved.table.result is None:
            self._served -= 1

    def join(self, seat: int, client: Client) -> None:
        if earlier := self._clients.get(seat):
            earlier.drop()
        self._clients[seat] = client
        self._update(seat)

    def leave(self, seat: int, client: Client) -> None:
        if self._clients.get(seat) is client:
            del self._clients[seat]

    async def play(self, seat: int, move: cf.Move | str, prompt: int) -> None:
        """Return once the move is stored, or raise and change nothing."""
        # Also before the lock, since a wait for it would show that another seat is answering.
        self._refuse_if_held(seat)
        async with self._writing:
            self._refuse_if_held(seat)
            table = copy.copy(self._table)
            table.play(seat, move, prompt)
            await self._store.update(self.id, table)
            self._table = table
        self._moved.set()

    async def run(self) -> None:
        """Play the round to its end. Clients hear from here only when all of them do."""
        while True:
            if self._served < self._table.holds:
                hold_ends = monotonic() + self._settings.hold
                await self._ask(self._settings.claim)
                await asyncio.sleep(hold_ends - monotonic())
                self._served += 1
            elif self._table.result is None:
                await self._ask(self._settings.turn)
            else:
                self._update_all()
                return

    async def _ask(self, seconds: float) -> None:
        """Show the table, and wait until each seat that is shown a move has made one."""
        self._deadline = monotonic() + seconds
        self._update_all()
        prompts = {s: self._table.prompt(s) for s in self._table.pending if not self._is_held(s)}
        while owing := [s for s in self._table.pending if prompts.get(s) == self._table.prompt(s)]:
            if bots := [seat for seat in owing if self.digests[seat] is None]:
                move = await asyncio.to_thread(self._bot.move, self._table, bots[0])
                await self._play_for(bots[0], move, prompts[bots[0]])
            elif monotonic() >= self._deadline:
                seat = owing[0]
                await self._play_for(seat, self._table.default_move(seat), prompts[seat])
            else:
                self._moved.clear()
                with suppress(TimeoutError):
                    async with asyncio.timeout(self._deadline - monotonic()):
                        await self._moved.wait()

    async def _play_for(self, seat: int, move: cf.Move, prompt: int) -> None:
        try:
            await self.play(seat, move, prompt)
        except StoreError:
            await asyncio.sleep(RETRY_SECONDS)
        except (cf.MoveError, RefusedError):
            if seat in self._table.pending and self._table.prompt(seat) == prompt:
                raise  # Only a client's move that came first excuses a refusal.

    def _is_held(self, seat: int) -> bool:
        return bool(self._table.view(seat)["holds"] > self._served)

    def _refuse_if_held(self, seat: int) -> None:
        # The table's own refusal could tell what has become of the card.
        if self._is_held(seat):
            raise RefusedError("held", "the open card is being held: wait for your next view")

    def _update_all(self) -> None:
        for seat in self._clients:
            self._update(seat)

    def _update(self, seat: int) -> None:
        client = self._clients[seat]
        unsent = self._table.events(seat, client.next_event)
        events = [event for event in unsent if event["holds"] <= self._served]
        client.next_event += len(events)
        view = None if self._is_held(seat) else self._table.view(seat)
        left = round(max(self._deadline - monotonic(), 0), 1) if view and view["legal"] else None
        client.send(type="update", events=events, view=view, seconds=left)
