// What each choice of a round cost, by what its seat could know.
#pragma once

#include <vector>

#include "base/parallel.hpp"
#include "bots/advice.hpp"
#include "bots/steps.hpp"

namespace chanfast {

struct Review {
    bots::Step step;
    Move best;
    double value = 0;  ///< The points that the seat could expect after the move that it made.
    // How many more `best` brings, and the 95% interval of that. None is negative, so a move is a
    // mistake just where `low` is above 0.
    double loss = 0;
    double low = 0;
    double high = 0;
};

struct ReviewEffort {
    std::uint64_t seed = 0;
    /// A choice gets about so many, and up to five times as many where its verdict is in doubt.
    int rollouts = kAdviceRollouts;
    Threads threads{};
};

/// Each move of these seats at which they could have done something else, from step `since` on.
std::vector<Review> review(const Table& table, const BySeat<bool>& seats,
                           const ReviewEffort& effort, std::int64_t since = 0);

}  // namespace chanfast
