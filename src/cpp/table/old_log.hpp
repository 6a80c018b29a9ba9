// A round as another server logged it: the hands that were dealt and the cards that were drawn, but
// no deck, and no answer to a claim but those that took the card.
#pragma once

#include <optional>

#include "table/reading.hpp"
#include "table/table.hpp"

namespace chanfast {

inline bool is_old_log(const json::Object& record) {
    return given(record, "deck") == nullptr && given(record, "hands") != nullptr;
}

struct OldDeal {
    /// The cards that the log lacks are shuffled, so that the whole is as fair a deck as any.
    Deck deck;
    std::size_t drawn;  ///< How many of the stock's are real.
};

OldDeal read_old_deal(const json::Object& record, const Rules& rules, int dealer);

/// The seats that must have skipped before a seat's `action`, or with none given, for the round to
/// end or be won. It is empty if no skips lead there.
std::vector<int> missing_skips(State state, const Rules& rules, int seat,
                               std::optional<Action> action);

}  // namespace chanfast
