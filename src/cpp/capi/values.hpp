// The C interface's values as the engine's, checked, and back.
#pragma once

#include <memory>

#include "capi/boundary.hpp"
#include "table/match.hpp"
#include "text/text.hpp"

struct chanfast_rules {
    chanfast::Rules rules;
};

struct chanfast_table {
    std::shared_ptr<chanfast::Table> table;
};

struct chanfast_match {
    std::shared_ptr<chanfast::Match> match;
};

namespace chanfast::capi {

/// Null is the standard rules.
const Rules& to_rules(const chanfast_rules* rules);
Hand to_hand(const chanfast_hand* hand, Sizes sizes = Sizes::Either);
Occasion to_occasion(const chanfast_occasion& occasion);
Call to_call(const chanfast_call& call, const Rules& rules);
Move to_move(const chanfast_move* move, const Rules& rules);
/// Nothing for null.
std::optional<Deck> to_deck(const std::uint8_t* ids);
Style to_style(std::int32_t style);

inline const Table& to_table(const chanfast_table* table) { return *at(table, "table").table; }

/// A later release may give these bytes a meaning, so this one must not ignore them.
inline bool sets_reserved_bytes(const chanfast_occasion& occasion) {
    return (occasion.reserved[0] | occasion.reserved[1] | occasion.reserved[2]) != 0;
}
inline Error reserved_bytes_error() {
    return {Errc::BadArgument, "an occasion's reserved bytes must be zeros"};
}

chanfast_hand from_hand(const Hand& hand);
chanfast_call from_call(const Call& call);
chanfast_score from_score(const Score& score);
chanfast_move from_move(const Move& move);

}  // namespace chanfast::capi
