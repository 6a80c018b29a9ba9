"""Random matches and twin deals in a room, on a simulated clock."""

import json
import random
from collections import Counter

import pytest
from rounds import DECK, SETTINGS, match_of

import chanfast as cf

PEOPLE = ["an", "bình", "chi", "dũng", "em"]
BOT = cf.Bot("greedy", seed=1)
HOLD = 3


class Service:
    """Drives a room as a server would, and checks each call against what every client has."""

    def __init__(self, room, tally):
        self.room, self.tally = room, tally
        self.now = 0.0
        self.sent = {}
        self.paid = []
        self.hold = None

    def call(self, method, *arguments):
        try:
            update = getattr(self.room, method)(*arguments, self.now)
        except cf.ChanError:
            update = cf.Update((), ())
            self.tally["refusal"] += 1
        if method == "enter":
            self.sent[arguments[0]] = None
        elif method == "exit":
            del self.sent[arguments[0]]
        assert set(update.changed) <= self.sent.keys()
        for viewer, before in self.sent.items():
            self.sent[viewer] = self.room.state_json(viewer)
            assert viewer in update.changed or self.sent[viewer] == before
        self.paid += update.transfers
        assert method != "tick" or self.room.wake_at is None or self.room.wake_at > self.now
        self.watch_holds()

    def watch_holds(self):
        state = self.state = json.loads(self.room.state_json(None, 999))
        hold = (state["round"], state["view"]["holds"]) if state["held"] else None
        if hold != self.hold:
            if self.hold:
                people = sum(not p["bot"] and p["seat"] is not None for p in state["players"])
                assert self.now - self.held_at >= (HOLD if people > 1 else HOLD / 3) - 1e-6
            self.hold, self.held_at = hold, self.now

    def restart(self, rng):
        def kept(room):
            states = [json.loads(room.state_json(each)) for each in (*PEOPLE, None)]
            for state in states:
                state["deadline"] = None
                state["players"] = [each | {"present": None} for each in state["players"]]
            return states, room.transfers

        before, record = kept(self.room), self.room.record()
        assert cf.Room.from_record(record).record() == record
        back = list(self.sent)
        self.now = self.held_at = rng.uniform(-1000, 1000)
        self.room, self.sent = cf.Room.from_record(record, self.now), {}
        assert kept(self.room) == before
        for viewer in back:
            if rng.random() < 0.8:
                self.call("enter", viewer)
        self.tally["restart"] += 1

    def answer(self, rng):
        """Someone who is there plays as a bot would, so any fine is the table's doing."""
        table, players = self.room.match.table, self.room.match.players
        for seat in table.pending:
            if players[seat] in self.sent and rng.random() < 0.9:
                self.call("play", players[seat], BOT.move(table, seat), table.prompt(seat))

    def come_and_go(self, rng):
        who, method = rng.choice([*PEOPLE, None]), rng.choice(["sit", "leave", "enter", "enter"])
        if method == "enter":
            self.call("exit" if who in self.sent else "enter", who)
        elif who:
            self.call(method, who)

    def play_round(self, rng):
        while not self.state["view"]["result"]:
            chance, wake_at = rng.random(), self.room.wake_at
            if chance < 0.003:
                self.restart(rng)
            elif chance < 0.05:
                self.come_and_go(rng)
            elif chance < 0.9 and not self.hold:
                self.now += rng.choice([0, 0.5, 2, 31 * (chance < 0.2)])
                self.answer(rng)
            elif chance < 0.5:
                self.answer(rng)
            if self.room.wake_at == wake_at:
                self.now = max(self.now, wake_at + rng.choice([0, 0, 0, 40]))
                self.call("tick")
        self.check_round()

    def check_round(self):
        table = self.room.match.table
        result, made = table.result, table.record().get("made_for", [])
        assert result.outcome in {"won", "draw"}
        assert {fault for _, fault in result.faults} <= {"bo_u"}
        if any(each["move"] == "call" for each in made):
            *_, (seat, call, before) = table.steps()
            assert cf.Move(call) == before.default_move(seat)
        for seat, player in enumerate(self.room.match.players):
            state = json.loads(self.room.state_json(player))
            assert state["events"] == table.events(seat)
            assert state["made_for_you"] == [each for each in made if each["seat"] == seat]
            self.tally["lost win"] += state["lost_win"]
        self.tally.update(f"{each['why']} {each['move'].split()[0]}" for each in made)

    def deal(self):
        """Says whether anyone was left to ask for it."""
        staying = [each for each in self.room.match.next_players if each in PEOPLE]
        for player in staying[:1]:
            self.call("ready", player)
        while self.state["view"]["result"] and self.room.wake_at is not None:
            self.now = self.room.wake_at
            self.call("tick")
        return not self.state["view"]["result"]


