// The record of a round: its deck and its moves, from which all else follows.
#include <algorithm>
#include <charconv>
#include <string>

#include "base/keys.hpp"
#include "table/old_log.hpp"
#include "table/reading.hpp"
#include "table/table.hpp"
#include "table/writing.hpp"
#include "text/rules.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

constexpr std::string_view kRecord = "the record";
constexpr std::string_view kReport = "report ";

std::string line(int seat, std::string_view move) {
    return std::to_string(seat).append(" ").append(move);
}

std::string_view trimmed(std::string_view text) {
    const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
    while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
    return text;
}

/// Plays a record's moves on a table.
struct Playback {
    Table& table;
    const Table::Watcher& watch;
    std::optional<std::size_t> old_draws;  ///< Of an old log, how many drawn cards it lists.

    void play_lines(const json::Value& value, const std::string& key) const {
        const json::Array& lines = value.array(key);
        for (const json::Value& each : lines) {
            const auto place = [&] {
                return key + "[" + std::to_string(&each - lines.data()) + "]";
            };
            const std::string& text =
                each.is<std::string>() ? each.string(key) : each.string(place());
            try {
                play_line(trimmed(text));
            } catch (const Error& error) {
                throw Error(Errc::BadRecord, place() + ", " + quote(text) + ": " + error.what());
            }
        }
    }

    void play_line(std::string_view text) const {
        std::int64_t seat = 0;
        const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), seat);
        if (failure != std::errc{}) throw Error(Errc::Malformed, "a move must start with its seat");
        text = trimmed(text.substr(static_cast<std::size_t>(end - text.data())));
        if (old_draws && table.state().phase == Phase::Claim && !text.starts_with(kReport)) {
            const bool calls = text.starts_with(key_of(Action::MakeCall));
            skip_until(table.checked_seat(seat),
                       calls ? Action::MakeCall : parse_move(text).action);
        }
        play(seat, text);
    }

    void skip_until(int seat, std::optional<Action> action) const {
        for (const int each : missing_skips(table.state(), table.rules(), seat, action))
            play(each, key_of(Action::Skip));
    }

    void play(std::int64_t seat, std::string_view move) const {
        if (watch) watch(table, table.checked_seat(seat), move);
        if (move.starts_with(kReport)) {
            table.report(seat, fault_with_key(trimmed(move.substr(kReport.size()))));
        } else {
            table.play_text(seat, move);
        }
        if (old_draws && table.state().drawn > *old_draws) {
            throw Error(Errc::BadRecord, "'drawn' has only " + std::to_string(*old_draws) +
                                             " cards, and needs more");
        }
    }
};

bool is_result(const json::Value* value) {
    if (value == nullptr || !value->is<json::Object>()) return false;
    const json::Value* outcome = json::find(value->object("result"), "outcome");
    return outcome != nullptr && outcome->is<std::string>() &&
           find_key<int>(kOutcomes, outcome->string("outcome"));
}

bool has_only_our_keys(const json::Object& result) {
    constexpr auto kKeys = std::to_array<std::string_view>(
        {"outcome", "seat", "cuoc", "call", "score", "payments", "faults", "pot_paid", "takes_pot",
         "pot_taken", "grounds"});
    return std::ranges::all_of(result, [&](const json::Member& each) {
        return find_key<int>(kKeys, each.key) || each.value.is<std::nullptr_t>();
    });
}

Rules rules_of(const json::Object& record) {
    const json::Value& fields = required(record, "rules", kRecord);
    return read_at("rules", [&] { return read_rules(fields); });
}

Table read_deal(const json::Object& record, const Rules& rules,
                std::optional<std::size_t>& old_draws) {
    Deck deck = kSortedDeck;
    if (!is_old_log(record)) {
        const std::string& cards = required(record, "deck", kRecord).string("deck");
        deck = read_at("deck", [&] { return make_deck(parse_cards(cards)); });
    }
    const std::int64_t dealer = required(record, "dealer", kRecord).integer("dealer");
    const json::Value* holder = given(record, "thong");
    const auto thong = holder != nullptr ? OptionalSeat(holder->integer("thong")) : std::nullopt;
    Table table(rules, deck, dealer, thong);
    if (!is_old_log(record)) return table;
    const OldDeal old = read_old_deal(record, rules, table.state().dealer);
    old_draws = old.drawn;
    return {rules, old.deck, dealer, thong};
}

}  // namespace

