// The playing state of a round: a small value that search can copy freely.
//
//     State state = deal(rules, deck, dealer, thong);
//     while (state.phase != Phase::Over) {
//         const int seat = state.to_act();
//         apply(state, rules, seat, pick_one_of(legal_actions(state, rules, seat)));
//     }
//     settle(state, rules).payments;
//
// legal.hpp says which moves there are, and settlement.hpp what a finished round pays. Nothing on
// this path allocates or throws, and nothing checks its arguments: `Table` does that.
#pragma once

#include <array>
#include <cstdint>
#include <type_traits>

#include "hand/deck.hpp"
#include "hand/rules.hpp"
#include "hand/shape.hpp"
#include "table/fault.hpp"
#include "table/log.hpp"
#include "table/move.hpp"

namespace chanfast {

inline constexpr int kNoSeat = -1;
inline constexpr int kStockSize = 23;
/// The last stock card that is drawn, counted from 1. It can only be won on.
inline constexpr int kLastDraw = kStockSize - 1;

/// Where the cái is in the deck: after the hands and before the stock.
constexpr std::size_t cai_index(int seats) {
    return static_cast<std::size_t>(seats) * kWaitingSize;
}

/// An array that is indexed by seat.
template <class T>
struct BySeat : std::array<T, kMaxSeats> {
    constexpr T& operator[](int seat) { return this->data()[seat]; }
    constexpr const T& operator[](int seat) const { return this->data()[seat]; }
};

/// A list in a fixed array.
template <class T, std::size_t Capacity>
class ShortList {
public:
    constexpr void push_back(T item) { items_[size_++] = item; }
    constexpr std::size_t size() const { return size_; }
    constexpr bool empty() const { return size_ == 0; }
    constexpr const T* begin() const { return items_.data(); }
    constexpr const T* end() const { return begin() + size_; }

private:
    std::array<T, Capacity> items_{};
    std::uint8_t size_ = 0;
};

using SeatList = ShortList<std::uint8_t, kMaxSeats>;

enum class Phase : std::uint8_t {
    Opening,  ///< The dealer wins as dealt, or discards.
    Claim,    ///< The open card waits for the seats that were asked for it.
    Turn,     ///< The seat on turn eats the open card, or draws or passes.
    Discard,  ///< The seat that ate or chíu-ed discards, or returns a card.
    Calling,  ///< The winner calls.
    Over,
};

/// The mat, the history and `bao` are public. The rest only the seat itself knows.
struct Seat {
    Hand hand;
    History history;
    FaultSet faults = 0;
    bool bao = false;
    bool dealt_no_chan = false;

    // What the seat's last 19 cards wait on, kept by `update_waits`.
    bool one_away = false;  ///< Their distance is 1, whatever `wide_chi` says.
    bool wide_on_chi = false;
    CardSet waits = 0;

    constexpr void update_waits(const Rules& rules) {
        waits = chanfast::waits(hand, true);
        one_away = any(waits);
        wide_on_chi = false;
        if (contains(waits, Card::Chi)) {
            waits = chanfast::waits(hand, rules.wide_chi);
            wide_on_chi = waits != chanfast::waits(hand, false);
        }
    }
};

/// Who was asked for the open card, and what they said. It lasts as long as the card lies open.
/// A seat knows only its own part.
struct Claim {
    SeatList asked;  ///< In claim order.
    BySeat<bool> may_win{};
    std::int8_t may_chiu = kNoSeat;  ///< Only one seat can hold three copies.
    SeatList answered;               ///< In the order received, false wins included.
    BySeat<Action> answers{{Action::None, Action::None, Action::None, Action::None}};

    constexpr bool has_answered(int seat) const { return answers[seat] != Action::None; }
    constexpr bool awaits(int seat) const {
        return (may_win[seat] || may_chiu == seat) && !has_answered(seat);
    }
    constexpr bool chiu_is_claimed() const {
        return may_chiu != kNoSeat && answers[may_chiu] == Action::Chiu;
    }
    /// Whether the seat was asked for a win and answered something else, which is bỏ ù.
    constexpr bool declined_win(int seat) const {
        return may_win[seat] && has_answered(seat) && answers[seat] != Action::Win;
    }
};

/// A card that lies face up at a door.
struct Lying {
    Card card = Card::None;
    std::int8_t door = 0;
};

struct SeatFault {
    std::int8_t seat;
    Fault fault;
};

/// A seat can commit each of the nine secret faults, and then one that is báo or ends the round.
using FaultList = ShortList<SeatFault, std::size_t{kMaxSeats} * (popcount(kSecretFaults) + 1)>;

/// To search from one seat's knowledge, replace the undrawn `stock` and the private part of each
/// other `Seat`, call `update_waits` on those, and in the claim phase set `claim` from `ask`.
struct State {
    BySeat<Seat> seats{};
    std::array<Card, kStockSize> stock{};
    /// Each draw adds a card to the doors, and a discard only replaces the card that was taken, so
    /// `lying[drawn]` is the open card. It is Card::None while a discard is owed.
    std::array<Lying, kLastDraw + 1> lying{};
    std::uint8_t drawn = 0;
    Counts shown;  ///< The cards that lie face up, at the doors and on the mats.

