#include "table/match.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "hand/deck.hpp"

namespace chanfast {
namespace {

/// The dealer where the cut decides: count round from the leader by the rank of the cái.
int cut(const Rules& rules, const Deck& deck, int leader) {
    return (leader + rank_of(deck[cai_index(rules.seats)]) - 1) % rules.seats;
}

}  // namespace

Match::Match(Rules rules, std::optional<std::uint64_t> seed, const std::optional<Deck>& deck,
             const std::optional<Players>& players)
    : seed_(seed), seating_(players ? *players : Seating::numbered(rules.seats)) {
    rules.seats = static_cast<int>(seating_.players().size());
    const Deck cards = deck_for(0, deck);
    table_ = std::make_shared<Table>(rules, cards, cut(rules, cards, 0));
}

Match::Match(std::optional<std::uint64_t> seed, Seating seating, Accounts accounts, Table table)
    : seed_(seed),
      seating_(std::move(seating)),
      accounts_(std::move(accounts)),
      table_(std::make_shared<Table>(std::move(table))) {
    table_->pot_carried_ = opening().pot();
}

Deck Match::deck_for(std::int64_t round, const std::optional<Deck>& given) const {
    if (given) return *given;
    if (!seed_) return secret_deck();
    SplitMix64 random = SplitMix64::for_item(*seed_, static_cast<std::uint64_t>(round));
    return shuffled_deck(random);
}

Match Match::copy() const {
    Match other(seed_, seating_, accounts_, *table_);
    other.closed_ = closed_;
    return other;
}

Ledger Match::ledger(const Moment& moment) const {
    Ledger ledger = opening();
    ledger.enter(moment, players());
    if (closed_) ledger.close();
    return ledger;
}

std::vector<std::int64_t> Match::totals() const {
    const Ledger now = ledger();
    std::vector<std::int64_t> totals(players().size());
    std::ranges::transform(players(), totals.begin(),
                           [&](const std::string& player) { return now.find(player)->balance; });
    return totals;
}

std::int64_t Match::buy_in(std::optional<std::string_view> replacing) const {
    return ledger().buy_in(seating_.without(replacing));
}

void Match::require_open() const {
    if (closed_) throw because(Errc::IllegalMove, "match_closed");
}

void Match::change_players(std::optional<std::string_view> leaver,
                           std::optional<std::string_view> newcomer) {
    require_open();
    Seating seating = seating_.changed(leaver, newcomer);
    if (Ledger(opening().accounts(), seating.next_players(), false, 0).accounts().size() >
        kMostPlayers) {
        throw because(Errc::TooLarge, "match_full", {{"most", kMostPlayers}});
    }
    seating_ = std::move(seating);
}

void Match::next_round(const std::optional<Deck>& deck, const Rules* new_rules) {
    require_open();
    const std::optional<Result> result = table_->result();
    if (!result) throw because(Errc::IllegalMove, "round_not_over");

    // The lead and thông are a player's. The lead passes on from one who leaves.
    const State& state = table_->state();
    const bool won = result->outcome == Outcome::Won || result->outcome == Outcome::Forfeit;
    const OptionalSeat thong = won ? seating_.next_seat(result->seat) : std::nullopt;
    std::optional<int> leader;
    int seat = won ? result->seat : state.after(state.dealer);
    for (int tried = 0; !leader && tried < state.seat_count; ++tried, seat = state.after(seat)) {
        leader = seating_.next_seat(seat);
    }

    Rules rules = new_rules != nullptr ? *new_rules : table_->rules();
    rules.seats = static_cast<int>(next_players().size());
    const Deck cards = deck_for(round() + 1, deck);
    const int first = leader.value_or(0);
    Table next(rules, cards, rules.cut_every_round ? cut(rules, cards, first) : first, thong);
    next.match_round_ = round() + 1;
    *this = Match(seed_, Seating(next_players()), ledger().accounts(), std::move(next));
}

void Match::close() {
    table_->abandon();
    closed_ = true;
}

}  // namespace chanfast
