"""A match: rounds in a row, with players who come and go, and the pot between them."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import TypeVar

from .._types import Card, Outcome, error
from .cards import CardLike
from .deck import make_deck
from .ledger import Reason, Transfer, gain, shares
from .rules import Rules, RulesLike, as_rules
from .state import HAND_SIZE
from .table import Table, payments_so_far, stop

Stake = TypeVar("Stake", int, float, Decimal, Fraction)


class Match:
    """Rounds at one table, each dealt from the deck given for it.

    `players` are texts, by default "0", "1" and so on. Their number overrides `rules.seats`.
    """

    def __init__(
        self,
        rules: RulesLike = None,
        *,
        deck: str | Iterable[CardLike],
        players: Iterable[str] | None = None,
    ) -> None:
        rules = as_rules(rules)
        self._players = _checked_players(
            map(str, range(rules.seats)) if players is None else players
        )
        self._leaving: set[str] = set()
        self._joining: list[str] = []
        self._round = 0
        self._everyone = list(self._players)
        """All who have sat, in the order in which they first did."""
        self._before_deal: list[Transfer] = []
        """The ledger up to this round's antes. The table has the rest."""
        self._closed = False
        rules, cards = _with_seats(rules, len(self._players)), make_deck(None, deck)
        self._dealer = _cut(0, cards, rules)
        self._table = Table(rules, deck=cards, dealer=self._dealer)

    @property
    def table(self) -> Table:
        return self._table

    @property
    def round(self) -> int:
        """The number of this round, from 0."""
        return self._round

    @property
    def rules(self) -> Rules:
        return self._table.rules

    @property
    def players(self) -> tuple[str, ...]:
        """By seat, in this round."""
        return self._players

    @property
    def closed(self) -> bool:
        return self._closed

    @property
    def transfers(self) -> tuple[Transfer, ...]:
        """This round's so far, from the refunds and buy-ins before its deal."""
        return tuple(each for each in self._ledger() if each.round == self._round)

    @property
    def balances(self) -> dict[str, int]:
        """Payments and pot together, for everyone who has sat. With `pot` they sum to zero."""
        ledger = self._ledger()
        return {player: gain(player, ledger) for player in self._everyone}

    @property
    def totals(self) -> tuple[int, ...]:
        """The balances of this round's players, by seat."""
        balances = self.balances
        return tuple(balances[player] for player in self._players)

    @property
    def pot(self) -> int:
        return gain(None, self._ledger())

    def due(self, stake: Stake) -> dict[str, Stake]:
        """The amount for everyone who has sat, as if the match were closed now."""
        ledger = self._ledger()
        _refund(ledger, self._round, self._everyone)
        return {player: gain(player, ledger) * stake for player in self._everyone}

    def buy_in(self, replacing: str | None = None) -> int:
        """What a newcomer would pay into the pot, the ante apart, if the next round were dealt now.

        `replacing` is a player of that round who would leave for them.
        """
        if replacing is not None:
            self._require_seat(replacing)
        staying = [player for player in self._staying() if player != replacing]
        return _mean_share(self._ledger(), staying)

    def join(self, player: str) -> None:
        """Seat the player from the next round on, or undo their leaving."""
        self._require_open()
        self._require_no_seat(player)
        _check_number(len(self._next_players()) + 1)
        self._seat(player)

    def leave(self, player: str) -> None:
        """Unseat the player from the next round on, or undo their joining."""
        self._require_open()
        self._require_seat(player)
        _check_number(len(self._next_players()) - 1)
        self._unseat(player)

    def replace(self, leaver: str, newcomer: str) -> None:
        """A leave and a join in one step, so that it works at a table of two or four."""
        self._require_open()
        self._require_seat(leaver)
        self._require_no_seat(newcomer)
        self._unseat(leaver)
        self._seat(newcomer)

    def close(self) -> None:
        """Give every share back. A round that is not over is void."""
        stop(self._table)
        self._closed = True

    def next_round(self, deck: str | Iterable[CardLike], rules: RulesLike = None) -> Table:
        """Deal again, or raise and leave the match as it was. The `seats` of `rules` is ignored."""
        self._require_open()
        result, players = self._table.result, self._next_players()
        if result is None:
            raise error(
                "illegal_move",
                "the next round cannot start until this one is over",
                "round_not_over",
            )
        rules = _with_seats(self.rules if rules is None else as_rules(rules), len(players))
        cards = make_deck(None, deck)

        winner = result.seat if result.outcome in (Outcome.WON, Outcome.FORFEIT) else None
        first = self._dealer + 1 if winner is None else winner
        in_order = self._players[first:] + self._players[:first]
        leader = next((players.index(player) for player in in_order if player in players), 0)
        thong = leader if winner is not None and in_order[0] in players else None

        self._before_deal = self._ledger_before_next_deal(rules)
        self._everyone += [player for player in self._joining if player not in self._everyone]
        pot = gain(None, self._before_deal)
        self._dealer = _cut(leader, cards, rules) if rules.cut_every_round else leader
        self._table = Table(rules, deck=cards, dealer=self._dealer, thong=thong, pot_carried=pot)
        self._players, self._leaving, self._joining = players, set(), []
        self._round += 1
        return self._table

    def _next_players(self) -> tuple[str, ...]:
        return (*self._staying(), *self._joining)

    def _staying(self) -> list[str]:
        return [player for player in self._players if player not in self._leaving]

    def _seat(self, player: str) -> None:
        if player in self._leaving:
            self._leaving.remove(player)
        else:
            self._joining.append(player)

    def _unseat(self, player: str) -> None:
        if player in self._joining:
            self._joining.remove(player)
        else:
            self._leaving.add(player)

    def _require_open(self) -> None:
        if self._closed:
            raise error("illegal_move", "the match is closed", "match_closed")

    def _require_seat(self, player: str) -> None:
        if _checked_player(player) not in self._next_players():
            raise error(
                "bad_argument",
                f"{player!r} does not play the next round",
                "no_next_seat",
                player=player,
            )

    def _require_no_seat(self, player: str) -> None:
        if _checked_player(player) in self._next_players():
            raise error(
                "bad_argument",
                f"{player!r} already plays the next round",
                "already_seated",
                player=player,
            )

    def _ledger(self) -> list[Transfer]:
        """Every transfer since the match began, as a new list."""
        ledger = list(self._before_deal)
        name: dict[int | None, str | None] = {None: None, **dict(enumerate(self._players))}
        for payer, payee, points, reason in payments_so_far(self._table):
            _enter(ledger, self._round, name[payer], name[payee], points, reason)
        if self._closed:
            _refund(ledger, self._round, self._everyone)
        return ledger

    def _ledger_before_next_deal(self, rules: Rules) -> list[Transfer]:
        ledger, next_round = self._ledger(), self._round + 1
        refunded = [player for player in self._everyone if player in self._leaving or not rules.pot]
        _refund(ledger, next_round, refunded)
        buy_in = _mean_share(ledger, self._staying())
        for player in self._joining:
            _enter(ledger, next_round, player, None, buy_in, "buy_in")
        return ledger


