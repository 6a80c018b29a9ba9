// What a seat may know now. Until the round is over, nothing here reads the stock, another seat's
// concealed cards or secret faults, or another seat's part in a claim. The one exception is the
// hand that a winner lays open for a blind call.
#include "table/grounds.hpp"
#include "table/table.hpp"
#include "table/writing.hpp"

namespace chanfast {
namespace {

/// A claim looks like any other open card.
std::string_view public_phase(const State& state) {
    if (state.card_lies_open()) return "open";
    return state.phase == Phase::Over ? "over" : state.phase == Phase::Calling ? "call" : "discard";
}

void write_open_card(auto& out, const State& state) {
    if (!state.card_lies_open()) {
        out.null();
        return;
    }
    out.begin_object();
    write_card(out.key("card"), state.open_card());
    out.key("door").integer(state.door());
    out.key("from").word(state.from_stock ? "stock" : state.returning ? "return" : "discard");
    out.end_object();
}

void write_public_part(auto& out, const State& state) {
    out.key("seats").integer(state.seat_count);
    out.key("dealer").integer(state.dealer);
    write_seat(out.key("thong"), state.thong);
    write_card(out.key("cai"), state.cai);
    out.key("phase").word(public_phase(state));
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
void write_own_faults(auto& out, const State& state, int seat) {
    for (FaultSet faults = state.known_faults(seat); faults != 0; faults &= faults - 1) {
        out.string(key_of(static_cast<Fault>(std::countr_zero(faults))));
    }
}

void write_pot_paid(auto& out, const State& state, const Rules& rules) {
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
    write_grounds(out.key("grounds"), grounds_of_result(*this, result));
    out.end_object();
}

template <class Out>
void write_view(Out& out, const Moment& moment, int viewer) {
    const Table& table = *moment.table;
    const State& state = moment.state;
    const bool seated = viewer != kNoSeat;

    out.begin_object();
    out.key("version").integer(kViewVersion);
    write_seat(out.key("seat"), viewer);
    out.key("holds").integer(moment.holds);
    write_public_part(out, state);
    out.key("pot").integer(moment.pot());
    write_pot_paid(out, state, table.rules());
    write_shown(out.key("shown"), state, table.rules());

    if (seated) {
        write_cards(out.key("hand"), state.seats[viewer].hand.concealed);
        out.key("prompt").integer(moment.prompt(viewer));
    } else {
        out.key("hand").null();
        out.key("prompt").null();
    }
    out.key("claim").boolean(seated && state.phase == Phase::Claim && state.claim.awaits(viewer));
    const ActionSet legal = seated ? legal_actions(state, table.rules(), viewer) : 0;
    out.key("legal").begin_array();
    for (const Action action : ActionsIn{legal})
        out.word(format_move(table.move_for(action), table.rules()));
    out.end_array();
    out.key("warnings");
    if (contains(legal, Action::Win)) {
        write_grounds(out, warnings_of_win(state, table.rules(), viewer));
    } else {
        out.begin_array();
        out.end_array();
    }
    out.key("faults").begin_array();
    if (seated) write_own_faults(out, state, viewer);
    out.end_array();

    moment.is_over() ? table.write_result(out.key("result")) : out.key("result").null();
    out.end_object();
}

template void write_view(json::Writer&, const Moment&, int);
template void write_view(json::TextWriter&, const Moment&, int);

void Table::write_view(json::Writer& out, OptionalSeat seat) const {
    write_paced_view(out, seat, holds());
}

void Table::write_paced_view(json::Writer& out, OptionalSeat seat, std::int64_t served) const {
    if (served < 0) {
        throw Error(Errc::BadArgument, "served must be 0 or more, not " + quote_number(served));
    }
    const int viewer = seat ? checked_seat(*seat) : kNoSeat;
    Moment now = moment();
    // A seat that is asked for a claim has to hear of it while the card is being held.
    if (seat && state_.phase == Phase::Claim && state_.claim.awaits(viewer)) --now.holds;
    chanfast::write_view(out, now.holds <= served ? now : moment(served), viewer);
}

}  // namespace chanfast
