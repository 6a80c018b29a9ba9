"""The C interface's own checks, on the copy in the extension, so that the sanitizers see them."""

import ctypes as ct
import json
import random
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from c_interface import CONSTANTS, PROTOTYPES, C, Library, StatusError, passed

import chanfast as cf
from chanfast.capi import __pyx_capi__ as capsules

WAITING = "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]"
name_of = ct.PYFUNCTYPE(ct.c_char_p, ct.py_object)(("PyCapsule_GetName", ct.pythonapi))
open_capsule = ct.PYFUNCTYPE(ct.c_void_p, ct.py_object, ct.c_char_p)(
    ("PyCapsule_GetPointer", ct.pythonapi)
)


@pytest.fixture
def lib():
    library = Library(lambda name: open_capsule(capsules[name], name_of(capsules[name])))
    yield library
    library.close()


def refusal(function, *arguments):
    with pytest.raises(StatusError) as caught:
        function(*arguments)
    return caught.value.error


def new_table(lib, rules=None, seed=1):
    return lib.get("table_new", rules, ct.c_uint64(seed), None, 0, C.NONE)


def batch_of(ids):
    batch = C.batch(len(ids), ids.ctypes.data, ids.shape[1])
    batch.keep_alive = ids
    return batch


def play_out(lib, table, bot):
    while pending := lib.items("table_pending", table):
        move = lib.get("bot_move", bot, table, pending[0])
        lib.call("table_play", table, pending[0], move, C.NONE)


def good_arguments(lib, name):
    """Arguments that the function accepts, by parameter. Every output is scratch memory."""
    size = 19 if name.endswith(("waits", "score")) else 20
    table = new_table(lib, lib.get("rules_load", '{"faults": "penalize"}'))
    bot = lib.get("bot_new", C.BOT_GREEDY, 1, 0)
    match = lib.get("match_new", None, ct.c_uint64(1), None)
    play_out(lib, lib.get("match_table", match), bot)
    saved = {"table": lib.text("table_save", table), "match": lib.text("match_save", match)}
    texts = {"hand": WAITING, "cards": "2v", "call": "chi", "move": "draw", "rules": "{}"} | saved
    move = lib.get("table_default_move", table, 0)
    special = {
        "hand_discards": "c",
        "table_report": "trai_vi",
        "table_set_data": "{}",
        "explain": '"pot"',
        "events_advise": json.dumps(cf.Table(seed=1).events(0)),
        "table_answer": lib.text("move_format", move, None),
    }
    special |= {"match_join": "lan", "match_leave": "0", "match_buy_in": "0", "match_replace": "0"}
    room = None
    if name.startswith("room_"):
        kept = lib.get("match_new", None, ct.c_uint64(1), None) if name == "room_play" else match
        room = lib.get("room_new", kept, 0, 30, 3, 15, 300, None, 0, C.BOT_GREEDY, C.NONE, 0)
        texts["room"] = lib.text("room_save", room) if name == "room_load" else "0"
    if name == "room_play":
        table = lib.get("match_table", kept)
        seat = lib.items("table_pending", table)[0]
        answer = lib.text("move_format", lib.get("table_default_move", table, seat), None)
        special |= {"player": str(seat), "move": answer}
    if name == "match_join":
        lib.call("match_leave", match, "0")
    if name == "table_claimed_win":
        table = lib.get("match_table", match)
    by_type = {
        "char*": special.get(name, texts.get(name.split("_")[0])),
        "char**": (ct.c_char_p * 2)(b"lan", b"minh"),
        "chanfast_hand*": lib.get("hand_parse", WAITING + " 9w" * (size - 19)),
        "chanfast_occasion*": C.occasion(22, C.SOURCE_OWN_DRAW),
        "chanfast_call*": C.call(),
        "chanfast_error*": refusal(lib.get, "hand_parse", "2v"),
        "chanfast_move*": move,
        "chanfast_batch*": batch_of(cf.batch.deal(2, size, seed=1)),
        "chanfast_rules*": None,
        "chanfast_table*": table,
        "chanfast_match*": match,
        "chanfast_bot*": bot,
        "chanfast_room*": room,
        "double*": None,
        "uint8_t*": bytes(1),
        "uint64_t*": None,
    }
    numbers = {
        "capacity": 2**16,
        "size": 20,
        "count": 1 + name.endswith("players"),
        "occasion_count": 1,
        "rows": 2,
    }
    arguments = {}
    for kind, parameter, _ in PROTOTYPES[name][1][:-1]:
        if "*" not in kind:
            arguments[parameter] = numbers.get(parameter, 0)
        elif kind.startswith("const ") or kind in {
            "chanfast_table*",
            "chanfast_match*",
            "chanfast_room*",
        }:
            given = by_type[kind.removeprefix("const ")]
            given = special.get(parameter, given) if name == "room_play" else given
            arguments[parameter] = {"deck": None, "options": None, "newcomer": "lan"}.get(
                parameter, given
            )
        else:
            arguments[parameter] = np.zeros(2**14, np.int64)
    return arguments


