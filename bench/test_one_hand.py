"""Single calls from Python. The peers evaluate other games: poker and riichi mahjong."""

import timeit

import numpy as np
import pytest
import riichienv
from answers import distinct
from phevaluator.evaluator import evaluate_cards
from report import Entry, Target

import chanfast as cf
from chanfast import reference as ref

CALLS = 20_000
TEXT = "2v 2v 3v 3v 3s 3s 4w 4s 5w 5s 6v 6s 7w 7w 9w [5v 5v] [8w 8s]"
LEN, RIICHI, RIICHI_CORE = "len(x)", "riichienv scoring", "riichienv scoring, Rust core alone"


@pytest.fixture
def time_statement(measure):
    """Times a statement in `timeit`'s loop, whose own cost is included, and gives its value."""

    def run(label, statement, targets=(), **names):
        timer = timeit.Timer(statement, globals=names)
        measure(label, lambda: timer.timeit(CALLS), CALLS, targets)
        return eval(statement, names)

    return run


def test_len(time_statement):
    assert time_statement(LEN, "len(x)", x=[1]) == 1


@pytest.mark.parametrize(
    ("method", "text", "limit"),
    [("is_win", TEXT + " 9w", 3), ("distance", TEXT, 3), ("waits", TEXT, None)],
)
def test_methods(time_statement, method, text, limit):
    call = f"hand.{method}()"
    found = time_statement(call, call, [Target(LEN, at_most=limit)], hand=cf.Hand(text))
    expected = getattr(ref.Hand(text), method)()
    assert (tuple(found) if method == "waits" else found) == expected


@pytest.mark.parametrize("statement", ["rules.seats", "hash(rules)"])
def test_rules(time_statement, statement):
    rules = cf.Rules("san_dinh")
    found = time_statement(statement, statement, [Target(LEN)], rules=rules)
    assert found in (4, hash(rules.replace()))


@pytest.mark.parametrize("function", ["is_win", "distance", "waits", "score"])
def test_batch_of_one_row(time_statement, report, function):
    work = distinct("played_wins", True)
    one = {name: array[:1].copy() for name, array in work._asdict().items()}
    given = {"is_win": "counts", "score": "waiting, card, source=source"}.get(function, "waiting")
    label = f"batch.{function} on one row"
    found = time_statement(label, f"cf.batch.{function}({given}, melds=melds)", cf=cf, **one)
    assert getattr(found, "win", found).tolist() in (
        [1],
        [int(cf.batch.pack(one["waiting"], one["melds"])[0].waits())],
    )
    if report.nanoseconds.get(label, 0) >= 1000:
        report.misses.append(f"{label} MISSED its target of 1 µs")


@pytest.mark.parametrize("style", ["short", "vi", "zh"])
def test_parse(time_statement, style):
    text = cf.Hand(TEXT).format(style)
    found = time_statement(
        f"cf.Hand(text), in the style `{style}`", "cf.Hand(text)", cf=cf, text=text
    )
    assert found.counts == ref.Hand(TEXT).counts


def test_building_and_decomposing(race):
    """Each is set against `sum` of a list of 25 counts, which is one pass over it in C."""

    def entry(label, statement, expect, limit=None, **names):
        names["Hand"] = cf.Hand
        timer = timeit.Timer(statement, globals=names)

        def check(_):
            assert eval(statement, names) == expect

        wanted = [Target("sum(counts)", at_most=limit)] if limit else []
        return Entry(label, lambda: timer.timeit(CALLS), check, wanted)

    melded, concealed = cf.Hand(TEXT), cf.Hand(TEXT.replace("[", "").replace("]", ""))
    entries = [entry("sum(counts)", "sum(x)", 19, x=list(concealed.counts))]
    for hand in (concealed, melded):
        expect, melds = ref.Hand(str(hand)).distance(), [int(meld) for meld in hand.melds]
        forms = {"counts": list(hand.counts), "ids": np.repeat(range(25), hand.counts).tolist()}
        for form, x in forms.items():
            call = f"Hand.from_{form}(x{', melds' if melds else ''}).distance()"
            rows = {"x": np.array(x, np.uint8), "melds": np.array(melds, np.uint8)}
            entries += [
                entry(f"{call}, from lists", call, expect, 1, x=x, melds=melds),
                entry(f"{call}, from NumPy rows", call, expect, 1.2, **rows),
            ]
    groups, theirs = concealed.decompose(), ref.Hand(str(concealed)).decompose()
    assert (groups.chan, groups.que) == (theirs.chan, theirs.que)
    entries.append(entry("hand.decompose()", "hand.decompose()", groups, 1.5, hand=concealed))
    race(entries, CALLS)


def test_score(time_statement):
    wanted = [Target(RIICHI, faster=7), Target(RIICHI_CORE)]
    found = time_statement(
        "cf.score", "cf.score(hand, '9w', source='own_draw')", wanted, cf=cf, hand=cf.Hand(TEXT)
    )
    expected = ref.score(TEXT, "9w", source="own_draw")
    assert (found.cuoc, found.total) == (expected.cuoc, expected.total)


# A third east wind completes this hand: 2 han, for the seat's wind and the round's.
MAHJONG, EAST = riichienv.HandEvaluator.hand_from_text("123m456p789s1122z"), 110


def test_riichienv(time_statement):
    found = time_statement(
        RIICHI,
        "hand.calc(tile, [], given, [])",
        hand=MAHJONG,
        tile=EAST,
        given=riichienv.Conditions(),
    )
    assert (found.is_win, found.han) == (True, 2)


def test_riichienv_without_its_python_layer(time_statement):
    hand = riichienv.HandEvaluator(sorted([*MAHJONG.tiles_136, EAST])).calc_rust
    given = riichienv.hand._to_rust_conditions(riichienv.Conditions())
    found = time_statement(
        RIICHI_CORE, "hand.calc(tile, [], [], given)", hand=hand, tile=EAST, given=given
    )
    assert (found.is_win, found.han) == (True, 2)


def test_phevaluator(time_statement):
    royal_flush = "evaluate(51, 47, 43, 39, 35, 0, 5)"
    assert time_statement("phevaluator, seven cards", royal_flush, evaluate=evaluate_cards) == 1
