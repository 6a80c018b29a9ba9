// Search: each choice is played on in many guesses at the hidden cards.
#pragma once

#include <vector>

#include "bots/seat_view.hpp"

namespace chanfast::bots {

/// What a choice can be expected to bring.
struct Estimate {
    double points = 0;
    double margin = 0;  ///< Half the width of the 95% interval of `points`.
    double win_chance = 0;
};

/// An estimate for each choice, in the order of their codes. They share the rollouts equally.
std::vector<Estimate> estimate_each(const SeatKnowledge& knowledge, ActionSet choices,
                                    const Rules& rules, std::uint64_t seed, int rollouts);

/// How a move compares with the best of the others.
struct Challenge {
    Action rival;
    double value;   ///< What the move itself can be expected to bring.
    double gap;     ///< How much more the rival brings.
    double margin;  ///< Half the width of the 95% interval of `gap`.
};

/// `played` may be any move that the table accepts. With no other choice it is its own rival.
Challenge challenge(const SeatKnowledge& knowledge, Action played, ActionSet choices,
                    const Rules& rules, std::uint64_t seed, int rollouts);

Action search_action(const SeatKnowledge& knowledge, ActionSet choices, const Rules& rules,
                     std::uint64_t seed, int rollouts);

}  // namespace chanfast::bots
