"""The reference's matches: the lead, thông, the pot, and players who come and go."""

import contextlib
import random
from collections import Counter
from decimal import Decimal

import pytest
from hands import cases, refusal
from rounds import NARROW, play, rigged

from chanfast import reference as ref
from chanfast._types import ChanError

RULES = ref.Rules(faults="penalize", auto_call=False, pot=True)
DECK = ref.Table(seed=1).record()["deck"]


def after_a_win(call="bach_thu"):
    """Of a, b and c, a deals; b's nhái of chi chi costs the others 2; c wins on its own draw."""
    deck = rigged(ref, "", "3s 4s 5s", NARROW, stock="c 2v").record()["deck"]
    match = ref.Match(RULES, deck=deck, players=["a", "b", "c"])
    play(match.table, f"0 discard c, 1 draw, 1 pass, 2 draw, 2 win, 2 call {call}")
    return match


def moved(match):
    return [transfer[2:] for transfer in match.transfers]


def dealer_and_thong(table):
    return table.record()["dealer"], table.record()["thong"]


def test_the_cai_cuts_the_first_round_and_later_ones_only_where_set():
    deck = rigged(ref, "", "", "", cai="3v").record()["deck"]
    match = ref.Match(ref.Rules(seats=3), deck=deck)
    assert (match.round, match.players, match.table.to_act) == (0, ("0", "1", "2"), 2)
    assert dealer_and_thong(after_a_win().next_round(deck)) == (2, 2)
    cut = ref.Rules(cut_every_round=True)
    assert dealer_and_thong(after_a_win().next_round(deck, cut)) == (1, 2)


def test_the_seat_after_the_dealer_leads_when_nobody_has_won():
    assert dealer_and_thong(after_a_win("leo").next_round(DECK)) == (1, None)


def test_thong_and_the_lead_belong_to_the_player():
    match = after_a_win()
    match.leave("a")
    assert dealer_and_thong(match.next_round(DECK)) == (1, 1)
    assert (match.round, match.players, match.totals) == (1, ("b", "c"), (-6, 4))


def test_the_next_in_order_leads_for_a_leaver_and_holds_no_thong():
    match = after_a_win()
    match.leave("c")
    match.join("d")
    assert dealer_and_thong(match.next_round(DECK)) == (0, None)
    assert match.players == ("a", "b", "d")


def test_seat_0_leads_and_the_pot_is_empty_when_nobody_stays():
    match = after_a_win()
    for newcomer, leaver in zip("def", "abc", strict=True):
        match.join(newcomer)
        match.leave(leaver)
    assert (*dealer_and_thong(match.next_round(DECK)), match.pot) == (0, None, 3)


def test_the_pot_stays_until_it_is_taken_whole():
    match = after_a_win()
    assert (match.pot, match.balances) == (7, {"a": -7, "b": -5, "c": 5})
    match.next_round(rigged(ref, NARROW, "", "", stock="2v").record()["deck"])
    assert match.pot == 10
    play(match.table, "2 discard c, 0 draw, 0 win, 0 call chi bach_thu")
    assert (match.pot, match.totals) == (0, (22, -16, -6))
    assert match.balances == {"a": 22, "b": -16, "c": -6}
    assert match.transfers[-1] == (1, 5, None, "a", 10, "pot")
    record = match.table.record()
    assert (record["pot_carried"], match.table.result.pot_taken) == (7, 10)
    assert ref.Table.from_record(record).result == match.table.result


def test_a_leaver_takes_their_share_and_newcomers_pay_the_mean():
    match = after_a_win()
    match.leave("a")
    match.join("d")
    match.join("e")
    match.next_round(DECK)
    assert (match.pot, match.balances) == (12, {"a": -4, "b": -6, "c": 4, "d": -3, "e": -3})


