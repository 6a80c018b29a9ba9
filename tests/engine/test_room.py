"""A room on a simulated clock, one promise at a time."""

import copy
import json
import math
import pickle

import pytest
from rounds import NARROW, WIDE, match_of, play, rigged

import chanfast as cf

NAMES = ["an", "bình", "chi", "dũng"]
ALSO_WIDE = "2v 3v 3v 3w 3w 4v 4v 4w 4w 5w 5w 7v 7v 7s 8w 8s 9w 9s 7s"
"""It wins on any 2, as WIDE does."""


def room_at(table, present=None, **settings):
    names = NAMES[: table.rules.seats]
    room = cf.Room(match_of(table, names), **settings)
    for name in names if present is None else present:
        room.enter(name, 0)
    return room


def move(room, player, text, now):
    return room.play(player, text, room.state(player)["view"]["prompt"], now)


def run_until(room, holds):
    """Tick on time until the spectators' state is like this. Gives the time."""
    while True:
        now = room.wake_at
        room.tick(now)
        if holds(room.state(None)):
            return now


def is_over(state):
    return state["view"]["phase"] == "over"


def of(room, player):
    return next(each for each in room.state(None)["players"] if each["player"] == player)


def made_for(room, player):
    return [(each["move"], each["why"]) for each in room.state(player)["made_for_you"]]


def drawn(*hands, **rules):
    """Seat 1 has just drawn 2w."""
    return play(rigged(cf, *hands, stock="2w", **rules), "0 discard c, 1 draw")


def finished(**settings):
    return room_at(play(drawn("", WIDE, "", pot=True), "1 win"), **settings)


def test_a_turn_a_hold_and_the_next_turn():
    room = room_at(cf.Table(cf.Rules(seats=3), seed=33))
    assert (room.wake_at, room.state("bình")["deadline"]) == (30, 30)
    assert move(room, "an", cf.Move("discard 6s"), 1.5) == (("an", "bình", "chi"), ())
    state = room.state("bình")
    assert (state["held"], state["deadline"], state["view"]["legal"]) == (True, 4.5, [])
    assert room.tick(4.4).changed == ()
    assert room.tick(10).changed == ("an", "bình", "chi")
    state = room.state("bình", since=1)
    assert (state["held"], state["deadline"]) == (False, 40)
    assert (state["view"], state["events"]) == (
        room.match.table.view(1),
        room.match.table.events(1, 1),
    )


@pytest.mark.parametrize("name", ["an", "dũng", 'a"\\', "😀"])
def test_a_state_is_the_same_as_text(name):
    room = cf.Room(cf.Match("online", seed=1, players=[name, "b"]), now=-40.25)
    text = room.state_json(name)
    assert text.isascii()
    assert json.loads(text) == room.state(name)
    assert (room.state(name)["you"], room.state(name)["deadline"]) == (name, -10.25)


def test_an_answer_takes_effect_and_is_paid_only_when_its_hold_ends():
    room = room_at(drawn("", "", "2w 2w 2w", pot=True))
    antes = room.transfers
    assert move(room, "chi", "chiu", 1) == (("chi",), ())
    assert (room.state("chi")["view"]["legal"], room.wake_at) == ([], 3)
    assert room.match.transfers == antes
    paid = room.tick(3).transfers
    assert [(each.payer, each.reason) for each in paid] == [("an", "chiu"), ("bình", "chiu")]
    assert room.transfers == room.match.transfers == antes + paid


def test_a_claim_closes_when_its_hold_ends_even_before_the_tick():
    room = room_at(drawn("", "", "2w 2w 2w"))
    with pytest.raises(cf.MoveError, match="time for this move has run out"):
        move(room, "chi", "chiu", 3.01)
    room.tick(3.01)
    assert made_for(room, "chi") == [("skip", "late")]
    assert made_for(room, "an") == made_for(room, None) == []


