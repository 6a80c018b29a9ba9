// Luck is a value after the cards that came, less its mean over those that could have come. So its
// mean is 0 however poor the values are, provided that none of them depends on what came later.
#include "bots/luck.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "base/order.hpp"
#include "bots/deal_sampler.hpp"
#include "bots/greedy.hpp"
#include "bots/rollout.hpp"
#include "bots/steps.hpp"

namespace chanfast {
namespace {

using namespace bots;

/// With how many guesses at the hidden cards the true ones are compared.
constexpr int kGuesses = 4;
/// A seat that has set itself back so often is not expected to win, unless it is waiting.
constexpr int kHopelessSetbacks = 2;

void add_shares(Shares& sum, const Shares& shares, double times) {
    for (int seat = 0; seat < kMaxSeats; ++seat) sum[seat] += times * shares[seat];
}

double sum_of(const Shares& shares) { return std::accumulate(shares.begin(), shares.end(), 0.0); }

/// Random numbers that depend on a position, but not on its stock.
SplitMix64 random_at(const State& state) {
    return SplitMix64((std::uint64_t{state.seats[0].hand.concealed.ones} << 32) | state.shown.ones);
}

/// Forgets the order of the stock from `place` on, which a báo seat's draws would otherwise show.
State blind_from(State state, std::size_t place) {
    const std::span cards = std::span(state.stock).subspan(place);
    std::ranges::sort(cards);
    SplitMix64 random = random_at(state);
    shuffle(cards, random);
    return state;
}

/// What each seat can expect, if it goes on in the style that it has shown so far in the round.
class Forecaster {
public:
    explicit Forecaster(const Rules& rules) : rules_(rules) {
        for (int seat = 0; seat < rules.seats; ++seat) seats_.emplace_back(rules, seat);
    }

    /// The moves of `planner` and of `greedy`. With a `lean` to either, both are that one's.
    std::pair<Action, Action> usual(const State& state, int seat, int lean = 0) const {
        if (!state.is_pending(seat)) return {Action::Skip, Action::Skip};
        const SeatView view = seat_view(state, rules_, seat);
        const ActionSet open = choices(view, rules_);
        if (is_forced(open)) return {first_action(open), first_action(open)};
        const Action first =
            lean < 0 ? greedy_action(view, open, rules_) : seats_[0].planner().action(view, open);
        return {first, lean == 0 ? greedy_action(view, open, rules_) : first};
    }

    void note_style(const Step& step) {
        const auto [planned, greedy] = usual(step.before, step.seat);
        const Action played = step.move.action;
        leans_[step.seat] += int{played == planned} - int{played == greedy};
        if (played == planned || played == greedy || greedy > Action::Pass) return;
        const Word reachable =
            distance(greedy_hand_after(seat_view(step.before, rules_, step.seat), greedy, rules_));
        setbacks_[step.seat] += int{distance(step.after.seats[step.seat].hand) > reachable};
    }

    bool is_hopeless(const State& state, int seat) const {
        return setbacks_[seat] >= kHopelessSetbacks && !state.seats[seat].one_away;
    }

    /// A draw is valued before its card is seen, and a seat that is not asked skips by waiting.
    Shares after(State state, int seat, const Move& move) const {
        if (move.action == Action::Draw) return appraise(state);
        if (move.action != Action::Skip || state.is_pending(seat)) apply(state, rules_, seat, move);
        return value(state);
    }

    Shares value(const State& state) const {
        Shares shares{};
        if (state.phase == Phase::Over) {
            std::ranges::copy(settle(state, rules_).payments, shares.begin());
            return shares;
        }
        const int seat = state.to_act();
        const auto [planned, greedy] = usual(state, seat, leans_[seat]);
        if (planned == greedy) return after(state, seat, planned);
        for (const Action action : {planned, greedy})
            add_shares(shares, after(state, seat, action), 0.5);
        return shares;
    }

private:
    /// The appraiser knows nothing of what faults cost, so that is allowed for here.
    Shares appraise(State state) const {
        for (int seat = 0; seat < state.seat_count; ++seat) {
            FaultSet& faults = state.seats[seat].faults;
            if (is_hopeless(state, seat) || (faults & ~fault_set(Fault::ChoChiRong)) != 0)
                faults = fault_set(Fault::BoU);
        }
        Shares shares{};
        Shares winnings{};
        for (int seat = 0; const Rollout& each : seats_) {
            const Outlook outlook = each.appraise(state);
            winnings[seat] = contains(state.seats[seat].faults, Fault::BoU) ? 0 : outlook.winnings;
            shares[seat] = outlook.points - outlook.winnings + winnings[seat];
            ++seat;
        }
        const auto bao = static_cast<double>(std::ranges::count(state.seats, true, &Seat::bao));
        const double excess = sum_of(shares) / state.seat_count;
        for (int seat = 0; seat < state.seat_count; ++seat) {
            shares[seat] = bao == 0                ? shares[seat] - excess
                           : state.seats[seat].bao ? -sum_of(winnings)
                                                   : bao * winnings[seat];
        }
        return shares;
    }

