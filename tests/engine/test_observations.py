"""An observation holds what its seat may know, and nothing else."""

import random
from collections import Counter

import numpy as np
import pytest

import chanfast as cf
from chanfast.training import ACTION_COUNT, LAYOUT, OBSERVATION_SIZE, observe

RULES = [
    cf.Rules(),
    cf.Rules("dan_gian"),
    cf.Rules("san_dinh", seats=3),
    cf.Rules("dan_gian", seats=2),
]
each_rules = pytest.mark.parametrize("rules", RULES, ids=lambda r: f"{r.faults}-{r.seats}")
IDS = {str(card): int(card) for card in cf.Card}
FORFEITS = {"chiu_an_thuong", "treo_tranh", "trai_vi", "sai_cua"}
HIDDEN = {"co_chan_cau_ca", "an_chon_ca", "an_ca_chuyen_cho", "bo_u"}


def positions(rules, seed):
    """One table, after each move of a round that is played well enough to reach claims."""
    rng = random.Random(seed)
    thong = rng.choice([None, *range(rules.seats)])
    table = cf.Table(rules, seed=seed, dealer=seed % rules.seats, thong=thong)
    yield table
    while table.result is None:
        seat = rng.choice(table.pending)
        moves = table.legal_moves(seat)
        eats = [move for move in moves if move.kind == "eat"]
        careful = table.default_move(seat)
        table.play(seat, rng.choice(moves if rng.random() < 0.3 else eats or [careful]))
        yield table


def plane(cards):
    return np.bincount([IDS[card] for card in cards], minlength=25).tolist()


def told_by_view_and_events(table, seat):
    """Each field that the documented meaning gives, from what a client is sent."""
    view, events = table.view(seat), table.events(seat)
    order = [(seat + place) % view["seats"] for place in range(view["seats"])]
    passed, discarded, took = ({each: set() for each in order} for _ in range(3))
    card, door, fresh = None, view["dealer"], False
    for event in events:
        kind, mover = event["type"], event.get("seat")
        if kind in ("draw", "pass") and not event["automatic"]:
            passed[mover].add(card)
        if kind in ("eat", "chiu"):
            took[mover].add(card)
        if kind in ("discard", "return"):
            discarded[mover].add(event["card"])
        if kind in ("draw", "discard", "return"):
            card, door = event["card"], event["door"]
        if kind in ("draw", "pass", "eat", "discard"):
            fresh = kind == "draw"

    def planes(cards_of):
        return [n for each in order for n in plane(cards_of(each))] + [0] * 25 * (4 - len(order))

    def flags(*seats):
        return [int(each in seats) for each in order] + [0] * (4 - len(order))

    def laid(each, only_ca=False):
        melds = view["mats"][each]
        return [card for cards in melds if not only_ca or cards[0] != cards[1] for card in cards]

    is_open = view["phase"] == "open"
    fields = {
        "hand": plane(view["hand"]),
        "open": plane([view["open"]["card"]] if is_open else []),
        "cai": plane([view["cai"]]),
        "mats": planes(laid),
        "ca": planes(lambda each: laid(each, only_ca=True)),
        "doors": planes(view["doors"].__getitem__),
        "passed": planes(passed.get),
        "discarded": planes(discarded.get),
        "took": planes(took.get),
        "seated": flags(*order),
        "dealer": flags(view["dealer"]),
        "thong": flags(view["thong"]),
        "turn": flags(view["turn"]),
        "bao": flags(*view["bao"]),
        "from_stock": [is_open and view["open"]["from"] == "stock"],
        "claim": [view["claim"]],
        "dealt_no_chan": [max(plane(events[0]["hand"])) == 1],
        "forfeit_fault": [bool(FORFEITS & set(view["faults"]))],
        "hidden_fault": [bool(HIDDEN & set(view["faults"]))],
        "cho_chi_rong": ["cho_chi_rong" in view["faults"]],
        "stock": [view["stock"]],
    }
    if is_open:
        fields |= {"door": flags(door), "fresh": [fresh]}
    return fields


