"""Each fault and each outcome, in the engine and in the reference."""

import pytest
from rounds import NARROW, WIDE, both, options, play, refused, rigged

import chanfast as cf

pytestmark = both

WIDE_ON_CHI = WIDE.replace("2s", "c")


def solo(table, moves):
    """Seat 0 makes these moves. Seat 1 only draws and passes, so every stock card comes to it."""
    for move in moves:
        table.play(0, move)
        while table.to_act == 1:
            table.play(1, options(table, 1)[-1])
    return table


def ended(table):
    """The result once the seats have let the round run out."""
    while table.pending:
        moves = options(table, table.to_act)
        plain = moves[-1] in ("draw", "pass", "skip")
        table.play(table.to_act, moves[-1] if plain else table.default_move(table.to_act))
    return table.result


@pytest.fixture
def check(lib, request):
    """Checks, in both modes, that the last of seat 0's moves is the fault that names the test."""
    fault = cf.Fault(request.node.originalname.removeprefix("test_"))

    def check(hand, stock, moves, penalty):
        *before, last = moves.split(", ")
        strict = solo(rigged(lib, hand, "", stock=stock), before)
        assert last not in options(strict, 0)
        problem = refused(strict, 0, last)
        assert (problem.code, problem.fault) == ("fault", fault)

        lenient = solo(rigged(lib, hand, "", stock=stock, faults="penalize"), before)
        assert last in options(lenient, 0)
        made = len(lenient.record()["moves"])
        assert ended(solo(lenient, [last])).faults[0] == (0, fault)
        draws_again = "0 draw" in lenient.record()["moves"][made:]
        assert (fault.penalty, draws_again) == (penalty, penalty != "bao")

    return check


def test_danh_roi_an(check):
    check("2v 2v", "2v", "discard 2v, eat 2v", "bao")


def test_bo_chan_an_chan(check):
    check("2v", "2v 2v", "discard 6v, draw, eat 2v", "bao")


def test_bo_chan_an_ca(check):
    check("2v", "2v 2w", "discard 6v, draw, eat 2v", "bao")


def test_danh_ca_an_ca(check):
    check("2v 2w 3v 4v", "3v 4w", "discard 2v, eat 3v, discard 2w, eat 4v", "bao")


def test_bo_ca_an_ca(check):
    check("2v", "2w 2s", "discard 6v, draw, eat 2v", "bao")


def test_xe_ca_an_ca(check):
    check("2v 2w", "2s", "discard 2v, eat 2w", "bao")


def test_an_ca_an_cung_hang(check):
    check("2v 2v 2v", "2w 2v", "discard 6v, eat 2v, discard 7v, eat 2v", "bao")


def test_chiu_an_thuong(check):
    check("2v 2v 2v", "2v", "discard 6v, skip, eat 2v", "forfeit")


def test_treo_tranh(check):
    check("2v 2w", "2v", "discard 6v, eat 2w", "forfeit")


def test_co_chan_cau_ca(check):
    check("2v 2v", "2w", "discard 6v, eat 2v", "hidden")


def test_an_chon_ca(check):
    check("2v 2w", "2s", "discard 6v, eat 2v", "hidden")


def test_an_ca_chuyen_cho(check):
    check(NARROW, "2w", "discard c, eat 2v", "hidden")


def test_bo_chan_danh_chan(check):
    check("2v 3v", "2v 3v", "discard 6v, draw, eat 3v, discard 2v", "bao")


def test_danh_doi_chan(check):
    check("2v 2v 3v", "3v", "discard 2v, eat 3v, discard 2v", "bao")


def test_an_roi_danh(check):
    check("2v 2v", "2v", "discard 6v, eat 2v, discard 2v", "bao")


def test_an_ca_danh_ca(check):
    check("2v 2w 3v", "3w", "discard 2v, eat 3v, discard 2w", "bao")


def test_an_ca_danh_cung_hang(check):
    check("2v 2v 2v", "2w", "discard 6v, eat 2v, discard 2v", "bao")


def test_a_chiu_can_be_an_ca_an_cung_hang(lib):
    table = rigged(lib, "2v 2s 2s 2s", "", stock="2w 2s", faults="penalize")
    solo(table, ["discard 6v", "eat 2v", "discard 7v", "chiu"])
    assert ended(table).faults == ((0, "an_chon_ca"), (0, "an_ca_an_cung_hang"))


def test_the_wait_may_change_where_the_rules_allow_it(lib):
    table = solo(rigged(lib, NARROW, "", stock="2w", forbid_changing_wait=False), ["discard c"])
    assert options(table, 0) == ["eat 2v", "draw"]


