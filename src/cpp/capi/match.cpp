// Matches.
#include "table/match.hpp"

#include <span>

#include "capi/values.hpp"

using namespace chanfast;
using namespace chanfast::capi;

namespace {

const Match& to_match(const chanfast_match* match) { return *at(match, "match").match; }
chanfast_match* new_match(Match match) {
    return new chanfast_match{std::make_shared<Match>(std::move(match))};
}

std::optional<std::uint64_t> to_seed(const std::uint64_t* seed) {
    return seed != nullptr ? std::optional(*seed) : std::nullopt;
}

}  // namespace

int32_t chanfast_match_new(const chanfast_rules* rules, const uint64_t* seed, const uint8_t* deck,
                           chanfast_match** match, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_match*& out = at(match, "match");
        out = new_match(Match(to_rules(rules), to_seed(seed), to_deck(deck)));
    });
}

int32_t chanfast_match_new_with_players(const chanfast_rules* rules, const uint64_t* seed,
                                        const uint8_t* deck, const char** players, int32_t count,
                                        chanfast_match** match, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_match*& out = at(match, "match");
        // The match says why it takes fewer.
        const auto size = static_cast<std::size_t>(within(count, 0, 64, "count"));
        Players names;
        for (const char* name : std::span(&at(players, "players"), size))
            names.emplace_back(text_at(name, "each of players"));
        out = new_match(Match(to_rules(rules), to_seed(seed), to_deck(deck), names));
    });
}

int32_t chanfast_match_load(const char* json, chanfast_match** match, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_match*& out = at(match, "match");
        out = new_match(Match::from_record(json::parse(text_at(json, "json"))));
    });
}

int32_t chanfast_match_save(const chanfast_match* match, char* json, int64_t capacity,
                            int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error,
                        [&](json::Writer& out) { to_match(match).write_record(out); });
}

void chanfast_match_free(chanfast_match* match) { delete match; }

int32_t chanfast_match_table(chanfast_match* match, chanfast_table** table, chanfast_error* error) {
    return guarded(error, [&] {
        chanfast_table*& out = at(table, "table");
        out = new chanfast_table{to_match(match).table()};
    });
}

int32_t chanfast_match_round(const chanfast_match* match, int64_t* round, chanfast_error* error) {
    return guarded(error, [&] { at(round, "round") = to_match(match).round(); });
}

int32_t chanfast_match_totals(const chanfast_match* match, int64_t* totals, int64_t capacity,
                              int64_t* needed, chanfast_error* error) {
    return guarded(error, [&] { put_items(to_match(match).totals(), totals, capacity, needed); });
}

int32_t chanfast_match_next_round(chanfast_match* match, const uint8_t* deck,
                                  chanfast_error* error) {
    return guarded(error, [&] { at(match, "match").match->next_round(to_deck(deck)); });
}

int32_t chanfast_match_next_round_under(chanfast_match* match, const chanfast_rules* rules,
                                        const uint8_t* deck, chanfast_error* error) {
    return guarded(error,
                   [&] { at(match, "match").match->next_round(to_deck(deck), &to_rules(rules)); });
}

int32_t chanfast_match_join(chanfast_match* match, const char* player, chanfast_error* error) {
    return guarded(
        error, [&] { at(match, "match").match->change_players({}, text_at(player, "player")); });
}

int32_t chanfast_match_leave(chanfast_match* match, const char* player, chanfast_error* error) {
    return guarded(
        error, [&] { at(match, "match").match->change_players(text_at(player, "player"), {}); });
}

int32_t chanfast_match_replace(chanfast_match* match, const char* leaver, const char* newcomer,
                               chanfast_error* error) {
    return guarded(error, [&] {
        at(match, "match")
            .match->change_players(text_at(leaver, "leaver"), text_at(newcomer, "newcomer"));
    });
}

int32_t chanfast_match_buy_in(const chanfast_match* match, const char* replacing, int64_t* points,
                              chanfast_error* error) {
    return guarded(error, [&] {
        const Match& now = to_match(match);
        at(points, "points") = replacing != nullptr ? now.buy_in(replacing) : now.buy_in();
    });
}

int32_t chanfast_match_close(chanfast_match* match, chanfast_error* error) {
    return guarded(error, [&] { at(match, "match").match->close(); });
}

int32_t chanfast_match_transfers(const chanfast_match* match, char* json, int64_t capacity,
                                 int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        write_transfers(out, to_match(match).ledger().transfers());
    });
}

int32_t chanfast_match_standing(const chanfast_match* match, char* json, int64_t capacity,
                                int64_t* needed, chanfast_error* error) {
    return guarded_json(json, capacity, needed, error, [&](json::Writer& out) {
        const Match& now = to_match(match);
        const Ledger ledger = now.ledger();
        out.begin_object();
        json::write_strings(out.key("players"), now.players());
        json::write_strings(out.key("next_players"), now.next_players());
        out.key("balances").begin_object();
        for (const Account& each : ledger.accounts()) out.key(each.player).integer(each.balance);
        out.end_object();
        out.key("pot").integer(ledger.pot());
        out.key("closed").boolean(now.is_closed());
        out.key("due").begin_object();
        for (const Account& each : ledger.accounts()) out.key(each.player).integer(each.due());
        out.end_object();
        out.end_object();
    });
}