@pytest.mark.parametrize(
    "name", [name for name, (result, given) in PROTOTYPES.items() if given and result == "int32_t"]
)
def test_every_argument_is_checked(lib, name):
    good = good_arguments(lib, name)
    optional = {"needed", "seed", "deck", "replacing", "seen"}
    if name in {"room_enter", "room_exit", "room_state"}:
        optional.add("player")
    if name in {"batch_score", "batch_decompose"}:
        optional |= {"win", "base", "ga", "total", "calls"}
        optional |= {"chan", "second_chan", "ca", "ba_dau", "que"}
    for kind, parameter, _ in PROTOTYPES[name][1][:-1]:
        if parameter in optional | {"gather"} or good[parameter] is None:
            continue
        largest = [] if parameter in {"capacity", "threads", "since"} else [2**31 - 1]
        wrong = [None] if "*" in kind else [-7, *largest] if kind == "int32_t" else [-7, -(2**63)]
        for value in [float("nan"), -1e10] if kind == "double" else wrong:
            arguments = (good | {parameter: value}).values()
            error = refusal(lib.call, name, *arguments)
            assert error.status in {C.BAD_ARGUMENT, C.WRONG_SIZE, C.STALE_PROMPT}, parameter
            assert lib.raw[name](*map(passed, arguments), None) == error.status
    lib.call(name, *(None if key in optional - {"seed"} else good[key] for key in good))


def test_a_room_shares_its_match_and_answers_as_in_python(lib):
    match = lib.get("match_new", lib.get("rules_load", '{"pot": true}'), ct.c_uint64(1), None)
    bots = (ct.c_char_p * 1)(b"3")
    room = lib.get("room_new", match, 0.5, 30, 3, 15, 300, bots, 1, C.BOT_PLANNER, C.NONE, 0)
    lib.free("match", match)
    twin = cf.Room(cf.Match(cf.Rules(pot=True), seed=1), 0.5, bots=["3"])
    lib.call("room_enter", room, "0", 1)
    update = twin.enter("0", 1)
    while True:
        transfers = [each._asdict() for each in update.transfers]
        assert lib.json("room_update", room) == {"changed": ["0"], "transfers": transfers}
        assert lib.text("room_state", room, "0", 0) == twin.state_json("0")
        if not lib.get("room_in_play", room):
            break
        now = lib.get("room_wake_at", room)
        lib.call("room_tick", room, now)
        update = twin.tick(now)
    assert lib.json("room_save", room) == twin.record()


@pytest.mark.parametrize(
    "text", ["nhị vạn, tứ sachh", "2v " * 19, "lão", "2v " + "ế" * 300, "2v " + "\x01" * 300, ""]
)
def test_a_failure_is_explained_as_in_python(lib, text):
    with pytest.raises(cf.ChanError) as caught:
        cf.Hand(text)
    described = lib.text("error_describe", refusal(lib.get, "hand_parse", text))
    assert json.loads(described)["reason"] == caught.value.reason != "other"
    for language in "en", "vi":
        told = lib.text("explain", described, json.dumps({"language": language}), None)
        assert told == cf.display.explain(caught.value, language)


def test_the_catalogue_is_pythons(lib):
    assert lib.json("phrases", None, None) == cf.display.phrases()
    assert lib.json("error_describe", refusal(lib.get, "rules_load", "{"))["reason"] == "other"


