"""What the tests of tables share: rigged deals, and play that reaches every kind of ending."""

import random
from collections import Counter

import pytest
from hands import cases

import chanfast as cf

CASES = cases("rounds.jsonl")

DECK = [str(card) for card in cf.Card for _ in range(4)]
PLAIN_MOVES = [str(cf.Move(code)) for code in range(55)]

both = pytest.mark.parametrize("lib", [cf, cf.reference], ids=["engine", "reference"])

SETTINGS = [
    {"preset": preset, "seats": seats, "faults": faults}
    for preset in cf.Rules.PRESETS
    for seats in (2, 3, 4)
    for faults in ("refuse", "penalize")
]

NARROW = "2v 3v 3v 3w 3w 4v 4v 4w 4w 5w 5w 6v 6w 7v 7s 8w 8s 9w 9s"
"""Five chắn and four cạ: it wins on 2v alone, as bạch thủ."""
WIDE = "2s 3s 3s 4s 4s 5v 5v 5s 5s 6s 6s 7w 7w 8v 8w 9v 9w 6v 6w"
"""Six chắn: it wins on any 2, with no cước of its own."""


def rigged(lib, *hands, cai="c", stock="", dealer=0, thong=None, **rules):
    """A table with these cards. Short hands are filled from ranks 6 and up, far from any claim."""
    held = [hand.split() for hand in hands]
    left = Counter(DECK) - Counter([cai, *stock.split(), *(card for h in held for card in h)])
    for most in (1, 2):
        for hand in held:
            for card in DECK[48::4]:
                if len(hand) < 19 and left[card] and hand.count(card) < most:
                    hand.append(card)
                    left[card] -= 1
    for hand in held:
        for card in reversed(DECK[:48:4]):
            if len(hand) < 19 and left[card] and card not in hand:
                hand.append(card)
                left[card] -= 1
    assert all(len(hand) == 19 for hand in held)
    deck = [*(card for hand in held for card in hand), cai, *stock.split(), *left.elements()]
    return lib.Table(lib.Rules(seats=len(hands), **rules), deck=deck, dealer=dealer, thong=thong)


def play(table, *lines):
    """Play lines as a record spells them. One argument may hold several, with commas between."""
    for line in ", ".join(lines).split(", "):
        seat, move = line.split(" ", 1)
        if move.startswith("report "):
            table.report(int(seat), move.removeprefix("report "))
        else:
            table.play(int(seat), move)
    return table


def match_of(table, players):
    """A match in its first round, which is at this table."""
    saved = cf.Match(table.rules, players=players).record()
    return cf.Match.from_record(saved | {"table": table.record()})


def bots_lines(table, chance):
    bot = cf.Bot("greedy", chance.getrandbits(32))
    while table.pending:
        yield f"{table.to_act} {bot.move(table, table.to_act)}"


def finish(table):
    for line in bots_lines(table, random.Random(1)):
        play(table, line)
    return table


def options(table, seat):
    return [str(move) for move in table.legal_moves(seat)]


def everything(table):
    """All that can be seen of one of the engine's tables."""
    seats = [None, *range(table.rules.seats)]
    return table.record(), table.pending, [(table.view(s), table.events(s)) for s in seats]


def refused(table, seat, move, **arguments):
    """The error for a move, which must leave the table as it was."""
    observe = everything if isinstance(table, cf.Table) else type(table).record
    before = observe(table)
    with pytest.raises(cf.ChanError) as caught:
        table.play(seat, move, **arguments)
    assert observe(table) == before
    return caught.value


def _contested_deck(seats, chance):
    """Every hand is chắn but for one rank, so that the seats wait for the same cards."""
    rank = chance.choice("23456789c")
    wanted = [card for card in DECK if card[0] == rank]
    pairs = [[card, card] for card in DECK[::2] if card[0] != rank]
    chance.shuffle(pairs)
    hands = []
    for seat in range(seats):
        if seat == 0 and rank != "c" and chance.random() < 0.5:
            hand = [wanted.pop() for _ in range(3)]
        else:
            hand = [wanted.pop(chance.randrange(len(wanted)))]
        while len(hand) < 19:
            hand += pairs.pop()
        hands.append(hand)
    rest = wanted + [card for pair in pairs for card in pair]
    chance.shuffle(hands)
    chance.shuffle(rest)
    return [card for hand in hands for card in hand] + rest


def lively_table(setting, chance):
    """A table with a deck from well shuffled to so tidy that wins, chíu and rivals are common."""
    deck = _contested_deck(setting["seats"], chance)
    for _ in range(chance.choice([0, 0, 3, 10, 20, 200])):
        a, b = chance.sample(range(len(deck)), 2)
        deck[a], deck[b] = deck[b], deck[a]
    flags = ("auto_call", "dia_u_first_lap", "forbid_changing_wait", "pot")
    rules = cf.Rules(**setting, **{flag: chance.random() < 0.5 for flag in flags})
    seats = range(rules.seats)
    return cf.Table(
        rules, deck=deck, dealer=chance.choice(seats), thong=chance.choice([None, *seats])
    )


def lively_lines(table, chance):
    """Lines for the caller to play on `table`, each valid in its turn, until the round is over."""
    careless = chance.choice([0, 0.1, 0.3, 1])
    shy = chance.choice([0, 0, 0.5, 0.9])
    while table.pending:
        yield _irregular_line(table, chance) or _regular_line(table, chance, careless, shy)


def _irregular_line(table, chance):
    """Now and then a report or a `win` out of the blue, if the table would take it."""
    if chance.random() > (0.25 if len(table.pending) > 1 else 0.01):
        return None
    move = chance.choice(["win", "win", "report trai_vi", "report sai_cua"])
    line = f"{chance.randrange(table.rules.seats)} {move}"
    try:
        play(table.__copy__(), line)
    except cf.MoveError:
        return None
    return line


def _regular_line(table, chance, careless, shy):
    seat = chance.choice(table.pending)
    moves = options(table, seat)
    if moves[0].startswith("call"):
        extra = chance.choice([[], [], ["thap_thanh"]]) if "thap_thanh" not in moves[0] else []
        keys = [key for key in moves[0].split()[1:] if chance.random() < 0.8]
        return " ".join([f"{seat} call", *keys, *extra])
    if "win" in moves and chance.random() >= shy:
        return f"{seat} win"
    moves = [move for move in moves if move != "win"]
    if chance.random() < careless or "skip" in moves:
        return f"{seat} {chance.choice(moves)}"
    open_card = table.view(None)["open"]
    if open_card and f"eat {open_card['card']}" in moves and chance.random() < 0.6:
        return f"{seat} eat {open_card['card']}"
    default = str(table.default_move(seat))
    return f"{seat} {default if default in moves else moves[0]}"


def lively_rounds(count, seed):
    """A fresh table and its source of chance, for each of `count` rounds in every setting."""
    for number in range(count * len(SETTINGS)):
        chance = random.Random(f"{seed} {number}")
        yield lively_table(SETTINGS[number % len(SETTINGS)], chance), chance