@pytest.mark.parametrize("order", [("bình", "chi"), ("chi", "bình")])
def test_a_win_that_loses_on_claim_order_is_accepted_recorded_and_told(order):
    room = room_at(drawn("", WIDE, ALSO_WIDE))
    for now, player in enumerate(order):
        move(room, player, "win", now)
    assert not room.state("chi")["lost_win"]
    room.tick(3)
    room = cf.Room.from_record(room.record(), 0)
    assert room.match.table.result.seat == 1
    assert room.match.table.record()["lost_wins"] == [2]
    assert [room.state(each)["lost_win"] for each in (*NAMES[:3], None)] == [0, 0, 1, 0]


def test_a_false_win_is_refused_during_a_hold_and_fined_after_it():
    room = room_at(drawn("", "", "2w 2w 2w", faults="penalize"))
    for player in "an", "chi":
        with pytest.raises(cf.MoveError):
            move(room, player, "win", 1)
    room.tick(3)
    move(room, "an", "win", 4)
    assert room.state(None)["view"]["result"]["outcome"] == "false_win"


@pytest.mark.parametrize("stand_in", [None, "planner", "random"])
@pytest.mark.parametrize(("why", "when"), [("late", 63), ("away", 3.6)])
def test_the_table_wins_for_a_player_and_makes_the_least_call(why, when, stand_in):
    table = play(rigged(cf, "", NARROW, stock="2v", preset="online"), "0 discard c, 1 draw")
    room = room_at(table, ["bình"] if why == "late" else [], grace=0, stand_in=stand_in)
    assert run_until(room, is_over) == when
    result = room.match.table.result
    assert (result.outcome, result.call) == ("won", {"bach_thu": 1})
    assert made_for(room, "bình") == [("win", why), ("call", why)]
    record = room.match.table.record()
    assert record["made_for"] == room.state("bình")["made_for_you"]
    assert cf.Table.from_record(record).record() == record


@pytest.mark.parametrize("stand_in", [None, "planner"])
@pytest.mark.parametrize("way", ["waits", "drops", "leaves", "is restarted"])
def test_a_winner_who_does_not_call_gets_the_least_call(way, stand_in):
    table = play(rigged(cf, "", NARROW, stock="2v", preset="online"), "0 discard c, 1 draw")
    room = room_at(table, stand_in=stand_in, vacate=20)
    move(room, "bình", "win", 1)
    room.tick(3)
    if way == "leaves":
        room.leave("bình", 4)
    if way in ("drops", "leaves"):
        room.exit("bình", 4)
    if way == "is restarted":
        room = cf.Room.from_record(room.record(), 0)
    run_until(room, is_over)
    assert room.match.table.result.call == {"bach_thu": 1} != room.match.table.result.cuoc
    assert made_for(room, "bình") == [("call", "late" if way == "waits" else "away")]


def test_a_bot_calls_all_that_holds():
    table = play(rigged(cf, "", NARROW, stock="2v", preset="online"), "0 discard c, 1 draw")
    room = room_at(table, ["an"], bots=["bình"])
    run_until(room, is_over)
    assert room.match.table.result.call == room.match.table.result.cuoc
    assert "made_for" not in room.match.table.record()


def test_the_table_skips_a_win_that_would_be_fined():
    room = room_at(drawn("", "", WIDE, minimum=40), stand_in="planner")
    room.tick(3)
    assert made_for(room, "chi") == [("skip", "late")]


def test_a_player_is_away_after_the_grace_and_comes_back_to_what_was_missed():
    room = room_at(cf.Table(cf.Rules(seats=2), seed=1))
    room.enter("an", 1)
    assert room.exit("an", 2).changed == ()
    assert room.exit("an", 5).changed == ("bình",)
    assert (of(room, "an")["present"], of(room, "an")["away"], room.wake_at) == (False, False, 20)
    room.tick(20)
    assert of(room, "an")["away"]
    assert room.enter("an", 21).changed == ("an", "bình")
    assert not of(room, "an")["away"]
    [missed] = room.state("an", since=1)["events"]
    assert made_for(room, "an") == [(f"discard {missed['card']}", "away")]


