"""What a seat may do, and why it may not. Nothing here changes the state."""

from .._types import Card, ChanError, Fault, Source, error
from .cards import rank_of
from .faults import HIDDEN, chiu_fault, discard_fault, eat_fault
from .hand import kinds_held, waits_wide_on_chi
from .moves import CHIU, DRAW, PASS, SKIP, WIN, Discard, Eat, MakeCall, Move
from .player import Player
from .rules import Rules
from .scoring import Score, least_call, score
from .state import Phase, State


def pending(state: State) -> tuple[int, ...]:
    match state.phase:
        case Phase.DISCARD | Phase.CALL:
            return (state.actor,)
        case Phase.CLAIM:
            return tuple(seat for seat in state.asked if seat not in state.answers)
        case Phase.TURN:
            return (state.open.on_turn,)
        case Phase.OVER:
            return ()


def legal_moves(state: State, seat: int) -> list[Move]:
    if seat not in pending(state):
        return []
    return [move for move in _candidates(state, seat) if refusal(state, seat, move) is None]


def refusal(state: State, seat: int, move: Move) -> ChanError | None:
    """Why this pending seat cannot make the move, or None if the move is legal."""
    if move == WIN:
        return _win_refusal(state, seat)
    if move == CHIU and state.phase is Phase.CLAIM:
        return chiu_refusal(state, seat)
    if move == CHIU and state.phase is Phase.TURN:
        return chiu_refusal(state, seat) or error(
            "illegal_move", "the time to claim is past", "claim_is_past"
        )
    if move not in _candidates(state, seat):
        return _impossible(state, seat, move)
    if isinstance(move, Eat):
        return _eat_refusal(state, seat, move.card)
    if isinstance(move, Discard):
        return _fault_refusal(state, discard_fault(state.players[seat], move.card))
    return None


def chiu_refusal(state: State, seat: int) -> ChanError | None:
    player, card = state.players[seat], state.open.card
    if player.hand.counts[card] != 3:
        return error(
            "illegal_move",
            f"a chíu needs three concealed copies of {card}",
            "chiu_needs_three",
            card=card,
        )
    if state.at_last_card:
        return error("illegal_move", "the last card can only be won on", "last_card")
    return _taking_refusal(state, player.after_chiu(card), chiu_fault(player, card))


def win_held(state: State, seat: int) -> Score | None:
    """The seat's win as dealt or on the open card, whatever its faults."""
    player, rules, thong = state.players[seat], state.rules, seat == state.thong
    if state.before_first_discard:
        return score(player.hand, source=Source.DEALT, thong=thong, rules=rules)
    card = state.open.card
    if state.open.put_by == seat:
        return None
    drawn_before = state.cards_drawn - (state.open.put_by is None)
    return score(
        player.hand,
        card,
        source=state.open.source_for(seat),
        thong=thong,
        dia_u=drawn_before == 0 and not (rules.dia_u_first_lap and player.discarded),
        pha_thien=player.dealt_no_chan,
        rules=rules,
    )


def win_is_spoiled(state: State, seat: int) -> bool:
    """Whether a hidden fault would turn the seat's win into a fine."""
    faults = {fault for culprit, fault in state.faults if culprit == seat}
    if faults & HIDDEN:
        return True
    return (
        Fault.CHO_CHI_RONG in faults
        and state.open.card is Card.CHI
        and waits_wide_on_chi(state.players[seat].hand, state.rules)
    )


def is_offered_a_win(state: State, seat: int) -> bool:
    if win_held(state, seat) is None:
        return False
    return not (state.refuses_faults and win_is_spoiled(state, seat))


def may_declare_falsely(state: State, seat: int) -> bool:
    """Whether this is a moment at which the seat's `win` would be ù láo."""
    if state.phase in (Phase.CLAIM, Phase.TURN):
        may_speak = not state.is_bao(seat) and seat not in state.answers
    else:
        may_speak = _dealer_opens(state) and seat == state.actor
    return may_speak and win_held(state, seat) is None


def keeps_wide_chi(state: State, seat: int, move: Move) -> bool:
    """Whether the move is `cho_chi_rong`: it keeps a wide wait on chi chi that could change."""
    player, rules = state.players[seat], state.rules
    if isinstance(move, Discard):
        after = player.after_discarding(move.card)
        return state.waited_wide_on_chi and waits_wide_on_chi(after.hand, rules)
    if move in (DRAW, PASS) and waits_wide_on_chi(player.hand, rules):
        card = state.open.card
        return refusal(state, seat, Eat(card)) is None and not eat_fault(player, card, card, rules)
    return False


