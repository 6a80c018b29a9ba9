"""The catalogue: errors, events, results and terms in a player's words."""

import json
import pickle
import re
from collections import Counter
from pathlib import Path

import pytest
from hands import refusal
from rounds import (
    DECK,
    NARROW,
    PLAIN_MOVES,
    WIDE,
    both,
    lively_lines,
    lively_rounds,
    match_of,
    play,
    refused,
    rigged,
)

import chanfast as cf
from chanfast.display import explain, phrases

ROOT = Path(__file__).parents[1]
EN, VI = phrases("en"), phrases("vi")
NAMES = ["An", "Bình", "Cúc", "Dũng"]
WIDE_ON_CHI = WIDE.replace("2s", "c")


def blanks(phrase):
    return set(re.findall(r"\{(\w+)\}", phrase))


def test_every_phrase_is_in_both_languages_and_says_as_much():
    rows = "".join(path.read_text("utf-8") for path in (ROOT / "src/cpp/hand").glob("*.inc"))
    keys = re.findall(r'^\{"(\w+)",', rows, re.MULTILINE)
    assert len(set(keys)) == len(keys) > 200
    for key in EN:
        assert EN[key]
        assert VI[key]
        assert blanks(EN[key]) == blanks(VI[key])
    assert [key for key in EN if EN[key] == VI[key]] == ["fault", "move_chiu"]


def test_every_cuoc_fault_and_documented_term_is_defined():
    page = (ROOT / "docs/phrases.md").read_text("utf-8")
    terms = re.findall(r"`(\w+)`", re.search(r"\| `term_` and (.*?)\|", page)[1])
    assert {f"term_{term}" for term in terms} == {key for key in EN if key.startswith("term_")}
    for cuoc in cf.Cuoc:
        assert explain(cuoc, "vi") == VI[f"cuoc_{cuoc}"]
    for fault in cf.Fault:
        assert explain(fault, "vi") == VI[f"fault_{fault}"] == fault.explain("vi")
    assert explain("bao") == EN["term_bao"]
    own = {"name": "chùa đổ nát hoa", "wins_on": "5v", "laid": ["2v"], "points": [20, 17]}
    rules = cf.Rules(pictures={"chua_do": own})
    said = "Ù chì bạch thủ ngũ vạn, dưới chiếu có chắn nhị vạn."
    assert phrases("vi", "vi", rules)["cuoc_chua_do"] == said


BAD_INPUT = {
    "text_too_long": (cf.Hand, "2v " * 2000),
    "stray_sign": (cf.Hand, "2v ?"),
    "unknown_word": (cf.score_call, "chì, bạch thù"),
    "unknown_rank": (cf.Hand, "1v"),
    "larger_deck": (cf.Hand, "2v lão"),
    "no_rank": (cf.Hand, "vạn"),
    "no_suit": (cf.Hand, "2v 3"),
    "van_or_van": (cf.Hand, "2 van"),
    "lone_chi": (cf.Hand, "chi chi, chi"),
    "group_needs_suits": (cf.Hand, "cạ tam"),
    "group_of_one": (cf.Hand, "chắn 2v 3v"),
    "group_of_two": (cf.Hand, "cạ 2v 3v"),
    "group_of_three": (cf.Hand, "ba đầu 2v 3v 4v"),
    "not_one_card": (cf.Card, "2v 3v"),
    "meld_not_closed": (cf.Hand, "[2v"),
    "meld_not_opened": (cf.Hand, "2v]"),
    "meld_in_meld": (cf.Hand, "[2v [2v]]"),
    "meld_among_cards": (cf.Card, "[2v 2v]"),
    "cards_among_melds": (cf.Meld, "2v [3v 3v]"),
    "no_meld_written": (cf.Hand, "[2v 3v]"),
    "one_chi_chi": (cf.Hand, "[chi chi]"),
    "too_many_copies": (cf.Hand, "22222v"),
    "wrong_size": (cf.Hand, "2v"),
    "needs_size": (lambda text: cf.Hand(text).is_win(), WIDE),
    "fifth_copy": (
        lambda card: cf.score(WIDE.replace("4s", "3s"), card, source="own_draw"),
        "3s",
    ),
    "unknown_cuoc": (cf.score_call, "pizza"),
    "bon_or_four": (cf.score_call, "bon tom"),
    "count_without_cuoc": (cf.score_call, "tôm 2"),
    "impossible_count": (cf.score_call, "0 tôm"),
    "cuoc_off": (cf.score_call, "phá thiên"),
    "cuoc_once": (cf.score_call, "chì chì"),
    "cuoc_too_often": (cf.score_call, "5 tôm"),
    "empty_move": (cf.Move, ""),
    "unknown_move": (cf.Move, "dance"),
    "after_move": (cf.Move, "draw 2v"),
    "move_needs_card": (cf.Move, "eat"),
    "five_seats": (lambda seats: cf.Rules(seats=seats), 5),
    "player_count": (lambda seats: cf.Rules(seats=seats), 6),
    "two_seats": (lambda players: cf.Match(players=players), ["an", "an"]),
    "bad_name": (lambda name: cf.Match(players=["an", name]), "\x1b{x}"),
    "no_next_seat": (lambda name: cf.Match().leave(name), "an"),
    "round_not_over": (lambda match: match.next_round(), cf.Match()),
}


