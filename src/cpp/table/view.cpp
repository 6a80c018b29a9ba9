// What a seat may know now. Until the round is over, nothing here reads the stock, another seat's
// concealed cards or secret faults, or another seat's part in a claim. The one exception is the
// hand that a winner lays open for a blind call.
#include "table/table.hpp"
#include "table/writing.hpp"

namespace chanfast {
namespace {

/// A claim looks like any other open card.
std::string_view public_phase(const State& state) {
    if (state.card_lies_open()) return "open";
    return state.phase == Phase::Over ? "over" : state.phase == Phase::Calling ? "call" : "discard";
}

void write_open_card(json::Writer& out, const State& state) {
    if (!state.card_lies_open()) {
        out.null();
        return;
    }
    out.begin_object();
    write_card(out.key("card"), state.open_card());
    out.key("door").integer(state.door());
    out.key("from").string(state.from_stock ? "stock" : state.returning ? "return" : "discard");
    out.end_object();
}

void write_public_part(json::Writer& out, const State& state) {
    out.key("seats").integer(state.seat_count);
    out.key("dealer").integer(state.dealer);
    write_seat(out.key("thong"), state.thong);
    write_card(out.key("cai"), state.cai);
    out.key("phase").string(public_phase(state));
    write_seat(out.key("turn"), state.phase == Phase::Over ? kNoSeat : state.turn);
    write_open_card(out.key("open"), state);
    out.key("stock").integer(kStockSize - state.drawn);
    write_by_seat(out.key("concealed"), state,
                  [&](int seat) { out.integer(state.seats[seat].hand.concealed.size()); });
    write_by_seat(out.key("mats"), state, [&](int seat) {
        out.begin_array();
        for (const Meld meld : melds_of(state.seats[seat].hand.mat)) write_meld(out, meld);
        out.end_array();
    });
    write_by_seat(out.key("doors"), state, [&](int seat) {
        out.begin_array();
        for (const auto [card, door] : state.lying) {
            if (door == seat && card != Card::None) write_card(out, card);
        }
        out.end_array();
    });
    out.key("bao").begin_array();
    for (int seat = 0; seat < state.seat_count; ++seat) {
        if (state.seats[seat].bao) out.integer(seat);
    }
    out.end_array();
}

/// In code order, since the order in which they were applied depends on who else was asked.
void write_own_faults(json::Writer& out, const State& state, int seat) {
    for (FaultSet faults = state.known_faults(seat); faults != 0; faults &= faults - 1) {
        out.string(key_of(static_cast<Fault>(std::countr_zero(faults))));
    }
}

void write_pot_paid(json::Writer& out, const State& state, const Rules& rules) {
    const BySeat<std::int32_t> paid = pot_paid(state, rules);
    write_by_seat(out.key("pot_paid"), state, [&](int seat) { out.integer(paid[seat]); });
}

}  // namespace

void Table::write_result(json::Writer& out) const {
    if (!is_over()) {
        out.null();
        return;
    }
    const Result result = settle(state_, rules_);
    out.begin_object();
    out.key("outcome").string(key_of(result.outcome));
    write_seat(out.key("seat"), result.seat);
    write_call(out.key("cuoc"), result.held, rules_);
    write_call(out.key("call"), state_.call, rules_);
    write_score(out.key("score"), result.score);
    write_by_seat(out.key("payments"), state_,
                  [&](int seat) { out.integer(result.payments[seat]); });
    write_faults(out.key("faults"), state_.faults);
    write_pot_paid(out, state_, rules_);
    out.key("takes_pot").boolean(result.takes_pot);
    out.key("pot_taken").integer(pot_taken(result));
    out.end_object();
}

bool Table::is_asked(OptionalSeat seat) const {
    return seat && state_.phase == Phase::Claim && state_.claim.awaits(checked_seat(*seat));
}

void Table::write_view(json::Writer& out, OptionalSeat seat) const {
    write_view_after(out, seat, holds_before_view(seat));
}

void Table::write_paced_view(json::Writer& out, OptionalSeat seat, std::int64_t served) const {
    if (served < 0) {
        throw Error(Errc::BadArgument, "served must be 0 or more, not " + quote_number(served));
    }
    if (holds_before_view(seat) <= served) {
        write_view(out, seat);
        return;
    }
    Table then = *this;
    const State dealt = deal(rules_, deck_, state_.dealer, state_.thong);
    then.state_ = replay_to_hold(dealt, rules_, log_, served);
    while (then.holds() > served) then.log_.pop_back();
    then.write_view_after(out, seat, served);
}

void Table::write_view_after(json::Writer& out, OptionalSeat seat, std::int64_t holds) const {
    const int viewer = seat ? checked_seat(*seat) : kNoSeat;

    out.begin_object();
    out.key("version").integer(kViewVersion);
    write_seat(out.key("seat"), viewer);
    out.key("holds").integer(holds);
    write_public_part(out, state_);
    out.key("pot").integer(pot());
    write_pot_paid(out, state_, rules_);
    write_shown(out.key("shown"), state_, rules_);

    if (seat) {
        write_cards(out.key("hand"), state_.seats[viewer].hand.concealed);
        out.key("prompt").integer(prompt(viewer));
    } else {
        out.key("hand").null();
        out.key("prompt").null();
    }
    out.key("claim").boolean(is_asked(seat));
    out.key("legal").begin_array();
    for (const Action action : ActionsIn{seat ? legal_actions(viewer) : 0}) {
        out.string(format_move(move_for(action), rules_));
    }
    out.end_array();
    out.key("faults").begin_array();
    if (seat) write_own_faults(out, state_, viewer);
    out.end_array();

    write_result(out.key("result"));
    out.end_object();
}

}  // namespace chanfast
