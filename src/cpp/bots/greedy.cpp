#include "bots/greedy.hpp"

namespace chanfast::bots {
namespace {

/// Orders hands of 19 cards, the best highest.
///
///     bit       23..16     |   15..8    |      7..0
///           255 - distance | live cards | cards in chắn
Word merit(const Hand& hand, Word hand_distance, const Counts& unseen, const Rules& rules) {
    return ((kNoDistance - hand_distance) << 16) |
           (copies_of(helpful(hand, hand_distance, rules), unseen) << 8) |
           (kWaitingSize - loose_cards(hand));
}

struct Discard {
    Card card = Card::None;
    Word merit = 0;
    Word distance = ~Word{0};
};

Discard best_of(const Hand& hand, CardSet cards, const Counts& unseen, const Rules& rules,
                Discard best = {}) {
    for (const Card card : CardsIn{cards}) {
        const Hand rest = without(hand, card);
        const Word left = distance(rest);
        if (left > best.distance) continue;
        const Word found = merit(rest, left, unseen, rules);
        if (found > best.merit) best = {card, found, left};
    }
    return best;
}

Discard best_discard(const Hand& hand, CardSet cards, const Counts& unseen, const Rules& rules) {
    // A chắn is worth breaking only where every odd card costs distance too.
    const CardSet odd = cards & hand.concealed.ones;
    const Discard best = best_of(hand, odd, unseen, rules);
    return best.distance == distance(hand) ? best : best_of(hand, cards ^ odd, unseen, rules, best);
}

}  // namespace

Hand greedy_hand_after(const Sight& sight, Action action, const Rules& rules) {
    if (action < Action::Eat) return without(sight.own.hand, card_of(action));
    if (action >= Action::Draw && action != Action::Chiu) return sight.own.hand;
    const Seat after = after_taking(sight.own, sight.open, action);
    return without(
        after.hand,
        best_discard(after.hand, clean_discards(after, rules), sight.unseen, rules).card);
}

Action greedy_action(const Sight& sight, ActionSet choices, const Rules& rules) {
    const Hand& hand = sight.own.hand;
    if (first_action(choices) < Action::Eat) {
        return discard(best_discard(hand, static_cast<CardSet>(choices), sight.unseen, rules).card);
    }
    Action best = sight.leave();
    Word best_merit =
        contains(choices, best) ? merit(hand, distance(hand), sight.unseen, rules) : 0;
    for (const Action action : ActionsIn{choices & ~action_set(best)}) {
        const Seat after = after_taking(sight.own, sight.open, action);
        const Word found =
            best_discard(after.hand, clean_discards(after, rules), sight.unseen, rules).merit;
        if (found > best_merit) {
            best = action;
            best_merit = found;
        }
    }
    return best;
}

}  // namespace chanfast::bots