def random_match(seed, tally):
    rng = random.Random(seed)
    rules = cf.Rules(**rng.choice(SETTINGS))
    bots = [f"b{number}" for number in range(rng.randrange(rules.seats))]
    people = PEOPLE[: rules.seats - len(bots)]
    match = cf.Match(rules, seed=seed, players=rng.sample(people + bots, rules.seats))
    stand_in = rng.choice([None, "greedy", "random"])
    room = cf.Room(match, hold=HOLD, vacate=90, bots=bots, bot="greedy", stand_in=stand_in)
    service = Service(room, tally)
    for player in people:
        service.call("enter", player)
    service.play_round(rng)
    while rng.random() < 0.25 and service.deal():
        service.play_round(rng)
        tally["later round"] += 1
    service.call("close")

    keys = [(each.round, each.number) for each in service.paid]
    assert keys == sorted(set(keys))
    wallets = Counter()
    for each in service.paid:
        wallets[each.payer] -= each.points
        wallets[each.payee] += each.points
    assert wallets == Counter(service.room.match.balances)


def test_random_matches_with_disconnections_late_moves_and_restarts():
    tally = Counter()
    for seed in range(2000):
        random_match(seed, tally)
    moves = ["discard", "eat", "draw", "pass", "win", "skip", "call"]
    seen = {f"{why} {move}" for why in ("late", "away") for move in moves}
    assert set(+tally) >= {"refusal", "restart", "later round", "lost win", *seen}


def twins(rng):
    """Two decks for three seats, in which seat 2 has its cards or else the unused ones."""
    deck = rng.sample(DECK, 100)
    wanted = rng.choice(deck[58:70])
    elsewhere = [i for i in range(100) if deck[i] == wanted and not 38 <= i < 70]
    for mine, other in enumerate(elsewhere, 38):
        deck[mine], deck[other] = deck[other], deck[mine]
    if rng.random() < 0.5:  # A hand that waits, made of any cards but the top of the stock.
        free = [*deck[:58], *deck[62:]]
        pairs = [card for card, count in Counter(free).items() if count > 1]
        hand = [*rng.sample([card for card in pairs if card[0] != deck[60][0]], 9)] * 2
        hand += [card for card in free if card[0] == deck[60][0]][:1]
        rest = rng.sample(list((Counter(free) - Counter(hand)).elements()), 96 - len(hand))
        if len(hand) == 19:
            deck = [*rest[:38], *hand, rest[38], *deck[58:62], *rest[39:]]
    return deck, [*deck[:38], *deck[81:], *deck[57:81], *deck[38:57]]


def transcript(rules, deck, seed, takes):
    """What all but seat 2 get, and when. That seat takes no card, unless by its first claim."""
    rng, private = random.Random(seed), random.Random(seed)
    bots = ["bình"] if seed % 3 == 0 else []
    room = cf.Room(match_of(cf.Table(rules, deck=deck), PEOPLE[:3]), bots=bots, bot="random")
    others = [each for each in ("an", "bình", None) if each not in bots]
    told, asked, now = [], 0, 0.0

    def note(update):
        states = [room.state_json(each) for each in update.changed if each != "chi"]
        if states or update.transfers:
            told.append((now, room.wake_at, update.transfers, states))

    def view_of(player):
        return json.loads(room.state_json(player, 999))["view"]

    for viewer in *others, "chi":
        note(room.enter(viewer, now))
    while view_of(None)["phase"] != "over":
        own, hold_ends = view_of("chi"), room.wake_at
        if own["claim"]:
            asked += 1
            if takes or "win" in own["legal"] or private.random() < 0.5:
                answer = own["legal"][0 if takes else -1]
                note(room.play("chi", answer, own["prompt"], now + private.random()))
        now += 1
        for player in others[:-1]:
            view = view_of(player)
            # Moves at random make seats báo. A seat with none tries to learn from a refusal.
            move = rng.choice(view["legal"] or ["draw", "pass", "chiu", "skip", "eat 2v"])
            try:
                note(room.play(player, move, view["prompt"], now))
            except cf.ChanError as refusal:
                told.append((now, refusal.code, str(refusal)))
        if own["claim"] and takes:
            return told, hold_ends
        if own["legal"] and not own["claim"]:
            note(room.play("chi", own["legal"][-1], own["prompt"], now))
        elif room.wake_at == hold_ends:
            now = max(now, hold_ends)
            note(room.tick(now))
    # The end lays every hand and answer open, so only its time is compared.
    last = next(i for i, each in enumerate(told) if '"phase":"over"' in str(each[-1]))
    return [*told[:last], told[last][:1]], None if takes else asked


@pytest.mark.parametrize("preset", ["standard", "dan_gian"])
def test_twin_deals_give_everyone_else_the_same_messages_at_the_same_times(preset):
    rules = cf.Rules(preset, seats=3, pot=True)
    declined = taken = 0
    for seed in range(80):
        deck, twin = twins(random.Random(seed))
        (first, asked), (second, _) = (transcript(rules, d, seed, False) for d in (deck, twin))
        assert first == second
        declined += asked

        until_claim, hold_ends = transcript(rules, deck, seed, True)
        assert until_claim == second[: len(until_claim)]
        if hold_ends is not None:
            assert second[len(until_claim)][0] == hold_ends
            taken += 1
    assert min(declined, taken) > 25
