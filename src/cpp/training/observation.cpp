#include "training/observation.hpp"

#include <bit>
#include <cstring>

namespace chanfast::training {
namespace {

/// Eight bits as eight bytes, the lowest bit first in memory.
constexpr auto kSpread = [] {
    std::array<std::uint64_t, 256> table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        std::array<std::uint8_t, 8> bytes{};
        for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = (bits >> i) & 1;
        table[bits] = std::bit_cast<std::uint64_t>(bytes);
    }
    return table;
}();

CHANFAST_INLINE std::uint64_t spread(std::uint64_t bits, std::size_t from) {
    return kSpread[(bits >> from) & 0xFF];
}

CHANFAST_INLINE void write(Counts counts, Plane& out) {
    for (std::size_t from = 0; from < id_of(Card::Chi); from += 8) {
        const std::uint64_t bytes = spread(counts.ones, from) + (2 * spread(counts.twos, from)) +
                                    (4 * spread(counts.fours, from));
        std::memcpy(&out[from], &bytes, sizeof bytes);
    }
    out.back() = static_cast<std::uint8_t>(counts[Card::Chi]);
}

CHANFAST_INLINE void write(CardSet cards, Plane& out) { write(Counts{.ones = cards}, out); }

void add(Card card, Plane& out) { ++out[static_cast<std::size_t>(card)]; }

}  // namespace

void observe(const State& state, int seat, Observation& out) noexcept {
    out = {};

    BySeat<int> place_of{};
    for (int place = 0, at = seat; place < state.seat_count; ++place, at = state.after(at)) {
        const Seat& each = state.seats[at];
        place_of[at] = place;
        write(each.hand.mat.cards(), out.mats[place]);
        write(each.hand.mat.ca, out.ca[place]);
        write(each.history.passed, out.passed[place]);
        write(each.history.discarded, out.discarded[place]);
        write(each.history.took, out.took[place]);
        out.seated[place] = true;
        out.bao[place] = each.bao;
    }
    for (std::size_t i = 0; i <= state.drawn; ++i) {
        const auto [card, door] = state.lying[i];
        if (card != Card::None) add(card, out.doors[place_of[door]]);
    }

    add(state.cai, out.cai);
    out.dealer[place_of[state.dealer]] = true;
    if (state.thong != kNoSeat) out.thong[place_of[state.thong]] = true;
    out.turn[place_of[state.turn]] = state.phase != Phase::Over;
    out.stock = static_cast<std::uint8_t>(kStockSize - state.drawn);

    // While a discard is owed, these say where it will lie and who may then take it.
    const bool in_play = state.phase != Phase::Calling && state.phase != Phase::Over;
    out.door[place_of[state.door()]] = in_play;
    out.fresh = in_play && state.fresh;
    if (state.card_lies_open()) {
        add(state.open_card(), out.open);
        out.from_stock = state.from_stock;
    }

    const Seat& own = state.seats[seat];
    const FaultSet faults = state.known_faults(seat);
    write(own.hand.concealed, out.hand);
    out.claim = state.phase == Phase::Claim && state.claim.awaits(seat);
    out.dealt_no_chan = own.dealt_no_chan;
    out.forfeit_fault = (faults & kForfeitFaults) != 0;
    out.hidden_fault = (faults & kHiddenFaults & ~fault_set(Fault::ChoChiRong)) != 0;
    out.cho_chi_rong = contains(faults, Fault::ChoChiRong);
}

void write_mask(ActionSet legal, Mask& out) noexcept {
    static_assert(kActionCount % 8 == 0);
    for (std::size_t from = 0; from < out.size(); from += 8) {
        const std::uint64_t bytes = spread(legal, from);
        std::memcpy(&out[from], &bytes, sizeof bytes);
    }
}

}  // namespace chanfast::training
