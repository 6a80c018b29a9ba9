#include "table/legal.hpp"

#include "table/settlement.hpp"

namespace chanfast {
namespace {

bool is_offered_win(const State& state, const Rules& rules, int seat) {
    const Seat& own = state.seats[seat];
    if (!contains(own.waits, state.open_card())) return false;
    if (rules.faults == FaultMode::Refuse && spoiling_faults(own, state.open_card()) != 0) {
        return false;
    }
    return holding(state, rules, seat) != Call{};
}

/// A discard, and how much it harms the seat: a fault most, and otherwise the distance it leaves.
struct Choice {
    Card card = Card::None;
    Word harm = ~Word{0};
};
constexpr Word kHiddenHarm = kNoDistance + 1;
constexpr Word kBaoHarm = 2 * kHiddenHarm;

Choice safest_discard(const Seat& seat, const Rules& rules) {
    const CardSet faultless = faultless_discards(seat.hand, seat.history);
    Choice best;
    for (const Card card : CardsIn{legal_discards(seat, rules)}) {
        Seat after = seat;
        after.hand.concealed.remove(set_of(card));
        after.update_waits(rules);
        const Word harm = distance(after.hand) + (contains(faultless, card) ? 0 : kBaoHarm) +
                          (seat.wide_on_chi && after.wide_on_chi ? kHiddenHarm : 0);
        if (harm < best.harm) best = {card, harm};
    }
    return best;
}

Action default_turn(const State& state, const Rules& rules, int seat) {
    const Seat& own = state.seats[seat];
    if (passing_keeps_wide_chi(own, state.open_card(), rules)) {
        // Letting the card go is a fault. Eat it, unless the discard after that is báo.
        const Action chan = eat(state.open_card());
        State after = state;
        apply(after, rules, seat, chan);
        if (safest_discard(after.seats[seat], rules).harm < kBaoHarm) return chan;
    }
    return state.fresh ? Action::Pass : Action::Draw;
}

}  // namespace

Source source_for(const State& state, int seat) noexcept {
    const bool own_door = seat == state.door();
    if (state.from_stock) return own_door ? Source::OwnDraw : Source::OtherDraw;
    // A seat is not asked for its own discard, so this card at its door was returned there.
    return own_door ? Source::Returned : Source::Discard;
}

Call holding(const State& state, const Rules& rules, int seat) noexcept {
    const Seat& own = state.seats[seat];
    const bool dealt = state.phase == Phase::Opening;
    const CardSet card = dealt ? 0 : set_of(state.open_card());
    const bool dia_u = state.drawn == (state.from_stock ? 1 : 0) &&
                       !(rules.dia_u_first_lap && any(own.history.discarded));
    Hand hand = own.hand;
    hand.concealed.add(card);
    const Source source = dealt ? Source::Dealt : source_for(state, seat);
    return cuoc_held<Word>(hand,
                           {card, static_cast<Word>(source), truth(seat == state.thong),
                            truth(dia_u), truth(own.dealt_no_chan)},
                           rules);
}

FaultSet spoiling_faults(const Seat& seat, Card card) noexcept {
    const bool wide_win_on_chi = card == Card::Chi && seat.wide_on_chi;
    return seat.faults & kHiddenFaults & ~(wide_win_on_chi ? 0 : fault_set(Fault::ChoChiRong));
}

Claim ask(const State& state, const Rules& rules) noexcept {
    const int laid_by = state.from_stock ? kNoSeat : state.laid_by;
    Claim claim;
    for (int i = 0, seat = state.door(); i < state.seat_count; ++i, seat = state.after(seat)) {
        if (seat == laid_by || state.seats[seat].bao) continue;
        claim.may_win[seat] = is_offered_win(state, rules, seat);
        if (claim.may_win[seat]) claim.asked.push_back(static_cast<std::uint8_t>(seat));
        if (state.drawn != kLastDraw && can_chiu(state.seats[seat], state.open_card(), rules)) {
            claim.may_chiu = static_cast<std::int8_t>(seat);
        }
    }
    if (claim.may_chiu != kNoSeat && !claim.may_win[claim.may_chiu]) {
        claim.asked.push_back(static_cast<std::uint8_t>(claim.may_chiu));
    }
    return claim;
}

Move default_move(const State& state, const Rules& rules, int seat) noexcept {
    if (contains(legal_actions(state, rules, seat), Action::Win) &&
        !win_is_fined(state, rules, seat, default_call(holding(state, rules, seat), rules))) {
        return Action::Win;
    }
    switch (state.phase) {
        case Phase::Claim: return Action::Skip;
        case Phase::Turn: return default_turn(state, rules, seat);
        case Phase::Calling: return {Action::MakeCall, default_call(state.held, rules)};
        default: return discard(safest_discard(state.seats[seat], rules).card);
    }
}

}  // namespace chanfast
