"""A database that the released server wrote still opens, and its rounds and matches play on."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from harness import Client
from test_matches import totals

import chanfast as cf

RELEASED = Path(__file__).parents[1] / "released"
FOLDER = RELEASED / "80624a7"
# For each table: its id, its tokens, and the events that seat 0 had been sent.
SEATS = json.loads((FOLDER / "server_seats.json").read_text())
# For each match: its id, its tokens by player, and the round, totals and events that p1 had.
MATCHES = json.loads((RELEASED / "5f7f06b" / "server_matches.json").read_text())


def is_within(old, new):
    """Events have gained keys since."""
    if isinstance(old, dict):
        return all(is_within(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(is_within, old, new))
    return old == new


@pytest.mark.parametrize("label", SEATS)
def test_a_released_round_opens_whole_and_plays_to_its_end(server, label):
    name, tokens, seen = SEATS[label].values()
    shutil.copy(FOLDER / "server.db", server.database)
    [(record,)] = server.sql("SELECT record FROM tables WHERE id = ?", name)
    before = cf.Table.from_record(json.loads(record))
    assert (before.result is not None) == (label == "finished")

    server.start()
    clients = [server.enter(name, token) for token in tokens]
    with ThreadPoolExecutor() as pool:
        list(pool.map(Client.play_out, clients))

    after, moves = server.stored(name), before.record()["moves"]
    assert after.record()["moves"][: len(moves)] == moves
    assert is_within(seen, clients[0].events[: len(seen)])
    for client in clients:
        assert client.events == after.events(client.seat)
        assert client.events[-1]["type"] == "end"


@pytest.mark.parametrize("label", MATCHES)
def test_a_released_match_opens_whole(server, label):
    name, tokens, number, points, seen = MATCHES[label].values()
    shutil.copy(RELEASED / "5f7f06b" / "server.db", server.database)
    before = server.sql("SELECT game FROM matches WHERE id = ? ORDER BY round", name)
    server.start()
    clients = {player: server.enter(name, token) for player, token in tokens.items()}
    assert [client.update()["you"] for client in clients.values()] == list(tokens)

    an = clients["p1"]
    while len(an.events) < len(seen):
        an.update()
    assert (an.state["round"], totals(an.state)) == (number, dict.fromkeys(tokens, 0) | points)
    assert is_within(seen, an.events)
    for earlier in range(number):
        status, record = server.get(f"matches/{name}/{earlier}/record.json")
        assert (status, json.loads(record).get("match_round", 0)) == (200, earlier)
    staying = {each["id"] for each in an.state["players"] if each["stays"]}
    assert staying == set(json.loads(before[-1][0])["staying"])
    assert len(server.sql("SELECT 1 FROM matches WHERE id = ?", name)) == len(before)


def test_an_upgrade_is_all_or_nothing_and_is_made_once(server):
    shutil.copy(FOLDER / "server.db", server.database)
    server.sql("INSERT INTO tables VALUES ('damaged', '[]', '{', 0)")
    with pytest.raises(AssertionError, match="could not be upgraded"):
        server.start()
    assert (len(server.sql("SELECT * FROM tables")), server.sql("SELECT * FROM matches")) == (4, [])
    server.sql("DELETE FROM tables WHERE id = 'damaged'")
    for _ in range(2):
        server.kill()
        server.start()
        assert len(server.sql("SELECT * FROM matches")) == 3