def test_the_mean_share_is_rounded_down():
    match = after_a_win()
    match.join("d")
    match.next_round(DECK, ref.Rules(pot=True, pot_ante=0))
    assert match.balances["d"] == -(7 // 3)


def test_rules_without_a_pot_give_every_share_back():
    match = after_a_win()
    match.next_round(DECK, ref.Rules(seats=2))
    assert (match.pot, match.balances) == (0, {"a": -4, "b": -4, "c": 8})
    assert match.rules == ref.Rules(seats=3)


def test_a_player_who_comes_back_keeps_their_balance():
    match = after_a_win()
    match.leave("c")
    table = match.next_round(DECK, ref.Rules("dan_gian"))
    table.play(table.to_act, "win")
    match.join("c")
    match.next_round(DECK)
    assert (match.totals[2], match.balances["c"]) == (8, 8)


def test_joining_and_leaving_undo_each_other():
    match, untouched = after_a_win(), after_a_win()
    match.leave("a")
    match.join("d")
    match.join("a")
    match.leave("d")
    assert match.next_round(DECK).record() == untouched.next_round(DECK).record()
    assert (match.players, match.balances) == (untouched.players, untouched.balances)


def test_two_to_four_distinct_players_remain():
    two, four = ref.Match(deck=DECK, players=["a", "b"]), ref.Match(deck=DECK)
    for change, player in ((two.leave, "a"), (two.join, "a"), (four.join, "a"), (four.leave, "a")):
        assert refusal(change, player).code == "bad_argument"
    for players in (["a"], ["a", "a"], list("abcde")):
        assert refusal(ref.Match, deck=DECK, players=players).code == "bad_argument"
    for players in ("ab", [0, 1]):
        with pytest.raises(TypeError):
            ref.Match(deck=DECK, players=players)


def test_a_refused_next_round_changes_nothing():
    assert refusal(ref.Match(deck=DECK).next_round, DECK).code == "illegal_move"
    match = after_a_win()
    match.leave("a")
    assert refusal(match.next_round, "2v").code == "wrong_size"
    assert (match.round, match.players, match.pot) == (0, ("a", "b", "c"), 7)


def test_a_round_lists_its_transfers_as_they_happen():
    assert after_a_win().transfers == (
        (0, 0, "a", None, 1, "ante"),
        (0, 1, "b", None, 1, "ante"),
        (0, 2, "c", None, 1, "ante"),
        (0, 3, "a", None, 2, "nhai"),
        (0, 4, "c", None, 2, "nhai"),
        (0, 5, "a", "c", 4, "win"),
        (0, 6, "b", "c", 4, "win"),
    )


def test_a_chiu_is_a_transfer_and_no_points_are_none():
    deck = rigged(ref, "", "", "2v 2v 2v", stock="2v").record()["deck"]
    match = ref.Match(ref.Rules(pot=True, pot_ante=0), deck=deck, players=["a", "b", "c"])
    play(match.table, "0 discard c, 1 draw, 2 chiu")
    assert match.transfers == ((0, 0, "a", None, 1, "chiu"), (0, 1, "b", None, 1, "chiu"))


def test_fines_go_to_each_clean_seat_in_turn_and_bao_seats_pay_for_a_win():
    seen = set()
    for case in cases("rounds.jsonl"):
        table = ref.Table.from_record(case)
        result, seats = table.result, range(table.rules.seats)
        bao = sorted(ref.settlement.bao_seats(result.faults))
        if not bao:
            continue
        clean = [seat for seat in seats if seat != result.seat and seat not in bao]
        paid = [(each.payer, each.payee, each.reason) for each in ref.table.payments_so_far(table)]
        if result.outcome == "won":
            assert paid == [(seat, result.seat, "win") for seat in bao]
        elif result.outcome not in ("draw", "forfeit"):
            assert paid == [(seat, to, "fine") for to in clean for seat in (result.seat, *bao)]
        seen.add(result.outcome)
    assert seen >= {"won", "faulty_win"}


def test_refunds_and_buy_ins_open_the_new_round():
    match = after_a_win()
    match.replace("c", "e")
    match.replace("a", "d")
    assert match.transfers == after_a_win().transfers
    match.next_round(DECK)
    assert moved(match) == [
        (None, "a", 3, "refund"),
        (None, "c", 3, "refund"),
        ("e", None, 1, "buy_in"),
        ("d", None, 1, "buy_in"),
        *((player, None, 1, "ante") for player in "bed"),
    ]
    assert [transfer[:2] for transfer in match.transfers] == [(1, number) for number in range(7)]


def test_shares_go_back_in_the_order_in_which_players_first_sat():
    match = after_a_win()
    match.leave("a")
    table = match.next_round(DECK)
    table.play(table.to_act, "win")
    match.join("a")
    match.next_round(DECK)
    match.close()
    assert match.players == ("b", "c", "a")
    assert [each.payee for each in match.transfers if each.reason == "refund"] == ["a", "b", "c"]


def test_the_amount_due_is_as_if_the_match_were_closed():
    match = after_a_win()
    match.replace("a", "d")
    match.next_round(DECK)
    assert match.due(Decimal("0.5")) == {"a": -2, "b": -2, "c": 4, "d": 0}
    assert (match.closed, match.pot) == (False, 9)


def test_closing_empties_the_pot_once_and_keeps_a_finished_round():
    match = after_a_win()
    for _ in range(2):
        match.close()
        assert (match.closed, match.pot, match.totals) == (True, 0, (-4, -4, 8))
        assert moved(match)[7:] == [
            (None, p, n, "refund") for p, n in zip("abc", (3, 1, 3), strict=True)
        ]
    assert match.table.result.outcome == "won"


def test_closing_voids_a_round_that_is_not_over():
    match = ref.Match(RULES, deck=DECK)
    table, seat = match.table, match.table.to_act
    match.close()
    assert (table.pending, table.legal_moves(seat), table.result) == ((), [], None)
    assert refusal(table.play, seat, "win").code == "round_over"
    assert refusal(table.default_move, seat).code == "round_over"
    assert refusal(table.report, seat, "trai_vi").code == "round_over"
    assert (match.pot, match.totals) == (0, (0, 0, 0, 0))


def test_a_closed_match_takes_no_round_and_no_change_of_players():
    match = after_a_win()
    match.close()
    for call in (
        (match.next_round, DECK),
        (match.join, "d"),
        (match.leave, "a"),
        (match.replace, "a", "d"),
    ):
        assert refusal(*call).code == "illegal_move"


@pytest.mark.parametrize("players", ["ab", "abcd"])
def test_a_replacement_sits_last_even_at_a_table_of_two_or_four(players):
    match = ref.Match("dan_gian", deck=DECK, players=list(players))
    match.table.play(match.table.to_act, "win")
    for leaver, newcomer in ("xy", "ab", "aa"):
        assert refusal(match.replace, leaver, newcomer).code == "bad_argument"
    match.replace("a", "e")
    match.next_round(DECK, "online")
    assert match.players == (*players[1:], "e")


def test_the_buy_in_is_the_mean_share_of_those_who_would_stay():
    match = after_a_win()
    assert (match.buy_in(), match.buy_in("a"), match.buy_in(replacing="b")) == (2, 2, 3)
    match.replace("b", "d")
    assert (match.buy_in(), match.buy_in("d")) == (3, 3)
    assert refusal(match.buy_in, "b").code == "bad_argument"
    match.next_round(DECK)
    assert ("d", None, 3, "buy_in") in moved(match)


def test_balances_follow_from_the_transfers_and_sum_to_zero_with_the_pot():
    gains = Counter()
    match, chance = ref.Match(RULES, deck=DECK, players=["a", "b"]), random.Random(1)
    for seed in range(20):
        while (seat := match.table.to_act) is not None:
            match.table.play(seat, chance.choice(match.table.legal_moves(seat)))
            with contextlib.suppress(ChanError):
                chance.choice([match.join, match.leave])(chance.choice("abcdef"))
            assert sum(match.balances.values()) + match.pot == 0 == sum(match.due(3).values())
        for transfer in match.transfers:
            gains[transfer.payer] -= transfer.points
            gains[transfer.payee] += transfer.points
        assert gains == Counter({**match.balances, None: match.pot})
        rules = chance.choice([None, RULES, ref.Rules(), ref.Rules("online", pot_ante=3)])
        match.next_round(ref.Table(seed=seed).record()["deck"], rules)
