// How the searching seat plays in its own rollouts: as greedy does, but with an eye to cước.
// Without that, a move towards a big win would be judged by a player who then throws it away.
#pragma once

#include "bots/sight.hpp"

namespace chanfast::bots {

class Ambition {
public:
    explicit Ambition(const Rules& rules);

    Action action(const Sight& sight, ActionSet choices) const;
    /// How well the seat stands after one of its choices.
    std::uint64_t merit_after(const Sight& sight, Action action) const;

private:
    auto judge(const Sight& sight) const;
    std::uint64_t merit(const Hand& hand, Word hand_distance, const Counts& unseen) const;
    std::uint64_t worth_of_waits(const Hand& hand, CardSet waits, const Counts& unseen) const;
    std::uint64_t prospects(const Hand& hand) const;

    const Rules& rules_;
    // What each of these adds to a plain win, in points.
    std::uint64_t bach_dinh_;
    std::uint64_t tam_do_;
    std::uint64_t leo_;
    std::uint64_t tom_;
};

}  // namespace chanfast::bots
