"""A match's ledger: transfers, amounts due, and closing."""

import decimal
import json
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from random import Random

import pytest
from rounds import NARROW, WIDE, bots_lines, finish, lively_lines, lively_table, play, rigged

import chanfast as cf
from chanfast import reference as ref

NAMES = ["an", "bình", "chi", "dũng", "em", "0"]
REASONS = ["refund", "buy_in", "ante", "chiu", "nhai", "win", "fine", "pot"]


class Wallets:
    """They know nothing but the transfers, and take each once however often they are shown it."""

    def __init__(self):
        self.points, self.paid = Counter(), {}

    def follow(self, match):
        for each in match.transfers:
            if (each.round, each.number) not in self.paid:
                self.points[each.payer] -= each.points
                self.points[each.payee] += each.points
            assert self.paid.setdefault((each.round, each.number), each) == each
            assert each.points > 0
        assert self.points == Counter(match.balances | {None: match.pot})


def standing(match):
    names = ["round", "players", "transfers", "balances", "pot", "totals"]
    return [getattr(match, name) for name in names], match.due(3), match.buy_in()


def attempt(match, verb, players):
    try:
        getattr(match, verb)(*players)
    except cf.ChanError as problem:
        return problem.code
    return None


def restarted(match):
    return cf.Match.from_record(json.loads(json.dumps(match.record())))


@pytest.mark.parametrize("seed", [1, 2])
def test_wallets_that_follow_the_transfers_equal_the_balances(seed):
    chance, seen, wallets = Random(seed), Counter(), Wallets()

    def deck(seats):
        plain = cf.Table(seed=chance.getrandbits(32))
        return chance.choice([lively_table({"seats": seats}, chance), plain]).record()["deck"]

    start = {"deck": deck(3), "players": NAMES[:3]}
    match, twin = cf.Match(cf.Rules("online"), **start), ref.Match(ref.Rules("online"), **start)
    for _ in range(150):
        shadow = match.table.__copy__()
        for line in chance.choice([lively_lines, bots_lines])(shadow, chance):
            for table in (shadow, match.table, twin.table):
                play(table, line)
            if chance.random() < 0.1:
                verb = chance.choice(["join", "leave", "replace"])
                players = chance.choices(NAMES, k=1 + (verb == "replace"))
                code = attempt(match, verb, players)
                assert code == attempt(twin, verb, players)
                seen[verb, code] += 1
            match = restarted(match)
            wallets.follow(match)
            assert standing(match) == standing(twin)
            assert match.totals == tuple(match.balances[player] for player in match.players)
            if match.rules.pot and match.table.result is None:
                assert match.table.view(None)["pot"] == match.pot

        closed = restarted(match)
        closed.close()
        assert (closed.balances, closed.pot, sum(match.due(1).values())) == (match.due(1), 0, 0)
        taken = sum(each.points for each in match.transfers if each.reason == "pot")
        assert match.table.result.pot_taken == twin.table.result.pot_taken == taken

        fields = {
            "preset": chance.choice(["online"] * 6 + ["dan_gian"]),
            "pot_ante": chance.randrange(4),
        }
        cards, players = deck(len(match.next_players)), match.next_players
        match.next_round(cards, rules=cf.Rules.from_dict(fields))
        twin.next_round(cards, rules=ref.Rules.from_dict(fields))
        assert (match.players, match.rules.seats) == (players, len(players))
        assert match.table.record().items() >= twin.table.record().items()

    for each in (match, twin):
        each.close()
    wallets.follow(restarted(match))
    assert standing(match) == standing(twin)
    assert sum(match.balances.values()) == match.pot == 0
    assert all(seen[verb, None] for verb in ("join", "leave", "replace"))
    assert {each.reason for each in wallets.paid.values()} == set(REASONS)


def at_the_call(**rules):
    """Bình has won on her own draw with chì and bạch thủ, which takes the pot."""
    deck = rigged(cf, "", NARROW, stock="2v").record()["deck"]
    match = cf.Match(cf.Rules("online", **rules), deck=deck, players=["an", "bình"])
    play(match.table, "0 discard c, 1 draw, 1 win")
    return match


