#include "bots/search.hpp"

#include <algorithm>

#include "bots/ambition.hpp"
#include "bots/choices.hpp"
#include "bots/greedy.hpp"
#include "bots/worlds.hpp"

namespace chanfast::bots {
namespace {

class Search {
public:
    Search(const Knowledge& knowledge, const Rules& rules, std::uint64_t seed)
        : rules_(rules),
          seat_(knowledge.seat),
          ambition_(rules),
          worlds_(knowledge, rules, random_for(seed, sight_of(knowledge.state, rules, seat_))) {}

    /// All choices meet the same worlds, so that luck cancels out of their differences.
    void run(std::span<Trial> trials, int worlds) {
        for (; worlds > 0; --worlds) {
            const State world = worlds_.next();
            for (Trial& trial : trials) {
                trial.points += roll_out(world, trial.action);
                ++trial.worlds;
            }
        }
    }

private:
    /// What the seat is paid once it has taken `first` and the round has been played out.
    int roll_out(State world, Action first) const {
        apply(world, rules_, seat_, first);
        while (world.phase != Phase::Over) {
            const int mover = world.to_act();
            const Sight sight = sight_of(world, rules_, mover);
            const ActionSet open = choices(sight, rules_);
            const Action action = is_forced(open)  ? first_action(open)
                                  : mover == seat_ ? ambition_.action(sight, open)
                                                   : greedy_action(sight, open, rules_);
            apply(world, rules_, mover, action);
        }
        return settle(world, rules_).payments[seat_];
    }

    const Rules& rules_;
    int seat_;
    Ambition ambition_;
    Worlds worlds_;
};

}  // namespace

void try_evenly(const Knowledge& knowledge, const Rules& rules, std::span<Trial> trials,
                std::uint64_t seed, int rollouts) {
    Search(knowledge, rules, seed)
        .run(trials, std::max(rollouts / static_cast<int>(trials.size()), 1));
}

Action search_action(const Knowledge& knowledge, ActionSet choices, const Rules& rules,
                     std::uint64_t seed, int rollouts) {
    std::array<Trial, kFullSize> trials;
    std::size_t left = 0;
    for (const Action action : ActionsIn{choices}) trials[left++].action = action;

    // Successive halving: each stage spends an equal share, and drops the worse half. A few
    // choices are told apart well enough by part of the budget.
    constexpr int kLeastShares = 3;
    Search search(knowledge, rules, seed);
    const int share = rollouts / std::max(static_cast<int>(std::bit_width(left - 1)), kLeastShares);
    for (; left > 1; left = (left + 1) / 2) {
        const std::span alive(trials.data(), left);
        search.run(alive, std::max(share / static_cast<int>(left), 1));
        std::ranges::sort(alive, [](const Trial& a, const Trial& b) {
            return a.points != b.points ? a.points > b.points : a.action < b.action;
        });
    }
    return trials.front().action;
}

}  // namespace chanfast::bots
