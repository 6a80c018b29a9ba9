#include "table/ledger.hpp"

#include <algorithm>
#include <utility>

namespace chanfast {

Ledger::Ledger(Accounts brought_forward, const Players& players, bool has_pot, std::int64_t round)
    : round_(round), accounts_(std::move(brought_forward)) {
    for (Account& account : accounts_) {
        if (!account.share) continue;
        const bool stays = seat_of(players, account.player).has_value();
        if (!stays || !has_pot) refund(account);
        if (!stays) account.share.reset();
    }
    const std::int64_t price = buy_in(players);
    for (const std::string& player : players) {
        Account& account = account_of(player);
        if (!account.share) pay_in(account, price, Reason::BuyIn);
    }
}

void Ledger::enter(const Moment& moment, const Players& players) {
    const Table& table = *moment.table;
    const auto at = [&](int seat) { return &account_of(players[static_cast<std::size_t>(seat)]); };
    const Rules& rules = table.rules();
    for (int seat = 0; rules.pot && seat < rules.seats; ++seat)
        pay_in(*at(seat), rules.pot_ante, Reason::Ante);
    for (const LogEntry& entry : moment.log) {
        if (entry.kind != LogEntry::Kind::Pot) continue;
        pay_in(*at(entry.seat), entry.points,
               entry.action == Action::Chiu ? Reason::Chiu : Reason::Nhai);
    }

    const std::optional<Result> result = moment.held ? std::nullopt : table.result();
    if (!result) return;
    const Reason reason = result->outcome == Outcome::Won ? Reason::Win : Reason::Fine;
    for (const auto [payer, payee, points] : payments_of(*result, table.state(), rules))
        transfer(at(payer), at(payee), points, reason);
    if (!result->takes_pot) return;
    transfer(nullptr, at(result->seat), pot(), Reason::Pot);
    for (int seat = 0; seat < rules.seats; ++seat) at(seat)->share = 0;
}

void Ledger::close() {
    for (Account& account : accounts_) {
        if (account.share) refund(account);
    }
}

const Account* Ledger::find(std::string_view player) const {
    const auto found = std::ranges::find(accounts_, player, &Account::player);
    return found == accounts_.end() ? nullptr : &*found;
}

std::int64_t Ledger::pot() const {
    std::int64_t pot = 0;
    for (const Account& account : accounts_) pot += account.share.value_or(0);
    return pot;
}

std::int64_t Ledger::buy_in(const Players& players) const {
    std::int64_t shares = 0;
    std::int64_t staying = 0;
    for (const Account& account : accounts_) {
        if (!account.share || !seat_of(players, account.player)) continue;
        shares += *account.share;
        ++staying;
    }
    return staying == 0 ? 0 : shares / staying;
}

Account& Ledger::account_of(const std::string& player) {
    const auto found = std::ranges::find(accounts_, player, &Account::player);
    return found != accounts_.end() ? *found : accounts_.emplace_back(Account{player});
}

/// The only place where a balance changes. Null is the pot.
void Ledger::transfer(Account* payer, Account* payee, std::int64_t points, Reason reason) {
    if (points == 0) return;
    const auto post = [](Account* account, std::int64_t gain) -> std::optional<std::string> {
        if (account == nullptr) return std::nullopt;
        account->balance += gain;
        return account->player;
    };
    transfers_.push_back({round_, std::ssize(transfers_), post(payer, -points), post(payee, points),
                          points, reason});
}

void Ledger::pay_in(Account& payer, std::int64_t points, Reason reason) {
    transfer(&payer, nullptr, points, reason);
    payer.share = payer.share.value_or(0) + points;
}

void Ledger::refund(Account& payee) {
    transfer(nullptr, &payee, payee.share.value_or(0), Reason::Refund);
    payee.share = 0;
}

void write_transfers(json::Writer& out, const std::vector<Transfer>& transfers) {
    out.begin_array();
    for (const auto& [round, number, payer, payee, points, reason] : transfers) {
        out.begin_object();
        out.key("round").integer(round);
        out.key("number").integer(number);
        payer ? out.key("payer").string(*payer) : out.key("payer").null();
        payee ? out.key("payee").string(*payee) : out.key("payee").null();
        out.key("points").integer(points);
        out.key("reason").string(key_of(reason));
        out.end_object();
    }
    out.end_array();
}

}  // namespace chanfast
