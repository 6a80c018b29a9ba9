#include "bots/greedy.hpp"

#include "bots/lookahead.hpp"

namespace chanfast::bots {
namespace {

///     merit, bit       24..16     |   15..8    |      7..0
///                  256 - distance | live cards | cards in chắn
struct Closeness {
    Counts unseen;
    const Rules& rules;

    CHANFAST_INLINE Word operator()(const Hand& hand, Word hand_distance) const {
        const Word live = copies_of(helpful(hand, hand_distance, rules), unseen);
        return ((kNoDistance + 1 - hand_distance) << 16) | (live << 8) |
               (kWaitingSize - loose_cards(hand));
    }
};

}  // namespace

Action greedy_action(const Sight& sight, ActionSet choices, const Rules& rules) {
    return best_action(sight, choices, rules, Closeness{sight.unseen(), rules});
}

Hand greedy_hand_after(const Sight& sight, Action action, const Rules& rules) {
    return hand_after(sight, action, rules, Closeness{sight.unseen(), rules});
}

}  // namespace chanfast::bots
