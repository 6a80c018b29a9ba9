"""What the commit 80624a7 stored still opens."""

import json
import pickle
from dataclasses import replace
from pathlib import Path

import pytest
from hands import BACH_THU

import chanfast as cf

FOLDER = Path(__file__).with_name("80624a7")
RULES = cf.Rules("san_dinh", seats=3, auto_call=False, faults="penalize", ga_points=3)


@pytest.fixture(scope="module")
def stored():
    hands, rounds = (pickle.loads(path.read_bytes()) for path in sorted(FOLDER.glob("*.pickle")))
    return hands | rounds


def test_rules(stored):
    rules = cf.Rules("san_dinh", ga_points=3, points={"leo": (6, 3)})
    assert (stored["rules"], hash(stored["rules"])) == (rules, hash(rules))


def test_numbering(stored):
    assert stored["numbering"] == cf.Numbering(range(101, 126))
    assert stored["numbering"].to_ids([125, 101]).tolist() == [24, 0]


def test_packed_hands(stored):
    assert list(stored["packed"]) == [cf.Hand(BACH_THU), cf.Hand(BACH_THU + " 9w")]


def test_batch_results(stored):
    assert stored["scores"].total.tolist() == [12, 0]
    assert stored["scores"].cuoc[:, cf.Cuoc.TOM.code].tolist() == [2, 0]
    assert stored["groups"].que.tolist() == [1 << cf.Card("9w")]
    assert stored["problem"] is cf.batch.Problem.WRONG_SIZE


def test_a_rules_file_is_read():
    assert cf.Rules.load(FOLDER / "rules.toml") == RULES


def test_a_record_with_keys_of_its_own(stored):
    record = json.loads((FOLDER / "record.json").read_text())
    migrated = record | {"rules": RULES.to_dict(), "server_result": "lan won"}
    assert cf.Table.from_record(record).record() | {"result": "lan won"} == migrated
    for table in (cf.Table.from_record(record), stored["table"]):
        assert replace(table.result, hand=None, card=None, source=None) == stored["result"]
        assert table.record().items() <= migrated.items()
    result = stored["result"]
    assert (result.outcome, result.seat, result.call) == ("won", 0, {"thong": 1})
    assert result.payments == (6, -3, -3)
    assert result.score == stored["score"] == cf.Score("thông", RULES)


def test_a_saved_match_with_keys_of_its_own(stored):
    saved = json.loads((FOLDER / "match.json").read_text())
    for match in (cf.Match.from_record(saved), stored["match"]):
        assert (match.round, match.totals, match.table.prompt(0)) == (6, (0, -6, 6), 6018)
        assert match.table.record()["moves"] == saved["table"]["moves"]
        assert match.record()["seed"] == saved["seed"]


def test_a_move_and_a_simulation(stored):
    assert stored["move"] == cf.Move("call chi tom tom")
    assert (stored["simulation"].deals, stored["simulation"].payout.mean) == (50, 3.78)
    assert stored["simulation"].to_dict()["release"] == "0.1.0"
    with pytest.raises(cf.ArgumentError, match="differ in release"):
        stored["simulation"] + cf.simulate(50, seed=1, start=50, against=cf.Rules("san_dinh"))
