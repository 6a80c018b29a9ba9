"""Columns of text. Quick readers take the usual spellings, and must agree with the parser."""

import unicodedata
from functools import cache
from random import Random

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from hands import BACH_THU, hands_of, refusal, texts

import chanfast as cf

EDGES = cf.batch.generate("edge_cases", 3000, seed=2)
HANDS = hands_of(EDGES)


def chunked(values):
    return pa.chunked_array([values[:5], values[5:77], values[77:]], pa.string())


COLUMNS = {
    "string": pa.array,
    "large string": lambda values: pa.array(values, pa.large_string()),
    "string view": lambda values: pa.array(values, pa.string_view()),
    "dictionary": lambda values: pa.array(values).dictionary_encode(),
    "chunked": chunked,
    "chunked dictionary": lambda values: chunked(values).dictionary_encode(),
    "polars": pl.Series,
    "polars in pieces": lambda values: pl.concat([pl.Series(values[:9]), pl.Series(values[9:])]),
    "polars categorical": lambda values: pl.Series(values, dtype=pl.Categorical),
    "polars enum": lambda values: pl.Series(values, dtype=pl.Enum(sorted(set(values)))),
    "pandas": pd.Series,
    "pandas objects": lambda values: pd.Series(values, dtype=object),
    "pandas categorical": lambda values: pd.Series(values, dtype="category"),
    "numpy": np.array,
    "numpy strings": lambda values: np.array(values, "T"),
}


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("rows", [slice(None), slice(7, 2222)])
def test_hands_cards_and_sources_as_text(kernel, column, rows):
    styles = ["short"] * 30 + ["vi", "zh"]
    hands = [hand.format(styles[i % 32]) for i, hand in enumerate(HANDS)]
    cards = [cf.format_card(card, styles[i % 32]) for i, card in enumerate(EDGES.card)]
    sources = texts(np.array(list(cf.Source))[EDGES.source])
    found = cf.batch.score(column(hands)[rows], column(cards)[rows], source=column(sources)[rows])
    expect = cf.batch.score(EDGES.counts, EDGES.card, source=EDGES.source, melds=EDGES.melds)
    assert np.array_equal(found.cuoc, expect.cuoc[rows])
    assert list(cf.batch.pack(column(hands)[rows])) == HANDS[rows]


def respelled(random, hand):
    """The short form in any order and spacing, and often with a slip in it."""
    groups = [[str(card)] for card in cf.Card for _ in range(hand.counts[card])]
    groups += [random.sample(texts(meld.cards), len(meld.cards)) for meld in hand.melds]
    random.shuffle(groups)
    gap = random.choice([" ", " ", " ", ",", "", ", "])
    text = list(gap.join(f"[{gap.join(g)}]" if len(g) > 1 else g[0] for g in groups))
    for _ in range(random.choice([0, 0, 1, 1, 1, 2, 3])):
        at, other = random.randrange(len(text)), random.randrange(len(text))
        slip = random.choice("  ,[]c2589vws[]c" + "01:;xV?\\\0\n\x7fé")
        match random.randrange(4):
            case 0:
                text[at] = slip
            case 1:
                text.insert(at, slip)
            case 2:
                text.insert(other, text.pop(at))
            case 3:
                del text[at]
    return "".join(text)


RANKS = [
    "nhị nhij nhi 二", "tam 三", "tứ tuws tu 四", "ngũ ngux ngu 五", "lục lucj lujc luc 六",
    "thất thaats thaast that 七", "bát bats bast bat 八", "cửu cuwur cuwru cuu 九",
]  # fmt: skip
SUITS = ["v vạn vanj vajn 万 萬", "w văn vanw vawn 文", "s sách sachs sasch sach 索 素"]
SLIPS = [*" ,[]c29vws+|-;\t\0，、【】支二万\u0301", "chi", "chi chi", "van", "tam", "sách", "cạ"]


def grouped(hand, random=None):
    cards = [card for card in texts(cf.Card) for _ in range(hand.counts[cf.Card(card)])]
    ranks = {suit: [card[0] for card in cards if card[1:] == suit] for suit in "vws"}
    groups = ["".join(each) + suit for suit, each in ranks.items() if each]
    groups += filter(None, ["c" * hand.counts[cf.Card.CHI]])
    for meld in texts(hand.melds):
        alike = random and len(set(meld[1:-1].split())) == 1 and "c" not in meld
        groups.append(f"[{meld[1] * (len(meld) // 3)}{meld[2]}]" if alike else meld)
    return (random.choice([" ", " ", "", ","]) if random else " ").join(groups)