def _enter(
    ledger: list[Transfer],
    in_round: int,
    payer: str | None,
    payee: str | None,
    points: int,
    reason: Reason,
) -> None:
    if points:
        number = ledger[-1].number + 1 if ledger and ledger[-1].round == in_round else 0
        ledger.append(Transfer(in_round, number, payer, payee, points, reason))


def _refund(ledger: list[Transfer], in_round: int, players: Iterable[str]) -> None:
    share = shares(ledger)
    for player in players:
        _enter(ledger, in_round, None, player, share[player], "refund")


def _mean_share(ledger: Iterable[Transfer], players: Sequence[str]) -> int:
    share = shares(ledger)
    return sum(share[player] for player in players) // len(players) if players else 0


def _cut(leader: int, deck: Sequence[Card], rules: Rules) -> int:
    """The dealer, counted from the leader by the rank of the cái."""
    return (leader + deck[HAND_SIZE * rules.seats].rank - 1) % rules.seats


def _with_seats(rules: Rules, seats: int) -> Rules:
    return Rules.from_dict(rules.to_dict() | {"seats": seats})


def _checked_players(given: Iterable[str]) -> tuple[str, ...]:
    if isinstance(given, str):
        raise TypeError("players must be several texts, not one")
    players = tuple(map(_checked_player, given))
    _check_number(len(players))
    for player in players:
        if players.count(player) > 1:
            raise error(
                "bad_argument", "a player cannot have two seats", "two_seats", player=player
            )
    return players


def _checked_player(player: object) -> str:
    if not isinstance(player, str):
        raise TypeError(f"a player must be text, not {type(player).__name__}")
    return player


def _check_number(players: int) -> None:
    if not 2 <= players <= 4:
        reason = "five_seats" if players == 5 else "player_count"
        raise error(
            "bad_argument", f"a round has two to four players, not {players}", reason, count=players
        )
