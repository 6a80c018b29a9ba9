// A match: round after round at one table, with the dealer, thông, the players and their ledger.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "table/ledger.hpp"
#include "table/seating.hpp"
#include "table/table.hpp"

namespace chanfast {

inline constexpr int kMatchFormat = 2;

/// A method that throws leaves it as it was.
class Match {
public:
    /// Deals the first round. Round i is dealt from the deck given for it, or else is shuffled by
    /// `SplitMix64::for_item(seed, i)`, or else by the operating system. Here and in `next_round`,
    /// the number of players takes the place of `rules.seats`.
    explicit Match(Rules rules, std::optional<std::uint64_t> seed = {},
                   const std::optional<Deck>& deck = {},
                   const std::optional<Players>& players = {});

    // Two matches must not play on one table, so a copy has a table of its own.
    Match copy() const;
    Match(const Match&) = delete;
    Match& operator=(const Match&) = delete;
    Match(Match&&) = default;
    Match& operator=(Match&&) = default;
    ~Match() = default;

    static Match from_record(const json::Value& record);
    void write_record(json::Writer& out) const;
    /// The same into an object that is open, and may have other keys.
    void write_members(json::Writer& out) const;

    /// The current round. Whoever keeps the pointer still has that round after the next is dealt.
    const std::shared_ptr<Table>& table() const { return table_; }
    /// The number of the current round, from 0.
    std::int64_t round() const { return table_->match_round_; }
    const Players& players() const { return seating_.players(); }
    const Players& next_players() const { return seating_.next_players(); }
    bool is_closed() const { return closed_; }
    /// Throws IllegalMove if it is closed.
    void require_open() const;
    /// Whether it is sure to take another name: both rounds' players may yet need accounts.
    bool has_room_for_another() const {
        return accounts_.size() + (2 * std::size_t{kMaxSeats}) < kMostPlayers;
    }

    /// This round's transfers so far, and the accounts after them.
    Ledger ledger() const { return ledger(table_->moment()); }
    Ledger ledger(const Moment& moment) const;
    /// The balances of this round's players.
    std::vector<std::int64_t> totals() const;
    /// What a newcomer would pay into the pot, besides the ante, if the next round were dealt now.
    std::int64_t buy_in(std::optional<std::string_view> replacing = {}) const;

    /// From the next round on, one player leaves, or one joins, or both.
    void change_players(std::optional<std::string_view> leaver,
                        std::optional<std::string_view> newcomer);
    /// Throws IllegalMove while the current round goes on.
    void next_round(const std::optional<Deck>& deck = {}, const Rules* new_rules = nullptr);
    /// In the first round, deals its deck again to these players.
    void start_again(const Players& players) {
        *this = Match(table_->rules(), seed_, table_->deck(), players);
    }
    /// Ends the match and refunds the pot. A round that is not over is void.
    void close();

private:
    Match(std::optional<std::uint64_t> seed, Seating seating, Accounts accounts, Table table);
    Deck deck_for(std::int64_t round, const std::optional<Deck>& given) const;
    /// The ledger as the cards are dealt.
    Ledger opening() const { return {accounts_, players(), table_->rules().pot, round()}; }

    std::optional<std::uint64_t> seed_;
    Seating seating_;
    Accounts accounts_;  ///< As the round before left them.
    std::shared_ptr<Table> table_;
    bool closed_ = false;
};

}  // namespace chanfast
