"""One client's messages, each answered in its turn."""

import asyncio
import secrets
from contextlib import suppress
from time import monotonic

from websockets.asyncio.server import ServerConnection
from websockets.exceptions import ConnectionClosed

import chanfast as cf

from .game import BOTS, Game
from .live import Live
from .lobby import Lobby
from .protocol import Client, Message, RefusedError, field, parse
from .scenes import words
from .store import StoreError

TOKEN_BYTES = 24
UNSEATED_SECONDS = 60
TURN_SECONDS = range(5, 3601)


class Connection:
    def __init__(self, lobby: Lobby, socket: ServerConnection) -> None:
        self._lobby = lobby
        self._client = Client(socket)
        self._live: Live | None = None

    async def run(self) -> None:
        try:
            with suppress(ConnectionClosed, TimeoutError):
                while not self._client.socket.transport.is_closing():
                    async with asyncio.timeout(None if self._live else UNSEATED_SECONDS):
                        data = await self._client.socket.recv()
                    await self._answer(data)
                    await asyncio.sleep(0)  # A flood of messages takes turns with everyone else.
        finally:
            if self._live:
                await self._live.exit(self._client)

    async def _answer(self, data: str | bytes) -> None:
        try:
            await self._act(parse(data))
        except (RefusedError, cf.ChanError) as refusal:
            why = {"why": words(refusal)} if isinstance(refusal, cf.ChanError) else {}
            self._client.send(type="error", code=refusal.code, message=str(refusal), **why)
        except StoreError as failure:
            self._client.send(type="error", code="not_stored", message=str(failure))

    async def _act(self, message: Message) -> None:
        client = self._client
        match field(message, "type", str), self._live:
            case "host", _:
                await self._host(message)
            case "enter", None:
                token = None if message.get("token") is None else field(message, "token", str)
                self._live = await self._lobby.enter(client, field(message, "match", str), token)
            case "move", Live() as live:
                prompt = field(message, "prompt", int)
                await live.play(client, field(message, "move", str), prompt)
                client.send(type="ack", prompt=prompt)
            case "sit", Live() as live:
                token = field(message, "token", str, secrets.token_urlsafe(TOKEN_BYTES))
                if len(token) < TOKEN_BYTES:
                    raise RefusedError("bad_token", f"a token needs {TOKEN_BYTES} characters")
                name = field(message, "name", str) if "name" in message else None
                is_new = await live.sit(client, name, token)
                client.send(type="seated", token=token if is_new else None)
            case "leave" | "ready" | "pause" | "resume" as kind, Live() as live:
                await live.ask(client, getattr(cf.Room, kind))
                client.send(type="done")
            case "hint", Live() as live:
                client.send(type="hints", **await live.advise(client))
            case "ping", Live():  # A browser has no other way to find that its connection is dead.
                client.send(type="done")
            case _, live:
                kinds = "move, sit, leave, ready, pause, resume, hint, ping" if live else "enter"
                raise RefusedError("bad_message", f"type must now be {kinds} or host")

    async def _host(self, message: Message) -> None:
        settings = self._lobby.settings
        rules = cf.Rules.from_dict(field(message, "rules", dict, {}))
        if "seconds" in message and field(message, "seconds", int) not in TURN_SECONDS:
            limits = f"from {TURN_SECONDS[0]} to {TURN_SECONDS[-1]}"
            raise RefusedError("bad_message", f"seconds must be {limits}")
        options = {
            "bots": cf.Bot(field(message, "bots", str, settings.bot)).kind,
            "seconds": message.get("seconds", settings.turn),
            "hints": field(message, "hints", bool, True),
        }
        match = cf.Match(rules, players=["p1", *BOTS][: rules.seats])
        room = settings.room(match, options, monotonic(), gather=True)
        game = Game(secrets.token_hex(10), options, {}, room)
        token = secrets.token_urlsafe(TOKEN_BYTES)
        game.rename(game.add(token), field(message, "name", str, ""))
        await self._lobby.host(game)
        self._client.send(type="hosted", match=game.id, token=token)