def test_a_player_who_stays_away_gives_the_seat_to_a_bot():
    room = finished(vacate=100)
    room.exit("an", 10)
    assert run_until(room, lambda state: not state["players"][0]["stays"]) == 110
    assert (room.match.next_players, room.wake_at) == (("bình", "chi", "b1"), None)
    assert of(room, "b1")["bot"]


def test_sitting_and_leaving_can_be_repeated_and_undone():
    room = finished()
    with pytest.raises(cf.ChanError, match="every seat is taken"):
        room.sit("dũng", 0)
    assert room.leave("an", 1).changed == ("an", "bình", "chi")
    assert room.leave("an", 1).changed == ()
    room.sit("an", 2)
    assert room.match.next_players == ("an", "bình", "chi")
    room.leave("an", 3)
    for _ in range(2):
        room.sit("dũng", 4)
    assert room.match.next_players == ("bình", "chi", "dũng")
    with pytest.raises(cf.ChanError, match="name of a bot"):
        room.sit("b1", 5)


def test_the_next_deal_waits_for_those_who_are_here_but_not_for_ever():
    room = finished()
    assert room.wake_at is None
    room.ready("an", 100)
    room.ready("bình", 110)
    assert room.wake_at == 130
    room.exit("chi", 111)
    assert room.wake_at == 126
    room.enter("chi", 112)
    room.ready("chi", 113)
    antes = room.tick(room.wake_at).transfers
    assert [(each.round, each.reason) for each in antes] == [(1, "ante")] * 3
    assert (room.state("an")["deadline"], of(room, "an")["ready"]) == (143, False)


def test_players_gather_and_the_first_to_be_ready_has_the_cards_dealt():
    match = cf.Match("online", seed=1, players=["an", "b1", "b2"])
    room = cf.Room(match, bots=["b1", "b2"], gather=True)
    assert room.enter("an", 0) == (("an",), ())
    assert room.sit("bình", 1) == (("an",), ())
    room = cf.Room.from_record(room.record())
    state = room.state("an")
    assert (state["view"], state["events"], room.in_play) == (None, [], False)
    assert {(each["seat"], each["balance"]) for each in state["players"]} == {(None, 0)}
    with pytest.raises(cf.MoveError, match="no round"):
        room.play("an", "win", 0, 2)
    room.ready("an", 2)
    antes = room.tick(room.wake_at).transfers
    assert [each.payer for each in antes] == ["an", "bình", "b1"]
    assert (room.in_play, room.state("bình")["view"]) == (True, room.match.table.view(1))
    with pytest.raises(cf.ChanError, match="has begun"):
        cf.Room(match_of(drawn("", ""), NAMES[:2]), gather=True)


def test_closing_voids_the_round_and_refunds_the_pot():
    room = room_at(drawn("", WIDE, pot=True))
    update = room.close(1)
    assert (update.changed, {each.reason for each in update.transfers}) == (
        ("an", "bình"),
        {"refund"},
    )
    state = room.state("an")
    assert (state["closed"], state["view"]["result"], room.wake_at) == (True, None, None)
    assert room.close(2) == ((), ())
    with pytest.raises(cf.MoveError):
        move(room, "bình", "win", 2)


def test_closing_during_the_last_hold_does_not_show_whether_a_seat_could_win():
    deck = rigged(cf, "", "", WIDE, stock="c 3v 3v 3w 3w 4v 4v 4w 4w 5w 5w 3v 3v 3w 3w").record()
    deck = deck["deck"].split()
    rest = sorted(deck[58:], key=lambda card: card[0] == "2")
    deck[58:] = [*rest[:21], rest[-1], *rest[21:-1]]
    twin = [*deck[:38], *deck[81:], *deck[57:81], *deck[38:57]]
    states, ended = [], []
    for cards in deck, twin:
        table = cf.Table(cf.Rules(seats=3, pot=True), deck=cards)
        room, now = room_at(table), 0
        while (state := room.state(None))["view"]["stock"] > 1:
            if state["held"]:
                room.tick(now := room.wake_at)
            else:
                player = NAMES[state["view"]["turn"]]
                move(room, player, room.state(player)["view"]["legal"][-1], now)
        ended.append(room.match.table.result is not None)
        update = room.close(now)
        assert room.transfers == room.match.transfers
        assert cf.Room.from_record(room.record()).state("an") == room.state("an")
        states.append((update, [room.state(each) for each in ("an", "bình", None)]))
    assert ended == [False, True]
    assert states[0] == states[1]