def test_a_round_as_transfers():
    match = at_the_call(pot_ante=5)
    match.table.play(1, "call chi bach_thu")
    assert match.transfers == (
        cf.Transfer(0, 0, "an", None, 5, "ante"),
        cf.Transfer(0, 1, "bình", None, 5, "ante"),
        cf.Transfer(0, 2, "an", "bình", 15, "win"),
        cf.Transfer(0, 3, None, "bình", 10, "pot"),
    )
    assert (match.totals, match.due(1000)) == ((-20, 20), {"an": -20_000, "bình": 20_000})
    assert match.table.events(None)[-1]["result"]["pot_taken"] == 10


def test_the_pot_that_is_taken_includes_what_earlier_rounds_left():
    match = at_the_call(pot_ante=5)
    deck = match.table.record()["deck"]
    match.table.play(1, "call")
    assert (match.table.result.outcome, match.table.result.pot_taken) == ("wrong_call", 0)
    assert match.transfers[-1] == cf.Transfer(0, 2, "bình", "an", 2, "fine")
    table = match.next_round(deck)
    play(table, "1 discard c, 0 draw, 1 win, 1 call bach_thu")
    assert (table.result.outcome, match.pot) == ("won", 20)

    record = at_the_call().table.record() | {"pot_carried": 30}
    assert play(cf.Table.from_record(record), "1 call chi bach_thu").result.pot_taken == 32


def test_closing_voids_the_round_and_refunds_the_pot():
    match = at_the_call(pot_ante=5)
    table = match.table
    for _ in range(2):
        match.close()
    for each in (match, restarted(match)):
        assert [(t.number, t.payee, t.points, t.reason) for t in each.transfers[2:]] == [
            (2, "an", 5, "refund"),
            (3, "bình", 5, "refund"),
        ]
        assert (each.closed, each.pot, each.totals) == (True, 0, (0, 0))
        assert (each.table.pending, each.table.result, each.table.view(1)["legal"]) == (
            (),
            None,
            [],
        )
        for verb, *players in (["next_round"], ["join", "chi"], ["replace", "an", "chi"]):
            assert attempt(each, verb, players) == "illegal_move"
    assert attempt(table, "play", [1, "call chi bach_thu"]) == "round_over"


def test_closing_keeps_a_round_that_is_over():
    match = at_the_call()
    match.table.play(1, "call bach_thu")
    match.close()
    assert (match.table.result.outcome, match.totals) == ("won", (-4, 4))


def test_a_seat_costs_what_it_was_said_to():
    match = cf.Match(cf.Rules("online", pot_ante=3), seed=5, players=list("abcd"))
    prices = set()
    for number in range(60):
        finish(match.table)
        leaver = match.players[number % 4]
        prices.add(price := match.buy_in(leaver))
        match.replace(leaver, f"player {number}")
        assert match.buy_in() == price
        match.next_round()
        assert match.totals[-1] == -price - 3
    assert len(prices) > 5
    with pytest.raises(cf.ArgumentError, match="'z' has no seat"):
        match.buy_in("z")


def test_a_long_match_stays_small():
    match = cf.Match(cf.Rules("online"), seed=1)
    for _ in range(1000):
        finish(match.table)
        match.next_round()
    assert len(json.dumps(match.record())) < 2 * len(json.dumps(match.table.record()))
    assert [each.reason for each in match.transfers] == ["ante"] * 4


def test_amounts_due_are_exact():
    deck = rigged(cf, WIDE, "", "", "", stock="2v").record()["deck"]
    match = cf.Match(deck=deck)
    play(match.table, "0 discard c, 1 draw, 0 win")
    for stake in (10**30, Fraction(1, 7), Decimal("1234.56")):
        expected = {"0": 9 * stake, "1": -3 * stake, "2": -3 * stake, "3": -3 * stake}
        with decimal.localcontext(prec=2):
            assert match.due(stake) == expected
    assert list(match.due(0.1).values()) == [Decimal("0.9"), *[Decimal("-0.3")] * 3]
    for stake in (-1, float("nan"), Decimal("inf")):
        with pytest.raises(cf.ArgumentError):
            match.due(stake)
    with pytest.raises(TypeError):
        match.due("5")
