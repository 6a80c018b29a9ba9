// What a record holds beside its moves, for when a round is disputed: the server's own data, the
// wins that lost to another, and a result to hold against the replay.
#include <algorithm>

#include "base/keys.hpp"
#include "base/once.hpp"
#include "table/reading.hpp"
#include "table/table.hpp"

namespace chanfast {
namespace {

/// Whether a value is what a data frame puts under a key that a row lacks: null, false or zeros.
bool is_filler(const json::Value& value) {
    if (value.is<json::Array>()) return std::ranges::all_of(value.array(""), is_filler);
    json::TextWriter out;
    json::write(out, value);
    return out.text() == "null" || out.text() == "false" || out.text() == "0" ||
           out.text() == "0.0";
}

/// A data frame reorders keys and fills in others, and may turn whole numbers into floats.
bool says_the_same(const json::Value& a, const json::Value& b) {
    if (a.is<json::Object>() && b.is<json::Object>()) {
        const auto is_within = [](const json::Object& some, const json::Object& other) {
            return std::ranges::all_of(some, [&](const json::Member& each) {
                const json::Value* twin = json::find(other, each.key);
                return twin != nullptr ? says_the_same(each.value, *twin) : is_filler(each.value);
            });
        };
        return is_within(a.object(""), b.object("")) && is_within(b.object(""), a.object(""));
    }
    if (a.is<json::Array>() && b.is<json::Array>())
        return std::ranges::equal(a.array(""), b.array(""), says_the_same);
    json::TextWriter first;
    json::TextWriter second;
    json::write(first, a);
    json::write(second, b);
    return first.text() == second.text() || first.text() == second.text() + ".0";
}

}  // namespace

void Table::set_data(json::Object data) {
    for (const json::Member& each : data) {
        if (!find_key<int>(kRecordKeys, each.key)) continue;
        throw Error(Errc::BadArgument, quote(each.key) + " is one of a record's own keys");
    }
    json::TextWriter out;
    json::write(out, {data});
    // So that the record can be read again, within a saved match too.
    if (out.text().size() > kMostDataBytes) {
        throw Error(Errc::TooLarge,
                    "the data is over " + std::to_string(kMostDataBytes) + " bytes long as JSON");
    }
    read_at("the data", [&] { return json::parse('[' + out.text() + ']'); });
    data_ = data.empty() ? nullptr : std::make_shared<const json::Object>(std::move(data));
}

const json::Object& Table::data() const {
    const json::Object& none = once([] { return json::Object{}; });
    return data_ ? *data_ : none;
}

SeatList Table::lost_wins() const {
    SeatList seats;
    const Claim& claim = state_.claim;
    for (const int seat : claim.asked) {
        const bool lost = state_.held != Call{} && seat != state_.claimant;
        if (lost && claim.may_win[seat] && claim.answers[seat] == Action::Win)
            seats.push_back(static_cast<std::uint8_t>(seat));
    }
    return seats;
}

void Table::read_lost_wins(const json::Value& seats) {
    // Someone who steps through a round cuts its moves short, and leaves the rest as it is.
    if (state_.held == Call{}) return;
    Claim& claim = state_.claim;
    for (const json::Value& each : seats.array("lost_wins")) {
        const int seat = checked_seat(each.integer("each of lost_wins"), "each of lost_wins");
        if (!claim.may_win[seat] || seat == state_.claimant || claim.declined_win(seat)) {
            throw Error(Errc::BadRecord,
                        "lost_wins: seat " + std::to_string(seat) + " had no win to lose");
        }
        claim.answers[seat] = Action::Win;
    }
}

std::vector<std::string> Table::discrepancies() const {
    if (!stated_result_) return {};
    if (!is_over()) return {"outcome"};

    json::TextWriter out;
    write_result(out);
    const json::Value replayed = json::parse(out.text());
    std::vector<std::string> keys;
    for (const auto& [key, value] : replayed.object("")) {
        if (key == "grounds") continue;  // They only explain the rest.
        // Results from 0.1.0 may lack the pot's keys, which a data frame then fills with null.
        const bool of_pot = key.find("pot") != std::string::npos;
        const json::Value* stated =
            of_pot ? given(*stated_result_, key) : json::find(*stated_result_, key);
        if (stated != nullptr && !says_the_same(*stated, value)) keys.push_back(key);
    }
    return keys;
}

}  // namespace chanfast