def in_words(random, hand):
    """Each card in any script, case, Unicode form and keyboard."""

    def name(card):
        if card == cf.Card.CHI:
            return random.choice(["c", "chi chi", "chichi", "支支"])
        rank = random.choice([str(card)[0], *RANKS[card // 3].split()])
        return rank + random.choice([" "] * 40 + [""]) + random.choice(SUITS[card % 3].split())

    gap = random.choice([" ", ", ", "、", " + ", "，", "|"])
    groups = [name(card) for card in cf.Card for _ in range(hand.counts[card])]
    groups += [f"[{', '.join(map(name, meld.cards))}]" for meld in hand.melds]
    text = random.choice([str, str, str.upper, str.title])(gap.join(groups))
    return unicodedata.normalize(random.choice(["NFC", "NFC", "NFD"]), text)


def slipped(random, text):
    for _ in range(random.choice([0, 0, 1, 1, 2])):
        at = random.randrange(len(text))
        put = random.choice([random.choice(SLIPS), ""])
        text = text[:at] + put + text[at + random.randrange(2) :]
    return text


def parsed(text):
    """Only the whole parser knows that a zero-width space is a space."""
    try:
        return cf.Hand(text + "\u200b")
    except cf.ChanError as problem:
        return problem


SPELLINGS = {
    "short": respelled,
    "grouped": lambda random, hand: slipped(random, grouped(hand, random)),
    "words": lambda random, hand: slipped(random, in_words(random, hand)),
}


@cache
def slips(spelling):
    random = Random(5)
    written = [
        SPELLINGS[spelling](random, hand) for hand in HANDS * (10 if spelling == "short" else 4)
    ]
    written += [
        "",
        " ",
        "c" * 20,
        "c " * 39,
        "2v" * 39,
        "[c c]" * 15,
        " " * 19 + BACH_THU,
        "22223333444455556666v",
        "2222333344445555v 666w",
        "[cc] [cccc] 22334455667788v",
        "2v " * 170,
    ]
    return written, list(map(parsed, written))


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_kernels_read_exactly_what_the_parser_does(kernel, spelling):
    written, expect = slips(spelling)
    column = pa.array(written)
    problems = cf.batch.validate(column)
    assert problems.tolist() == [
        0 if isinstance(each, cf.Hand) else cf.batch.Problem[each.code.upper()] for each in expect
    ]
    good = [each for each in expect if isinstance(each, cf.Hand)]
    assert list(cf.batch.pack(column.filter(problems == 0))) == good
    assert 0.2 < len(good) / len(expect) < 0.8


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_one_hand_is_read_as_the_parser_does(spelling):
    for text, expect in zip(*slips(spelling), strict=True):
        if isinstance(expect, cf.Hand):
            assert cf.Hand(text) == expect
        else:
            assert refusal(cf.Hand, text).code == expect.code


def test_column_may_change_its_spelling(kernel):
    spellings = [grouped, str, lambda hand: hand.format("vi"), grouped, str]
    written = [spell(hand) for spell in spellings for hand in HANDS]
    assert list(cf.batch.pack(pa.array(written))) == HANDS * len(spellings)


def test_errors_are_those_of_the_parser(kernel):
    written, outcomes = slips("short")
    for text, outcome in zip(
        [*written[-1000:], "x" * 5000], [*outcomes[-1000:], None], strict=True
    ):
        if not isinstance(outcome, cf.Hand):
            expect = refusal(cf.Hand, text)
            found = refusal(cf.batch.distance, pa.array([BACH_THU, text, "2v"]))
            assert (str(found), found.code, found.position) == (
                f"row 1: {expect}",
                expect.code,
                expect.position,
            )


def test_bytes_that_are_not_utf8_are_a_bad_row(kernel):
    for byte in range(128, 256):
        column = pa.array([bytes([byte]) + b"1v" + BACH_THU[2:].encode(), BACH_THU.encode()])
        assert cf.batch.validate(column.view(pa.string())).astype(bool).tolist() == [True, False]
    assert cf.batch.validate(["\ud800", BACH_THU]).tolist() == [cf.batch.Problem.MALFORMED, 0]


@pytest.mark.parametrize("column", COLUMNS.values(), ids=COLUMNS)
@pytest.mark.parametrize("wrong", ["own_draw ", "own_dra", "", "own_draw_and_more_words"])
def test_name_that_is_nearly_right_is_refused(column, wrong):
    sources = column(["own_draw"] * 99 + [wrong])
    problem = refusal(cf.batch.score, [BACH_THU] * 100, "9w", source=sources)
    assert (problem.row, problem.code) == (99, "bad_argument")


def test_threads_change_nothing():
    written = texts(HANDS) * 100
    assert np.array_equal(
        cf.batch.waits(chunked(written), threads=3), np.tile(cf.batch.waits(HANDS), 100)
    )
    written[150_000] = written[299_000] = None
    assert refusal(cf.batch.waits, chunked(written), threads=3).row == 150_000
