"""The example server's store, while another program has its database locked."""

import asyncio
import sqlite3
from contextlib import closing

import pytest
from examples.server import store as store_module
from examples.server.lobby import Lobby
from examples.server.store import Store, StoreError
from harness import PATIENCE, SETTINGS, game_of

import chanfast as cf


@pytest.fixture
def locked(tmp_path):
    """A store, and the connection that holds its lock."""
    path = tmp_path / "tables.db"
    with closing(Store(path)) as store, closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield store, other


def games(count):
    return [game_of(str(number), cf.Match(seed=1), [])[0] for number in range(count)]


def test_writes_wait_for_a_lock_without_holding_up_anything_else(locked, monkeypatch):
    store, other = locked
    monkeypatch.setattr(store_module, "LOCK_SECONDS", PATIENCE)

    async def run():
        writes = [asyncio.create_task(store.save(game)) for game in games(3)]
        await asyncio.sleep(0)
        assert await store.games("in_play") == []
        assert not any(write.done() for write in writes)
        other.rollback()
        await asyncio.gather(*writes)
        assert len(await store.games("in_play")) == 3

    asyncio.run(run())


def test_new_tables_give_up_together(locked, monkeypatch):
    store, _ = locked
    monkeypatch.setattr(store_module, "LOCK_SECONDS", 0.3)

    async def run():
        lobby = Lobby(store, SETTINGS)
        creating = [lobby.host(game) for game in games(201)]
        async with asyncio.timeout(PATIENCE):  # One after another, they would take twice that.
            return await asyncio.gather(*creating, return_exceptions=True)

    *waited, one_too_many = asyncio.run(run())
    assert {type(outcome) for outcome in waited} == {StoreError}
    assert one_too_many.code == "full"
