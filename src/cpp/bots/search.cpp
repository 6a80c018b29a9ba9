#include "bots/search.hpp"

#include <algorithm>

#include "bots/ambition.hpp"
#include "bots/choices.hpp"
#include "bots/greedy.hpp"
#include "bots/worlds.hpp"

namespace chanfast::bots {
namespace {

/// Only this many of the choices that look best are played out.
constexpr std::size_t kMostTrials = 8;
/// The choice that looks nth best starts with an nth of these points, so that it is overturned by
/// evidence and not by luck.
constexpr std::int64_t kHeadStart = 60;

void sort_best_first(std::span<Trial> trials) {
    std::ranges::sort(trials, [](const Trial& a, const Trial& b) {
        return a.points != b.points ? a.points > b.points : a.action < b.action;
    });
}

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
    const Sight sight = sight_of(knowledge.state, rules, knowledge.seat);
    const Ambition ambition(rules);
    std::array<Trial, kFullSize> trials;
    std::size_t left = 0;
    for (const Action action : ActionsIn{choices}) {
        trials[left++] = {action, static_cast<std::int64_t>(ambition.merit_after(sight, action))};
    }
    sort_best_first({trials.data(), left});
    left = std::min(left, kMostTrials);
    for (std::size_t i = 0; i < left; ++i) {
        trials[i].points = kHeadStart / static_cast<std::int64_t>(i + 1);
    }

    // Successive halving: each stage spends a share of the budget, and drops the worse half. Fewer
    // choices take fewer stages, and leave the rest unspent.
    Search search(knowledge, rules, seed);
    const int share = rollouts / static_cast<int>(std::bit_width(kMostTrials - 1));
    for (; left > 1; left = (left + 1) / 2) {
        const std::span alive(trials.data(), left);
        search.run(alive, std::max(share / static_cast<int>(left), 1));
        sort_best_first(alive);
    }
    return trials.front().action;
}

}  // namespace chanfast::bots
