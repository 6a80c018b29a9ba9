// What a seat may know. `seat_view` and `knowledge_of` are all that the bots have of a real table:
// each picks out what the seat can see, and the policies are handed nothing else.
#pragma once

#include "table/legal.hpp"
#include "table/settlement.hpp"

namespace chanfast::bots {

/// The copies that are neither face up nor in the seat's hand.
constexpr Counts unseen_by(const Seat& seat, const Counts& shown) {
    return (shown + seat.hand.concealed).rest_of_deck();
}

/// A pending seat's own cards and the table at a glance: enough for a bot that does not search.
struct SeatView {
    const Seat& own;
    const Counts& shown;
    Card open = Card::None;
    Phase phase = Phase::Over;
    std::uint8_t drawn = 0;
    std::int8_t seats = 0;
    bool thong = false;
    bool fresh = false;
    bool may_win = false;  ///< It can win now, and would not be fined.
    bool may_chiu = false;

    constexpr Counts unseen() const { return unseen_by(own, shown); }

    /// The move that leaves the open card.
    constexpr Action leave() const {
        return phase == Phase::Claim ? Action::Skip : fresh ? Action::Pass : Action::Draw;
    }
};

CHANFAST_INLINE SeatView seat_view(const State& state, const Rules& rules, int seat) {
    const Seat& own = state.seats[seat];
    const bool asked = state.phase == Phase::Claim;
    const bool has_win =
        asked ? state.claim.may_win[seat] : state.phase == Phase::Opening && any(is_win(own.hand));
    return {own,
            state.shown,
            state.open_card(),
            state.phase,
            state.drawn,
            state.seat_count,
            state.thong == seat,
            state.fresh,
            has_win && !win_is_fined(state, rules, seat, holding(state, rules, seat)),
            asked && state.claim.may_chiu == seat};
}

/// All that a pending seat knows.
struct SeatKnowledge {
    /// The round with no stock, and with nothing of another seat but its mat, history and báo.
    State state;
    int seat = kNoSeat;

    /// The cái, if another seat was dealt it and has since shown no card of its kind from its hand.
    constexpr CardSet held_cai() const {
        const Seat& dealer = state.seats[state.dealer];
        const Word taken = contains(dealer.history.took, state.cai) ? 1 : 0;
        const bool shown = contains(dealer.history.discarded, state.cai) ||
                           dealer.hand.mat.cards()[state.cai] > taken;
        return seat == state.dealer || shown ? 0 : set_of(state.cai);
    }

    /// The copies that the seat has never seen. A `SeatView` forgets the cái.
    constexpr Counts unseen() const {
        Counts cards = unseen_by(state.seats[seat], state.shown);
        cards.remove(held_cai());
        return cards;
    }
};

inline SeatKnowledge knowledge_of(const State& state, int seat) {
    State known = state;
    known.stock.fill(Card::None);
    known.faults = {};
    for (int other = 0; other < state.seat_count; ++other) {
        if (other == seat) continue;
        const Seat& real = state.seats[other];
        known.seats[other] = {.hand = {.concealed = {}, .mat = real.hand.mat},
                              .history = real.history,
                              .bao = real.bao};
    }
    known.claim = {};
    if (state.phase == Phase::Claim) {
        known.claim.asked.push_back(static_cast<std::uint8_t>(seat));
        known.claim.may_win[seat] = state.claim.may_win[seat];
        if (state.claim.may_chiu == seat) known.claim.may_chiu = state.claim.may_chiu;
    }
    return {known, seat};
}

/// Random numbers that depend on a seed and on the position, so that a bot needs no state.
constexpr SplitMix64 random_for(std::uint64_t seed, const SeatView& view) {
    const Counts& cards = view.own.hand.concealed;
    const std::uint64_t hand = cards.ones | (std::uint64_t{cards.twos} << kKinds) |
                               (std::uint64_t{view.drawn} << (2 * kKinds)) |
                               (static_cast<std::uint64_t>(view.open) << 56);
    const std::uint64_t table = view.unseen().ones |
                                (std::uint64_t{view.own.history.passed} << 32) |
                                (static_cast<std::uint64_t>(view.phase) << 60);
    // Two odd constants spread the words over each other, and the generator does the mixing.
    return SplitMix64(seed + (hand * 0xD1342543DE82EF95) + (table * 0xAF251AF3B0F025B5));
}

}  // namespace chanfast::bots
