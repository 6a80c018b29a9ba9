// The grounds of a verdict: why a hand is no win, why a call is wrong, and why a win is fined.
#pragma once

#include <vector>

#include "base/json.hpp"
#include "hand/phrases.hpp"
#include "table/table.hpp"

namespace chanfast {

using Grounds = std::vector<Saying>;

/// Why there is no win on this occasion, if there is none. Throws as `completed` does.
Grounds why_no_win(const Hand& hand, const Occasion& occasion, const Rules& rules);
/// What stands between a hand and a win that is paid, whichever card comes last.
Grounds grounds_of_hand(const Hand& hand, const Rules& rules);
/// Why a call is fined for a hand that holds `held`, if it is.
Grounds grounds_of_call(const Call& held, const Call& call, const Rules& rules);
/// What a result's figures leave unsaid. A win that is paid, and that nobody else claimed, has
/// none.
Grounds grounds_of_result(const Table& table, const Result& result);
/// Why the win that a seat is offered would be fined or unpaid. It reads only what that seat knows.
Grounds warnings_of_win(const State& state, const Rules& rules, int seat);

/// An array, with the `reason` and the `particulars` of each.
void write_grounds(json::Writer& out, const Grounds& grounds);
void write_particulars(json::Writer& out, const Particulars& particulars);

}  // namespace chanfast
