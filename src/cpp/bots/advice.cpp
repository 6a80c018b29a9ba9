#include "bots/advice.hpp"

#include <algorithm>
#include <utility>

#include "base/order.hpp"
#include "bots/choices.hpp"
#include "bots/from_events.hpp"
#include "bots/greedy.hpp"
#include "bots/search.hpp"

namespace chanfast {
namespace {

std::vector<Advice> advice_from(const bots::SeatKnowledge& knowledge, const Rules& rules,
                                std::uint64_t seed, std::int64_t rollouts) {
    using namespace bots;
    const SeatView view = seat_view(knowledge.state, rules, knowledge.seat);
    const ActionSet open = choices(view, rules);
    const auto estimates = estimate_each(knowledge, open, rules, seed, checked_rollouts(rollouts));

    const Counts unseen = knowledge.unseen();
    std::vector<Advice> ranked;
    for (const Action action : ActionsIn{open}) {
        const auto [points, margin, win_chance] = estimates[ranked.size()];
        Advice advice{.move = {action, action == Action::MakeCall ? knowledge.state.held : Call{}},
                      .value = points,
                      .low = points - margin,
                      .high = points + margin,
                      .win_chance = win_chance};
        if (action != Action::Win && action != Action::MakeCall) {
            const Hand hand = greedy_hand_after(view, action, rules);
            advice.distance = distance(hand);
            advice.improving = helpful(hand, advice.distance, rules) & unseen.held();
            advice.live = unseen.copies_of(advice.improving);
        }
        ranked.push_back(advice);
    }
    sort_few(ranked, [](const Advice& each) { return std::pair(-each.value, each.move.action); });
    return ranked;
}

}  // namespace

std::vector<Advice> advise(const Table& table, std::int64_t seat, std::uint64_t seed,
                           std::int64_t rollouts) {
    return advice_from(bots::knowledge_of(table.state(), pending_seat(table, seat)), table.rules(),
                       seed, rollouts);
}

std::vector<Advice> advise(const json::Value& events, const Rules& rules, std::uint64_t seed,
                           std::int64_t rollouts) {
    return advice_from(bots::knowledge_from_events(events, rules), rules, seed, rollouts);
}

}  // namespace chanfast
