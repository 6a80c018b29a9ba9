// Search: each choice is played out in many guesses at the hidden cards.
#pragma once

#include <span>

#include "bots/sight.hpp"

namespace chanfast::bots {

/// A choice, and what it has earned in the worlds in which it was tried.
struct Trial {
    Action action = Action::None;
    std::int64_t points = 0;
    int worlds = 0;
};

/// Tries each choice in the same worlds, with an equal share of the rollouts and at least one.
void try_evenly(const Knowledge& knowledge, const Rules& rules, std::span<Trial> trials,
                std::uint64_t seed, int rollouts);

Action search_action(const Knowledge& knowledge, ActionSet choices, const Rules& rules,
                     std::uint64_t seed, int rollouts);

}  // namespace chanfast::bots
