"""The course of a round: what each accepted move does, up to the next seat's decision."""

from dataclasses import replace

from .._types import Card, Fault
from .calls import read_call
from .faults import chiu_fault, discard_fault, eat_fault
from .hand import waits_wide_on_chi
from .ledger import Payment
from .legality import chiu_refusal, is_offered_a_win, keeps_wide_chi, win_held, win_is_spoiled
from .moves import CHIU, WIN, Discard, Eat, MakeCall, Move
from .player import Player
from .pot import pay_for_chiu, pay_for_draw, takes_pot
from .rules import Key
from .settlement import Result, settle_call, settle_draw, settle_false_win, settle_faulty_win
from .state import OpenCard, Phase, State


def apply(state: State, seat: int, move: Move) -> None:
    """Make a move that is legal, or is a false win that the table accepts."""
    if state.phase is Phase.CLAIM:
        state.answers[seat] = move
        _resolve_claims(state)
        return
    state.log.append(f"{seat} {move}")
    if isinstance(move, Discard):
        _discard(state, seat, move)
    elif isinstance(move, Eat):
        _eat(state, seat, move.card)
    elif isinstance(move, MakeCall):
        _call(state, read_call(move.cuoc, state.rules))
    elif move == WIN:
        _declare_win(state, seat)
    else:
        if keeps_wide_chi(state, seat, move):
            state.add_fault(seat, Fault.CHO_CHI_RONG)
        _let_go(state, seat)


def _discard(state: State, seat: int, move: Discard) -> None:
    player = state.players[seat]
    if state.before_first_discard and player.hand.is_win():
        state.add_fault(seat, Fault.BO_U)
    if not state.is_bao(seat):
        state.add_fault(seat, discard_fault(player, move.card))
        if keeps_wide_chi(state, seat, move):
            state.add_fault(seat, Fault.CHO_CHI_RONG)
    state.players[seat] = player.after_discarding(move.card)

    if all(map(state.is_bao, range(state.rules.seats))):
        _finish(state, settle_draw(state.rules, state.faults))
    elif state.before_first_discard or seat == state.open.on_turn:
        next_seat = state.seat_after(seat)
        _show(state, OpenCard(move.card, seat, put_by=seat, returned=False, on_turn=next_seat))
    else:
        _show(state, replace(state.open, card=move.card, put_by=seat, returned=True))


def _eat(state: State, seat: int, own: Card) -> None:
    player, card = state.players[seat], state.open.card
    _take(state, seat, player.after_eating(card, own), eat_fault(player, card, own, state.rules))


def _chiu(state: State, seat: int) -> None:
    player, card = state.players[seat], state.open.card
    pay_for_chiu(state, seat)
    _take(state, seat, player.after_chiu(card), chiu_fault(player, card))


def _take(state: State, seat: int, after: Player, fault: Fault | None) -> None:
    state.add_fault(seat, fault)
    state.waited_wide_on_chi = waits_wide_on_chi(state.players[seat].hand, state.rules)
    state.players[seat] = after
    state.nhai_run = 0
    state.phase, state.actor = Phase.DISCARD, seat


def _let_go(state: State, seat: int) -> None:
    """The seat on turn does not eat: it passes its own draw on, or draws."""
    state.players[seat] = state.players[seat].after_passing(state.open.card)
    if state.open.is_fresh:
        state.open_card = replace(state.open, on_turn=state.seat_after(seat))
        _begin_turn(state)
    else:
        drawn = state.stock.pop(0)
        pay_for_draw(state, seat, drawn)
        _show(state, OpenCard(drawn, seat, put_by=None, returned=False, on_turn=seat))


def _show(state: State, open_card: OpenCard) -> None:
    """Put a card face up and ask for claims."""
    state.open_card = open_card
    in_priority = (state.seat_after(open_card.door, steps) for steps in range(state.rules.seats))
    seats = [seat for seat in in_priority if seat != open_card.put_by and not state.is_bao(seat)]
    winners = [seat for seat in seats if is_offered_a_win(state, seat)]
    chiu_only = [seat for seat in seats if seat not in winners and not chiu_refusal(state, seat)]
    state.phase, state.asked, state.answers = Phase.CLAIM, winners + chiu_only, {}
    _resolve_claims(state)


def _resolve_claims(state: State) -> None:
    """Apply the answers, unless a missing one could still change the result."""
    answers = state.answers
    winners = [seat for seat in state.asked if is_offered_a_win(state, seat)]
    for place, seat in enumerate(winners):
        if seat not in answers:
            return
        if answers[seat] == WIN:
            _apply_answers(state, winners[: place + 1], winners)
            _declare_win(state, seat)
            return

    false_claimant = next((seat for seat, answer in answers.items() if answer == WIN), None)
    if false_claimant is not None:
        # The false win goes first in the record. Replayed after the other answers it would come
        # too late wherever they move the round on: a chíu, the last card, a báo seat on turn.
        _apply_answers(state, [false_claimant, *winners], winners)
        _declare_win(state, false_claimant)
    elif all(seat in answers for seat in state.asked):
        _apply_answers(state, state.asked, winners)
        taker = next((seat for seat, answer in answers.items() if answer == CHIU), None)
        if taker is None:
            _begin_turn(state)
        else:
            _chiu(state, taker)


def _apply_answers(state: State, seats: list[int], winners: list[int]) -> None:
    for seat in seats:
        state.log.append(f"{seat} {state.answers[seat]}")
        if seat in winners and state.answers[seat] != WIN:
            state.add_fault(seat, Fault.BO_U)


def _begin_turn(state: State) -> None:
    if state.at_last_card:
        _finish(state, settle_draw(state.rules, state.faults))
    elif state.is_bao(state.open.on_turn):
        _let_go(state, state.open.on_turn)
    else:
        state.phase = Phase.TURN


def _declare_win(state: State, seat: int) -> None:
    held = win_held(state, seat)
    if held is None:
        state.add_fault(seat, Fault.U_LAO)
        _finish(state, settle_false_win(state.rules, state.faults, seat))
    elif win_is_spoiled(state, seat):
        _finish(state, settle_faulty_win(state.rules, state.faults, seat, held))
    else:
        state.phase, state.actor, state.winning_score = Phase.CALL, seat, held
        if state.rules.auto_call:
            _call(state, held.cuoc)


def _call(state: State, call: dict[Key, int]) -> None:
    assert state.winning_score is not None
    _finish(state, settle_call(state.rules, state.faults, state.actor, state.winning_score, call))


def _finish(state: State, result: Result) -> None:
    result = replace(result, pot_paid=state.pot_paid)
    state.payments += result.debts
    if takes_pot(result, state.rules):
        pot = state.pot_carried + sum(state.pot_paid)
        state.payments.append(Payment(None, result.seat, pot, "pot"))
        result = replace(result, takes_pot=True, pot_taken=pot)
    state.phase, state.result = Phase.OVER, result
