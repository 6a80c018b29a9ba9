"""Honest players of every strength, and cheats, whose rounds show what `rate` can tell."""

import random
from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from typing import Any

import chanfast as cf

PLANNER, GREEDY, RANDOM = cf.Bot("planner"), cf.Bot("greedy"), cf.Bot("random", 1)
SEARCH = cf.Bot("search", 1, rollouts=40)
DECK = [card for card in cf.Card for _ in range(4)]
TAKER = "taker"
"""The name of the player whom a colluder helps."""


@dataclass
class Turn:
    table: cf.Table
    seat: int
    names: list[str]
    deck: list[cf.Card]
    chance: random.Random

    def by(self, bot: cf.Bot) -> cf.Move:
        return bot.move(self.table, self.seat)

    def moves(self) -> list[cf.Move]:
        return self.table.legal_moves(self.seat)

    def friend(self) -> cf.Hand | None:
        return self.table.hand(self.names.index(TAKER)) if TAKER in self.names else None


Player = Callable[[Turn], cf.Move]


def sometimes(share: float, player: Player, otherwise: cf.Bot = PLANNER) -> Player:
    return lambda turn: player(turn) if turn.chance.random() < share else turn.by(otherwise)


def any_move(turn: Turn) -> cf.Move:
    """It may decline a win, and where faults are penalized it commits every kind."""
    if turn.table.rules.faults == "penalize" and turn.moves()[-1].kind in ("draw", "pass"):
        return turn.chance.choices([*turn.moves(), cf.Move("win")], [9] * len(turn.moves()) + [1])[
            0
        ]
    return turn.chance.choice(turn.moves())


HONEST: dict[str, Player] = {
    "planner": lambda turn: turn.by(PLANNER),
    "greedy": lambda turn: turn.by(GREEDY),
    "random": lambda turn: turn.by(RANDOM),
    "search": lambda turn: turn.by(SEARCH),
    "sloppy": sometimes(0.2, lambda turn: turn.by(RANDOM)),
    "careless": sometimes(0.1, any_move, GREEDY),
    "absent": lambda turn: turn.table.default_move(turn.seat),
    "first": lambda turn: turn.moves()[0],
}


def keeps_distance(turn: Turn) -> list[cf.Move]:
    """The legal discards that leave the hand nearest to a win."""
    ranked = turn.table.hand(turn.seat).discards()
    best = {each.card for each in ranked if each.distance == ranked[0].distance}
    return [move for move in turn.moves() if move.card in best]


def sees_ahead(cards: int) -> Player:
    """Discards so as to need the next few cards of the stock."""

    def move(turn: Turn) -> cf.Move:
        honest = turn.by(PLANNER)
        if honest.kind != "discard":
            return honest
        top = 19 * len(turn.names) + 24 - turn.table.view(None)["stock"]
        coming = turn.deck[top : top + cards]
        needs = {each.card: each.improving for each in turn.table.hand(turn.seat).discards()}
        return max(
            [honest, *keeps_distance(turn)],
            key=lambda move: sum(card in needs[move.card] for card in coming),
        )

    return move


def sees_all(turn: Turn) -> cf.Move:
    """Plays each sensible move out on the true cards, and makes the one that pays best."""

    def payment(move: cf.Move) -> int:
        table = copy(turn.table)
        table.play(turn.seat, move)
        while (seat := table.to_act) is not None:
            table.play(seat, PLANNER.move(table, seat))
        return table.result.payments[turn.seat]

    honest = turn.by(PLANNER)
    others = keeps_distance(turn) if honest.kind == "discard" else turn.moves()
    return max([honest, *others], key=payment) if len(turn.moves()) > 1 else honest


def feeds(among: Callable[[Turn], list[cf.Move]]) -> Player:
    """Discards a card that makes a chắn for its friend, if the friend plays next."""

    def move(turn: Turn) -> cf.Move:
        honest, friend = turn.by(PLANNER), turn.friend()
        if honest.kind != "discard" or turn.names[(turn.seat + 1) % len(turn.names)] != TAKER:
            return honest
        wanted = [card for card in friend.improving() if friend.counts[card] % 2]
        return next((move for move in [honest, *among(turn)] if move.card in wanted), honest)

    return move


def stands_aside(turn: Turn) -> cf.Move:
    """Neither eats nor wins while its friend is waiting."""
    honest, friend = turn.by(PLANNER), turn.friend()
    if friend is None or friend.distance() != 1:
        return honest
    return next((m for m in turn.moves() if m.kind in ("draw", "pass", "skip")), honest)


def throws_the_round(turn: Turn) -> cf.Move:
    """Never wins with its friend at the table. That takes no hidden card."""
    honest, other = turn.by(PLANNER), turn.moves()[0]
    if honest.kind != "win" or TAKER not in turn.names:
        return honest
    return next((move for move in turn.moves() if move.kind == "skip"), other)


PEEKERS: dict[str, Player] = {
    "sees every card": sees_all,
    "sees every card in one choice of four": sometimes(0.25, sees_all),
    "sees the next four cards": sees_ahead(4),
    "sees the next card": sees_ahead(1),
}
COLLUDERS: dict[str, Player] = {
    "feeds at any cost": feeds(Turn.moves),
    "feeds only cards that it can spare": feeds(keeps_distance),
    "stands aside while its friend waits": stands_aside,
    "never wins at its friend's table": throws_the_round,
}


def rounds(
    players: Mapping[str, Player], rules: cf.Rules, count: int, seed: int, *, fixed: bool = False
) -> Iterator[dict[str, Any]]:
    """Records of fresh deals. The seats are drawn for each, unless they are `fixed`."""
    chance = random.Random(seed)
    for number in range(count):
        names = list(players) if fixed else chance.sample(list(players), rules.seats)
        deck = chance.sample(DECK, len(DECK))
        table = cf.Table(rules, deck=deck, dealer=number % rules.seats)
        while (seat := table.to_act) is not None:
            table.play(seat, players[names[seat]](Turn(table, seat, names, deck, chance)))
        yield table.record() | {"players": names}
