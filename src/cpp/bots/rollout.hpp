// Playing a round on for a few draws, with every card in sight, and valuing where that ends.
#pragma once

#include "bots/planner.hpp"

namespace chanfast::bots {

/// One seat plays as `planner`, and the others as `greedy`.
class Rollout {
public:
    Rollout(const Rules& rules, int seat, const PlannerNetwork& planner = kPlannerWeights,
            const AppraiserNetwork& appraiser = kAppraiserWeights)
        : rules_(rules),
          seat_(seat),
          planner_(rules, planner),
          appraiser_(appraiser, planner_.stakes()) {}

    const Planner& planner() const { return planner_; }

    /// What the seat can expect once the move `first` is made, by the seat itself unless it is a
    /// draw. So many cards are drawn, and the position is appraised when another would be.
    Outlook value(State state, Action first, int draws, SplitMix64 random) const;

    /// What the seat can expect just before a draw, or at the end. The appraiser knows every hand
    /// and which cards are in the stock, but not their order, so its answer is rid of that luck.
    Outlook appraise(const State& state) const;
    /// It knows nothing of what faults cost, so a round that has them is played to its end.
    bool can_appraise(const State& state) const;
    /// What the appraiser is shown. Gives the stake, as `add_hand` does.
    float add_position(Features& features, const State& state) const;

private:
    struct Endings;

    /// Takes the luck out of a draw. Each card that would win the round counts by its chance, and
    /// one that would not is brought to the top of the stock.
    void count_wins(State& state, Endings& endings, SplitMix64& random) const;

    const Rules& rules_;
    int seat_;
    Planner planner_;
    PricedNetwork<AppraiserNetwork> appraiser_;
};

}  // namespace chanfast::bots