    const Rules& rules_;
    std::vector<Rollout> seats_;
    BySeat<int> leans_{};     ///< How many more of its moves were planner's than greedy's.
    BySeat<int> setbacks_{};  ///< How many others left it farther from a win than it had to be.
};

/// One way in which the cards could fall.
struct Fall {
    Shares value;
    double chance;
};
/// The first is the one that came.
using Falls = ShortList<Fall, kStockSize>;

void add_luck(Luck& luck, const Falls& falls, const BySeat<int>& owner) {
    Shares mean{};
    for (const Fall& fall : falls) add_shares(mean, fall.value, fall.chance);
    for (const Fall& fall : falls) {
        Shares gain{};
        for (int seat = 0; seat < kMaxSeats; ++seat)
            gain[owner[seat]] += fall.value[seat] - mean[seat];
        const double came = &fall == falls.begin() ? 1 : 0;
        add_shares(luck.points, gain, came);
        for (int seat = 0; seat < kMaxSeats; ++seat)
            luck.variance[seat] += gain[seat] * gain[seat] * (came + (2 * fall.chance)) / 3;
    }
}

/// The same hands were as likely to be dealt one, two or three seats further on.
Falls falls_of_deal(const Table& table, const Forecaster& forecaster) {
    const Rules& rules = table.rules();
    Deck deck = table.deck();
    const std::span hands(deck.data(), cai_index(rules.seats));
    Falls falls;
    for (int turn = 0; turn < rules.seats; ++turn) {
        const State state = deal(rules, deck, table.state().dealer, table.state().thong);
        falls.push_back({forecaster.value(blind_from(state, 0)), 1.0 / rules.seats});
        std::ranges::rotate(hands, hands.begin() + kWaitingSize);
    }
    return falls;
}

/// `place` is that of a stock card that the step's move brought out.
Falls falls_of_draw(const Step& step, std::size_t place, const Rules& rules,
                    const Forecaster& forecaster) {
    const State blind = blind_from(step.before, place);
    const std::span cards = std::span(blind.stock).subspan(place);
    Falls falls;
    CardSet tried = 0;
    for (const Card card : std::span(step.before.stock).subspan(place)) {
        if (contains(tried, card)) continue;
        tried |= set_of(card);
        State state = blind;
        const std::span rest = std::span(state.stock).subspan(place);
        std::iter_swap(rest.begin(), std::ranges::find(rest, card));
        apply(state, rules, step.seat, step.move);
        const auto copies = static_cast<double>(std::ranges::count(cards, card));
        falls.push_back({forecaster.value(state), copies / static_cast<double>(cards.size())});
    }
    return falls;
}

void add_gifts(Gifts& gifts, const Step& step, Action planned, const Rules& rules,
               const Forecaster& forecaster) {
    const auto given = [&](const State& state) {
        Shares shares = forecaster.after(state, step.seat, step.move);
        add_shares(shares, forecaster.after(state, step.seat, planned), -1);
        return shares;
    };
    const Shares truly = given(blind_from(step.before, step.before.drawn));
    Shares guessed = truly;
    if (step.before.phase != Phase::Calling) {
        guessed = {};
        DealSampler guesses(knowledge_of(step.before, step.seat), rules, random_at(step.before));
        for (int i = 0; i < kGuesses; ++i)
            add_shares(guessed, given(guesses.next()), 1.0 / kGuesses);
    }
    gifts.open -= guessed[step.seat] / (rules.seats - 1);
    add_shares(gifts.aimed, truly, 1);
    add_shares(gifts.aimed, guessed, -1);
}

}  // namespace

Luck luck_of(const Table& table, const BySeat<int>& owner) {
    Forecaster forecaster(table.rules());
    Luck luck;
    add_luck(luck, falls_of_deal(table, forecaster), owner);
    for_each_step(table, [&](const Step& step) {
        forecaster.note_style(step);
        for (std::size_t place = step.before.drawn; place < step.after.drawn; ++place)
            add_luck(luck, falls_of_draw(step, place, table.rules(), forecaster), owner);
    });
    return luck;
}

BySeat<Gifts> gifts_of(const Table& table) {
    Forecaster forecaster(table.rules());
    BySeat<Gifts> gifts{};
    for_each_step(table, [&](const Step& step) {
        const auto [planned, greedy] = forecaster.usual(step.before, step.seat);
        const Move& move = step.move;
        const bool is_usual = move.action == Action::MakeCall
                                  ? move.call == step.before.held
                                  : move.action == planned || move.action == greedy;
        // A hopeless seat has given its round away already. A báo seat pays for every win, so that
        // any slip would look like a gift to it.
        gifts[step.seat].moves_made_for += int{!step.is_own};
        if (!is_usual && step.is_own && !forecaster.is_hopeless(step.before, step.seat) &&
            std::ranges::none_of(step.before.seats, &Seat::bao))
            add_gifts(gifts[step.seat], step, planned, table.rules(), forecaster);
        forecaster.note_style(step);
    });
    return gifts;
}

}  // namespace chanfast
