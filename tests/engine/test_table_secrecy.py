"""What a seat is shown depends only on what it may know."""

import copy
import json
from collections import Counter

from rounds import (
    NARROW,
    PLAIN_MOVES,
    WIDE,
    lively_lines,
    lively_rounds,
    play,
    refused,
    rigged,
)

import chanfast as cf


def errors(table, seat):
    found = []
    for move in PLAIN_MOVES[::3]:
        try:
            copy.copy(table).play(seat, move)
        except cf.ChanError as problem:
            found.append((problem.code, str(problem)))
    return found


def shown(table, seat):
    return table.view(seat), table.events(seat), None if seat is None else errors(table, seat)


def reshuffled(table, viewer, chance):
    """The same deal, but for the cards that `viewer` has not seen by now."""
    record, view = table.record(), table.view(None)
    deck, seats = record["deck"].split(), table.rules.seats
    places = list(range(19 * seats + 24 - view["stock"], len(deck)))
    for seat in set(range(seats)) - {viewer}:
        concealed = Counter(table.view(seat)["hand"])
        if seat == view["dealer"]:
            concealed[view["cai"]] -= 1
        for place in range(19 * seat, 19 * seat + 19):
            if concealed[deck[place]] > 0:
                concealed[deck[place]] -= 1
                places.append(place)
    for place, card in zip(
        places, chance.sample([deck[p] for p in places], len(places)), strict=True
    ):
        deck[place] = card
    return cf.Table.from_record(record | {"deck": " ".join(deck), "moves": [], "held": []})


def follow(table, moves, viewer):
    """Make the public moves, with every other claim declined, and give what `viewer` is shown."""
    for event in moves:
        chiu = event["type"] == "chiu"
        while table.pending and table.view(table.to_act)["claim"]:
            takes = chiu and (table.to_act, table.holds) == (event["seat"], event["holds"])
            table.play(table.to_act, "chiu" if takes else "skip")
        if not chiu:
            yield shown(table, viewer)
            verb = event["type"].replace("return", "discard")
            card = {"eat": event.get("with"), "discard": event["card"]}.get(verb, "")
            table.play(event["seat"], f"{verb} {card}")


def test_reshuffling_unseen_cards_changes_nothing_that_a_seat_is_shown():
    compared = 0
    for table, chance in lively_rounds(5, "reshuffle"):
        start = copy.copy(table)
        for line in lively_lines(table, chance):
            if not line.endswith(("win", "trai_vi", "sai_cua")):
                play(table, line)
            elif table.view(int(line[0]))["claim"]:
                play(table, f"{line[0]} skip")
            elif "win" in table.view(int(line[0]))["legal"]:
                break
        moves = [e for e in table.events(None) if "door" in e and not e.get("automatic")]
        viewer = chance.choice([None, *range(table.rules.seats)])
        twin = reshuffled(table, viewer, chance)
        try:
            for ours, theirs in zip(
                follow(start, moves, viewer), follow(twin, moves, viewer), strict=True
            ):
                assert ours == theirs
                compared += 1
        except cf.MoveError:
            # With other hidden cards a move may be a fault, which ends the comparison.
            assert table.rules.faults == "refuse"
    assert compared > 3000


def test_a_move_that_the_spectator_does_not_see_is_not_seen_by_the_other_seats():
    unseen = 0
    for table, chance in lively_rounds(10, "unseen"):
        for line in lively_lines(table, chance):
            before = copy.copy(table)
            play(table, line)
            if table.events(None) != before.events(None):
                continue
            unseen += 1
            assert table.view(None) == before.view(None)
            for seat in set(range(table.rules.seats)) - {int(line[0])}:
                assert table.events(seat) == before.events(seat)
                # The seat on turn cannot fail to notice that the pause is over.
                ignored = {"legal": None} if seat == table.view(None)["turn"] else {}
                assert table.view(seat) | ignored == before.view(seat) | ignored
    assert unseen > 200


def test_events_only_grow_and_prompts_never_repeat():
    for table, chance in lively_rounds(4, "grow"):
        seats = range(table.rules.seats)
        seen = [table.events(seat) for seat in seats]
        for line in lively_lines(table, chance):
            prompts = [table.prompt(seat) for seat in seats]
            play(table, line)
            for seat in seats:
                seen[seat] += table.events(seat, since=len(seen[seat]))
                moved = seat == int(line[0]) and "report" not in line
                assert table.prompt(seat) >= prompts[seat] + moved
        for seat in seats:
            assert seen[seat] == table.events(seat) == json.loads(json.dumps(seen[seat]))
            assert [event["number"] for event in seen[seat]] == list(range(len(seen[seat])))


def test_a_secret_fault_is_told_to_its_seat_alone_until_the_round_ends():
    table = rigged(cf, "2v", "2v 2w", faults="penalize")
    play(table, "0 discard 2v, 1 eat 2w, 1 report sai_cua")
    assert table.view(1)["faults"] == ["treo_tranh", "sai_cua"]
    assert [event.get("fault") for event in table.events(1)[-2:]] == ["treo_tranh", "sai_cua"]
    for seat in (0, None):
        assert table.view(seat)["faults"] == []
        assert table.events(seat)[-1]["type"] == "eat"
    play(table, "1 discard 6v, 0 win")
    assert table.events(None)[-1]["result"]["faults"][0] == [1, "treo_tranh"]


def test_the_winners_cards_stay_hidden_until_it_has_called():
    def waiting_for_call(hand):
        table = rigged(cf, "4v", hand, stock="2v", auto_call=False)
        return play(table, "0 discard c, 1 draw, 1 win")

    narrow, wide = waiting_for_call(NARROW), waiting_for_call(WIDE)
    assert (narrow.view(None), narrow.events(None)) == (wide.view(None), wide.events(None))
    assert play(wide, "1 call").events(None)[-1]["hands"][1] == sorted(WIDE.split(), key=cf.Card)


def test_an_error_does_not_say_who_was_asked():
    def error_for_bystander(hands):
        return str(refused(play(rigged(cf, "2v", *hands), "0 discard 2v"), 0, "skip"))

    hands = [("2v 2v 2v", ""), ("", "2v 2v 2v"), ("", "")]
    assert len({error_for_bystander(each) for each in hands}) == 1


def test_only_an_asked_seat_hears_before_the_hold_is_over():
    table = play(rigged(cf, "2v", "", "2v 2v 2v"), "0 discard 2v")
    assert table.holds == 1
    assert table.events(None)[-1]["holds"] == 0
    assert [table.view(seat)["holds"] for seat in (0, 1, 2, None)] == [1, 1, 0, 1]
    assert play(table, "2 chiu").events(None)[-1]["holds"] == 1


def test_each_card_that_the_table_draws_for_a_bao_seat_is_held():
    table = rigged(cf, "2v 2v", "2v", stock="3v 3w", faults="penalize")
    play(table, "0 discard 2v, 1 eat 2v, 1 discard 6v, 0 eat 6v, 0 discard 2v, 1 draw")
    known = len(table.events(None))
    play(table, "1 pass")
    assert [(e["type"], e["holds"]) for e in table.events(None, known)] == [
        ("pass", 4),
        ("draw", 4),
        ("pass", 5),
    ]
