"""Columns of text: each library's, and each spelling. The call is `distance`, on played wins."""

import unicodedata
from functools import cache, partial

import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from answers import DISTINCT, distinct
from report import KERNELS, Target, targets
from test_real_hands import entry, read

import chanfast as cf

ROWS = 1 << 21
COLUMNS = {
    "Arrow": pa.array,
    "Polars": pl.Series,
    "pandas": partial(pd.Series, dtype="string[pyarrow]"),
}


def grouped(hand):
    cards, bracket, melds = str(hand).partition("[")
    ranks = {suit: "".join(card[0] for card in cards.split() if card[1:] == suit) for suit in "vsw"}
    groups = [each + suit for suit, each in ranks.items() if each]
    return " ".join(filter(None, [*groups, "c" * cards.count("c"), bracket + melds]))


def with_group_words(hand):
    groups = hand.decompose()
    names = [f"chắn {cf.format_card(card, 'vi')}" for card in groups.chan]
    for word, each in (("cạ", groups.ca), ("ba đầu", groups.ba_dau), ("què", [groups.que])):
        names += [" ".join([word, *(cf.format_card(c, "vi") for c in cards)]) for cards in each]
    return ", ".join(names + [meld.format("vi") for meld in hand.melds])


# How each is written, and how many times as long as short form it may take.
SPELLINGS = {
    "grouped": (grouped, 3),
    "Vietnamese": (lambda hand: hand.format("vi"), 15),
    "Vietnamese in NFD": (lambda hand: unicodedata.normalize("NFD", hand.format("vi")), None),
    "Han script": (lambda hand: hand.format("zh"), 8),
}


@cache
def written(spell):
    work = distinct("played_wins", True)
    return pa.array(map(spell, cf.batch.pack(work.waiting, work.melds)))


def column(spell, rows):
    return pa.concat_arrays([written(spell)] * (rows // DISTINCT))


@pytest.mark.parametrize("library", COLUMNS)
def test_short_form(race, library):
    given = {"hands": COLUMNS[library](column(str, ROWS))}
    base = read(f"text in {library}", given)
    wanted = Target(base.label, at_most=9)
    entries = [
        entry(f"short form in {library}, {k}", "distance", given, targets(k, wanted), k)
        for k in KERNELS
    ]
    race([base, *entries], ROWS)


def test_spellings(race):
    entries = []
    for name, (spell, limit) in {"short form": (str, None), **SPELLINGS}.items():
        given = {"hands": written(spell)}
        for k in KERNELS:
            wanted = targets(k, Target(f"short form, {k}", at_most=limit)) * (spell is not str)
            entries.append(entry(f"{name}, {k}", "distance", given, wanted, k))
    race(entries, DISTINCT)


def test_group_words(measure):
    work, rows = distinct("played_wins", True), 10_000
    hands = cf.batch.pack(work.waiting[:rows], work.melds[:rows])
    call = partial(cf.batch.pack, pa.array(map(with_group_words, hands)), threads=1)
    assert list(measure("Vietnamese with `chắn` and `cạ`", call, rows)) == list(hands)


def test_score_from_names(race):
    work = distinct("played_wins", True)
    named = {
        "hands": written(str),
        "cards": pa.array(str(cf.Card(card)) for card in work.card),
        "source": pa.array([str(source) for source in cf.Source]).take(work.source),
    }
    race([entry("score, with cards and sources as names too", "score", named)], DISTINCT)