def test_a_spectator_who_has_not_entered_is_not_shown_a_lone_claim():
    rooms = [room_at(drawn("", hand), ["bình"], bots=["an"]) for hand in (WIDE, "")]
    assert [room.state("bình")["deadline"] for room in rooms] == [30, 1]
    assert [room.state(None)["deadline"] for room in rooms] == [None, None]


def test_alone_with_bots_holds_are_short_and_a_claim_has_a_turn_until_someone_watches():
    assert room_at(drawn("", "", WIDE), ["bình"], bots=["an", "chi"]).wake_at == 1
    room = room_at(drawn("", WIDE), ["bình"], bots=["an"])
    assert room.wake_at == 30
    assert room.enter(None, 10).changed == ("bình", None)
    room.exit(None, 11)
    room.enter(None, 12)
    assert room.wake_at == 13


def test_only_one_who_is_alone_with_bots_can_stop_the_clocks():
    room = room_at(cf.Table(cf.Rules(seats=2), seed=1), ["an"], bots=["bình"])
    room.pause("an", 10)
    room.tick(1000)
    assert (room.wake_at, room.state("an")["deadline"], made_for(room, "an")) == (None, None, [])
    assert copy.copy(room).wake_at is None
    room.resume("an", 1000)
    assert room.wake_at == 1030
    room.pause("an", 1010)
    room.enter(None, 2000)
    room.pause("an", 2010)
    assert room.wake_at == 2030


def test_a_bot_that_enters_thinks_outside_the_room_and_is_stood_in_for_if_late():
    room = room_at(cf.Table(cf.Rules(seats=2), seed=1), ["bình"], bots=["an"])
    assert room.wake_at == pytest.approx(0.6)
    room.enter("an", 0)
    assert room.wake_at == 30
    late, chosen = copy.copy(room), cf.Bot("search", seed=1, rollouts=20).move(room.match.table, 0)
    move(room, "an", chosen, 2)
    assert room.match.table.record()["moves"] == [f"0 {chosen}"]
    late.tick(30)
    assert len(late.match.table.record()["moves"]) == 1


def test_a_restart_keeps_claims_and_absences_and_waits_for_those_who_were_here():
    table = drawn("", "", "2w 2w 2w")
    room = room_at(table, ["bình", "chi"], grace=1)
    room.tick(1)
    move(room, "chi", "chiu", 2)
    room = cf.Room.from_record(json.loads(json.dumps(room.record())), now=-500)
    assert [of(room, each)["away"] for each in NAMES[:3]] == [True, False, False]
    assert (room.state("an")["deadline"], room.wake_at) == (None, -499)
    room.enter("chi", -499.5)
    assert run_until(room, lambda state: not state["held"]) == -496
    assert room.state("an")["events"][-1]["type"] == "chiu"
    assert [of(room, each)["away"] for each in NAMES[:3]] == [True, True, False]


def test_a_restart_waits_for_those_whose_connections_the_stopping_server_dropped():
    room = room_at(drawn("", "", "2w 2w 2w"))
    for player in NAMES[:3]:
        room.exit(player, 1)
    room = cf.Room.from_record(room.record(), now=0)
    assert room.wake_at == 15
    for player in NAMES[:3]:
        room.enter(player, 10)
    move(room, "chi", "chiu", 12)
    room.tick(13)
    assert room.state("an")["events"][-1]["type"] == "chiu"


def test_copies_and_pickles_go_on_alike_and_apart():
    room = room_at(drawn("", WIDE))
    move(room, "bình", "win", 0.1)
    for twin in copy.copy(room), copy.deepcopy(room), pickle.loads(pickle.dumps(room)):
        assert twin.record() == room.record()
        assert twin.tick(3).changed == ("an", "bình")
        assert (twin.match.table.result.seat, room.match.table.result) == (1, None)


