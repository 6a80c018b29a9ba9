// A saved match: the accounts as the round before left them, and the record of this one.
#include <algorithm>
#include <charconv>
#include <string>
#include <utility>

#include "table/match.hpp"
#include "table/reading.hpp"

namespace chanfast {
namespace {

constexpr std::string_view kMatch = "the saved match";

[[noreturn]] void refuse_match(const std::string& why) { throw Error(Errc::BadRecord, why); }

/// A seed is saved as decimal text, since it may not fit a JSON reader's numbers.
std::optional<std::uint64_t> read_seed(const json::Value* value) {
    if (value == nullptr) return std::nullopt;
    const std::string& text = value->string("seed");
    std::uint64_t seed = 0;
    const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), seed);
    if (failure != std::errc{} || end != text.data() + text.size())
        refuse_match("seed: " + quote(text) + " is no number from 0 to 2^64 - 1");
    return seed;
}

Seating read_seating(const json::Object& saved) {
    const auto players_at = [&](std::string_view key) {
        Players players;
        for (const json::Value& each : required(saved, key, kMatch).array(key))
            players.push_back(each.string("a player"));
        return read_at(key, [&] { return Seating(players).players(); });
    };
    const Players next = players_at("next_players");
    Seating seating(players_at("players"), next);
    if (seating.next_players() != next) refuse_match("next_players are not in their order");
    return seating;
}

/// `balance` reads one account's balance, for which the formats have different keys.
template <class Balance>
Accounts read_accounts(const json::Object& saved, const Balance& balance) {
    const json::Array& given_accounts = required(saved, "accounts", kMatch).array("accounts");
    if (given_accounts.size() > kMostPlayers) refuse_match("there are too many accounts");
    Accounts accounts;
    for (const json::Value& each : given_accounts) {
        const json::Object& fields = each.object("an account");
        Account account{required(fields, "player", "an account").string("player"),
                        balance([&](const char* key) {
                            return read_number(required(fields, key, "an account"), key,
                                               -kMaxSaved);
                        })};
        if (const json::Value* share = given(fields, "share"))
            account.share = read_number(*share, "share", 0);
        check_player(account.player);
        if (std::ranges::count(accounts, account.player, &Account::player) != 0)
            refuse_match(quote(account.player) + " has two accounts");
        accounts.push_back(std::move(account));
    }
    return accounts;
}

/// Format 1 has the accounts after this round's refunds and buy-ins, with a share of 0 for those
/// who have no seat. A match with no names and no pot has only each seat's points.
std::pair<Seating, Accounts> read_format_1(const json::Object& saved) {
    if (const json::Value* given_seating = given(saved, "seating")) {
        const json::Object& fields = given_seating->object("seating");
        Seating seating = read_seating(fields);
        Accounts accounts = read_accounts(
            fields, [](const auto& number) { return number("points") + number("pot"); });
        for (Account& account : accounts) {
            if (account.share == 0 && !seat_of(seating.players(), account.player))
                account.share.reset();
        }
        return {std::move(seating), std::move(accounts)};
    }
    Players players;
    Accounts accounts;
    for (const json::Value& each : required(saved, "carried", kMatch).array("carried")) {
        const std::string& seat = players.emplace_back(std::to_string(players.size()));
        accounts.push_back({seat, read_number(each, "carried[" + seat + "]", -kMaxSaved), 0});
    }
    return {read_at("carried", [&] { return Seating(players); }), std::move(accounts)};
}

std::pair<Seating, Accounts> read_format_2(const json::Object& saved) {
    return {read_seating(saved),
            read_accounts(saved, [](const auto& number) { return number("balance"); })};
}

void check_accounts(const Accounts& accounts) {
    const auto seated = [](const Account& account) { return account.share.has_value(); };
    if (std::ranges::count_if(accounts, seated) > kMaxSeats)
        refuse_match("accounts: more players have a share than there are seats");
    // Unsigned, since a forged record's sum may wrap.
    std::uint64_t sum = 0;
    for (const Account& account : accounts) sum += static_cast<std::uint64_t>(account.due());
    if (sum != 0) refuse_match("accounts: the balances and the pot do not sum to zero");
}

}  // namespace

Match Match::from_record(const json::Value& record) {
    const json::Object& saved = record.object(kMatch);
    const std::int64_t format = read_format(saved, kMatchFormat, kMatch);
    const json::Value& round = required(saved, "table", kMatch);
    Table table = read_at("table", [&] { return Table::from_record(round); });
    table.match_round_ = read_number(required(saved, "round", kMatch), "round", 0);

    auto [seating, accounts] = format == 1 ? read_format_1(saved) : read_format_2(saved);
    check_accounts(accounts);
    if (std::ssize(seating.players()) != table.rules().seats) {
        refuse_match("the table has " + std::to_string(table.rules().seats) +
                     " seats, but there are " + std::to_string(seating.players().size()) +
                     " players");
    }
    Match match(read_seed(given(saved, "seed")), std::move(seating), std::move(accounts),
                std::move(table));
    if (format > 1 && required(saved, "closed", kMatch).boolean("closed")) match.close();
    return match;
}

void Match::write_record(json::Writer& out) const {
    out.begin_object();
    write_members(out);
    out.end_object();
}

void Match::write_members(json::Writer& out) const {
    out.key("format").integer(kMatchFormat);
    seed_ ? out.key("seed").string(std::to_string(*seed_)) : out.key("seed").null();
    out.key("round").integer(round());
    out.key("closed").boolean(closed_);
    json::write_strings(out.key("players"), players());
    json::write_strings(out.key("next_players"), next_players());
    out.key("accounts").begin_array();
    for (const auto& [player, balance, share] : accounts_) {
        out.begin_object();
        out.key("player").string(player);
        out.key("balance").integer(balance);
        share ? out.key("share").integer(*share) : out.key("share").null();
        out.end_object();
    }
    out.end_array();
    table_->write_record(out.key("table"));
}

}  // namespace chanfast
