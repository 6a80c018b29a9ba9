#include "chanfast/shape.hpp"

namespace chanfast {
namespace {

/// The cards whose addition lowers the distance of 19 cards.
CardSet improving_by_adding(const Hand& hand) {
    const CardSet available = kAllCards & ~hand.exhausted();
    if (any(detail::dead_cards(hand))) {
        const Word before = distance(hand);
        CardSet found = 0;
        for (const Card card : CardsIn{available}) {
            Hand after = hand;
            after.concealed.add(set_of(card));
            if (distance(after) < before) found |= set_of(card);
        }
        return found;
    }
    // A què or a ba đầu gains from a chắn. A cạ gains from one only if it is a cạ too many, and a
    // què gains from another suit only if there is room for the cạ.
    const auto [ca, ba_dau, que] = odd_groups(hand);
    const Word ca_count = popcount(ranks_with_one(ca | ba_dau)) + hand.mat.ca_count;
    const CardSet more = ca_count > kMostCa ? ca : ca_count < kMostCa ? same_rank(que) : 0;
    return (que | ba_dau | more) & available;
}

}  // namespace

CardSet improving(const Hand& hand) {
    const Word before = distance(hand);
    if (before == 0 || before == kNoDistance) return 0;
    if (hand.size() == kWaitingSize) return improving_by_adding(hand);

    CardSet found = 0;
    for (const Card card : CardsIn{hand.concealed.held()}) {
        Hand rest = hand;
        rest.concealed.remove(set_of(card));
        if (distance(rest) == before) found |= improving_by_adding(rest);
    }
    return found;
}

}  // namespace chanfast
