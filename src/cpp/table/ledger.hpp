// The points of a match. They move only by transfers, each from a payer to a payee.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "table/seating.hpp"
#include "table/table.hpp"

namespace chanfast {

/// With names of up to kLongestPlayer, a saved match then stays within the limit of a JSON text.
inline constexpr std::size_t kMostPlayers = 2000;

/// In the order in which they come in a round. Closing a match makes refunds too.
enum class Reason : std::uint8_t { Refund, BuyIn, Ante, Chiu, Nhai, Win, Fine, Pot };

inline constexpr auto kReasons = std::to_array<std::string_view>(
    {"refund", "buy_in", "ante", "chiu", "nhai", "win", "fine", "pot"});

constexpr std::string_view key_of(Reason reason) {
    return kReasons.at(static_cast<std::size_t>(reason));
}

struct Account {
    std::string player;
    std::int64_t balance = 0;
    /// What they have paid in since the pot was last taken. A player with no seat has none.
    std::optional<std::int64_t> share{};

    /// Their balance if the match were closed now.
    std::int64_t due() const { return balance + share.value_or(0); }
};

/// Of all who have ever sat, in the order in which they first did.
using Accounts = std::vector<Account>;

struct Transfer {
    std::int64_t round = 0;
    std::int64_t number = 0;           ///< Its place in its round.
    std::optional<std::string> payer;  ///< None is the pot.
    std::optional<std::string> payee;
    std::int64_t points = 0;
    Reason reason{};
};

/// One round's page of the ledger: the accounts that were brought forward, and the transfers since.
/// It is worked out from the round whenever it is wanted, so the two cannot disagree. A transfer's
/// number is its place on the page, and further play only adds to the end.
class Ledger {
public:
    /// Refunds those who have left, and takes the newcomers' buy-ins. Where the round has no pot,
    /// everyone is refunded.
    Ledger(Accounts brought_forward, const Players& players, bool has_pot, std::int64_t round);

    /// Enters all that has been paid at the table of these players, up to a moment.
    void enter(const Moment& moment, const Players& players);
    /// Refunds every share.
    void close();

    const Accounts& accounts() const { return accounts_; }
    const std::vector<Transfer>& transfers() const& { return transfers_; }
    std::vector<Transfer> transfers() && { return std::move(transfers_); }
    /// Null for one who has never sat.
    const Account* find(std::string_view player) const;
    std::int64_t pot() const;
    /// What a newcomer pays to sit with these players: the mean of the shares that they have.
    std::int64_t buy_in(const Players& players) const;

private:
    Account& account_of(const std::string& player);
    void transfer(Account* payer, Account* payee, std::int64_t points, Reason reason);
    void pay_in(Account& payer, std::int64_t points, Reason reason);
    void refund(Account& payee);

    std::int64_t round_;
    Accounts accounts_;
    std::vector<Transfer> transfers_;
};

void write_transfers(json::Writer& out, const std::vector<Transfer>& transfers);

}  // namespace chanfast
