// What the cards did to a round's points, and what each seat's moves did to the others'.
// docs/review.md has the method.
#pragma once

#include "table/table.hpp"

namespace chanfast {

/// A number for each seat.
using Shares = BySeat<double>;

struct Luck {
    /// Of the deal and of every draw. Their mean is 0 for any play that sees no hidden card.
    Shares points{};
    /// Their variance, estimated so that `exp(k points - k² variance / 2)` has a mean of at most 1
    /// for every k, however heavy the tails are (Delyon, 2009).
    Shares variance{};
};

/// The luck of a seat counts for its `owner`, so that one player can have several. The order of the
/// cards that were never drawn makes no difference.
Luck luck_of(const Table& table, const BySeat<int>& owner);

/// What one seat's moves gave the others, where neither `planner` nor `greedy` would make them.
struct Gifts {
    /// To each of them, as far as the giver could tell.
    double open = 0;
    /// More than that, because of the cards that were hidden from the giver.
    Shares aimed{};
    int moves_made_for = 0;  ///< By the table. They give nothing.
};

BySeat<Gifts> gifts_of(const Table& table);

}  // namespace chanfast