@pytest.mark.parametrize("reason", BAD_INPUT)
def test_an_error_has_its_reason_and_vietnamese_has_its_particulars(reason):
    problem = pickle.loads(pickle.dumps(refusal(*BAD_INPUT[reason])))
    assert problem.reason == reason
    assert explain(problem).rstrip(".") in str(problem)
    assert explain(problem, "vi").rstrip(".") == VI[reason].format(**problem.particulars).rstrip(
        "."
    )


@pytest.mark.parametrize("word", ["lão", "thang", "nhất", "lao", "ông lão", "thang thang"])
def test_the_cards_of_the_larger_deck_are_named_as_such(word):
    assert f"'{word}' ở vị trí 3 là quân của bộ Tổ tôm" in explain(
        refusal(cf.Hand, f"2v {word}"), "vi"
    )


@both
def test_the_reference_shares_the_reasons_of_hands_calls_and_seats(lib):
    assert (
        explain(refusal(lib.Hand, "2v"), "vi")
        == "bài có 1 quân, kể cả dưới chiếu, mà cần 19 hoặc 20."
    )
    assert explain(refusal(lib.Hand, "2v")).startswith("the hand has 1 card, ")
    assert "5 quân nhị vạn" in explain(refusal(lib.Hand, "2v " * 5), "vi", "vi")
    assert "cước phá thiên" in explain(refusal(lib.score_call, ["pha_thien"]), "vi")
    assert "bộ Tổ tôm" in explain(refusal(lib.Rules, seats=5), "vi")
    full = lib.Match(deck=DECK) if lib is cf.reference else lib.Match()
    assert "bộ Tổ tôm" in explain(refusal(full.join, "an"), "vi")


def test_an_error_keeps_its_row_and_a_programmers_keeps_its_english():
    assert explain(refusal(cf.batch.is_win, [f"2v {WIDE}", "2v"]), "vi").startswith(
        "dòng 1: bài có"
    )
    problem = refusal(cf.Table.from_record, {})
    assert (problem.reason, explain(problem)) == ("other", str(problem))
    assert explain(problem, "vi") == f"không hợp lệ: {problem}"
    assert explain({"code": "new", "reason": "of_a_later_release", "message": "why"}) == "why"


def test_a_move_is_refused_for_the_same_reason_by_the_engine_and_the_reference():
    reasons = set()
    for table, chance in lively_rounds(1, "refusals"):
        twin = cf.reference.Table.from_record(table.record())
        for line in lively_lines(table, chance):
            seat = chance.choice([table.to_act] * 3 + [0])
            for move in [*chance.sample(PLAIN_MOVES, 3), "chiu", "win"]:
                try:
                    table.__copy__().play(seat, move)
                except cf.MoveError as problem:
                    reasons.add(problem.reason)
                    said = explain(problem, "vi")
                    assert said == explain(refusal(twin.play, seat, move), "vi"), move
            play(table, line)
            play(twin, line)
    assert len(reasons) > 9
    assert "other" not in reasons


