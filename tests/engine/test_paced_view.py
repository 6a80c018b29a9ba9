"""`view(seat, served)`: what a live table shows while a card is held."""

import pytest
from rounds import NARROW, WIDE, lively_lines, lively_rounds, play, rigged

import chanfast as cf


def test_a_held_view_is_the_table_as_the_card_was_laid_whatever_follows():
    several_at_once = 0
    for table, chance in lively_rounds(3, "paced"):
        seats, kept = [None, *range(table.rules.seats)], {}
        for line in lively_lines(table, chance):
            before = table.holds
            play(table, line)
            several_at_once += table.holds > before + 1
            for hold in range(before, table.holds):
                events = [e for e in table.events(None) if e["holds"] <= hold and "card" in e]
                for seat in seats:
                    view = table.view(seat, hold)
                    assert view["holds"] == hold
                    assert view["open"]["card"] == events[-1]["card"]
                    assert view["stock"] == 23 - sum(e["type"] == "draw" for e in events)
                    assert view["result"] is None
                    if view["claim"]:
                        assert view == table.view(seat)
                    kept[seat, hold] = view | {"claim": False, "legal": [], "warnings": []}
                    assert view["claim"] or view == kept[seat, hold]
        for (seat, hold), view in kept.items():
            assert table.view(seat, hold) == view
        assert all(table.view(seat, table.holds) == table.view(seat) for seat in seats)
    assert several_at_once


def test_a_held_view_is_the_same_whether_or_not_another_seat_has_won():
    won, unclaimed = (rigged(cf, "", hand, stock="2w") for hand in (WIDE, NARROW))
    for table in won, unclaimed:
        play(table, "0 discard c, 1 draw")
    play(won, "1 win")
    assert won.result
    assert not unclaimed.result
    assert won.view(None, 1) == unclaimed.view(None, 1)


def test_served_is_a_count():
    with pytest.raises(cf.ArgumentError, match="served must be 0 or more"):
        cf.Table().view(0, -1)
    with pytest.raises(TypeError, match="served"):
        cf.Table().view(0, "1")