def test_freeing_null_does_nothing(lib):
    assert {lib.raw[name](None) for name in PROTOTYPES if name.endswith("_free")} == {None}


def test_versions_and_layouts_are_fixed(lib):
    assert lib.raw["version"]().decode() == cf.__version__
    assert lib.raw["interface"]() == C.INTERFACE
    structs = C.error, C.hand, C.groups, C.occasion, C.call, C.score, C.move, C.discard
    assert [ct.sizeof(struct) for struct in structs] == [512, 35, 20, 8, 48, 64, 52, 16]


def test_constants_are_the_engines_codes(lib):
    for code in range(C.INTERNAL, C.BAD_FILE + 1):
        assert CONSTANTS[lib.text("key", C.KEY_STATUS, code).upper()] == code
    for kind, members in ("SOURCE", cf.Source), ("CUOC", cf.Cuoc), ("FAULT", cf.Fault):
        for code, member in enumerate(members):
            assert lib.text("key", CONSTANTS[f"KEY_{kind}"], code) == member
            assert kind == "FAULT" or CONSTANTS[f"{kind}_{member.name}"] == code
    for name, code in CONSTANTS.items():
        if name.startswith("MOVE_"):
            assert lib.text("move_format", C.move(code), None).startswith(name[5:].lower())
    melds = lib.get("hand_parse", WAITING).melds
    assert melds[:3] == [C.MELD_CHAN + 9, C.MELD_CA + 18, 0]


def test_a_small_buffer_is_left_alone(lib):
    buffer, needed = ct.create_string_buffer(b"######"), ct.c_int64()
    arguments = "cards_format", bytes([0, 24]), 2, C.STYLE_SHORT, buffer
    assert refusal(lib.call, *arguments, 4, needed).status == C.BUFFER_TOO_SMALL
    assert (buffer.value, needed.value) == (b"######", 5)
    lib.call(*arguments, 5, needed)
    assert buffer.raw == b"2v c\0#\0"


def test_an_error_gives_the_position_and_the_fault(lib):
    error = refusal(lib.get, "hand_parse", "2v bogus")
    assert (error.status, error.position, error.row, error.fault) == (C.UNKNOWN_WORD, 3, -1, -1)

    table, bot = new_table(lib), lib.get("bot_new", C.BOT_RANDOM, 1, 0)
    faults = set()
    while pending := lib.items("table_pending", table):
        seat, saved = pending[0], lib.text("table_save", table)
        legal = {move.code for move in lib.items("table_legal_moves", table, seat)}
        for code in set(range(C.MOVE_DRAW)) - legal:
            error = refusal(lib.call, "table_play", table, seat, C.move(code), C.NONE)
            assert (error.status == C.FAULT) == (error.fault != C.NONE)
            faults.add(error.fault)
        assert lib.text("table_save", table) == saved
        lib.call("table_play", table, seat, lib.get("bot_move", bot, table, seat), C.NONE)
    assert len(faults) > 1


