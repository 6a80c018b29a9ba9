"""Matches at the example server, as its clients see them."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from rounds import NARROW, WIDE, match_of, play, rigged

import chanfast as cf


def play_round(*clients):
    """Each says that it is ready, and plays that round to its end."""

    def play_one(client):
        client.until(lambda state: state["view"] and not state["ending"])
        while not client.state["ending"]:
            if client.view["legal"]:
                client.move(client.view["legal"][0])
            client.update()

    for client in clients:
        assert client.ask(type="ready")["type"] == "done"
    with ThreadPoolExecutor() as pool:
        list(pool.map(play_one, clients))


def totals(state):
    return {player["id"]: player["total"] for player in state["players"]}


@pytest.mark.parametrize("preset", ["standard", "online", "dan_gian"])
def test_a_match_runs_and_shows_each_client_only_what_it_may_see(server, preset):
    name, an, _ = server.start().host(name="An", rules={"preset": preset, "seats": 3})
    watcher = server.enter(name)
    for number in range(3):
        play_round(an)
        watcher.until(lambda state, n=number: state["round"] == n and state["ending"])
        match = server.stored_match(name)
        assert (an.state["round"], totals(an.state)) == (number, match.balances)
        assert (an.events, watcher.events) == (match.table.events(0), match.table.events(None))
        assert an.view == match.table.view(0)
    for client, seat in (an, 0), (watcher, None):
        for state in client.received:
            if state.get("view"):
                assert state["view"]["seat"] == seat
                assert bool(state["ending"]) == bool(state["view"]["result"])
                assert (
                    sum(totals(state).values()) + state["view"].get("pot", 0) == 0
                    or (state["view"]["result"]["takes_pot"])
                )
                grouped = state["hand"] and [c for g in state["hand"]["groups"] for c in g["cards"]]
                assert sorted(grouped or []) == sorted(state["view"]["hand"] or [])


@pytest.mark.parametrize("seats", [2, 4])
def test_people_join_and_leave_between_rounds_and_keep_their_points(server, seats):
    name, an, _ = server.start().host(name="An", rules={"preset": "online", "seats": seats})
    bots = [f"b{number}" for number in range(1, seats)]
    play_round(an)
    binh = server.sit(name, "Bình")
    binh.until(lambda state: state["you"] == "p2")
    play_round(an, binh)
    assert set(server.stored_match(name).players) == {"p1", "p2", *bots[:-1]}

    assert an.ask(type="leave")["type"] == "done"
    assert an.ask(type="ready")["code"] == "bad_argument"
    play_round(binh)
    match = server.stored_match(name)
    assert set(match.players) == {"p2", *bots}
    assert an.until(lambda state: state["round"] == 2 and state["ending"])["hand"] is None
    assert totals(an.state) == match.balances

    assert an.ask(type="sit") == {"type": "seated", "token": None}
    play_round(an, binh)
    assert "p1" in server.stored_match(name).players


def test_the_next_deal_waits_for_those_who_are_here_but_not_for_ever(server):
    table = play(rigged(cf, "", WIDE, stock="2w"), "0 discard c, 1 draw, 1 win")
    tokens = server.plant_match("m", match_of(table, ["p1", "p2"]), ["An", "Bình"], seconds=0.3)
    an, _ = server.start().enter("m", tokens[0]), server.enter("m", tokens[1])
    start = time.monotonic()
    an.ask(type="ready")
    an.until(lambda state: state["round"] == 1)
    assert time.monotonic() - start >= 0.3


@pytest.mark.parametrize("why", ["away", "slow"])
def test_a_bot_plays_for_a_player_who_is_away_or_out_of_time(server, why):
    match = cf.Match(cf.Rules(seats=2), seed=3, players=["p1", "b1"])
    clocks = {"seconds": 0.001} if why == "slow" else {"grace": 0.05}
    [token] = server.plant_match("m", match, ["An"], **clocks)
    server.start()
    client = server.enter("m", token if why == "slow" else None)
    client.until(lambda state: state["ending"])
    # The default move would take none of these cards.
    assert any(e["type"] == "eat" and e["seat"] == 0 for e in client.events)
    back = server.enter("m", token).update()
    assert back["view"]["seat"] == 0
    assert back["made_for_you"][-1]["why"] == {"slow": "late"}.get(why, why)


def test_a_match_with_nobody_there_frees_its_place_and_can_be_entered_again(server):
    name, an, token = server.start(max_tables=1).host()
    play_round(an)
    assert server.connect().ask(type="host")["code"] == "full"
    an.socket.close()
    while server.connect().ask(type="host")["type"] == "error":
        time.sleep(0.01)
    assert server.enter(name, token).update()["ending"] == an.state["ending"]


def test_a_killed_server_keeps_seats_points_and_tokens(server):
    name, an, token = server.start().host(rules={"preset": "online"})
    play_round(an)
    binh = server.sit(name, "Bình")
    server.restart()
    an, binh = server.enter(name, token), server.enter(name, binh.token)
    assert totals(an.update()).items() >= server.stored_match(name).balances.items()
    assert binh.update()["you"] == "p2"
    assert token not in str(server.sql("SELECT * FROM matches"))


def test_a_killed_server_keeps_a_claim_and_waits_for_those_who_were_there(server):
    table = play(rigged(cf, "", "", "2w 2w 2w", stock="2w"), "0 discard c")
    tokens = server.plant("m", table, hold=2)
    binh, chi = server.start().enter("m", tokens[1]), server.enter("m", tokens[2])
    binh.wait_for_turn()
    binh.move("draw")
    chi.wait_for_turn()
    assert chi.move("chiu")["type"] == "ack"
    chi = server.restart().enter("m", tokens[2])
    assert (chi.update()["held"], chi.view["legal"]) == (True, [])
    server.enter("m", tokens[1])
    chi.wait_for_turn()
    assert chi.events[-1]["type"] == "chiu"


def test_a_player_who_stays_away_loses_the_seat_and_can_sit_again(server):
    name, an, _ = server.start(grace=0, vacate=0.05).host(rules={"seats": 2})
    binh = server.sit(name, "Bình")
    binh.socket.close()
    an.until(lambda state: len(state["players"]) == 2)
    an.until(lambda state: len(state["players"]) == 1)
    assert server.enter(name, binh.token).ask(type="sit") == {"type": "seated", "token": None}


def test_a_failed_write_changes_nothing(server):
    match = match_of(cf.Table(cf.Rules(seats=2), seed=1), ["p1", "b1"])
    [token] = server.plant_match("m", match, ["An"])
    an, watcher = server.start().enter("m", token), server.enter("m")
    before = an.update()
    server.sql("CREATE TRIGGER no BEFORE INSERT ON matches BEGIN SELECT RAISE(FAIL, 'no'); END")
    assert an.move(an.view["legal"][0])["code"] == "not_stored"
    assert an.ask(type="leave")["code"] == "not_stored"
    assert watcher.ask(type="sit", name="Bình")["code"] == "not_stored"
    assert server.enter("m", token).update() | {"seconds": 0} == before | {"seconds": 0}


@pytest.mark.parametrize("answer", ["win", "chiu"])
def test_during_a_hold_nothing_shows_a_claim_or_what_it_has_won(server, answer):
    """Seat 2 can take the card in one deal, and not in its twin."""
    dealt = rigged(cf, "", "", WIDE if answer == "win" else "2w 2w 2w", stock="2w", pot=True)
    deck = dealt.record()["deck"].split()
    twin = [*deck[:38], deck[-1], *deck[39:-1], deck[38]]
    for name, cards in ("asked", deck), ("unasked", twin):
        table = cf.Table(dealt.rules, deck=cards)
        match = match_of(play(table, "0 discard c, 1 draw"), ["p1", "p2", "p3"])
        tokens = server.plant_match(name, match, ["An", "Bình", "Chi"], hold=3600)
    server.start()
    seen = []
    for name in "asked", "unasked":
        chi = server.enter(name, tokens[2])
        assert chi.update()["view"]["claim"] == (name == "asked")
        if name == "asked":
            assert chi.move(answer)["type"] == "ack"
        watcher, binh = server.enter(name), server.enter(name, tokens[1])
        replies = [binh.ask(type=kind) for kind in ("hint", "ready", "leave")]
        replies += [binh.move("pass", 4), server.get(f"matches/{name}/0/record.json")]
        state = binh.update()
        assert (state["held"], state["view"]["open"]["card"]) == (True, "2w")
        seen.append((replies, state, watcher.update()))
    assert seen[0] == seen[1]


def test_alone_with_bots_a_claim_has_a_whole_turn_until_someone_comes_to_watch(server):
    table = play(rigged(cf, "", WIDE, stock="2w"), "0 discard c, 1 draw")
    [token] = server.plant_match("m", match_of(table, ["b1", "p1"]), ["An"], seconds=1000, hold=1.5)
    an = server.start().enter("m", token)
    assert an.update()["seconds"] > 100
    start = time.monotonic()
    watcher = server.enter("m")
    assert an.update()["seconds"] <= 1.5
    assert an.move("win")["type"] == "ack"
    watcher.until(lambda state: state["ending"])
    assert time.monotonic() - start >= 1.5


def test_a_blind_call_gets_no_help_from_hints_the_clock_or_going_away(server):
    table = rigged(cf, "", NARROW, stock="2v", auto_call=False, blind_call=True)
    match = match_of(play(table, "0 discard c, 1 draw, 1 win"), ["b1", "p1"])
    [token] = server.plant_match("m", match, ["An"])
    server.plant_match("late", match, ["An"], seconds=0.01)
    an = server.start().enter("m", token)
    an.wait_for_turn()
    assert an.ask(type="hint")["code"] == "no_hints"
    result = server.enter("late").until(lambda state: state["ending"])["view"]["result"]
    assert (result["call"], [*result["cuoc"]]) == ({"xuong": 1}, ["chi", "dia_u", "bach_thu"])


def test_a_winner_who_is_away_gets_the_least_call(server):
    table = rigged(cf, "", NARROW, stock="2v", preset="online")
    server.plant_match(
        "m", match_of(play(table, "0 discard c, 1 draw"), ["b1", "p1"]), ["An"], grace=0
    )
    state = server.start().enter("m").until(lambda state: state["ending"])
    result = state["view"]["result"]
    assert (result["outcome"], result["call"]) == ("won", {"bach_thu": 1})


def test_a_blind_call_gets_no_help_from_leaving_the_match_either(server):
    table = rigged(cf, "", NARROW, stock="2v", auto_call=False, blind_call=True)
    match = match_of(play(table, "0 discard c, 1 draw, 1 win"), ["b1", "p1"])
    [token] = server.plant_match("m", match, ["An"], seconds=1)
    an = server.start().enter("m", token)
    an.wait_for_turn()
    assert an.ask(type="leave")["type"] == "done"
    an.socket.close()
    ending = server.enter("m").until(lambda state: state["ending"])["ending"]
    assert [part["cuoc"] for part in ending["parts"]] == ["xuông"]


def test_hints_and_refusals_are_for_the_player(server):
    table = cf.Table(cf.Rules(seats=2), seed=1)
    tokens = server.plant_match("m", match_of(table, ["p1", "p2"]), ["An", "Bình"])
    an, binh = server.start().enter("m", tokens[0]), server.enter("m", tokens[1])
    hints = an.ask(type="hint")["moves"]
    assert [hint["move"] for hint in hints] == [str(a.move) for a in cf.advise(table, 0)[:3]]
    assert binh.ask(type="hint")["code"] == "out_of_turn"
    assert an.move("draw", 0)["why"] == {"en": "you must discard.", "vi": "bạn phải đánh một quân."}

    _, strict, _ = server.host(hints=False, rules={"seats": 2})
    strict.ask(type="ready")
    strict.wait_for_turn()
    assert strict.ask(type="hint")["code"] == "no_hints"
    assert strict.state["hand"].keys() == {"groups"}


def test_bad_messages_are_refused(server):
    name, an, token = server.start().host(rules={"seats": 2})
    *_, other_token = server.host()
    stranger = server.connect()
    for message, code in [
        *(({"type": kind}, "bad_message") for kind in ("sit", "leave", "ready", "hint", "ping")),
        ({"type": "host", "name": "x" * 25}, "bad_name"),
        ({"type": "host", "name": "\u202eAn"}, "bad_name"),
        ({"type": "host", "name": "\ud800"}, "bad_name"),
        ({"type": "host", "name": 1}, "bad_message"),
        ({"type": "host", "seconds": 4}, "bad_message"),
        ({"type": "host", "seconds": 30.5}, "bad_message"),
        ({"type": "host", "bots": "clever"}, "bad_argument"),
        ({"type": "host", "rules": {"seats": 5}}, "bad_rules"),
        ({"type": "enter", "match": "\ud800"}, "no_match"),
        ({"type": "host", "rules": {"seats": 2.5}}, "wrong_type"),
        ({"type": "enter", "match": "none"}, "no_match"),
        ({"type": "enter", "match": name, "token": other_token}, "bad_token"),
        ({"type": "enter", "match": name, "token": "\ud800"}, "bad_token"),
        ({"type": "enter", "match": name, "token": 1}, "bad_message"),
        ({"type": "move", "move": "draw", "prompt": 0}, "bad_message"),
    ]:
        assert stranger.ask(**message)["code"] == code, message

    watcher = server.enter(name)
    assert watcher.ask(type="enter", match=name, token=token)["code"] == "bad_message"
    assert an.move("draw", 0)["code"] == "round_over"
    server.sit(name, "Bình")
    assert watcher.ask(type="sit", name="Chi")["code"] == "no_seat"
    an.ask(type="ready")
    watcher.until(lambda state: state["view"])
    for kind in "move", "hint", "leave", "ready":
        assert watcher.ask(type=kind, move="draw", prompt=0)["code"] == "not_seated"


def test_a_finished_round_can_be_downloaded_and_stepped_through(server):
    name, an, _ = server.start().host(name="An", rules={"preset": "online", "seats": 2})
    assert server.get(f"matches/{name}/0/record.json")[0] == 404
    play_round(an)
    table = server.stored_match(name).table
    an.ask(type="ready")
    an.until(lambda state: state["round"] == 1 and state["view"]["legal"])
    for path in "1/record", "1/review", "2/record":
        assert server.get(f"matches/{name}/{path}.json")[0] == 404

    record = json.loads(server.get(f"matches/{name}/0/record.json")[1])
    assert record == table.record(result=True) | {"players": ["An", "b1"]}
    steps = json.loads(server.get(f"matches/{name}/0/review.json")[1])["steps"]
    assert [event for step in steps for event in step["events"]] == table.events(None)
    assert steps[-1]["view"] == table.view(None)
    dealt = [card for group in steps[0]["hands"][1] for card in group["cards"]]
    assert sorted(dealt) == sorted(table.events(1)[0]["hand"])