def test_a_room_catches_up_with_changes_to_its_match():
    match = cf.Match("online", seed=1, players=NAMES[:2])
    room = cf.Room(match, grace=0)
    assert room.match is match
    now = run_until(room, is_over)
    match.join("chi")
    match.next_round(rules="dan_gian")
    assert room.state("chi")["view"] == match.table.view(2)
    assert room.wake_at == now
    assert room.tick(now).transfers == match.transfers
    run_until(room, is_over)


BAD_CALLS = {
    "a clock that goes backwards": lambda room: room.tick(0.999999999),
    "no time": lambda room: room.enter("an", math.nan),
    "an endless time": lambda room: room.close(math.inf),
    "milliseconds since 1970": lambda room: room.tick(1_767_225_600_000),
    "time as text": lambda room: room.tick("2"),
    "time as a flag": lambda room: room.tick(True),
    "an empty name": lambda room: room.enter("", 2),
    "a long name": lambda room: room.sit("x" * 129, 2),
    "a stranger who exits": lambda room: room.exit("nobody", 2),
    "a stranger who plays": lambda room: room.play("nobody", "win", 4, 2),
    "a spectator who plays": lambda room: room.play(None, "win", 4, 2),
    "a stale prompt": lambda room: room.play("bình", "win", 2, 2),
    "no prompt": lambda room: room.play("bình", "win", None, 2),
    "no move": lambda room: room.play("bình", "dance", 4, 2),
    "a turn during a hold": lambda room: room.play("bình", "pass", 4, 2),
    "a seat that was not asked": lambda room: room.play("an", "skip", 4, 2),
    "ready during a round": lambda room: room.ready("an", 2),
    "events from before the first": lambda room: room.state_json("an", -1),
}


@pytest.mark.parametrize("call", BAD_CALLS.values(), ids=BAD_CALLS)
def test_bad_input_changes_nothing(call):
    room = room_at(drawn("", WIDE))
    room.tick(1)
    before = room.record()
    with pytest.raises((cf.ChanError, TypeError)):
        call(room)
    assert room.record() == before


@pytest.mark.parametrize(
    "settings", [{"turn": -1}, {"hold": math.nan}, {"now": 1e10}, {"bots": [""]}, {"bot": "wise"}]
)
def test_bad_settings_are_refused(settings):
    with pytest.raises(cf.ChanError):
        cf.Room(cf.Match(), **settings)


def test_names_are_limited_but_a_seat_can_always_be_entered():
    room = cf.Room(cf.Match())
    for number in range(196):
        room.enter(f"guest {number}", 0)
    with pytest.raises(cf.LimitError):
        room.enter("one more", 0)
    assert "0" in room.enter("0", 0).changed

    room.leave("0", 0)
    before = room.record()
    with pytest.raises(cf.LimitError):
        room.sit("one more", 0)
    assert room.record() == before
    room.sit("guest 0", 0)
    assert cf.Room.from_record(room.record()).match.next_players[-1] == "guest 0"


def test_a_damaged_record_is_refused_or_plays_on():
    room = room_at(drawn("", WIDE, pot=True))
    move(room, "bình", "win", 1)
    record, refusals = room.record(), 0
    guest = record["room"]["guests"][0]
    values = [-1, 0, 1, 2, 99, 2**70]
    values += [None, True, "away", "an", [], ["an"], {"an": "win"}, {"x": "c"}]
    damaged = [{key: value} for key in record["room"] for value in values]
    damaged += [{"guests": [guest | {key: value}]} for key in guest for value in values]
    for damage in damaged:
        try:
            room = cf.Room.from_record(record | {"room": record["room"] | damage}, 0)
        except cf.ChanError:
            refusals += 1
        else:
            run_until(room, is_over)
    assert len(damaged) / 2 < refusals < len(damaged)
    with pytest.raises(cf.FormatError, match="upgrade"):
        cf.Room.from_record(record | {"room": record["room"] | {"format": 2}}, 0)
