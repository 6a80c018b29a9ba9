// Choosing by the 19 cards that each move leaves.
//
// A judge is called with 19 cards and their distance, and gives a positive merit: more is better.
#pragma once

#include "bots/choices.hpp"

namespace chanfast::bots {

/// How many copies of these kinds there are.
CHANFAST_INLINE constexpr Word copies_of(CardSet cards, const Counts& counts) {
    return Counts{counts.ones & cards, counts.twos & cards, counts.fours & cards}.size();
}

/// The cards that lower the distance of 19 cards. The last step is a win, which the rules may bar.
CHANFAST_INLINE CardSet helpful(const Hand& hand, Word hand_distance, const Rules& rules) {
    if (hand_distance == kNoDistance) return 0;
    return hand_distance == 1 ? waits(hand, rules.wide_chi) : improving_by_adding(hand);
}

struct Discard {
    Card card = Card::None;
    std::uint64_t merit = 0;
    Word distance = ~Word{0};
};

template <class Judge>
CHANFAST_INLINE void try_discards(const Hand& hand, CardSet cards, const Judge& judge,
                                  Discard& best) {
    for (const Card card : CardsIn{cards}) {
        const Hand rest = without(hand, card);
        const Word left = distance(rest);
        if (left > best.distance) continue;
        const std::uint64_t merit = judge(rest, left);
        if (left < best.distance || merit > best.merit) best = {card, merit, left};
    }
}

/// Of the discards that leave the least distance, the one with the most merit.
template <class Judge>
Discard best_discard(const Hand& hand, CardSet cards, const Judge& judge) {
    // A pair is worth breaking only if it is a cạ too many, or if every other card costs as much.
    const auto [ca, ba_dau, que] = odd_groups(hand);
    const Word ca_count = popcount(ranks_with_one(ca | ba_dau)) + hand.mat.ca_count;
    const CardSet spare = cards & (que | ba_dau | (ca & greater(ca_count, kMostCa)));
    Discard best;
    try_discards(hand, spare, judge, best);
    if (best.distance != distance(hand)) try_discards(hand, cards ^ spare, judge, best);
    return best;
}

/// The 19 cards that are left after a choice, and after the best discard if one is then owed.
template <class Judge>
Hand hand_after(const Sight& sight, Action action, const Rules& rules, const Judge& judge) {
    if (action < Action::Eat) return without(sight.own.hand, card_of(action));
    if (action == sight.leave()) return sight.own.hand;
    const Seat after = after_taking(sight.own, sight.open, action);
    return without(after.hand, best_discard(after.hand, clean_discards(after, rules), judge).card);
}

/// The best of several choices, none of which is a win or a call.
template <class Judge>
Action best_action(const Sight& sight, ActionSet choices, const Rules& rules, const Judge& judge) {
    const Hand& hand = sight.own.hand;
    if (first_action(choices) < Action::Eat) {
        return discard(best_discard(hand, static_cast<CardSet>(choices), judge).card);
    }
    Action best = sight.leave();
    std::uint64_t best_merit = contains(choices, best) ? judge(hand, distance(hand)) : 0;
    for (const Action action : ActionsIn{choices & ~action_set(best)}) {
        const Seat after = after_taking(sight.own, sight.open, action);
        const Discard then = best_discard(after.hand, clean_discards(after, rules), judge);
        if (then.merit > best_merit) {
            best = action;
            best_merit = then.merit;
        }
    }
    return best;
}

}  // namespace chanfast::bots
