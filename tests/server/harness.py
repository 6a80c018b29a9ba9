"""A real server process on loopback, and clients for it."""

import asyncio
import json
import select
import sqlite3
import subprocess
import sys
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from http.client import HTTPConnection
from pathlib import Path

from examples.server.game import Game, Settings
from examples.server.store import Store
from rounds import match_of
from websockets.sync.client import connect

import chanfast as cf

PATIENCE = 30
"""Seconds after which a test gives up. None waits for this long unless it fails."""

# With these, nothing happens at a table until a client or a bot moves.
UNHURRIED = {"turn": 3600, "hold": 0}
SETTINGS = Settings(**UNHURRIED, grace=3600, vacate=3600, bot="greedy", max_tables=200)


def game_of(match_id, match, names, seconds=3600, hold=0, grace=3600, bots="greedy"):
    """Its players are p1, p2 and so on for these names, and b1 and so on. Also gives the tokens."""
    options = {"bots": bots, "seconds": seconds, "hints": True}
    settings = replace(SETTINGS, hold=hold, grace=grace)
    game = Game(match_id, options, {}, settings.room(match, options, 0, gather=False))
    tokens = [f"token of person {number}" for number in range(len(names))]
    for name, token in zip(names, tokens, strict=True):
        game.rename(game.add(token), name)
    return game, tokens


class Server:
    def __init__(self, directory):
        self.database = directory / "tables.db"
        self.log = directory / "log.txt"
        self.clients = ExitStack()
        self.process = None

    def start(self, **options):
        flags = UNHURRIED | {"port": 0, "database": self.database} | options
        command = [sys.executable, "-m", "examples.server"]
        command += [f"--{name.replace('_', '-')}={value}" for name, value in flags.items()]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                command, cwd=Path(__file__).parents[2], stdout=subprocess.PIPE, stderr=log
            )
        assert select.select([self.process.stdout], [], [], PATIENCE)[0]
        greeting = self.process.stdout.readline().decode()
        assert "ws://127.0.0.1:" in greeting, self.log.read_text()
        self.url = greeting.split()[-1]
        self.port = int(self.url.rpartition(":")[2])
        self.page = self.process.stdout.readline().decode().split()[-1]
        return self

    def kill(self):
        if self.process:
            self.process.kill()
            self.process.wait(PATIENCE)
            self.process.stdout.close()
        self.clients.close()

    def connect(self, **options):
        socket = connect(self.url, proxy=None, open_timeout=PATIENCE, close_timeout=1, **options)
        return Client(self.clients.enter_context(socket))

    def get(self, path, method="GET", **headers):
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as web:
            web.request(method, f"/{path}", headers=headers)
            response = web.getresponse()
            return response.status, response.read().decode()

    def host(self, **fields):
        """A new match's id, its host's client, and that host's token."""
        reply = self.connect().ask(type="host", **fields)
        return reply["match"], self.enter(reply["match"], reply["token"]), reply["token"]

    def sit(self, match_id, name):
        client = self.enter(match_id)
        client.token = client.ask(type="sit", name=name)["token"]
        return client

    def plant(self, match_id, table, **clocks):
        """Store a known deal before the start, with a person in each seat."""
        names = ["An", "Bình", "Chi", "Dũng"][: table.rules.seats]
        match = match_of(table, [f"p{number + 1}" for number in range(len(names))])
        return self.plant_match(match_id, match, names, **clocks)

    def plant_match(self, match_id, match, names, **clocks):
        game, tokens = game_of(match_id, match, names, **clocks)
        # On a thread, since Playwright keeps an event loop running on this one.
        with closing(Store(self.database)) as store, ThreadPoolExecutor(1) as pool:
            store.upgrade(SETTINGS)
            pool.submit(asyncio.run, store.save(game)).result()
        return tokens

    def enter(self, match_id, token=None, **options):
        client = self.connect(**options)
        client.setting = client.ask(type="enter", match=match_id, token=token)
        assert client.setting["type"] == "entered", client.setting
        return client

    def stored_match(self, match_id):
        query = "SELECT game FROM matches WHERE id = ? ORDER BY round DESC"
        return cf.Match.from_record(json.loads(self.sql(query, match_id)[0][0])["room"])

    def restart(self, **options):
        """Kill it, and start it again on the same port."""
        self.kill()
        return self.start(port=self.port, **options)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database, PATIENCE, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def stored(self, table_id):
        return self.stored_match(table_id).table


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.received = []
        self.events = []
        self.view = None
        self._updates = deque()

    def _receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.received.append(message)
        if message["type"] == "state":
            self._updates.append(message)
        return message

    def ask(self, data=None, /, **message):
        self.socket.send(json.dumps(message) if data is None else data)
        while (reply := self._receive())["type"] == "state":
            pass
        return reply

    def move(self, move, prompt=None):
        prompt = self.view["prompt"] if prompt is None else prompt
        return self.ask(type="move", move=move, prompt=prompt)

    def update(self):
        while not self._updates:
            self._receive()
        update = self._updates.popleft()
        if update["events"] and update["events"][0]["type"] == "deal":
            self.events = []
        self.events += update["events"]
        self.state = update
        self.view = update["view"]
        self.seat = self.view and self.view["seat"]
        return update

    def until(self, holds):
        """Read until a match's state is like this."""
        while not holds(state := self.update()):
            pass
        return state

    def wait_for_turn(self):
        """Read until there is a move to make. Says whether the round still goes on."""
        while True:
            view = self.update()["view"]
            if view and (view["legal"] or view["result"]):
                return view["result"] is None

    def play_out(self):
        while self.wait_for_turn():
            self.move(self.view["legal"][0])
