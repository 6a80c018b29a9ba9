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
    """On many hands in turn, so that the processor cannot learn their branches."""
    work, rows = distinct("played_wins", True), range(CALLS // 4)
    hands = list(cf.batch.pack(work.waiting, work.melds)[: len(rows)])
    dealt = distinct("random", False)
    dealt_hands = list(cf.batch.pack(dealt.waiting[: len(rows)]))
    laid = [(work.waiting[i], work.waiting_ids[i], work.melds[i]) for i in rows]
    arrays = {
        False: [(dealt.waiting[i], dealt.waiting_ids[i], np.zeros(0, np.uint8)) for i in rows],
        True: [(counts, ids[ids < 25], melds[melds > 0]) for counts, ids, melds in laid],
    }

    def loop(label, statement, given, wanted=(), expect=None):
        names = {"Hand": cf.Hand, "given": given}
        timer = timeit.Timer(f"for x, melds in given: {statement}", globals=names)

        def check(_):
            found = eval(f"[{statement} for x, melds in given]", names)
            assert found == expect if expect else all(found)

        return Entry(label, lambda: timer.timeit(1), check, wanted)

    entries = []
    for melded, made in ((False, dealt_hands), (True, hands)):
        base = "sum(counts) + sum(melds)" if melded else "sum(counts)"
        lists = [[array.tolist() for array in each] for each in arrays[melded]]
        entries.append(loop(base, base.replace("counts", "x"), [(c, m) for c, _, m in lists]))
        expect = [ref.Hand(str(hand)).distance() for hand in made[:200]]
        expect += [hand.distance() for hand in made[200:]]
        for place, form in enumerate(["counts", "ids"]):
            for kind, given, limit in (("lists", lists, 1), ("NumPy rows", arrays[melded], 1.2)):
                call = f"Hand.from_{form}(x{', melds' * melded}).distance()"
                given_so = [(each[place], each[2]) for each in given]
                wanted = [Target(base, at_most=limit)]
                entries.append(loop(f"{call}, from {kind}", call, given_so, wanted, expect))

    assert all(
        hand.decompose().chan == ref.Hand(str(hand)).decompose().chan for hand in hands[:200]
    )
    wanted = [Target("sum(counts)", at_most=1.5)]
    entries.append(loop("hand.decompose()", "x.decompose()", [(h, ()) for h in hands], wanted))
    race(entries, len(rows))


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