def default_move(state: State, seat: int) -> Move:
    """A win that is not fined, the call that the table makes, or else a move that is no fault."""
    moves, player, rules = legal_moves(state, seat), state.players[seat], state.rules
    if state.phase is Phase.CALL:
        assert state.winning_score is not None
        return MakeCall.of(_table_call(state.winning_score, rules).cuoc)
    if WIN in moves and not win_is_spoiled(state, seat):
        held = win_held(state, seat)
        if held and _table_call(held, rules).total >= rules.minimum:
            return WIN
    if state.phase is Phase.DISCARD:
        return min(
            (move for move in moves if isinstance(move, Discard)),
            key=lambda move: (
                discard_fault(player, move.card) is not None,
                keeps_wide_chi(state, seat, move),
                player.after_discarding(move.card).hand.distance() or 0,
            ),
        )
    # The last move of each other phase is the one that takes nothing: skip, draw or pass.
    if keeps_wide_chi(state, seat, moves[-1]):
        card = state.open.card
        if _has_faultless_discard(player.after_eating(card, card)):
            return Eat(card)
    return moves[-1]


def _table_call(held: Score, rules: Rules) -> Score:
    """What is called for a winner who says nothing. It is always a right call."""
    if rules.auto_call or (not rules.blind_call and held.total >= rules.minimum):
        return held
    return least_call(held, rules)


def _candidates(state: State, seat: int) -> list[Move]:
    """The moves that the phase has for this seat's cards, legal or not, in their listed order."""
    held = kinds_held(state.players[seat].hand)
    match state.phase:
        case Phase.DISCARD:
            return [*map(Discard, held), WIN]
        case Phase.CLAIM:
            return [WIN, CHIU, SKIP]
        case Phase.TURN:
            eats = [Eat(card) for card in rank_of(state.open.card) if card in held]
            return [*eats, PASS if state.open.is_fresh else DRAW]
        case Phase.CALL:
            assert state.winning_score is not None
            return [MakeCall.of({} if state.rules.blind_call else state.winning_score.cuoc)]
        case Phase.OVER:
            return []


def _impossible(state: State, seat: int, move: Move) -> ChanError:
    """The refusal of a move that is not among the candidates."""
    reason, card = "must_discard", None
    if state.phase is Phase.CLAIM:
        reason = "must_answer"
    elif state.phase is Phase.CALL:
        reason = "must_call"
    elif state.phase is Phase.DISCARD:
        if isinstance(move, Discard):
            reason, card = "card_not_held", move.card
    elif not isinstance(move, Eat):
        reason = "must_eat_or_pass" if state.open.is_fresh else "must_eat_or_draw"
    elif move.card in rank_of(state.open.card):
        reason, card = "card_not_held", move.card
    else:
        reason, card = "other_rank", state.open.card
    return error("illegal_move", f"seat {seat} cannot {move} now", reason, card=card)


def _dealer_opens(state: State) -> bool:
    return state.phase is Phase.DISCARD and state.before_first_discard


def _win_refusal(state: State, seat: int) -> ChanError | None:
    if (state.phase is Phase.CLAIM or _dealer_opens(state)) and is_offered_a_win(state, seat):
        return None
    if state.refuses_faults and may_declare_falsely(state, seat):
        return _fault_refusal(state, Fault.U_LAO)
    card_lies_open = state.phase in (Phase.CLAIM, Phase.TURN)
    if state.refuses_faults and card_lies_open and seat not in state.answers:
        # The hand wins, but a fault has spoiled that.
        declined = (seat, Fault.BO_U) in state.faults
        return _fault_refusal(state, Fault.BO_U if declined else Fault.CHO_CHI_RONG)
    return _impossible(state, seat, WIN)


def _eat_refusal(state: State, seat: int, own: Card) -> ChanError | None:
    player, card = state.players[seat], state.open.card
    fault = eat_fault(player, card, own, state.rules)
    return _taking_refusal(state, player.after_eating(card, own), fault)


def _taking_refusal(state: State, after: Player, fault: Fault | None) -> ChanError | None:
    if not kinds_held(after.hand):
        return error("illegal_move", "that would leave no card to discard", "no_card_left")
    if state.refuses_faults and not fault and not _has_faultless_discard(after):
        return error(
            "illegal_move", "every discard after that would be a fault", "only_faults_left"
        )
    return _fault_refusal(state, fault)


def _fault_refusal(state: State, fault: Fault | None) -> ChanError | None:
    if fault and state.refuses_faults:
        return error("fault", f"that move would be the fault {fault}", "fault", fault=fault)
    return None


def _has_faultless_discard(player: Player) -> bool:
    return any(discard_fault(player, card) is None for card in kinds_held(player.hand))
