#include "bots/worlds.hpp"

#include <utility>

namespace chanfast::bots {
namespace {

constexpr int kFirstSwaps = 600;
constexpr int kSwapsBetweenWorlds = 40;

/// Whether the dealer has shown no card of the cái's kind from its hand, and so still holds it.
bool dealer_holds_cai(const State& state) {
    const Seat& dealer = state.seats[state.dealer];
    return !contains(dealer.history.discarded, state.cai) &&
           dealer.hand.mat.cards()[state.cai] <= Word{contains(dealer.history.took, state.cai)};
}

}  // namespace

Worlds::Worlds(const Knowledge& knowledge, const Rules& rules, SplitMix64 random)
    : rules_(rules), random_(random), state_(knowledge.state), seat_(knowledge.seat) {
    Counts unseen = unseen_by(state_.seats[seat_], state_.shown);
    if (seat_ != state_.dealer && dealer_holds_cai(state_)) {
        unseen.remove(set_of(state_.cai));
        state_.seats[state_.dealer].hand.concealed.add(set_of(state_.cai));
    }
    for (const Card card : CardsIn{unseen.held()}) {
        for (Word copy = 0; copy < unseen[card]; ++copy) cards_[count_++] = card;
    }
    for (int seat = 0; seat < state_.seat_count; ++seat) {
        if (seat == seat_) continue;
        Hand& hand = state_.seats[seat].hand;
        for (Word size = hand.cards().size(); size < kWaitingSize; ++size, ++in_hands_) {
            std::swap(cards_[in_hands_], cards_[in_hands_ + below(random_, count_ - in_hands_)]);
            hand.concealed.add(set_of(cards_[in_hands_]));
            owners_[in_hands_] = static_cast<std::uint8_t>(seat);
        }
        misfits_[seat] = misfit(seat, hand);
    }
    wander(kFirstSwaps);
}

/// Each point halves the weight of a hand. None rules it out, since people play as they like.
Word Worlds::misfit(int seat, const Hand& hand) const {
    const History& history = state_.seats[seat].history;
    const CardSet odd = hand.concealed.ones;
    const CardSet que = odd_groups(hand).que;
    // A seat eats a card that makes a chắn, and discards and lays in cạ the cards that stand alone.
    const CardSet unlikely = (odd & (history.passed | history.ca_ranks)) |
                             (que & same_rank(history.discarded)) |
                             (hand.concealed.held() & history.discarded) |
                             (hand.concealed.exactly_three() & state_.shown.held());
    const CardSet doubtful =
        (que & same_rank(history.passed)) | (odd & same_rank(history.discarded));
    return (3 * popcount(unlikely)) + popcount(doubtful);
}

void Worlds::wander(int swaps) {
    if (in_hands_ == 0) return;
    for (; swaps > 0; --swaps) {
        const std::uint64_t bits = random_();
        const std::size_t from = ((bits & 0xFFFF) * in_hands_) >> 16;
        const std::size_t to = (((bits >> 16) & 0xFFFF) * count_) >> 16;
        const int giver = owners_[from];
        const int taker = to < in_hands_ ? owners_[to] : kNoSeat;
        if (giver == taker) continue;

        const auto swapped = [&](int seat, Card out, Card in) {
            Hand hand = state_.seats[seat].hand;
            hand.concealed.remove(set_of(out));
            hand.concealed.add(set_of(in));
            return hand;
        };
        const Hand given = swapped(giver, cards_[from], cards_[to]);
        const Word giver_misfit = misfit(giver, given);
        Hand taken;
        Word taker_misfit = 0;
        Word allowed = misfits_[giver] + static_cast<Word>(std::countl_zero(bits | 0xFFFFFFFF));
        if (taker != kNoSeat) {
            taken = swapped(taker, cards_[to], cards_[from]);
            taker_misfit = misfit(taker, taken);
            allowed += misfits_[taker];
        }
        if (giver_misfit + taker_misfit > allowed) continue;

        std::swap(cards_[from], cards_[to]);
        state_.seats[giver].hand.concealed = given.concealed;
        misfits_[giver] = giver_misfit;
        if (taker != kNoSeat) {
            state_.seats[taker].hand.concealed = taken.concealed;
            misfits_[taker] = taker_misfit;
        }
    }
}

/// The other seats may have claims on the open card too.
void Worlds::ask_again(State& world) const {
    // Who returned a card is not kept, but a seat that could claim its own discard is rare.
    const bool discarded = !world.from_stock && !world.returning;
    world.claim = ask(world, rules_, discarded ? world.door() : kNoSeat);
}

State Worlds::next() {
    wander(kSwapsBetweenWorlds);
    State world = state_;
    std::uint32_t next = in_hands_;
    for (std::size_t i = world.drawn; i < kStockSize; ++i, ++next) {
        std::swap(cards_[next], cards_[next + below(random_, count_ - next)]);
        world.stock[i] = cards_[next];
    }
    for (int seat = 0; seat < world.seat_count; ++seat) {
        if (seat != seat_) world.seats[seat].update_waits(rules_);
    }
    if (world.phase == Phase::Claim) ask_again(world);
    return world;
}

}  // namespace chanfast::bots
