// How a round ended, and who pays whom.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "hand/score.hpp"
#include "table/state.hpp"

namespace chanfast {

/// Stable codes: append, never insert. The first that applies is the outcome.
enum class Outcome : std::uint8_t {
    Draw,
    FalseWin,
    FaultyWin,
    WrongCall,
    BelowMinimum,
    Forfeit,
    Won,
};

inline constexpr auto kOutcomes = std::to_array<std::string_view>(
    {"draw", "false_win", "faulty_win", "wrong_call", "below_minimum", "forfeit", "won"});

constexpr std::string_view key_of(Outcome outcome) {
    return kOutcomes.at(static_cast<std::size_t>(outcome));
}

struct Result {
    Outcome outcome = Outcome::Draw;
    int seat = kNoSeat;          ///< The claimant.
    Call held;                   ///< All that its hand holds; empty unless it has a win.
    std::optional<Score> score;  ///< The call as it was judged, and its worth, if one was made.
    BySeat<std::int32_t> payments{};
    bool takes_pot = false;
};

struct Payment {
    int payer;
    int payee;
    int points;
};
/// At most, the claimant and one báo seat each pay the two seats that are clean.
using Payments = ShortList<Payment, 4>;

/// Who pays whom. `result.payments` are the sums of these.
Payments payments_of(const Result& result, const State& state, const Rules& rules) noexcept;

/// What each seat has paid into the pot in this round so far, the ante included.
BySeat<std::int32_t> pot_paid(const State& state, const Rules& rules) noexcept;

/// The outcome for a claimant with no fault, whose `call` has the total `called`.
Outcome outcome_of_call(const Call& held, const Call& call, int called,
                        const Rules& rules) noexcept;
/// What the claimant gains from each other seat, where none is báo. A fine is negative.
int due_from_each(Outcome outcome, int called, const Rules& rules) noexcept;

/// The result of a round that is over.
Result settle(const State& state, const Rules& rules) noexcept;

/// What the table calls for a winner: all that it holds, but the least call where calls are blind,
/// or where the house's prices put all that it holds below the minimum.
Call default_call(const Call& held, const Rules& rules) noexcept;

/// Whether a seat that can win would be fined for it, if it made this right call.
bool win_is_fined(const State& state, const Rules& rules, int seat, const Call& call) noexcept;

}  // namespace chanfast
