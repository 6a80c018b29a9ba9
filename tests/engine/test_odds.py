"""The exact odds: against the census, and against every deal of some small decks."""

import csv
import json
import pickle
from collections import Counter
from fractions import Fraction
from math import comb

import numpy as np
import pytest
from hands import CARDS, CASES, refusal
from programs import compiled

import chanfast as cf

HOUSE = cf.Rules(
    "san_dinh",
    pictures={
        key: {"name": name, "wins_on": card, "concealed": concealed, "points": [20, 17]}
        for key, name, card, concealed in [
            ("chua_do", "chùa đổ", "2v", ["3v", "9v"]),
            ("den_troi", "đèn trời", "7w", ["7w", "7s", "4v"]),
            ("mua_xuan", "mưa xuân", "8v", []),
        ]
    }
    | {"ao_sen": {"name": "ao sen", "wins_on": "2v", "laid": ["4v"], "points": [9, 7]}},
)

REPEATING = [each["key"] for each in cf.Rules().callable_cuoc() if each["most"] > 1]

# The copies of each kind, by rank. Between them they have every cước that a dealt hand can.
SMALL_DECKS = [
    "310 202 201 210 101 021 001 200 2",
    "201 201 000 102 110 010 312 210 4",
    "410 101 210 401 110 042 000 000 4",
    "200 211 110 012 101 000 201 312 2",
    "110 303 211 110 011 042 011 000 0",
]


def as_census(odds):
    rows = {"all": odds.all, "win": odds.win, **odds.cuoc}
    for name, counted in {"distance": odds.distance, "chan": odds.chan, **odds.repeats}.items():
        rows |= {f"{name}={value}": chance for value, chance in counted.items()}
    return rows


@pytest.mark.parametrize("cards", [19, 20])
def test_every_row_of_the_census(cards):
    with (CASES / "census.csv").open(encoding="utf-8") as file:
        census = [row for row in csv.DictReader(file) if int(row["cards"]) == cards]
    odds = cf.odds(cards=cards)
    found = as_census(odds)
    assert len(odds.distance) == sum("distance" in row["property"] for row in census) > 0
    for row in census:
        deals, hands = int(row["deals"]), int(row["distinct_hands"])
        assert found[row["property"]] == (Fraction(deals, comb(100, cards)), deals, hands), row


def every_deal(deck, cards):
    """The counts of each hand, and its number of deals."""
    hands, deals = np.zeros((1, 0), np.uint8), np.ones(1, np.int64)
    for kind, copies in enumerate(deck):
        taken = np.tile(np.arange(copies + 1, dtype=np.uint8), len(hands))
        hands = np.column_stack([hands.repeat(copies + 1, axis=0), taken])
        deals = deals.repeat(copies + 1) * np.array([comb(copies, n) for n in range(5)])[taken]
        size = hands.sum(axis=1, dtype=int)
        fits = (size <= cards) & (size + sum(deck[kind + 1 :]) >= cards)
        hands, deals = hands[fits], deals[fits]
    return hands, deals


def one_by_one(deck, cards, rules):
    """The deals and the hands that have each property, from judging every hand."""
    hands, deals = every_deal(deck, cards)
    by_deals, by_hands = Counter(), Counter()

    def add(name, ways):
        by_deals[name] += int(ways)
        by_hands[name] += 1

    for distance, ways in zip(cf.batch.distance(hands).tolist(), deals, strict=True):
        add("all", ways)
        add(f"distance={distance}", ways)
    for card in CARDS if cards == 19 else [None]:
        full, ways = hands, deals
        how = {"source": "dealt"}
        if card is not None:
            left = deck[card] - hands[:, card].astype(int)
            full, ways = (hands + np.eye(25, dtype=np.uint8)[card])[left > 0], deals * left
            how, ways = {"source": "own_draw", "dia_u": True}, ways[left > 0]
        for row in cf.batch.is_win(full).nonzero()[0]:
            if won := cf.score(cf.Hand.from_counts(full[row]), card, rules=rules, **how):
                times = [f"{key}={won.cuoc.get(key, 0)}" for key in REPEATING]
                chan = f"chan={sum(full[row] // 2)}"
                for name in ["win", chan, f"total={won.total}", *won.cuoc, *times]:
                    add(name, ways[row])
    return {name: (by_deals[name], by_hands[name]) for name in by_deals}


def counted(lines):
    """The same from what print_odds.cpp prints."""
    by_deals, by_hands = Counter(), Counter()
    for deals, hands, *names in map(str.split, lines.strip().splitlines()):
        by_deals.update(dict.fromkeys(names, int(deals)))
        by_hands.update(dict.fromkeys(names, int(hands)))
    return {name: (by_deals[name], by_hands[name]) for name in +by_deals}


def test_small_decks_agree_with_judging_every_deal(tmp_path):
    sources = ["base/error.cpp", "base/json*.cpp", "hand/*.cpp", "text/*.cpp"]
    print_odds, met = compiled("print_odds", sources, tmp_path), set()
    for text in SMALL_DECKS:
        digits = text.replace(" ", "")
        for cards, rules in [(19, HOUSE), (20, HOUSE), (19, cf.Rules()), (20, cf.Rules())]:
            found = counted(print_odds(str(cards), digits, json.dumps(rules.to_dict())))
            assert found == one_by_one(list(map(int, digits)), cards, rules)
            met |= found.keys()
    can_hold = {
        key for n in (19, 20) for key, each in cf.odds(HOUSE, cards=n).cuoc.items() if each.deals
    }
    assert can_hold <= met


@pytest.mark.parametrize("cards", [19, 20])
def test_the_totals_share_out_the_wins(cards):
    odds = cf.odds(cards=cards)
    assert sum(each.probability for each in odds.total.values()) == odds.win.probability
    # As dealt, thiên ù alone; on the first draw, chì and địa ù alone.
    assert min(odds.total) == cf.score_call("thien_u" if cards == 20 else "chi dia_u").total


def test_nineteen_and_a_draw_win_as_often_as_twenty():
    drawn, dealt = cf.odds(cards=19), cf.odds()
    assert drawn.win.probability == dealt.win.probability
    assert drawn.cuoc["chi"] == drawn.cuoc["dia_u"] == drawn.win
    assert drawn.cuoc["tom"].probability == dealt.cuoc["tom"].probability
    assert cf.odds(cf.Rules(wide_chi=False), cards=19).win.probability < dealt.win.probability


def test_the_rules_decide_which_cuoc_there_are_and_when_they_hold():
    standard, house = cf.odds(), cf.odds(HOUSE)
    assert "nha_lau" not in standard.cuoc
    assert float(standard.cuoc["bach_thu"]) == 0
    assert house.cuoc["bach_thu"] == house.chan[6]
    pictures = cf.odds(HOUSE, cards=19).cuoc
    assert pictures["mua_xuan"].deals > pictures["ngu_ong"].deals > 0 == pictures["ao_sen"].deals


def test_odds_are_plain_values():
    odds = cf.odds()
    assert pickle.loads(pickle.dumps(odds)) == odds
    assert sum(chance.probability for chance in odds.total.values()) == odds.win.probability


def test_bad_arguments_are_refused():
    assert refusal(cf.odds, cards=21).code == "wrong_size"
    with pytest.raises(TypeError, match="rules"):
        cf.odds(19)
