// Which moves a seat has, and which of them are faults. Asking and doing both come here.
#pragma once

#include <optional>

#include "hand/score.hpp"
#include "table/state.hpp"

namespace chanfast {

/// The concealed cards whose discard would be no fault of the table in fault.hpp.
constexpr CardSet faultless_discards(const Hand& hand, const History& history) {
    return hand.concealed.held() & ~discard_faults(history, Faulty{}).cards;
}

constexpr CardSet legal_discards(const Seat& seat, const Rules& rules) {
    return rules.faults == FaultMode::Refuse ? faultless_discards(seat.hand, seat.history)
                                             : seat.hand.concealed.held();
}

template <class Row>
constexpr Row eat_faults(const Seat& seat, Card open, const Rules& rules, Row row) {
    return eat_faults(seat.hand, seat.history, set_of(open),
                      seat.one_away && rules.forbid_changing_wait, row);
}

/// Whether the seat, having taken `open`, would have a discard that is no fault. The cards that it
/// would lay can stay in the count, since discarding their like is a fault anyway.
constexpr bool could_discard_after(const Seat& seat, CardSet open, bool as_ca) {
    return any(faultless_discards(seat.hand, seat.history.after_taking(open, as_ca)));
}

/// The concealed cards that eat `open` with no fault, and leave a discard that is none.
constexpr CardSet faultless_eats(const Seat& seat, Card open, const Rules& rules) {
    const CardSet chan = set_of(open);
    const CardSet cards = seat.hand.concealed.held() & same_rank(chan) &
                          ~eat_faults(seat, open, rules, Faulty{}).cards;
    // A cạ forbids more discards than a chắn does, and nearly always leaves some.
    if (!any(cards) || could_discard_after(seat, chan, true)) return cards;
    return could_discard_after(seat, chan, false) ? cards & chan : 0;
}

constexpr CardSet legal_eats(const Seat& seat, Card open, const Rules& rules) {
    if (rules.faults == FaultMode::Refuse) return faultless_eats(seat, open, rules);
    const Counts& concealed = seat.hand.concealed;
    return concealed.size() > 1 ? concealed.held() & same_rank(set_of(open)) : 0;
}

constexpr bool can_chiu(const Seat& seat, Card open, const Rules& rules) {
    const CardSet card = set_of(open);
    if (!any(seat.hand.concealed.exactly_three() & card)) return false;
    if (rules.faults == FaultMode::Penalize) return seat.hand.concealed.held() != card;
    return !any(chiu_faults(seat.history, card, Faulty{}).cards) &&
           could_discard_after(seat, card, false);
}

/// Whether letting `open` go by is chờ chi rộng.
constexpr bool passing_keeps_wide_chi(const Seat& seat, Card open, const Rules& rules) {
    return seat.wide_on_chi &&
           contains(legal_eats(seat, open, rules) & ~eat_faults(seat, open, rules, Faulty{}).cards,
                    open);
}

/// Where the open card came from, as a seat that could take it sees that.
Source source_for(const State& state, int seat) noexcept;

/// All that a seat's hand holds with the open card, or as dealt. Empty where that is no win.
Call holding(const State& state, const Rules& rules, int seat) noexcept;

/// The seat's hidden faults that would have this win fined.
FaultSet spoiling_faults(const Seat& seat, Card card) noexcept;

/// A quick test that spares most cards the work of `ask`: they are of use to nobody.
constexpr bool may_be_claimed(const State& state) noexcept {
    CardSet wanted = 0;
    for (const Seat& own : state.seats) wanted |= own.waits | own.hand.concealed.exactly_three();
    return contains(wanted, state.open_card());
}

/// The seats to ask for the open card, which are never the one that discarded or returned it.
Claim ask(const State& state, const Rules& rules) noexcept;

/// Empty for a seat that is not pending. A winner has the one action MakeCall, whichever
/// cước it goes on to call.
constexpr ActionSet legal_actions(const State& state, const Rules& rules, int seat) noexcept {
    if (!state.is_pending(seat)) return 0;
    const Seat& own = state.seats[seat];
    if (state.phase == Phase::Turn) {
        return eats(legal_eats(own, state.open_card(), rules)) |
               action_set(state.fresh ? Action::Pass : Action::Draw);
    }
    if (state.phase == Phase::Discard) return discards(legal_discards(own, rules));
    if (state.phase == Phase::Opening) {
        return discards(legal_discards(own, rules)) |
               (any(is_win(own.hand)) ? action_set(Action::Win) : 0);
    }
    if (state.phase == Phase::Claim) {
        return (state.claim.may_win[seat] ? action_set(Action::Win) : 0) |
               (state.claim.may_chiu == seat ? action_set(Action::Chiu) : 0) |
               action_set(Action::Skip);
    }
    return action_set(Action::MakeCall);
}

/// Whether the seat is in a position to say `win`, rightly or not.
constexpr bool may_declare(const State& state, int seat) noexcept {
    if (state.phase == Phase::Opening) return seat == state.dealer;
    return state.card_lies_open() && !state.seats[seat].bao && !state.claim.has_answered(seat);
}

/// Whether `apply` takes the action: it is legal, or a false win where faults are penalized.
constexpr bool accepts(const State& state, const Rules& rules, int seat, Action action) noexcept {
    return contains(legal_actions(state, rules, seat), action) ||
           (action == Action::Win && rules.faults == FaultMode::Penalize &&
            may_declare(state, seat));
}

/// Why an action that the table does not accept is refused. It tells only what the seat may know.
Error refusal(const State& state, const Rules& rules, int seat, Action action);

/// The move of a pending seat whose time ran out. It wins unless that would be fined, makes
/// `default_call`, and otherwise commits no fault that it can avoid.
Move default_move(const State& state, const Rules& rules, int seat) noexcept;

}  // namespace chanfast