def test_any_bytes_are_judged_as_a_batch_judges_them(lib):
    chance, statuses = random.Random(1), set()
    codes = [0, 1, 32, 33, 56, 57, 64, 65, 66, 88, 96, 97, 128, 255]
    for _ in range(5000):
        hand = C.hand()
        for _ in range(chance.choice([0, 0, 1, 2, 4])):
            hand.melds[chance.randrange(10)] = chance.choice(codes)
        laid = sum(4 if code >= C.MELD_CHIU else 2 for code in hand.melds if code)
        for card in chance.sample(range(100), chance.choice([18, 19, 19, 20, 20, 21]) - laid):
            hand.counts[card // 4] += 1
        if chance.random() < 0.1:
            hand.counts[chance.randrange(25)] = chance.choice([5, 7, 8, 16, 128, 255])
        batch = C.batch(1, ct.addressof(hand.counts), 25, ct.addressof(hand.melds), 10)
        status, distance = lib.get("batch_validate", batch, 0, 1), ct.c_uint8()
        assert lib.raw["hand_distance"](passed(hand), passed(distance), None) == status
        assert status or distance.value == lib.get("batch_distance", batch, 1)
        statuses.add(status)
    assert statuses == {C.OK, C.TOO_MANY_COPIES, C.WRONG_SIZE, C.BAD_MELD}


def test_hands_and_calls_agree_with_python(lib):
    hand, ours = lib.get("hand_parse", WAITING), cf.Hand(WAITING)
    assert lib.text("hand_format", hand, C.STYLE_ZH) == ours.format("zh")
    assert lib.get("hand_improving", hand) == sum(1 << int(card) for card in ours.improving())
    held = lib.get("hand_score", hand, C.occasion(22, C.SOURCE_OWN_DRAW), None).call
    for text, total, right in ("chì, tôm", 5, 1), ("chíu ù, bạch thủ, 2 tôm, lèo", 9, 0):
        call = lib.get("call_parse", text, None)
        assert lib.get("call_score", call, None).total == total
        assert lib.get("call_is_right", call, held, None) == right


def test_discards_are_ranked_as_in_python(lib):
    text = f"{WAITING} 2s"
    hand = lib.get("hand_parse", text)
    for seen in (None, "9w 9w [4s 4s]"):
        ranked = lib.items("hand_discards", hand, seen, None)
        assert [(each.card, each.distance, each.improving, each.live) for each in ranked] == [
            (card, distance, sum(1 << each for each in improving), live)
            for card, distance, improving, live in cf.Hand(text).discards(seen)
        ]
    fifth_copy = refusal(lib.call, "hand_discards", hand, "222v", None, None, 0, None)
    assert fifth_copy.status == C.TOO_MANY_COPIES


def test_part_of_a_hand_is_arranged(lib):
    part = C.hand()
    groups = lib.get("hand_arrange", "2v 2v 3v 3s c [5v 5v]", part)
    assert (groups.chan, groups.ca, groups.que) == (1, 0b101000, 1 << 24)
    assert (sum(part.counts), part.melds[0]) == (5, C.MELD_CHAN + 9)
    for text, status in ("222v [2v 2v]", C.TOO_MANY_COPIES), (WAITING + " c c", C.WRONG_SIZE):
        assert refusal(lib.get, "hand_arrange", text, part).status == status


def test_a_struct_that_means_nothing_is_refused(lib):
    for code, count in (C.CUOC_TOM, 8), (C.CUOC_NHA_LAU, 1), (47, 1):
        call = C.call()
        call.cuoc[code] = count
        assert refusal(lib.get, "call_score", call, None).status == C.INVALID_CALL
    assert (
        refusal(lib.text, "move_format", C.move(C.MOVE_DRAW, call), None).status == C.CONTRADICTION
    )
    assert refusal(lib.text, "move_format", C.move(256), None).status == C.BAD_ARGUMENT
    assert refusal(lib.text, "cards_format", bytes([25]), 1, 0).status == C.BAD_CARD
    assert refusal(lib.get, "match_new", None, None, bytes([25] * 100)).status == C.BAD_CARD
    hand = lib.get("hand_parse", WAITING)
    for fields in (25, 1), (22, 5), (22, 1, 2), (22, 1, 0, 0, 0, (0, 0, 1)):
        error = refusal(lib.get, "hand_score", hand, C.occasion(*fields), None)
        assert error.status == (C.BAD_CARD if fields[0] == 25 else C.BAD_ARGUMENT)


def test_a_batch_names_its_first_bad_row(lib):
    ids = np.empty((100, 20), np.uint8)
    lib.call("batch_deal", 100, 20, 7, 0, ids)
    assert np.array_equal(ids, cf.batch.deal(100, 20, seed=7))
    occasions = (C.occasion * 100)(*[C.occasion(C.NO_CARD)] * 100)
    arguments = "batch_score", batch_of(ids), occasions, 100, None, 0, *[None] * 5
    occasions[60].reserved[0] = 1
    assert refusal(lib.call, *arguments).row == 60
    ids[40, 3] = 25
    error = refusal(lib.call, *arguments)
    assert (error.status, error.row) == (C.BAD_CARD, 40)


def test_a_batch_of_impossible_size_is_refused(lib):
    good = batch_of(cf.batch.deal(2, 20, seed=1))
    packed, cards = lib.get("batch_pack", good, 0), good.cards
    for batch, status in [
        (C.batch(-1, cards, 20), C.BAD_ARGUMENT),
        (C.batch(2**62, cards, 20), C.BAD_ARGUMENT),
        (C.batch(2, None, 20), C.BAD_ARGUMENT),
        (C.batch(2, cards, 2**32 + 20), C.BAD_ARGUMENT),
        (C.batch(2, cards, 20, None, 1), C.BAD_ARGUMENT),
        (C.batch(2, cards, 21), C.WRONG_SIZE),
        (C.batch(2, cards, 20, cards, 17), C.TOO_LARGE),
        (C.batch(3, packed=packed), C.CONTRADICTION),
        (C.batch(2, cards, 20, packed=packed), C.CONTRADICTION),
    ]:
        assert refusal(lib.get, "batch_pack", batch, 0).status == status
    lib.call("batch_is_win", C.batch(0, None, 25), 0, None)
    lib.call("batch_score", C.batch(0, None, 25), None, 0, None, 0, *[None] * 5)


@pytest.mark.parametrize("kind", ["random", "greedy", "planner", "search"])
def test_a_match_of_bots_agrees_with_python(lib, kind):
    rules = lib.get("rules_load", '{"seats": 3, "auto_call": false}')
    match = lib.get("match_new", rules, ct.c_uint64(5), None)
    bot = lib.get("bot_new", CONSTANTS[f"BOT_{kind.upper()}"], 9, 20)
    ours, our_bot = (
        cf.Match(cf.Rules(seats=3, auto_call=False), seed=5),
        cf.Bot(kind, seed=9, rollouts=20),
    )
    for number in range(3):
        table = lib.get("match_table", match)
        play_out(lib, table, bot)
        while (seat := ours.table.to_act) is not None:
            ours.table.play(seat, our_bot.move(ours.table, seat))
        assert lib.json("match_save", match) == ours.record()
        assert tuple(lib.items("match_totals", match)) == ours.totals
        assert lib.get("match_round", match) == number

        restored = lib.get("match_load", lib.text("match_save", match))
        lib.free("match", match)  # Its table lives on.
        for seat, viewer in (C.NONE, None), (0, 0), (2, 2):
            assert lib.json("table_view", table, seat) == ours.table.view(viewer)
            assert lib.json("table_paced_view", table, seat, 1) == ours.table.view(viewer, 1)
            assert lib.json("table_events", table, seat, 2) == ours.table.events(viewer, 2)
        assert lib.text("hand_format", lib.get("table_hand", table, 1), 0) == str(
            ours.table.hand(1)
        )
        assert lib.get("table_holds", table) == ours.table.holds
        assert lib.json("rules_save", lib.get("table_rules", table)) == ours.rules.to_dict()
        match = restored
        lib.call("match_next_round", match, None)
        ours.next_round()


def test_threads_share_rules_and_a_bot(lib):
    rules, bot = lib.get("rules_load", "{}"), lib.get("bot_new", C.BOT_SEARCH, 1, 20)

    def play(seed):
        table = new_table(lib, rules, seed)
        play_out(lib, table, bot)
        return lib.text("table_save", table)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(play, range(8))) == [play(seed) for seed in range(8)]


