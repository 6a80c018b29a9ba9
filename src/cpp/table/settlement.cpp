#include "table/settlement.hpp"

#include <algorithm>

#include "table/legal.hpp"

namespace chanfast {
namespace {

/// Where the minimum is no more than this, any win reaches it.
constexpr int kLeastMinimum = 2;

int total_of(const Call& call, const Rules& rules) {
    return static_cast<int>(price(call, rules).total);
}

Outcome outcome_of(const State& state, const Rules& rules, int called) {
    if (state.claimant == kNoSeat) return Outcome::Draw;
    const Seat& claimant = state.seats[state.claimant];
    const Outcome outcome = outcome_of_call(state.held, state.call, called, rules);
    if (outcome == Outcome::FalseWin) return outcome;
    if (spoiling_faults(claimant, state.open_card()) != 0) return Outcome::FaultyWin;
    const bool forfeits = outcome == Outcome::Won && (claimant.faults & kForfeitFaults) != 0;
    return forfeits ? Outcome::Forfeit : outcome;
}

bool earns_pot(const Call& call) {
    const CuocSet narrow = cuoc_set(Cuoc::BachThu, Cuoc::BachThuChi);
    return any(call.named & kPictures) ||
           (contains(call.named, Cuoc::Chi) && any(call.named & narrow));
}

/// The claimant pays `fine` to each clean seat, and each báo seat pays them `value`.
Payments fined(const State& state, int fine, int value) {
    Payments payments;
    for (int clean = 0; clean < state.seat_count; ++clean) {
        if (clean == state.claimant || state.seats[clean].bao) continue;
        payments.push_back({state.claimant, clean, fine});
        for (int seat = 0; seat < state.seat_count; ++seat) {
            if (state.seats[seat].bao) payments.push_back({seat, clean, value});
        }
    }
    return payments;
}

/// Each other seat pays `called`, unless some are báo: then each of those pays for them all.
Payments won(const State& state, int called) {
    const bool any_bao = std::ranges::any_of(state.seats, &Seat::bao);
    Payments payments;
    for (int seat = 0; seat < state.seat_count; ++seat) {
        if (state.seats[seat].bao) {
            payments.push_back({seat, state.claimant, called * (state.seat_count - 1)});
        } else if (!any_bao && seat != state.claimant) {
            payments.push_back({seat, state.claimant, called});
        }
    }
    return payments;
}

}  // namespace

BySeat<std::int32_t> pot_paid(const State& state, const Rules& rules) noexcept {
    BySeat<std::int32_t> paid{};
    for (int seat = 0; rules.pot && seat < state.seat_count; ++seat)
        paid[seat] = rules.pot_ante + state.pot_paid[seat];
    return paid;
}

Outcome outcome_of_call(const Call& held, const Call& call, int called,
                        const Rules& rules) noexcept {
    if (held == Call{}) return Outcome::FalseWin;
    if (call != held && !allows(held, call, rules)) return Outcome::WrongCall;
    return called < rules.minimum ? Outcome::BelowMinimum : Outcome::Won;
}

int due_from_each(Outcome outcome, int called, const Rules& rules) noexcept {
    switch (outcome) {
        case Outcome::FalseWin:
        case Outcome::FaultyWin: return -rules.fine;
        case Outcome::WrongCall:
            return -std::max(called, rules.minimum > kLeastMinimum ? rules.below_minimum_fine : 0);
        case Outcome::BelowMinimum: return -rules.below_minimum_fine;
        case Outcome::Won: return called;
        default: return 0;
    }
}

Payments payments_of(const Result& result, const State& state, const Rules& rules) noexcept {
    if (result.outcome == Outcome::Draw || result.outcome == Outcome::Forfeit) return {};
    const int called = result.score ? static_cast<int>(result.score->total) : 0;
    const int due = due_from_each(result.outcome, called, rules);
    if (result.outcome == Outcome::Won) return won(state, due);
    return fined(state, -due, total_of(state.held, rules));
}

Result settle(const State& state, const Rules& rules) noexcept {
    std::optional<Score> score;
    if (state.call != Call{}) score = price(as_judged(state.held, state.call, rules), rules);
    const Outcome outcome = outcome_of(state, rules, score ? static_cast<int>(score->total) : 0);
    Result result{
        .outcome = outcome,
        .seat = state.claimant,
        .held = state.held,
        .score = score,
        .takes_pot = rules.pot && outcome == Outcome::Won && score && earns_pot(score->call)};
    for (const auto [payer, payee, points] : payments_of(result, state, rules)) {
        result.payments[payer] -= points;
        result.payments[payee] += points;
    }
    return result;
}

Call default_call(const Call& held, const Rules& rules) noexcept {
    if (rules.auto_call || (!rules.blind_call && total_of(held, rules) >= rules.minimum))
        return held;
    return least_call(held, rules).value_or(held);
}

bool win_is_fined(const State& state, const Rules& rules, int seat, const Call& call) noexcept {
    return spoiling_faults(state.seats[seat], state.open_card()) != 0 ||
           total_of(call, rules) < rules.minimum;
}

}  // namespace chanfast
