"""The example server, as its clients see it."""

import asyncio
import json
import random
import socket
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from unittest.mock import Mock

import pytest
from examples.server.live import Live
from examples.server.store import Store
from harness import PATIENCE, game_of
from rounds import match_of
from websockets.exceptions import ConnectionClosed

import chanfast as cf


def views_during(table, seat):
    """Every view that the seat could have had in a finished round, but for its own claims."""
    for before in [*(before for _, _, before in table.steps()), table]:
        for served in range(max(before.holds - 25, 0), before.holds + 1):
            yield without_claim(before.view(seat, served))


def without_claim(view):
    return view | {"legal": None, "claim": None, "prompt": view["prompt"] // 2, "faults": None}


def test_full_rounds_at_once_show_each_client_only_its_own_cards(server):
    server.start(hold=0.01)
    seated = []
    for rules in {}, {"preset": "dan_gian"}, {"preset": "san_dinh", "seats": 3}, {"seats": 2}:
        name, host, _ = server.host(rules=rules)
        friends = [server.sit(name, "") for _ in range(rules.get("seats", 4) - 1)]
        seated += [(name, client) for client in (host, *friends)]
        host.ask(type="ready")

    def play(client):
        rng = random.Random(1)
        while client.wait_for_turn():
            reply = client.move(rng.choice(client.view["legal"]))
            # The hold may have ended first.
            assert reply["type"] == "ack" or client.view["claim"], reply

    with ThreadPoolExecutor(len(seated)) as pool:
        list(pool.map(play, [client for _, client in seated]))

    for name, client in seated:
        table = server.stored(name)
        assert client.events == table.events(client.seat)
        assert client.view["result"]["payments"] == list(table.result.payments)
        deck = table.record()["deck"].split()
        dealt = Counter([*deck[19 * client.seat :][:19], client.view["cai"]])
        own_views = list(views_during(table, client.seat))
        for message in client.received:
            assert message.keys() <= {
                *("type", "token", "prompt", "code", "message", "why", *client.setting),
                *("you", "round", "closed", "players", "held", "seconds", "made_for_you"),
                *("lost_win", "events", "view", "hand", "ending", "words"),
            }
            if view := message.get("view"):
                assert without_claim(view) in own_views
                assert Counter(view["hand"]) <= dealt


@pytest.mark.parametrize("bot", ["greedy", "search"])
def test_bots_fill_empty_seats(server, bot):
    name, client, _ = server.start(bot=bot).host()
    client.ask(type="ready")
    client.play_out()
    assert client.events == server.stored(name).events(0)


def test_a_bot_thinks_while_any_number_of_hints_wait(tmp_path, monkeypatch):
    """No hint ends until the bot has moved, and there are more of them than threads."""
    bot_moved = threading.Event()
    monkeypatch.setattr(cf, "advise", lambda *_: bot_moved.wait(PATIENCE) and [])

    async def table(store, name, players):
        match = match_of(cf.Table(cf.Rules(seats=2), seed=1), players)
        game, _ = game_of(name, match, ["An"], bots="search")
        game.room = cf.Room.from_record(game.room.record(), time.monotonic())
        live, client = Live(game, store, bot_pause=0), Mock(events_sent={})
        await live.enter(client, "p1")
        return live, client

    async def run(store):
        asking = [await table(store, str(number), ["p1", "b1"]) for number in range(40)]
        hints = asyncio.gather(*(live.advise(client) for live, client in asking))
        await asyncio.sleep(0)
        live, _ = await table(store, "bot", ["b1", "p1"])
        try:
            async with asyncio.timeout(PATIENCE / 2):
                while not live.game.room.match.table.holds:
                    await asyncio.sleep(0.01)
            assert not hints.done()
        finally:
            bot_moved.set()
        assert await hints == [{"prompt": 0, "moves": []}] * 40

    with closing(Store(tmp_path / "tables.db")) as store:
        asyncio.run(run(store))


def test_bad_and_out_of_turn_messages_are_refused_and_change_nothing(server):
    table = cf.Table(seed=1)
    tokens = server.plant("t", table)
    stranger = server.start().connect()
    for data in ("", "{", "[]", "[" * 4000, b"\xff", '{"type": "create"}', '{"type": []}'):
        assert stranger.ask(data)["code"] == "bad_message"

    dealer, second = (server.enter("t", token) for token in tokens[:2])
    legal = str(table.legal_moves(0)[0])
    assert second.move("draw", 0)["code"] == "out_of_turn"
    for move, prompt, code in [
        ("draw", 0, "illegal_move"),
        ("win", 0, "fault"),
        ("dance", 0, "unknown_word"),
        ("\ud800", 0, "malformed"),
        (legal, 2, "stale_prompt"),
        (legal, 10**30, "stale_prompt"),
        (legal, "0", "bad_message"),
        (3, 0, "bad_message"),
    ]:
        assert dealer.move(move, prompt)["code"] == code, (move, prompt)
    assert server.stored("t").record() == table.record()

    assert dealer.move(legal, 0) == {"type": "ack", "prompt": 0}
    assert dealer.move(legal, 0)["type"] == "error"
    assert server.stored("t").record()["moves"] == [f"0 {legal}"]


def test_oversized_message_closes_only_its_connection(server):
    client = server.start().connect()
    with pytest.raises(ConnectionClosed) as closed:
        client.ask(" " * 4097)
    assert closed.value.rcvd.code == 1009
    assert server.connect().ask('{"type": "host"}'.ljust(4096))["type"] == "hosted"


def plant_twins(server, hold):
    """Two deals that differ only in whether seat 3 can chíu the 2v that seat 0 discards."""
    deck = cf.Table(seed=1).record()["deck"].split()
    rest = [card for card in deck if card != "2v"]
    decks = {
        "asked": ["2v", *rest[:56], "2v", "2v", "2v", *rest[56:]],
        "unasked": ["2v", *rest[:56], "2v", "2v", rest[-1], *rest[56:-1], "2v"],
    }
    tokens = [server.plant(name, cf.Table(deck=cards), hold=hold) for name, cards in decks.items()]
    return dict(zip(decks, tokens, strict=True))


def discard_and_answer(server, name, tokens, answer):
    clients = [server.enter(name, token) for token in tokens]
    assert clients[0].move("discard 2v", 0)["type"] == "ack"
    for client in clients:
        client.until(lambda state: state["held"])
    assert clients[3].view["claim"] == (name == "asked")
    if name == "asked":
        assert clients[3].move(answer)["type"] == "ack"
    return clients[:3]


def without_clocks(clients):
    """Updates and replies apart, since a reply may come before or after the update it causes."""
    return [
        sorted((m | {"seconds": None} for m in client.received), key=lambda m: m["type"])
        for client in clients
    ]


def test_during_a_hold_nothing_shows_that_a_seat_was_asked(server):
    twins = plant_twins(server, hold=3600)
    server.start()
    transcripts = []
    for name, tokens in twins.items():
        clients = discard_and_answer(server, name, tokens, "chiu")
        assert {client.move("draw", 2)["code"] for client in clients} == {"held"}
        again = server.enter(name, tokens[1])
        assert again.update()["view"]["legal"] == []
        transcripts.append(without_clocks([*clients, again]))
    assert transcripts[0] == transcripts[1]


def test_a_card_is_held_whether_or_not_a_seat_is_asked(server):
    twins = plant_twins(server, hold=1)
    server.start()
    transcripts = []
    for name, tokens in twins.items():
        start = time.monotonic()
        clients = discard_and_answer(server, name, tokens, "skip")
        assert clients[1].wait_for_turn()
        assert time.monotonic() - start >= 1  # A busy machine only adds to it.
        clients[0].update()
        clients[2].update()
        transcripts.append(without_clocks(clients))
    assert transcripts[0] == transcripts[1]


def test_a_player_who_comes_back_is_sent_what_was_missed(server):
    tokens = server.plant("t", cf.Table(cf.Rules(seats=2), seed=1))
    dealer, away = (server.start().enter("t", tokens[0]), server.enter("t", tokens[1]))
    away.socket.close()
    dealer.wait_for_turn()
    dealer.move(dealer.view["legal"][0])

    back = server.enter("t", tokens[1])
    back.wait_for_turn()
    assert [event["type"] for event in back.events] == ["deal", "discard"]
    assert back.events == server.stored("t").events(1)


def test_killed_server_resumes_with_every_acknowledged_move(server):
    table = cf.Table(cf.Rules(seats=2), seed=1)
    tokens = server.plant("t", table)
    for moves in (7, 12, 200):
        server.start()
        clients = [server.enter("t", token) for token in tokens]
        for _ in range(moves):
            if (seat := table.to_act) is None:
                break
            if table.view(seat)["claim"]:  # With no time to hold a card, the stand-in answers.
                table.play(seat, cf.Bot("planner").move(table, seat))
                continue
            while clients[seat].update()["view"] != table.view(seat):
                pass
            assert clients[seat].events == table.events(seat)
            move = table.legal_moves(seat)[0]
            assert clients[seat].move(str(move))["type"] == "ack"
            table.play(seat, move)
        server.kill()
        assert (table.result is None) == (moves < 200)
    client = server.start().enter("t", tokens[0])
    server.enter("t", tokens[1])
    assert client.until(lambda state: state["ending"])["view"] == table.view(0)
    assert server.stored("t").record()["moves"] == table.record()["moves"]


def test_failed_write_is_not_acknowledged_and_not_played(server):
    table = cf.Table(seed=1)
    tokens = server.plant("t", table)
    client = server.start().enter("t", tokens[0])
    first, second = map(str, table.legal_moves(0)[:2])
    server.sql("CREATE TRIGGER broken BEFORE INSERT ON matches BEGIN SELECT RAISE(FAIL, 'no'); END")
    assert client.move(first, 0)["code"] == "not_stored"
    assert server.enter("t", tokens[1]).update()["view"] == table.view(1)
    server.sql("DROP TRIGGER broken")
    assert client.move(second, 0)["type"] == "ack"
    assert server.stored("t").record()["moves"] == [f"0 {second}"]


def test_client_that_never_reads_is_dropped_and_stalls_nobody(server):
    tokens = server.plant("t", cf.Table(seed=1))
    deaf = server.start().enter("t", tokens[3], max_queue=1)
    # Left alone, the system may grow this buffer until it holds every reply.
    deaf.socket.socket.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1 << 17)
    dealer = server.enter("t", tokens[0])
    long_refusal = json.dumps({"type": "host", "rules": {"points": {"x": False}}})

    def pile_up_replies():
        deadline = time.monotonic() + PATIENCE
        for _ in range(200_000):
            deaf.socket.send(long_refusal)
            assert time.monotonic() < deadline

    with ThreadPoolExecutor(1) as pool:
        piling = pool.submit(pile_up_replies)
        dealer.wait_for_turn()
        assert dealer.move(dealer.view["legal"][0])["type"] == "ack"
        dealer.until(lambda state: [event["type"] for event in state["events"]] == ["discard"])
        with pytest.raises(ConnectionClosed):
            piling.result()
    assert server.enter("t", tokens[3]).update()["events"][0]["type"] == "deal"