HOUSE = {"do": {"name": "chùa đổ", "wins_on": "9w", "laid": ["5v"], "points": [20, 17]}}


def test_a_house_picture_on_every_path(lib):
    fields = {"preset": "online", "pictures": HOUSE}
    rules = lib.get("rules_load", json.dumps(fields))
    hand, occasion = lib.get("hand_parse", WAITING), C.occasion(22, C.SOURCE_OWN_DRAW)
    held = lib.get("hand_score", hand, occasion, rules).call
    assert (held.cuoc[C.CUOC_HOUSE], held.cuoc[C.CUOC_CHI]) == (1, 0)
    assert lib.text("call_format", held, rules, C.STYLE_VI) == "2 tôm, chùa đổ"
    assert lib.text("move_format", C.move(C.MOVE_CALL, held), rules) == "call tom tom do"
    assert bytes(lib.get("move_parse", "call tom tom do", rules).call) == bytes(held)
    assert refusal(lib.get, "move_parse", "call tom tom do", None).status == C.UNKNOWN_WORD
    assert bytes(lib.get("call_parse", "chùa đổ, đôi tôm", rules)) == bytes(held)
    assert refusal(lib.text, "call_format", held, None, 0).status == C.INVALID_CALL
    score = C.score()
    assert lib.get("call_judge", "chì, chùa đổ", held, rules, score) == 1
    assert score.total == 25
    audit = lib.json("call_audit", "chì, chùa đổ", held, rules)
    assert audit == {"outcome": "won", "call_total": 25, "due": 25}
    batch = C.batch(1, ct.addressof(hand.counts), 25, ct.addressof(hand.melds), 10)
    assert bytes(lib.get("batch_score", batch, occasion, 1, rules, 1, *[None] * 4)) == bytes(held)
    assert lib.json("rules_callable_cuoc", rules) == cf.Rules.from_dict(fields).callable_cuoc()


