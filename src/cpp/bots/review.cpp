#include "bots/review.hpp"

#include <algorithm>

#include "bots/choices.hpp"
#include "bots/search.hpp"

namespace chanfast {
namespace {

using namespace bots;

/// Nothing is hidden from a call, so its worth is exact.
void judge_call(Review& review, const Rules& rules) {
    const Step& step = review.step;
    review.value = settle(step.after, rules).payments[step.seat];
    // The house's prices may put all that the hand holds below the minimum, but not a part of it.
    for (const Call& call : {step.before.held, default_call(step.before.held, rules)}) {
        State state = step.before;
        apply(state, rules, step.seat, {Action::MakeCall, call});
        const double loss = settle(state, rules).payments[step.seat] - review.value;
        if (loss <= review.loss) continue;
        review.best = {Action::MakeCall, call};
        review.loss = review.low = review.high = loss;
    }
}

void judge_move(Review& review, const Rules& rules, const ReviewEffort& effort) {
    const Step& step = review.step;
    // A seat that declares a win unasked had only to keep quiet.
    const ActionSet open = step.before.is_pending(step.seat)
                               ? choices(seat_view(step.before, rules, step.seat), rules)
                               : action_set(Action::Skip);
    const auto [rival, value, gap, margin] =
        challenge(knowledge_of(step.before, step.seat), step.move.action, open, rules, effort.seed,
                  effort.rollouts);
    if (gap > 0) review.best = rival;
    review.value = value;
    review.loss = std::max(0.0, gap);
    review.low = std::max(0.0, gap - margin);
    review.high = std::max(0.0, gap + margin);
}

}  // namespace

std::vector<Review> review(const Table& table, const BySeat<bool>& seats,
                           const ReviewEffort& effort, std::int64_t since) {
    const Rules& rules = table.rules();
    std::vector<Review> reviews;
    for_each_step(table, [&](const Step& step) {
        const Action played = step.move.action;
        const bool is_choice = played == Action::MakeCall ||
                               legal_actions(step.before, rules, step.seat) != action_set(played);
        if (seats[step.seat] && step.is_own && step.number >= since && is_choice)
            reviews.push_back({step, step.move});
    });
    parallel_for(reviews.size(), 1, effort.threads, [&](std::size_t begin, std::size_t end) {
        for (Review& each : std::span(reviews).subspan(begin, end - begin)) {
            each.step.move.action == Action::MakeCall ? judge_call(each, rules)
                                                      : judge_move(each, rules, effort);
        }
    });
    return reviews;
}

}  // namespace chanfast
