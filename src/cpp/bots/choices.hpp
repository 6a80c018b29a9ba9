// The moves that a bot chooses from: those that are no fault, and cannot force one later.
#pragma once

#include "bots/sight.hpp"

namespace chanfast::bots {

/// The seat once it has made an eat or a chíu, and owes a discard.
constexpr Seat after_taking(Seat seat, Card open, Action action) {
    const bool is_chiu = action == Action::Chiu;
    const Meld meld = is_chiu ? make_meld(MeldKind::Chiu, open) : pair_of(open, card_of(action));
    const CardSet spent = set_of(is_chiu ? open : card_of(action));
    for (int i = is_chiu ? kCopies - 1 : 1; i > 0; --i) seat.hand.concealed.remove(spent);
    lay(seat.hand.mat, meld);
    seat.history = seat.history.after_taking(set_of(open), kind_of(meld) == MeldKind::Ca);
    return seat;
}

constexpr Hand without(Hand hand, Card card) {
    hand.concealed.remove(set_of(card));
    return hand;
}

/// Of these discards, the ones that are not chờ chi rộng and cannot lead to it.
CardSet clear_of_wide_chi(const Seat& seat, CardSet cards, const Rules& rules);

/// The discards of a seat with 20 cards that are no fault, and cannot force one later.
inline CardSet clean_discards(const Seat& seat, const Rules& rules) {
    const CardSet cards = faultless_discards(seat.hand, seat.history);
    const Counts& concealed = seat.hand.concealed;
    // One discard leaves a wait on chi chi only if at most one other rank is unpaired.
    const CardSet unpaired = ranks_with_odd(concealed.ones) & ~set_of(Card::Chi);
    const bool near = contains(concealed.held(), Card::Chi) && (unpaired & (unpaired - 1)) == 0;
    return near ? clear_of_wide_chi(seat, cards, rules) : cards;
}

ActionSet choices_on_turn(const Sight& sight, const Rules& rules);
ActionSet other_choices(const Sight& sight, const Rules& rules);

/// Never empty: a seat that someone else has played into a corner gets the least harmful faults.
CHANFAST_INLINE ActionSet choices(const Sight& sight, const Rules& rules) {
    if (sight.phase != Phase::Turn) return other_choices(sight, rules);
    const CardSet eating = faultless_eats(sight.own, sight.open, rules);
    return any(eating) ? choices_on_turn(sight, rules) : action_set(sight.leave());
}

}  // namespace chanfast::bots
