"""A real server process on loopback, and clients for it."""

import asyncio
import json
import select
import sqlite3
import subprocess
import sys
from collections import deque
from contextlib import ExitStack, closing
from pathlib import Path

from examples.server.lobby import digest
from examples.server.store import Saved, Store
from websockets.sync.client import connect

import chanfast as cf

PATIENCE = 30
"""Seconds after which a test gives up. None waits for this long unless it fails."""

# With these, nothing happens at a table until a client or a bot moves.
UNHURRIED = {"turn": 3600, "claim": 3600, "hold": 0}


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

    def create(self, **fields):
        reply = self.connect().ask(type="create", **fields)
        return reply["table"], reply["tokens"]

    def join(self, table_id, token, since=0, **options):
        client = self.connect(**options)
        client.seat = client.ask(type="join", table=table_id, token=token, since=since)["seat"]
        return client

    def plant(self, table_id, table):
        """Store a known deal before the start, with a player in each seat."""
        tokens = [f"token of seat {seat}" for seat in range(table.rules.seats)]
        with closing(Store(self.database)) as store:
            asyncio.run(store.add(Saved(table_id, [digest(token) for token in tokens], table)))
        return tokens

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.database, PATIENCE, isolation_level=None)) as database:
            return database.execute(statement, values).fetchall()

    def stored(self, table_id):
        [(record,)] = self.sql("SELECT record FROM tables WHERE id = ?", table_id)
        return cf.Table.from_record(json.loads(record))


class Client:
    def __init__(self, socket):
        self.socket = socket
        self.seat = None
        self.received = []
        self.events = []
        self.view = None
        self._updates = deque()

    def _receive(self):
        message = json.loads(self.socket.recv(PATIENCE))
        self.received.append(message)
        if message["type"] == "update":
            self._updates.append(message)
        return message

    def ask(self, data=None, /, **message):
        self.socket.send(json.dumps(message) if data is None else data)
        while (reply := self._receive())["type"] == "update":
            pass
        return reply

    def move(self, move, prompt=None):
        prompt = self.view["prompt"] if prompt is None else prompt
        return self.ask(type="move", move=move, prompt=prompt)

    def update(self):
        while not self._updates:
            self._receive()
        update = self._updates.popleft()
        self.events += update["events"]
        self.view = update["view"]
        return update

    def wait_for_turn(self):
        """Read until there is a move to make. Says whether the round still goes on."""
        while True:
            view = self.update()["view"]
            if view and (view["legal"] or view["result"]):
                return view["result"] is None

    def play_out(self):
        while self.wait_for_turn():
            self.move(self.view["legal"][0])
