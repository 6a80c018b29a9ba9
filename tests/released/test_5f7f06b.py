"""What the commit 5f7f06b stored still opens."""

import json
import pickle
from pathlib import Path

import pytest
from hands import BACH_THU

import chanfast as cf

FOLDER = Path(__file__).with_name("5f7f06b")
TEMPLE = {"name": "chùa đổ nát hoa", "wins_on": "5v", "laid": ["2v"], "points": [20, 17]}
RULES = cf.Rules("online", pot_ante=2, pictures={"chua_do": TEMPLE})
HAND = cf.Hand(BACH_THU)


def read(name):
    return json.loads((FOLDER / name).read_text("utf-8"))


MATCHES = read("matches.json")


@pytest.fixture(scope="module")
def stored():
    return pickle.loads((FOLDER / "values.pickle").read_bytes())


def test_rules(stored):
    assert stored["rules"] == cf.Rules.load(FOLDER / "rules.toml") == RULES


def test_cards_and_hands(stored):
    assert stored["card"] is cf.Card("9w")
    assert stored["enums"] == (cf.Cuoc.TOM, cf.Fault.BO_U, cf.Outcome.WON, cf.Source.DEALT)
    assert (stored["hand"], stored["waits"], stored["meld"]) == (HAND, HAND.waits(), HAND.melds[0])
    assert stored["decomposition"].que == HAND.decompose().que
    assert stored["decomposition"] == HAND.decompose()
    assert stored["discard"] == cf.Hand(f"{HAND} 2s").discards()[0]
    assert stored["numbering"] == cf.Numbering(range(101, 126))


def test_scores_odds_and_errors(stored):
    assert stored["score"] == cf.Score("chì, bạch thủ, 2 tôm", RULES)
    assert (str(stored["part"].cuoc), stored["part"].points) == ("bạch thủ", 4)
    assert (stored["odds"], stored["odds"].win.hands) == (cf.odds(), 6_783_513_913)
    error = stored["error"]
    assert (type(error), error.code, error.position) == (cf.ParseError, "unknown_word", 3)


def test_batches(stored):
    assert list(stored["packed"]) == [HAND]
    assert stored["discards"].card.tolist() == [[2, 22, 7]]
    assert stored["positions"].card.tolist() == [18, 23]
    assert stored["scores"].total.tolist() == [stored["score"].total]


def test_bots_and_advice(stored):
    assert stored["bot"] == cf.Bot("search", 5)
    assert stored["move"] == cf.Move("call chua_do", RULES)
    advice = stored["advice"]
    assert isinstance(advice, cf.Advice)
    assert (str(advice.move), advice.distance, advice.live) == ("discard 4w", 2, 9)
    figures = [advice.low, advice.value, advice.high, advice.win_chance]
    assert figures == pytest.approx([-0.434, 1.892, 4.219, 0.241], abs=0.001)


def test_simulations(stored):
    simulation = stored["simulation"]
    assert isinstance(simulation, cf.Simulation)
    assert (simulation.rules, simulation.deals, simulation.payout.mean) == (RULES, 20, 5.05)
    assert simulation.payout == stored["estimate"]
    assert simulation.difference.to_dict() == stored["difference"].to_dict()
    assert stored["policy_simulation"].to_dict()["bots"][0] == {"kind": "policy", "name": "policy"}


def test_environments(stored):
    step = stored["env"].step(stored["step"].masks.argmax(axis=1))
    assert step.seats.tolist() == [0, 0]
    observations, *_ = stored["gymnasium"].step(stored["gymnasium"].bot_actions("greedy"))
    assert len(observations) == 2


def test_a_record_with_its_result(stored):
    table = cf.Table.from_record(read("record.json"))
    assert (table.discrepancies, table.data["players"]) == ((), ["bình", "dũng", "an"])
    for result in (table.result, stored["table"].result, stored["result"]):
        assert isinstance(result, cf.Result)
        assert (result.payments, result.card) == ((52, -26, -26), cf.Card("c"))
        assert (result.pot_paid, result.takes_pot) == ((3, 3, 3), True)
    assert (table.result.pot_taken, stored["result"].pot_taken) == (68, None)


def test_a_record_with_a_result_of_the_servers_own(stored):
    table = cf.Table.from_record(read("record_with_own_result.json"))
    assert table.result == stored["plain_result"]
    assert table.discrepancies == ()
    assert table.data == {"server_result": {"outcome": "win", "coins": 600}}
    won = {"outcome": "won", "coins": 600}
    assert cf.Table.from_record(table.record() | {"result": won}).data["server_result_"] == won
    assert cf.Table.from_record(table.record(result=True)).data == table.data


@pytest.mark.parametrize("label", MATCHES)
def test_a_saved_match_opens_whole_and_plays_on(label):
    def standing(match, keys):
        return json.loads(json.dumps({key: getattr(match, key) for key in keys}))

    saved, now, later = MATCHES[label].values()
    match = cf.Match.from_record(saved)
    assert (match.round, standing(match, now)) == (saved["round"], now)
    match = cf.Match.from_record(match.record())
    assert standing(match, now) == now

    bot = cf.Bot("greedy", 1)
    for _ in range(3):
        while (seat := match.table.to_act) is not None:
            match.table.play(seat, bot.move(match.table, seat))
        match.next_round()
    assert standing(match, later) == later


def test_a_pickled_match(stored):
    assert stored["match"].balances == {"an": -29, "bình": 89, "chi": 3, "dũng": -63}


def test_functions_and_a_win_that_left_the_pot():
    stored = pickle.loads((FOLDER / "more.pickle").read_bytes())
    assert stored["functions"] == [cf.simulate, cf.advise, cf.odds, cf.get_include]
    table, bot = cf.Table("online", seed=1), cf.Bot("greedy", 1)
    while (seat := table.to_act) is not None:
        table.play(seat, bot.move(table, seat))
    assert stored["result"] == table.result
