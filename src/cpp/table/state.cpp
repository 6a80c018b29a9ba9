#include "table/state.hpp"

#include <algorithm>
#include <cassert>
#include <optional>

#include "table/legal.hpp"

namespace chanfast {
namespace {

using Kind = LogEntry::Kind;

constexpr std::int8_t narrow(int seat) { return static_cast<std::int8_t>(seat); }

constexpr Claim kNoClaim;

/// Stands in for the log where nobody reads it.
struct NoLog {
    void push_back(const LogEntry& /*entry*/) {}
};

/// Stands in for the log, and keeps the state in which one card was laid open.
struct Snapshot {
    void push_back(const LogEntry& entry) {
        if (entry.kind == Kind::Opened && opened_before-- == 0) kept = *live;
    }

    const State* live = nullptr;
    std::int64_t opened_before = 0;
    std::optional<State> kept;
};

/// Adds a fault to the state, and says whether it is a new one.
bool add_fault(State& state, int seat, Fault fault) {
    Seat& own = state.seats[seat];
    if (contains(own.faults, fault)) return false;
    own.faults |= fault_set(fault);
    own.bao = own.bao || penalty_of(fault) == Penalty::Bao;
    state.faults.push_back({narrow(seat), fault});
    return true;
}

/// Applies one move. Each phase has one function, and the rest are the steps that they share.
template <class Output>
class Referee {
public:
    Referee(State& state, const Rules& rules, Output& log)
        : state_(state), rules_(rules), log_(log) {}

    void apply(int seat, const Move& move) {
        assert(accepts(state_, rules_, seat, move.action));
        // The commonest first. A switch would be an indirect jump, which is predicted less well.
        const Phase phase = state_.phase;
        if (phase == Phase::Turn) {
            apply_turn(seat, move.action);
        } else if (phase == Phase::Discard) {
            apply_discard(seat, card_of(move.action));
        } else if (phase == Phase::Claim) {
            apply_answer(seat, move.action);
        } else if (phase == Phase::Opening) {
            apply_opening(seat, move.action);
        } else if (phase == Phase::Calling) {
            apply_call(seat, move.call);
        }
        assert(is_consistent(state_));
    }

private:
    void apply_opening(int seat, Action action) {
        const bool thien_u = any(is_win(state_.seats[seat].hand));
        if (action != Action::Win) {
            lay_discard(seat, card_of(action));
            if (thien_u) commit(seat, Fault::BoU);
            open_to_claims();
        } else if (thien_u) {
            win(seat);
        } else {
            win_falsely(seat);
        }
    }

    void apply_turn(int seat, Action action) {
        if (action == Action::Win) {
            win_falsely(seat);
        } else if (action < Action::Draw) {
            eat(seat, card_of(action));
        } else {
            let_go(seat, action);
        }
    }

    void apply_discard(int seat, Card card) {
        lay_discard(seat, card);
        if (penalizing() && everyone_is_bao()) {
            state_.phase = Phase::Over;
        } else {
            open_to_claims();
        }
    }

    void apply_call(int seat, const Call& call) {
        note(Kind::Move, seat, Action::MakeCall);
        state_.call = call == Call{} ? state_.held : call;
        state_.phase = Phase::Over;
    }

    /// Holds the answer, and applies them all once no missing one could change the result.
    void apply_answer(int seat, Action action) {
        Claim& claim = state_.claim;
        claim.answers[seat] = action;
        claim.answered.push_back(static_cast<std::uint8_t>(seat));

        for (const int asked : claim.asked) {
            if (!claim.may_win[asked]) break;
            if (!claim.has_answered(asked)) return;
            if (claim.answers[asked] == Action::Win) {
                note_declined_wins(asked);
                win(asked);
                return;
            }
        }
        // Nobody wins truly, so any `win` that is left is false.
        for (const int answered : claim.answered) {
            if (claim.answers[answered] == Action::Win) {
                win_falsely(answered);
                return;
            }
        }
        if (claim.may_chiu == kNoSeat || claim.has_answered(claim.may_chiu)) apply_without_win();
    }

    void apply_without_win() {
        const Claim& claim = state_.claim;
        for (const int seat : claim.asked) note_answer(seat);
        if (claim.chiu_is_claimed()) {
            chiu(claim.may_chiu);
        } else if (play_on()) {
            open_to_claims();
        }
    }

    void note_answer(int seat) {
        note(Kind::Answer, seat, state_.claim.answers[seat]);
        if (state_.claim.declined_win(seat)) commit(seat, Fault::BoU);
    }

    /// Applies the answers of the seats that could win, up to `winner`.
    void note_declined_wins(int winner) {
        const Claim& claim = state_.claim;
        for (const int seat : claim.asked) {
            if (seat == winner || !claim.may_win[seat]) return;
            note_answer(seat);
        }
    }