def test_any_round_is_told_and_its_result_accounts_for_every_point():
    outcomes = set()
    for table, chance in lively_rounds(6, "told"):
        for line in lively_lines(table, chance):
            play(table, line)
        for event in json.loads(json.dumps(table.events(0))):
            assert explain(event, "vi", you=0) != explain(event, "en", you=0)
        result = table.result
        outcomes.add(result.outcome)
        told = explain(table.view(None)["result"], names=NAMES, rules=table.rules)
        assert told == explain(result, names=NAMES, rules=table.rules)
        assert bool(result.grounds) or result.outcome in ("won", "draw", "false_win")
        gains = Counter()
        for payer, points, payee in re.findall(r"(\w+) paid (?:a fine of )?(\d+) to (\w+)", told):
            gains[payer] -= int(points)
            gains[payee] += int(points)
        assert tuple(gains[name] for name in NAMES[: table.rules.seats]) == result.payments
    assert outcomes == set(cf.Outcome)


def test_a_wrong_call_says_what_was_not_held_and_what_was_left_out():
    table = rigged(cf, "", NARROW, stock="2v", preset="online")
    play(table, "0 discard c", "1 draw", "1 win", "1 call chi leo")
    assert explain(table.view(0)["result"], "vi", names=NAMES, you=0).splitlines() == [
        "Bình bị phạt vì xướng sai.",
        "Bài có: chì, địa ù, bạch thủ",
        "Đã xướng: chì, lèo = 6",
        "Xướng lèo, nhưng bài không có cước này.",
        "Xướng thiếu bạch thủ, là cước bắt buộc phải xướng ở bàn này.",
        "Xướng sai như vậy phải đền 6 điểm cho mỗi nhà không bị báo.",
        "Bình đền 6 điểm cho bạn.",
        "Bạn góp 1 vào gà trong ván này.",
        "Bình góp 1 vào gà trong ván này.",
        "Gà góp để lại ván sau.",
    ]


def test_the_pot_is_told_as_it_is_taken_and_by_each_transfer():
    table = rigged(cf, "", NARROW, stock="2v", pot=True)
    play(table, "0 discard c", "1 draw", "1 win")
    assert explain(table.result).endswith("Seat 1 took the pot of 2.")
    assert [explain(each) for each in match_of(table, ["an", "bình"]).transfers] == [
        "an paid 1 into the pot, as the ante",
        "bình paid 1 into the pot, as the ante",
        "an paid 11 to bình",
        "bình took the pot of 2",
    ]


def test_a_small_win_is_warned_of_to_its_seat_alone_and_then_explained():
    table = rigged(cf, "", WIDE, stock="4v 2v", preset="u_4_11")
    play(table, "0 discard c", "1 draw", "1 pass", "0 draw")
    assert explain(table.view(1)) == "This win is below the minimum of 4, and would be fined 11."
    assert explain(table.view(0)) == explain(table.view(None)) == ""
    told = explain(play(table, "1 win").result)
    assert "A win of 2 is below the minimum of 4. It is fined 11" in told


def test_a_hidden_fault_is_told_to_its_seat_alone():
    table = rigged(cf, "", WIDE, stock="2v 2w", faults="penalize")
    play(table, "0 discard c", "1 draw", "1 skip", "1 pass", "0 draw")
    assert "You made a fault: bỏ ù (a win is fined)" in explain(table.view(1))
    assert "This win would be fined 12, for bỏ ù." in explain(table.view(1))
    assert explain(table.view(0)) == ""
    assert "The fault was bỏ ù." in explain(play(table, "1 win").result)


def test_a_view_warns_of_just_the_wins_that_go_unpaid():
    warned = set()
    for table, chance in lively_rounds(4, "warnings"):
        for line in lively_lines(table, chance):
            for seat in table.pending:
                if "win" in (view := table.view(seat))["legal"]:
                    twin = play(table.__copy__(), f"{seat} win")
                    while twin.pending:
                        twin.play(twin.to_act, twin.default_move(twin.to_act))
                    if twin.result.seat == seat:
                        warned.add(bool(view["warnings"]))
                        assert bool(view["warnings"]) == (twin.result.outcome != "won")
            play(table, line)
    assert warned == {True, False}


def test_a_win_lost_on_claim_order_is_told():
    for answers in "2 win, 1 win", "1 win":
        table = play(rigged(cf, "", NARROW, WIDE, stock="2v"), "0 discard c, 1 draw", answers)
        told = explain(table.result, names=NAMES)
        assert "Cúc could also win on that card, but Bình came first" in told