def test_bo_u(lib):
    table = solo(rigged(lib, WIDE, "", stock="2v 2w"), ["discard c", "skip", "draw"])
    assert "win" not in options(table, 0)
    assert refused(table, 0, "win").fault == "bo_u"
    assert ended(table).faults == ((0, "bo_u"),)


def test_discarding_from_thien_u_is_bo_u(lib):
    table = rigged(lib, WIDE, "", cai="2v")
    assert options(table, 0)[-1] == "win"
    assert ended(play(table, "0 discard 2v")).faults == ((0, "bo_u"),)


@pytest.mark.parametrize("moves", [["draw"], ["eat 3s", "discard 3s"]], ids=["passed", "ate"])
def test_cho_chi_rong(lib, moves):
    table = rigged(lib, WIDE_ON_CHI, "", cai="2v", stock="3s c", faults="penalize")
    result = ended(solo(table, ["discard 2v", *moves]))
    assert (0, "cho_chi_rong") in result.faults


def test_cho_chi_rong_spoils_only_a_wide_win_on_chi(lib):
    def after_keeping_the_wait(stock):
        table = rigged(lib, WIDE_ON_CHI, "", cai="2v", stock=stock)
        return solo(table, ["discard 2v", "draw"])

    assert refused(after_keeping_the_wait("3s c"), 0, "win").fault == "cho_chi_rong"
    changed = solo(after_keeping_the_wait("3s 4s 4v"), ["eat 4s", "discard c", "win"])
    assert (changed.result.outcome, changed.result.faults) == ("won", ((0, "cho_chi_rong"),))


def test_u_lao(lib):
    assert refused(rigged(lib, "", ""), 0, "win").fault == "u_lao"
    assert play(rigged(lib, "", "", faults="penalize"), "0 win").result.faults == ((0, "u_lao"),)


@pytest.mark.parametrize("fault", ["trai_vi", "sai_cua"])
def test_a_reported_fault_goes_into_the_record_once(lib, fault):
    line = f"1 report {fault}"
    table = play(rigged(lib, "", "", faults="penalize"), line, line)
    assert table.record()["moves"] == [line]
    assert ended(table).faults == ((1, fault),)


def about_to_win(lib, *first, **rules):
    """Seat 1 of three has drawn a card that makes it chì, địa ù and bạch thủ, worth 11."""
    table = rigged(lib, "2s 2s", NARROW, "", stock="2v", faults="penalize", **rules)
    return play(table, *first, "0 discard c, 1 draw")


def settled(table):
    return table.result.outcome, table.result.payments


def test_outcome_draw(lib):
    table = rigged(lib, "", "")
    assert (ended(table).outcome, table.result.payments) == ("draw", (0, 0))
    assert sum(line.endswith("draw") for line in table.record()["moves"]) == 22


def test_outcome_false_win(lib):
    assert settled(play(about_to_win(lib), "2 win, 1 skip")) == ("false_win", (12, 12, -24))


def test_outcome_faulty_win(lib):
    table = rigged(lib, WIDE, "", stock="2v 2w", faults="penalize", auto_call=False)
    solo(table, ["discard c", "skip", "draw", "win"])
    assert (*settled(table), table.result.call) == ("faulty_win", (-12, 12), None)


def test_outcome_wrong_call(lib):
    table = play(about_to_win(lib, auto_call=False), "1 win, 1 call leo")
    assert settled(table) == ("wrong_call", (5, -10, 5))


def test_outcome_below_minimum(lib):
    table = play(about_to_win(lib, auto_call=False, minimum=4), "1 win, 1 call chi")
    assert settled(table) == ("below_minimum", (11, -22, 11))


def test_outcome_forfeit(lib):
    assert settled(play(about_to_win(lib, "1 report trai_vi"), "1 win")) == ("forfeit", (0, 0, 0))


def test_outcome_won(lib):
    assert settled(play(about_to_win(lib), "1 win")) == ("won", (-11, 22, -11))


def test_a_bao_seat_pays_for_everyone(lib):
    table = rigged(lib, "2s 2s", NARROW, "", stock="5s 2s 2v", faults="penalize")
    play(
        table, "0 discard 2s, 1 draw, 1 pass, 2 draw, 2 pass, 0 eat 2s, 0 discard c, 1 draw, 1 win"
    )
    assert settled(table) == ("won", (-20, 20, 0))


def test_the_round_is_drawn_once_every_seat_is_bao(lib):
    table = rigged(lib, "2v 2v 3v", "2v 2v 3v 3v", faults="penalize")
    play(table, "0 discard 2v, 1 eat 2v, 1 discard 2v, 0 eat 2v")
    assert table.result is None
    assert settled(play(table, "0 discard 3v")) == ("draw", (0, 0))