    void win_falsely(int seat) {
        // It goes into the record before the answers that it waited for. Replayed after them, it
        // would come too late wherever they move play on: a chíu, the last card, a báo seat's turn.
        note(Kind::Move, seat, Action::Win);
        if (state_.phase == Phase::Claim) note_declined_wins(kNoSeat);
        commit(seat, Fault::ULao);
        state_.claimant = narrow(seat);
        state_.phase = Phase::Over;
    }

    void win(int seat) {
        note(Kind::Move, seat, Action::Win);
        state_.held = holding(state_, rules_, seat);
        state_.claimant = state_.turn = narrow(seat);
        const bool spoiled = spoiling_faults(state_.seats[seat], state_.open_card()) != 0;
        if (!spoiled && rules_.auto_call) state_.call = state_.held;
        state_.phase = spoiled || rules_.auto_call ? Phase::Over : Phase::Calling;
    }

    void eat(int seat, Card card) {
        Seat& own = state_.seats[seat];
        const Card open = state_.open_card();
        note(Kind::Move, seat, chanfast::eat(card));
        if (penalizing()) commit(seat, eat_faults(own, open, rules_, FirstFault(card)).fault);
        lay_face_up(own, card);
        take(seat, pair_of(open, card));
    }

    void chiu(int seat) {
        Seat& own = state_.seats[seat];
        const Card open = state_.open_card();
        note(Kind::Chiu, seat, Action::Chiu);
        commit(seat, chiu_faults(own.history, set_of(open), FirstFault(open)).fault);
        for (int i = 1; i < kCopies; ++i) lay_face_up(own, open);
        take(seat, make_meld(MeldKind::Chiu, open));
        if (!rules_.pot) return;
        for (int payer = 0; payer < state_.seat_count; ++payer) {
            if (state_.from_stock ? payer != seat : payer == state_.laid_by)
                pay_in(payer, Action::Chiu, open, 1);
        }
    }

    /// A nhái is a draw of the very card that the seat has just let go.
    void count_nhai(Card let_go) {
        state_.nhai = static_cast<std::uint8_t>(state_.open_card() == let_go ? state_.nhai + 1 : 0);
        for (int payer = 0; state_.nhai != 0 && payer < state_.seat_count; ++payer) {
            if (payer != state_.turn) pay_in(payer, Action::Draw, let_go, state_.nhai);
        }
    }

    void pay_in(int seat, Action cause, Card card, int points) {
        const auto paid = static_cast<std::uint8_t>(card == Card::Chi ? 2 * points : points);
        state_.pot_paid[seat] += paid;
        log_.push_back({.kind = Kind::Pot, .seat = narrow(seat), .action = cause, .points = paid});
    }

    void lay_face_up(Seat& own, Card card) {
        own.hand.concealed.remove(set_of(card));
        state_.shown.add(set_of(card));
    }

    /// Lays the open card in a meld. The seat then owes a card in its place.
    void take(int seat, Meld meld) {
        Seat& own = state_.seats[seat];
        Lying& lying = state_.lying[state_.drawn];
        lay(own.hand.mat, meld);
        own.history = own.history.after_taking(set_of(lying.card), kind_of(meld) == MeldKind::Ca);
        lying.card = Card::None;
        state_.nhai = 0;
        state_.returning = seat != state_.turn;
        if (!state_.returning) {
            lying.door = narrow(seat);
            state_.fresh = false;
        }
        state_.turn = narrow(seat);
        state_.phase = Phase::Discard;
    }

    void lay_discard(int seat, Card card) {
        Seat& own = state_.seats[seat];
        state_.lying[state_.drawn].card = card;
        state_.from_stock = false;
        state_.laid_by = narrow(seat);
        state_.turn = narrow(state_.fresh ? state_.door() : state_.after(state_.door()));
        note(state_.returning ? Kind::Return : Kind::Move, seat, discard(card));

        const bool checked = !own.bao;
        const bool was_wide_on_chi = own.wide_on_chi;
        if (checked && penalizing()) {
            commit(seat, discard_faults(own.history, FirstFault(card)).fault);
        }
        lay_face_up(own, card);
        own.history.discarded |= set_of(card);
        own.update_waits(rules_);
        if (checked && was_wide_on_chi && own.wide_on_chi) commit(seat, Fault::ChoChiRong);
    }

    /// The seat on turn leaves the open card, by `draw` or `pass`.
    void let_go(int seat, Action action) {
        Seat& own = state_.seats[seat];
        const Card open = state_.open_card();
        const bool kept_wait = passing_keeps_wide_chi(own, open, rules_);
        own.history.passed |= set_of(open);
        if (action == Action::Draw) {
            draw(Kind::Move);
        } else {
            pass(Kind::Move);
        }
        if (kept_wait) commit(seat, Fault::ChoChiRong);
        if (action == Action::Draw || play_on()) open_to_claims();
    }

