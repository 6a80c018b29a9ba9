"""The discards in `chanfast hand`, and `chanfast odds`."""

import json
from math import comb

import pytest
from click.testing import CliRunner
from hands import BACH_THU, DEALT

import chanfast as cf
from chanfast.cli import main

HAND = f"{BACH_THU} 2s"


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def lines(*arguments):
    return [" ".join(line.split()) for line in run(*arguments).stdout.splitlines()]


def as_json(*arguments):
    return json.loads(run(*arguments, "--format", "json").stdout)


def test_discards_follow_the_hand_and_equals_share_a_row():
    shown = lines("hand", HAND, "--seen", "9w 9w", "--seen", "[4s 4s]")
    assert shown.pop(6) == "The cards do not make ten pairs: they fail at 2s 9w."
    assert shown[4:8] == ["Distance 1", "Win no", "", "Discard Distance Live Waits"]
    assert shown[9:13] == ["9w 1 3 2s", "2s 1 1 9w", "6v 6s 2 28", "4w 4s 5w 5s 2 26"]


def test_json_has_every_discard():
    found = as_json("hand", HAND, "--seen", "9w")["discards"]
    assert found[1] == {"card": "2s", "distance": 1, "improving": ["9w"], "live": 2}
    assert [each["card"] for each in found] == [str(d.card) for d in cf.Hand(HAND).discards("9w")]


def test_a_win_has_discards_only_on_request():
    assert "discards" in as_json("hand", HAND)
    assert "discards" not in as_json("hand", DEALT)
    assert as_json("hand", DEALT, "--seen", "")["discards"][0]["distance"] == 1


def test_seen_follows_the_numbering():
    numbering = " ".join(map(str, range(101, 126)))
    found = as_json("hand", HAND, "--numbering", numbering, "--seen", "123, 123")
    assert found == as_json("hand", HAND, "--seen", "9w 9w") != as_json("hand", HAND)


@pytest.mark.parametrize(
    ("hand", "seen", "status", "words"),
    [
        (BACH_THU, "9w", 2, "the hand needs 20 cards"),
        (HAND, "5v 5v 5v", 1, "the hand has 2 of 5v and seen has 3"),
        (HAND, "9x", 1, "seen: unknown word '9x'"),
        (HAND, "99", 1, "--seen: 99 is no card"),
    ],
)
def test_bad_seen_leaves_no_output(hand, seen, status, words, tmp_path):
    result = run("hand", hand, "--seen", seen, "--picture", str(tmp_path / "hand.svg"))
    assert (result.exit_code, result.stdout, list(tmp_path.iterdir())) == (status, "", [])
    assert words in result.stderr


def test_odds_for_people():
    shown = lines("odds")
    assert shown[0] == f"There are {comb(100, 20):,} deals of 20 cards."
    assert {"1 8.01% 12.48", "thiên ù 0.114% 880", "exactly 2 0.00159% 62,768"} <= set(shown)
    assert not any("chì" in line for line in shown)


def test_odds_under_a_rules_file_with_a_house_picture(tmp_path):
    picture = {"name": "chùa đổ", "wins_on": "2v", "concealed": ["9v"], "points": [20, 17]}
    rules = cf.Rules(pictures={"chua_do": picture})
    rules.save(tmp_path / "house.toml")
    arguments = "odds", "--cards", "19", "--rules", str(tmp_path / "house.toml")
    chance = cf.odds(rules, cards=19).cuoc["chua_do"]
    wanted = {"probability": float(chance), "deals": chance.deals, "hands": chance.hands}
    assert as_json(*arguments)["cuoc"]["chua_do"] == wanted
    assert lines(*arguments)[-3].startswith("chùa đổ 0.0")
    assert lines(*arguments, "--style", "short")[-3].startswith("chua_do 0.0")
