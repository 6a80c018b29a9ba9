"""The reference's gà pot within a round."""

import pytest
from hands import cases
from rounds import NARROW, play, rigged

from chanfast import reference as ref


def test_pots_conform():
    for number, case in enumerate(cases("pots.jsonl"), 1):
        result = ref.Table.from_record(case).result
        assert {
            "outcome": result.outcome,
            "seat": result.seat,
            "cuoc": result.cuoc,
            "payments": list(result.payments),
            "faults": [list(fault) for fault in result.faults],
            "pot_paid": list(result.pot_paid),
            "takes_pot": result.takes_pot,
        } == case["expect"], f"line {number}"


def test_the_ante_is_paid_at_the_deal_and_only_into_a_pot():
    assert ref.Table(ref.Rules(pot=True, pot_ante=3), seed=1).pot_paid == (3, 3, 3, 3)
    assert ref.Table(ref.Rules(pot_ante=3), seed=1).pot_paid == (0, 0, 0, 0)


def test_the_nth_nhai_in_a_row_costs_n_and_chi_chi_double():
    table = rigged(ref, "", "", "", cai="2v", stock="2v 2v 3v 3v", pot=True, pot_ante=0)
    assert play(table, "0 discard 2v, 1 draw").pot_paid == (1, 0, 1)
    assert play(table, "1 pass, 2 draw").pot_paid == (3, 2, 1)
    assert play(table, "2 pass, 0 draw, 0 pass, 1 draw").pot_paid == (4, 2, 2)
    table = rigged(ref, "", "", stock="c", pot=True, pot_ante=0)
    assert play(table, "0 discard c, 1 draw").pot_paid == (2, 0)


def test_a_chiu_is_paid_by_the_seat_that_laid_the_card_or_else_by_all():
    table = rigged(ref, "", "", "2v 2v 2v", cai="2v", pot=True, pot_ante=0)
    assert play(table, "0 discard 2v, 2 chiu").pot_paid == (1, 0, 0)
    table = rigged(ref, "", "", "2v 2v 2v", stock="2v", pot=True, pot_ante=0)
    assert play(table, "0 discard c, 1 draw, 2 chiu").pot_paid == (1, 1, 0)


@pytest.mark.parametrize(
    ("pot", "call", "takes"),
    [
        (True, "chi bach_thu", True),
        (True, "bach_thu", False),
        (True, "chi bach_thu leo", False),
        (False, "chi bach_thu", False),
    ],
)
def test_the_pot_is_taken_by_a_right_call_of_chi_with_bach_thu(pot, call, takes):
    table = rigged(ref, "", NARROW, stock="2v", pot=pot, auto_call=False)
    result = play(table, f"0 discard c, 1 draw, 1 win, 1 call {call}").result
    assert (result.takes_pot, result.pot_taken) == (takes, 2 if takes else 0)
