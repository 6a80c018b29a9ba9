"""The gà pot within one round: who pays in, and whether the claimant takes it."""

from collections.abc import Iterable

from .._types import Card, Cuoc, Outcome
from .ledger import Payment, Reason
from .rules import Rules, all_pictures
from .settlement import Result
from .state import State


def pay_for_chiu(state: State, seat: int) -> None:
    """The seat's chíu of the open card takes effect."""
    card, put_by = state.open.card, state.open.put_by
    _pay(state, _others(state, seat) if put_by is None else [put_by], 1, card, "chiu")


def pay_for_draw(state: State, seat: int, drawn: Card) -> None:
    """The seat has let the open card go and draws: a nhái, if the two are the same."""
    state.nhai_run = state.nhai_run + 1 if drawn is state.open.card else 0
    _pay(state, _others(state, seat), state.nhai_run, drawn, "nhai")


def takes_pot(result: Result, rules: Rules) -> bool:
    if not rules.pot or result.outcome is not Outcome.WON:
        return False
    assert result.call is not None
    bach_thu = Cuoc.BACH_THU in result.call or Cuoc.BACH_THU_CHI in result.call
    picture = any(cuoc in result.call for cuoc in all_pictures(rules))
    return picture or (Cuoc.CHI in result.call and bach_thu)


def _others(state: State, seat: int) -> list[int]:
    return [other for other in range(state.rules.seats) if other != seat]


def _pay(state: State, seats: Iterable[int], points: int, card: Card, reason: Reason) -> None:
    if state.rules.pot:
        each = 2 * points if card is Card.CHI else points
        state.payments += [Payment(seat, None, each, reason) for seat in seats]
