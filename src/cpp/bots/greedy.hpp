// The greedy policy: the least distance, and then the most live cards that lower it.
#pragma once

#include "bots/choices.hpp"

namespace chanfast::bots {

/// How many copies of these kinds there are.
constexpr Word copies_of(CardSet cards, const Counts& counts) {
    return Counts{counts.ones & cards, counts.twos & cards, counts.fours & cards}.size();
}

/// The cards that lower the distance of 19 cards. The last step is a win, which the rules may bar.
inline CardSet helpful(const Hand& hand, Word hand_distance, const Rules& rules) {
    return hand_distance == 1 ? waits(hand, rules.wide_chi) : improving(hand);
}

/// The 19 cards that greedy is left with after an action, and the discard that it may owe.
Hand greedy_hand_after(const Sight& sight, Action action, const Rules& rules);

Action greedy_action(const Sight& sight, ActionSet choices, const Rules& rules);

}  // namespace chanfast::bots
