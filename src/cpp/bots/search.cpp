#include "bots/search.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>

#include "base/order.hpp"
#include "bots/deal_sampler.hpp"
#include "bots/rollout.hpp"

namespace chanfast::bots {
namespace {

/// How many cards a rollout draws before it is appraised. More would bring in more luck, and fewer
/// would lean more on the appraiser's errors.
constexpr int kHorizon = 3;

/// Only this many choices are tried, and only if the planner puts them this close to its best, in
/// the unit of Stakes.
constexpr std::size_t kMostCandidates = 8;
constexpr float kFarthestBehind = 3;
/// The planner's opinion of a choice counts as this many rollouts, so that it is overturned by
/// evidence and not by luck.
constexpr double kPlannerRollouts = 100;

/// Deals that follow one another are alike, so an interval comes from the means of this many runs
/// of them, with Student's t for one degree of freedom fewer.
constexpr int kRuns = 20;
constexpr double kStudentT = 2.093;

/// A gap is in doubt until it is this many margins from 0, and its rollouts are meanwhile doubled,
/// so many times at most. Stopping at one margin would give chance several tries at a mistake.
constexpr double kClearMargins = 1.6;
constexpr int kMostDoublings = 3;

/// A choice, and the sums of what it has earned.
struct Candidate {
    Action action = Action::None;
    double points = 0;
    double wins = 0;
};

class Trials {
public:
    Trials(const SeatKnowledge& knowledge, const Rules& rules, std::uint64_t seed)
        : rollout_(rules, knowledge.seat),
          random_(random_for(seed, seat_view(knowledge.state, rules, knowledge.seat))),
          deals_(knowledge, rules, SplitMix64(random_())) {}

    /// All choices meet the same deals, so that luck cancels out of their differences.
    void run(std::span<Candidate> candidates, int deals) {
        deals_.start_afresh();
        for (; deals > 0; --deals) {
            const State deal = deals_.next();
            const SplitMix64 luck(random_());
            for (Candidate& candidate : candidates) {
                const Outlook outlook = rollout_.value(deal, candidate.action, kHorizon, luck);
                candidate.points += outlook.points;
                candidate.wins += outlook.win_chance;
            }
        }
    }

private:
    Rollout rollout_;
    SplitMix64 random_;
    DealSampler deals_;
};

void sort_best_first(std::span<Candidate> candidates) {
    sort_few(candidates,
             [](const Candidate& each) { return std::pair(-each.points, each.action); });
}

/// Successive halving: each stage spends `share` rollouts, and drops the worse half.
Action best_of(std::span<Candidate> alive, Trials& trials, int share) {
    for (; alive.size() > 1; alive = alive.first((alive.size() + 1) / 2)) {
        trials.run(alive, std::max(share / static_cast<int>(alive.size()), 1));
        sort_best_first(alive);
    }
    return alive[0].action;
}

/// The choices that the planner likes most, best first and with its opinion. They lie in `room`.
std::span<Candidate> shortlist(std::array<Candidate, kFullSize>& room, const SeatView& view,
                               ActionSet choices, const Planner& planner) {
    std::size_t count = 0;
    for (const Action action : ActionsIn{choices}) {
        room[count++] = {action,
                         kPlannerRollouts * planner.best_line(view, action_set(action)).second};
    }
    sort_best_first({room.data(), count});
    return {room.data(), std::min(count, kMostCandidates)};
}

/// The mean over all deals, and its margin, from the sums of runs of so many `deals`.
Estimate estimate_from(const std::array<double, kRuns>& sums, int deals) {
    const double total = std::accumulate(sums.begin(), sums.end(), 0.0);
    double squares = 0;
    for (const double sum : sums) squares += (sum - (total / kRuns)) * (sum - (total / kRuns));
    return {total / (kRuns * deals),
            kStudentT * std::sqrt(squares / (kRuns * (kRuns - 1))) / deals};
}

}  // namespace

std::vector<Estimate> estimate_each(const SeatKnowledge& knowledge, ActionSet choices,
                                    const Rules& rules, std::uint64_t seed, int rollouts) {
    const std::size_t count = size_of(choices);
    const int deals = std::max(rollouts / (kRuns * static_cast<int>(count)), 1);
    Trials trials(knowledge, rules, seed);
    std::array<std::vector<Candidate>, kRuns> runs;
    for (std::vector<Candidate>& run : runs) {
        for (const Action action : ActionsIn{choices}) run.push_back({action});
        trials.run(run, deals);
    }

    std::vector<Estimate> estimates;
    for (std::size_t i = 0; i < count; ++i) {
        std::array<double, kRuns> points{};
        double wins = 0;
        for (std::size_t run = 0; run < kRuns; ++run) {
            points[run] = runs[run][i].points;
            wins += runs[run][i].wins;
        }
        estimates.emplace_back(estimate_from(points, deals)).win_chance = wins / (kRuns * deals);
    }
    return estimates;
}

Challenge challenge(const SeatKnowledge& knowledge, Action played, ActionSet choices,
                    const Rules& rules, std::uint64_t seed, int rollouts) {
    Trials trials(knowledge, rules, seed);
    const ActionSet others = choices & ~action_set(played);
    Action rival = others == 0 ? played : first_action(others);
    if (!is_forced(others)) {
        const SeatView view = seat_view(knowledge.state, rules, knowledge.seat);
        std::array<Candidate, kFullSize> room;
        rival = best_of(shortlist(room, view, others, Planner(rules)), trials, rollouts / 3);
    }

    // The deals that picked the rival flatter it, so the gap is measured on fresh ones.
    std::array<double, kRuns> gaps{};
    double points = 0;
    int done = 0;
    for (int doubling = 0, deals = std::max(rollouts / (4 * kRuns), 1);; ++doubling, deals = done) {
        for (double& gap : gaps) {
            std::array<Candidate, 2> both{{{played}, {rival}}};
            trials.run(both, deals);
            points += both[0].points;
            gap += both[1].points - both[0].points;
        }
        done += deals;
        const Estimate gap = estimate_from(gaps, done);
        if (doubling == kMostDoublings || std::abs(gap.points) >= kClearMargins * gap.margin)
            return {rival, points / (kRuns * done), gap.points, gap.margin};
    }
}

Action search_action(const SeatKnowledge& knowledge, ActionSet choices, const Rules& rules,
                     std::uint64_t seed, int rollouts) {
    const Planner planner(rules);
    std::array<Candidate, kFullSize> room;
    std::span<Candidate> candidates =
        shortlist(room, seat_view(knowledge.state, rules, knowledge.seat), choices, planner);
    const double worst =
        candidates[0].points - (kPlannerRollouts * kFarthestBehind * planner.stakes().unit);
    while (candidates.back().points < worst) candidates = candidates.first(candidates.size() - 1);
    if (candidates.size() == 1) return candidates[0].action;

    // There are up to three stages. Spending the rest would hardly change a choice.
    Trials trials(knowledge, rules, seed);
    return best_of(candidates, trials, rollouts / 4);
}

}  // namespace chanfast::bots