    std::int8_t seat_count = 0;
    std::int8_t dealer = 0;
    std::int8_t thong = kNoSeat;
    Card cai = Card::None;

    Phase phase = Phase::Opening;
    /// The seat on turn. In the discard and call phases, the seat that owes that move.
    std::int8_t turn = 0;
    bool from_stock = false;  ///< The open card was drawn, not discarded or returned.
    bool fresh = false;       ///< The door's owner has yet to eat or pass it.
    bool returning = false;   ///< The last card taken was chíu-ed out of turn.
    std::int8_t laid_by = 0;  ///< The seat that discarded or returned it, unless it was drawn.
    Claim claim;

    /// What each seat has paid into the pot since the ante: at most 2 for each of 21 chíu, and 6
    /// for each of 22 nhái.
    BySeat<std::uint8_t> pot_paid{};
    std::uint8_t nhai = 0;  ///< How many nhái there have been in a row.

    std::int8_t claimant = kNoSeat;
    Call held;  ///< All that the claimant's hand holds; empty for a false win.
    Call call;  ///< Empty until a call is made.
    FaultList faults;

    constexpr Card open_card() const { return lying[drawn].card; }
    constexpr int door() const { return lying[drawn].door; }
    constexpr bool card_lies_open() const { return phase == Phase::Claim || phase == Phase::Turn; }
    constexpr int after(int seat) const { return seat + 1 == seat_count ? 0 : seat + 1; }

    constexpr bool is_pending(int seat) const {
        return phase == Phase::Claim ? claim.awaits(seat) : phase != Phase::Over && seat == turn;
    }

    /// A seat's faults as it may know them: bỏ ù counts from when the answer is received, since
    /// when it is applied depends on who else was asked.
    constexpr FaultSet known_faults(int seat) const {
        const bool declined = card_lies_open() && claim.declined_win(seat);
        return seats[seat].faults | (declined ? fault_set(Fault::BoU) : 0);
    }

    /// Every seat that owes a move, in claim order.
    constexpr SeatList pending() const {
        SeatList owing;
        if (phase == Phase::Claim) {
            for (const std::uint8_t seat : claim.asked) {
                if (!claim.has_answered(seat)) owing.push_back(seat);
            }
        } else if (phase != Phase::Over) {
            owing.push_back(static_cast<std::uint8_t>(turn));
        }
        return owing;
    }

    /// The first pending seat, or kNoSeat once the round is over.
    constexpr int to_act() const {
        if (phase == Phase::Claim) return *pending().begin();
        return phase == Phase::Over ? kNoSeat : turn;
    }
};

static_assert(std::is_trivially_copyable_v<State> && sizeof(State) <= 512);

/// Only the top `cai_index(rules.seats) + 1 + kStockSize` cards of the deck are used.
State deal(const Rules& rules, const Deck& deck, int dealer = 0, int thong = kNoSeat) noexcept;

/// The cards that a seat was dealt from this deck, the dealer's cái among them.
constexpr Counts dealt_cards(const State& state, const Deck& deck, int seat) {
    Counts cards;
    for (std::size_t i = 0; i < kWaitingSize; ++i) cards.add(set_of(deck[cai_index(seat) + i]));
    if (seat == state.dealer) cards.add(set_of(state.cai));
    return cards;
}

/// Makes a move that `accepts` allows, and all that follows from it until a seat must move again.
/// Here an empty call stands for every cước in the hand, which is what a bot calls.
void apply(State& state, const Rules& rules, int seat, const Move& move) noexcept;
/// The same, telling `log` what happened.
void apply(State& state, const Rules& rules, int seat, const Move& move, Log& log);

/// Records a fault from kReportedFaults. A second report of the same one changes nothing.
void report(State& state, int seat, Fault fault, Log& log);

/// A round as it stood when its open card number `hold`, from 0, was laid, but for its phase
/// and its claim. `state` is its deal, and `log` must reach that card.
State replay_to_hold(State state, const Rules& rules, const Log& log, std::int64_t hold);

/// The invariant: each card that was dealt is in one place, and each hand has its size. Debug
/// builds assert it after every move.
bool is_consistent(const State& state) noexcept;

}  // namespace chanfast
