// The values that views, events, results and records are made of. `out` is a json::Writer of any
// type.
#pragma once

#include <algorithm>
#include <optional>
#include <span>

#include "base/json.hpp"
#include "hand/score.hpp"
#include "table/state.hpp"

namespace chanfast {

/// Null for kNoSeat.
CHANFAST_JSON_INLINE void write_seat(auto& out, int seat) {
    if (seat == kNoSeat) {
        out.null();
    } else {
        out.integer(seat);
    }
}

/// The short form of each card but chi chi.
inline constexpr auto kPairedCards = [] {
    std::array<std::array<char, 2>, kKinds - 1> forms{};
    for (std::size_t id = 0; id < forms.size(); ++id) {
        const auto card = static_cast<Card>(id);
        forms[id] = {static_cast<char>('0' + rank_of(card)), "vws"[suit_of(card)]};
    }
    return forms;
}();

/// Null for Card::None.
CHANFAST_JSON_INLINE void write_card(auto& out, Card card) {
    if (card == Card::None) {
        out.null();
    } else if (card == Card::Chi) {
        out.word("c");
    } else {
        out.word({kPairedCards[static_cast<std::size_t>(card)].data(), 2});
    }
}

/// An array in id order, copies repeated.
void write_cards(auto& out, const Counts& cards) {
    // Listed first, since no predictor could learn a loop over each card's copies.
    std::array<Card, kDeckSize> listed;  // NOLINT(*-member-init)
    std::size_t count = 0;
    for (const Card card : CardsIn{cards.held()}) {
        std::fill_n(&listed[count], kCopies, card);
        count += cards[card];
    }
    out.begin_array();
    for (const Card card : std::span(listed.data(), count)) write_card(out, card);
    out.end_array();
}

/// The cards that a claimant lays open for a blind call. Otherwise null.
void write_shown(auto& out, const State& state, const Rules& rules) {
    if (rules.blind_call && state.claimant != kNoSeat) {
        write_cards(out, state.seats[state.claimant].hand.concealed);
    } else {
        out.null();
    }
}

/// An array of the meld's cards.
void write_meld(auto& out, Meld meld) {
    Mat mat;
    lay(mat, meld);
    write_cards(out, mat.cards());
}

/// An object from cước to count, or null for an empty call.
void write_call(auto& out, const Call& call, const Rules& rules) {
    if (call == Call{}) {
        out.null();
        return;
    }
    out.begin_object();
    for (const Cuoc cuoc : CuocIn{call.named}) out.key(key_of(cuoc, rules)).integer(call[cuoc]);
    out.end_object();
}

/// Null for none.
void write_score(auto& out, const std::optional<Score>& score) {
    if (!score) {
        out.null();
        return;
    }
    out.begin_object();
    out.key("base").integer(score->base);
    out.key("ga").integer(score->ga);
    out.key("total").integer(score->total);
    out.end_object();
}

/// Into an object: the fault's key, its penalty, its name, and its rule in both languages.
void write_fault_members(auto& out, Fault fault) {
    const FaultText& text = text_of(fault);
    out.key("fault").string(text.key);
    out.key("penalty").string(key_of(penalty_of(fault)));
    out.key("name").string(text.name);
    out.key("en").string(text.english);
    out.key("vi").string(text.vietnamese);
}

/// An array of pairs: a seat and a fault.
void write_faults(auto& out, const FaultList& faults) {
    out.begin_array();
    for (const auto [seat, fault] : faults) {
        out.begin_array();
        out.integer(seat);
        out.string(key_of(fault));
        out.end_array();
    }
    out.end_array();
}

/// An array with what `write` writes for each seat.
template <class Write>
void write_by_seat(auto& out, const State& state, Write write) {
    out.begin_array();
    for (int seat = 0; seat < state.seat_count; ++seat) write(seat);
    out.end_array();
}

}  // namespace chanfast