def test_a_bao_seat_is_told_why_it_pays():
    record = json.loads((ROOT / "tests/eval/playthroughs/bao_pays_for_all.json").read_text("utf-8"))
    table = cf.Table.from_record(record)
    assert EN["term_bao"] in explain(table.view(0))
    assert re.search(r"became báo by .*for the whole table, being báo", explain(table.result), re.S)


def test_a_room_has_reasons_and_its_state_tells_the_moves_made_for_a_player():
    room = cf.Room(cf.Match(seed=1, players=["an", "bình"]), now=0.0, turn=5, hold=3)
    for player in ("an", "bình"):
        room.enter(player, 0.0)
    mover = room.match.players[room.match.table.to_act]
    prompt = room.state(mover)["view"]["prompt"]
    assert refusal(room.sit, "cúc", 0.0).reason == "seats_taken"
    assert refusal(room.play, "cúc", "draw", 0, 0.0).reason == "no_seat"
    assert refusal(room.ready, "an", 0.0).reason == "round_not_over"
    assert refusal(room.play, mover, "draw", prompt, 6.0).reason == "time_is_up"
    room.tick(6.0)
    state = room.state(mover)
    card = cf.format_card(state["made_for_you"][0]["move"].split()[1], "vi")
    assert explain(state, "vi", "vi") == f"Hết giờ nên bàn đã đi thay bạn: đánh {card}."
    assert refusal(room.play, mover, "draw", state["view"]["prompt"], 6.0).reason == "card_is_held"


@pytest.mark.parametrize(
    ("hand", "card", "source", "rules", "words"),
    [
        (WIDE, "2v", "discard", None, "only by chíu ù, which takes three 2v"),
        (WIDE_ON_CHI, "c", "own_draw", "san_dinh", "wide_chi is off"),
        (WIDE, "3v", "own_draw", None, "they fail at 2s 3v"),
        (NARROW, "2w", "own_draw", None, "with 5 chắn, and a win needs six"),
        ("2233v 2233w c [4v 4w] [5v 5w] [6v 6w] [7v 7w] [8v 8w]", "c", "own_draw", None, "5 cạ"),
        (WIDE, "2v", "other_draw", "u_4_11", "A win of 2 is below the minimum of 4"),
    ],
)
def test_a_hand_says_why_it_is_no_win_or_is_fined(hand, card, source, rules, words):
    assert words in explain({"hand": hand, "card": card, "source": source}, rules=rules)


def test_a_win_that_is_paid_has_nothing_against_it():
    assert explain({"hand": WIDE, "card": "2v", "source": "other_draw"}) == ""
    assert explain(cf.Hand(WIDE_ON_CHI)) == explain(cf.Score("chì")) == ""
    assert "fined 11" in explain(cf.Score("chì", "u_4_11"))


def test_a_call_may_be_too_many_of_a_cuoc_or_a_part_of_its_picture():
    assert "tôm 2 times, and the hand only 1" in explain({"cuoc": "tôm", "call": "2 tôm"})
    assert "takes the place of chì" in explain({"cuoc": "hoa rơi", "call": "hoa rơi, chì"})


def test_a_name_stays_text():
    event = {"type": "draw", "seat": 0, "card": "c"}
    assert explain(event, names=["{card}\n(s)"]) == "{card}\ufffd(s) drew c"


@pytest.mark.parametrize(
    "subject",
    [
        {},
        None,
        "no_such_term",
        {"type": "eat", "seat": 0},
        {"type": "dance", "seat": 0},
        {"outcome": "won"},
        {"outcome": "draw", "faults": [[0]]},
        {"outcome": "draw", "payments": [-(2**63), 1]},
        {"reason": "unknown_word"},
        {"cuoc": {"tom": 99}},
    ],
    ids=str,
)
def test_what_cannot_be_explained_is_refused(subject):
    with pytest.raises(cf.ChanError):
        explain(subject)


def test_an_explanation_needs_no_table():
    lacking = refused(cf.Table(cf.Rules(seats=3), seed=33), 0, "discard 5v")
    sent = {key: getattr(lacking, key) for key in ("code", "reason", "particulars")}
    assert explain(json.loads(json.dumps(sent)), "vi", "zh") == "trên tay bạn không có 五万."