def test_presets_and_faults_are_described(lib):
    assert lib.json("rules_presets") == list(cf.Rules.PRESETS)
    for fault in cf.Fault:
        about = lib.json("fault_describe", fault.code)
        assert (about["name"], about["vi"]) == (fault.vietnamese, fault.explain("vi"))


def test_a_clients_prompt_of_none_is_stale(lib):
    table = new_table(lib)
    twin = lib.get("table_copy", table)
    move = lib.text("move_format", lib.get("table_default_move", table, 0), None)
    assert refusal(lib.call, "table_answer", table, 0, move, C.NONE).status == C.STALE_PROMPT
    lib.call("table_answer", table, 0, move, 0)
    assert [len(lib.json("table_save", each)["moves"]) for each in (table, twin)] == [1, 0]


@pytest.mark.parametrize(("rollouts", "named"), [(200, {"rollouts": 200}), (0, {})])
def test_advice_is_pythons(lib, rollouts, named):
    table = cf.Table(seed=1)
    ours = cf.advise(table, 0, seed=3, **named)
    ranked = lib.json("table_advise", new_table(lib), 0, 3, rollouts)
    assert ranked == lib.json("events_advise", json.dumps(table.events(0)), None, 3, rollouts)
    for theirs, advice in zip(ranked, ours, strict=True):
        figures = ("value", "low", "high", "win_chance")
        assert theirs == {
            "move": str(advice.move),
            "distance": advice.distance,
            "improving": list(map(str, advice.improving)),
            "live": advice.live,
            **{name: pytest.approx(getattr(advice, name), abs=1e-6) for name in figures},
        }


def test_players_the_pot_and_a_disputed_round(lib):
    rules, bot = (
        lib.get("rules_load", '{"preset": "online"}'),
        lib.get("bot_new", C.BOT_GREEDY, 1, 0),
    )
    names = (ct.c_char_p * 3)(b"lan", b"minh", "hùng".encode())
    match = lib.get("match_new_with_players", rules, ct.c_uint64(1), None, names, 3)
    table = lib.get("match_table", match)
    play_out(lib, table, bot)
    lib.call("match_join", match, "mai")
    price = lib.get("match_buy_in", match, "lan")
    lib.call("match_replace", match, "lan", "tú")
    lib.call("match_leave", match, "tú")
    lib.call("match_next_round_under", match, rules, None)
    lib.call("match_close", match)
    twin = cf.Match.from_record(lib.json("match_save", match))
    assert lib.json("match_standing", match) == {
        "players": ["minh", "hùng", "mai"],
        "next_players": ["minh", "hùng", "mai"],
        "balances": twin.balances,
        "pot": 0,
        "closed": True,
        "due": twin.due(1),
    }
    transfers = lib.json("match_transfers", match)
    assert transfers == [each._asdict() for each in twin.transfers]
    assert (transfers[1]["reason"], transfers[1]["points"]) == ("buy_in", price)

    lib.call("table_set_data", table, '{"at": 1.5}')
    record = lib.json("table_save_with_result", table)
    hand = C.hand()
    occasion = lib.get("table_claimed_win", table, hand)
    assert (record["at"], lib.get("hand_score", hand, occasion, rules).total) == (
        1.5,
        record["result"]["score"]["total"],
    )
    record["result"]["seat"] += 1
    assert lib.json("table_discrepancies", lib.get("table_load", json.dumps(record))) == ["seat"]
