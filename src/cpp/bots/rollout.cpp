#include "bots/rollout.hpp"

#include "bots/greedy.hpp"

namespace chanfast::bots {
namespace {

Counts stock_of(const State& state) {
    Counts stock;
    for (std::size_t i = state.drawn; i < kStockSize; ++i) stock.add(set_of(state.stock[i]));
    return stock;
}

/// The first seat from this one on that waits for the card. There is one.
int first_waiting(const State& state, int seat, Card card) {
    while (!contains(state.seats[seat].waits, card)) seat = state.after(seat);
    return seat;
}

}  // namespace

/// The ways in which a rollout has ended so far, each weighted by its chance.
struct Rollout::Endings {
    Outlook sum;
    float rest = 1;  ///< The chance of none of them.

    /// `chance` is given none of those before.
    void add(Outlook outlook, float chance) {
        sum.points += rest * chance * outlook.points;
        sum.win_chance += rest * chance * outlook.win_chance;
    }
};

void Rollout::count_wins(State& state, Endings& endings, SplitMix64& random) const {
    CardSet wanted = 0;
    for (const Seat& seat : state.seats) wanted |= seat.waits;
    if (!any(wanted)) return;
    const Counts stock = stock_of(state);
    const Word size = kStockSize - state.drawn;

    // Each card is turned up in its turn, on a table that is then put back.
    CardSet winning = 0;
    const bool from_stock = std::exchange(state.from_stock, true);
    ++state.drawn;
    for (const Card card : CardsIn{wanted & stock.held()}) {
        state.lying[state.drawn] = {card, state.turn};
        const int first = first_waiting(state, state.turn, card);
        const auto total = static_cast<int>(price(holding(state, rules_, first), rules_).total);
        if (state.seats[first].faults != 0 || total < rules_.minimum) continue;

        const int points = first == seat_ ? total * (state.seat_count - 1) : -total;
        endings.add({static_cast<float>(points), first == seat_ ? 1.F : 0.F},
                    static_cast<float>(stock[card]) / static_cast<float>(size));
        winning |= set_of(card);
    }
    state.lying[state.drawn--] = {};
    state.from_stock = from_stock;

    const Word others = size - stock.copies_of(winning);
    endings.rest *= static_cast<float>(others) / static_cast<float>(size);
    const std::span cards(&state.stock[state.drawn], size);
    while (others != 0 && contains(winning, cards[0]))
        std::swap(cards[0], cards[below(random, size)]);
}

Outlook Rollout::value(State state, Action first, int draws, SplitMix64 random) const {
    Endings endings;
    int mover = first == Action::Draw ? state.turn : seat_;
    Action action = first;
    Card planned = Card::None;
    while (true) {
        if (action == Action::Draw && can_appraise(state)) {
            if (draws-- == 0) break;
            count_wins(state, endings, random);
        }
        // A seat that is not asked for the open card skips it by doing nothing.
        if (action != Action::Skip || state.claim.awaits(mover))
            apply(state, rules_, mover, action);
        if (state.phase == Phase::Over) break;
        mover = state.to_act();
        if (planned != Card::None && state.phase == Phase::Discard && mover == seat_) {
            action = discard(std::exchange(planned, Card::None));
            continue;
        }
        const SeatView view = seat_view(state, rules_, mover);
        const ActionSet open = choices(view, rules_);
        if (is_forced(open)) {
            action = first_action(open);
        } else if (mover == seat_) {
            const Line line = planner_.best_line(view, open).first;
            action = line.action;
            planned = line.then;
        } else {
            action = greedy_action(view, open, rules_);
        }
    }
    endings.add(appraise(state), 1);
    return endings.sum;
}

bool Rollout::can_appraise(const State& state) const {
    return state.seats[seat_].faults == 0 && std::ranges::none_of(state.seats, &Seat::bao);
}

float Rollout::add_position(Features& features, const State& state) const {
    const Counts stock = stock_of(state);
    const Setting setting{rules_,           planner_.stakes(), stock,
                          state.seat_count, state.drawn,       state.thong == seat_};
    add_setting(features, setting);
    features.push_back(
        feature::kNextDraw((seat_ + state.seat_count - state.turn) % state.seat_count));
    add_rivals(features, state, seat_, setting);
    const Seat& own = state.seats[seat_];
    History history = own.history;
    if (state.turn == seat_) history.passed |= set_of(state.open_card());
    return add_hand(features, own.hand, history, setting);
}

Outlook Rollout::appraise(const State& state) const {
    if (state.phase == Phase::Over) {
        const Result result = settle(state, rules_);
        return {static_cast<float>(result.payments[seat_]),
                result.seat == seat_ && result.outcome == Outcome::Won ? 1.F : 0.F};
    }
    Features features;
    const float stake = add_position(features, state);
    return appraiser_.outlook(appraiser_.network().sum(features), stake, state.seat_count);
}

}  // namespace chanfast::bots