    void draw(Kind kind) {
        const Card card = state_.stock[state_.drawn];
        state_.lying[++state_.drawn] = {card, state_.turn};
        state_.shown.add(set_of(card));
        state_.from_stock = state_.fresh = true;
        note(kind, state_.turn, Action::Draw);
        if (rules_.pot) count_nhai(state_.lying[state_.drawn - 1].card);
    }

    void pass(Kind kind) {
        note(kind, state_.turn, Action::Pass);
        state_.fresh = false;
        state_.turn = narrow(state_.after(state_.turn));
    }

    /// Asks for the card just laid, and for each that the table then draws for a báo seat.
    void open_to_claims() {
        do {
            note(Kind::Opened, state_.turn, Action::None);
            state_.phase = Phase::Claim;
            state_.claim = kNoClaim;
            if (may_be_claimed(state_)) state_.claim = ask(state_, rules_);
        } while (state_.claim.asked.empty() && play_on());
    }

    /// Goes on from an open card that nobody claims. Says whether the table drew another.
    bool play_on() {
        if (state_.drawn == kLastDraw) {
            state_.phase = Phase::Over;
            return false;
        }
        state_.phase = Phase::Turn;
        if (state_.seats[state_.turn].bao && state_.fresh) pass(Kind::Automatic);
        if (!state_.seats[state_.turn].bao) return false;
        draw(Kind::Automatic);
        return true;
    }

    bool penalizing() const { return rules_.faults == FaultMode::Penalize; }

    bool everyone_is_bao() const {
        return std::ranges::count(state_.seats, true, &Seat::bao) == state_.seat_count;
    }

    void commit(int seat, std::optional<Fault> fault) {
        if (fault && add_fault(state_, seat, *fault)) {
            log_.push_back({.kind = Kind::Fault, .seat = narrow(seat), .fault = *fault});
        }
    }

    void note(Kind kind, int seat, Action action) {
        log_.push_back({kind, narrow(seat), action, state_.open_card(), narrow(state_.door())});
    }

    State& state_;
    const Rules& rules_;
    Output& log_;
};

}  // namespace

State deal(const Rules& rules, const Deck& deck, int dealer, int thong) noexcept {
    State state;
    state.seat_count = narrow(rules.seats);
    state.dealer = state.turn = state.lying[0].door = narrow(dealer);
    state.thong = narrow(thong);
    state.cai = deck[cai_index(rules.seats)];
    std::copy_n(&deck[cai_index(rules.seats) + 1], kStockSize, state.stock.begin());

    for (int seat = 0; seat < rules.seats; ++seat) {
        const Counts cards = dealt_cards(state, deck, seat);
        Seat& own = state.seats[seat];
        own.hand.concealed = cards;
        own.dealt_no_chan = !any(cards.at_least_two());
        if (seat != dealer) own.update_waits(rules);
    }
    return state;
}

CHANFAST_FLATTEN void apply(State& state, const Rules& rules, int seat, const Move& move) noexcept {
    NoLog log;
    Referee(state, rules, log).apply(seat, move);
}

void apply(State& state, const Rules& rules, int seat, const Move& move, Log& log) {
    Referee(state, rules, log).apply(seat, move);
}

void report(State& state, int seat, Fault fault, Log& log) {
    if (add_fault(state, seat, fault)) {
        log.push_back({.kind = Kind::Report, .seat = narrow(seat), .fault = fault});
    }
}

State replay_to_hold(State state, const Rules& rules, const Log& log, std::int64_t hold) {
    Snapshot snapshot{&state, hold, {}};
    for (auto entry = log.begin(); !snapshot.kept; ++entry) {
        if (entry->kind == Kind::Report) {
            add_fault(state, entry->seat, entry->fault);
        } else if (entry->is_played()) {
            Referee(state, rules, snapshot).apply(entry->seat, entry->action);
        }
    }
    return *snapshot.kept;
}

bool is_consistent(const State& state) noexcept {
    std::array<Word, kKinds> copies{};
    std::size_t total = 0;
    const auto count = [&](Card card, Word times) {
        copies[static_cast<std::size_t>(card)] += times;
        total += times;
    };
    for (int seat = 0; seat < state.seat_count; ++seat) {
        const Counts cards = state.seats[seat].hand.cards();
        const bool owes_card = state.open_card() == Card::None && seat == state.turn;
        if (cards.size() != static_cast<Word>(owes_card ? kFullSize : kWaitingSize)) return false;
        for (const Card card : CardsIn{cards.held()}) count(card, cards[card]);
    }
    for (const Lying& lying : state.lying) {
        if (lying.card != Card::None) count(lying.card, 1);
    }
    for (std::size_t i = state.drawn; i < kStockSize; ++i) count(state.stock[i], 1);
    return total == cai_index(state.seat_count) + 1 + kStockSize &&
           std::ranges::max(copies) <= kCopies;
}

}  // namespace chanfast