Table Table::from_record(const json::Value& record, const Rules* rules, const Watcher& watch) {
    const json::Object& members = record.object(kRecord);
    if (!is_old_log(members)) read_format(members, kRecordFormat, kRecord);
    std::optional<std::size_t> old_draws;
    Table table = read_deal(members, rules != nullptr ? *rules : rules_of(members), old_draws);
    if (const json::Value* round = given(members, "match_round")) {
        table.match_round_ = read_number(*round, "match_round", 0);
    }
    if (const json::Value* pot = given(members, "pot_carried")) {
        table.pot_carried_ = read_number(*pot, "pot_carried", 0);
    }
    const Playback playback{table, watch, old_draws};
    playback.play_lines(required(members, "moves", kRecord), "moves");
    if (const json::Value* held = given(members, "held")) playback.play_lines(*held, "held");
    if (old_draws) playback.skip_until(kNoSeat, std::nullopt);
    if (const json::Value* seats = given(members, "lost_wins")) table.read_lost_wins(*seats);
    if (const json::Value* moves = given(members, "made_for"))
        read_at("made_for", [&] { table.read_made_for(*moves); });

    json::Object data;
    std::ranges::copy_if(members, std::back_inserter(data), [](const json::Member& each) {
        return !find_key<int>(kRecordKeys, each.key);
    });
    const json::Value* result = given(members, "result");
    if (is_result(result))
        table.stated_result_ = std::make_shared<const json::Object>(result->object("result"));
    if (result != nullptr && !(table.stated_result_ && has_only_our_keys(*table.stated_result_))) {
        // In 0.1.0 a server could use this key for data of its own.
        std::string key = "server_result";
        while (json::find(data, key) != nullptr) key += '_';
        data.push_back({key, *result});
    }
    if (!data.empty()) table.data_ = std::make_shared<const json::Object>(std::move(data));
    return table;
}

void Table::read_made_for(const json::Value& moves) {
    constexpr std::string_view kEach = "a move";
    for (const json::Value& each : moves.array("it")) {
        const json::Object& fields = each.object(kEach);
        const int seat = checked_seat(required(fields, "seat", kEach).integer("seat"));
        const std::int64_t prompt = read_number(required(fields, "prompt", kEach), "prompt", 0);
        const Move move = parse_move(required(fields, "move", kEach).string("move"));
        const auto why = find_key<Absence>(kAbsences, required(fields, "why", kEach).string("why"));
        if (!why) throw Error(Errc::BadRecord, "why must be " + list_keys(kAbsences));
        made_for_.push_back({static_cast<std::int8_t>(seat), move.action, *why,
                             static_cast<std::int16_t>(prompt % kPromptsInRound)});
    }
}

void Table::write_made_for(json::Writer& out, std::optional<int> seat) const {
    out.begin_array();
    for (const MadeMove& made : made_for_) {
        if (seat && made.seat != seat) continue;
        out.begin_object();
        out.key("seat").integer(made.seat);
        out.key("prompt").integer(first_prompt() + made.prompt);
        out.key("move").word(format_move(made.action));
        out.key("why").word(kAbsences.at(static_cast<std::size_t>(made.why)));
        out.end_object();
    }
    out.end_array();
}

void Table::write_record(json::Writer& out, bool with_result) const {
    out.begin_object();
    for (const auto& [key, value] : data()) json::write(out.key(key), value);
    out.key("format").integer(kRecordFormat);
    write_rules(out.key("rules"), rules_);
    out.key("deck").string(format_cards(deck_));
    out.key("dealer").integer(state_.dealer);
    write_seat(out.key("thong"), state_.thong);
    if (match_round_ != 0) out.key("match_round").integer(match_round_);
    if (pot_carried_ != 0) out.key("pot_carried").integer(pot_carried_);

    out.key("moves").begin_array();
    for (const LogEntry& entry : log_) {
        if (entry.is_played()) {
            const bool call = entry.action == Action::MakeCall;
            out.string(line(entry.seat, call ? call_text_ : format_move(entry.action)));
        } else if (entry.kind == LogEntry::Kind::Report) {
            out.string(line(entry.seat, std::string(kReport).append(key_of(entry.fault))));
        }
    }
    out.end_array();

    const Claim& claim = state_.claim;
    if (state_.phase == Phase::Claim && !claim.answered.empty()) {
        out.key("held").begin_array();
        for (const int seat : claim.answered) out.string(line(seat, key_of(claim.answers[seat])));
        out.end_array();
    }
    if (const SeatList seats = lost_wins(); !seats.empty()) {
        out.key("lost_wins").begin_array();
        for (const int seat : seats) out.integer(seat);
        out.end_array();
    }
    if (!made_for_.empty()) write_made_for(out.key("made_for"));
    if (with_result && is_over()) {
        write_result(out.key("result"));
    } else if (stated_result_) {
        json::write(out.key("result"), {*stated_result_});
    }
    out.end_object();
}

}  // namespace chanfast