@each_rules
@pytest.mark.usefixtures("kernel")
def test_observation_is_what_the_view_and_events_tell(rules):
    checked = set()
    for seed in range(4):
        for table in positions(rules, seed):
            for seat in range(rules.seats):
                observation, mask = observe(table, seat)
                told = told_by_view_and_events(table, seat)
                assert {name: observation[LAYOUT[name]].tolist() for name in told} == told
                assert np.flatnonzero(mask).tolist() == list(map(int, table.legal_moves(seat)))
                checked |= told.keys()
    assert checked == LAYOUT.keys()


def with_unseen_cards_reshuffled(table, seat, rng):
    """A round that looks the same to `seat`, or None if the new cards refuse one of the moves."""
    record, seats = table.record(), table.rules.seats
    deck = record["deck"].split()
    drawn = 23 - table.view(None)["stock"]
    unseen = list(range(19 * seats + 1 + drawn, 100))
    for other in set(range(seats)) - {seat}:
        concealed = Counter(table.view(other)["hand"])
        concealed -= Counter([deck[19 * seats]] if other == record["dealer"] else [])
        for index in range(19 * other, 19 * other + 19):
            if concealed[deck[index]] > 0:
                concealed[deck[index]] -= 1
                unseen.append(index)
    for index, card in zip(unseen, rng.sample([deck[i] for i in unseen], len(unseen)), strict=True):
        deck[index] = card

    twin = cf.Table(table.rules, deck=deck, dealer=record["dealer"], thong=record["thong"])
    try:
        for line in record["moves"]:
            mover, move = line.split(maxsplit=1)
            if move == "skip" and int(mover) != seat:
                continue
            decline_claims(twin, but={seat, int(mover)} if move in ("skip", "chiu") else {seat})
            twin.play(int(mover), move)
    except cf.MoveError:
        return None
    return twin


def decline_claims(table, but):
    while asked := [s for s in table.pending if s not in but and table.view(s)["claim"]]:
        table.play(asked[0], "skip")


@each_rules
def test_reshuffling_unseen_cards_changes_no_observation(rules):
    rng = random.Random(1)
    compared = 0
    for seed in range(6):
        for table in positions(rules, seed):
            seat = table.to_act
            if seat is None or len(table.pending) > 1 or "held" in table.record():
                continue
            twin = with_unseen_cards_reshuffled(table, seat, rng)
            if twin is None:
                continue
            decline_claims(twin, but={seat})
            if twin.holds != table.holds:
                continue  # The table has drawn on for a báo seat.
            compared += twin.record()["deck"] != table.record()["deck"]
            for ours, theirs in zip(observe(table, seat), observe(twin, seat), strict=True):
                np.testing.assert_array_equal(ours, theirs)
    assert compared > 50


@pytest.mark.usefixtures("kernel")
def test_every_count_of_every_card_is_shown():
    for first in range(25):
        deck = [(first + i // 4) % 25 for i in range(100)]
        for cards in (deck, deck[1:] + deck[:1], deck[2:] + deck[:2]):
            table = cf.Table(deck=cards)
            for seat in range(4):
                hand = observe(table, seat)[0][LAYOUT["hand"]]
                assert tuple(hand) == table.hand(seat).counts


def test_layout_covers_the_observation_and_never_moves():
    assert (OBSERVATION_SIZE, ACTION_COUNT) == (707, 56)
    assert [field.start for field in LAYOUT.values()] == [
        *(0, 25, 50),
        *range(75, 675, 100),
        *range(675, 699, 4),
        *range(699, 707),
    ]


def test_observe_refuses_a_bad_table_or_seat():
    with pytest.raises(cf.ArgumentError, match="from 0 to 2"):
        observe(cf.Table(cf.Rules(seats=3)), 3)
    with pytest.raises(TypeError, match="a Table"):
        observe(None, 0)
