#include "eval/records.hpp"

#include "base/keys.hpp"
#include "eval/renumber.hpp"
#include "table/old_log.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// It may be the server's own, in any form. But a broken one of ours must not pass as right.
json::Value carried_result(const Cell& cell) {
    try {
        return as_mapping(cell);
    } catch (const Error& problem) {
        const auto* text = cell.as<std::string_view>();
        if (text != nullptr && (text->starts_with("{\"") || text->starts_with("{'")))
            throw problem.at("result");
        return {};
    }
}

/// Any other key that is spelled wrongly makes its record bad, but this one would only go
/// unchecked.
bool is_result(std::string_view name) { return plain_name(name) == "result"; }

}  // namespace

RowOfAnswers::RowOfAnswers(Frame& frame, std::size_t origin, Presence rest)
    : frame_(frame), row_(frame.origins.size()) {
    frame.origins.push_back(static_cast<std::uint32_t>(origin));
    // The last two are for errors.
    for (Answer& each : std::span(frame.answers).first(frame.answers.size() - 2))
        each.resize(row_ + 1, rest);
    text(frame.file);
    frame.unit == "line" ? number(frame.place(origin)) : skip();
    number(frame.before + static_cast<std::int64_t>(origin) + 1);
}

RowOfAnswers& RowOfAnswers::skip_to(std::string_view name) {
    while (frame_.answers[next_].field.name != name) skip();
    return *this;
}

RowOfAnswers& RowOfAnswers::hand(const Hand& hand) {
    return frame_.answers[next_].wanted ? text(format_hand(hand)) : skip();
}

RowOfAnswers& RowOfAnswers::call(const Call& call, const Rules& rules) {
    frame_.note_call(frame_.origins[row_], call, rules);
    return call == Call{} ? skip() : number(call.named | (std::int64_t{call.repeats} << 32));
}

json::Value Record::other(std::string_view key) const {
    const auto input = std::ranges::find(frame.columns, key, &Input::name);
    const Cell cell = input != frame.columns.end() ? tidied(input->column[origin]) : Cell();
    return is_missing(cell) ? json::Value{} : as_tree(cell);
}

bool RecordJob::reads(std::string_view name) const {
    return is_result(name) || find_key<int>(kRecordKeys, name) || name == "table" ||
           find_key<int>(kOldLogKeys, name);
}

bool RecordJob::keeps(std::string_view name) const {
    return name == "result" || !find_key<int>(kRecordKeys, name);
}

void RecordJob::answer(Frame& frame, const Order& /*order*/) {
    std::vector<const Input*> inputs;
    std::optional<Input> result;
    for (const Input& input : frame.columns) {
        if (find_key<int>(kRecordKeys, input.name) || input.name == "table")
            inputs.push_back(&input);
    }
    if (std::ranges::count(frame.columns, "result", &Input::name) == 0) {
        const auto other = std::ranges::find_if(frame.columns, is_result, &Input::name);
        if (other != frame.columns.end())
            inputs.push_back(&result.emplace(Input{"result", {}, other->column}));
    }
    for (std::size_t row = 0; row < frame.rows; ++row) {
        const std::size_t done = frame.origins.size();
        if (!frame.problems.contains(row))
            frame.try_row(row, [&] { answer(record_at(frame, inputs, row)); });
        if (!frame.problems.contains(row)) continue;
        frame.origins.resize(done);
        for (Answer& each : frame.answers) each.resize(done);
        RowOfAnswers(frame, row, Presence::Absent);
    }
}

Record RecordJob::record_at(Frame& frame, std::span<const Input* const> inputs, std::size_t row) {
    json::Object members;
    members.reserve(inputs.size());
    Cell rules;
    for (const Input* input : inputs) {
        const std::string& key = input->name;
        const Cell cell = tidied(input->column[row]);
        if (is_missing(cell)) continue;
        if (key == "rules") {
            rules = cell;
        } else if (key == "table" || key == "result") {
            members.push_back({key, key == "result" ? carried_result(cell) : json::Value{}});
        } else {
            members.push_back({key, read_at(key, [&] { return as_tree(cell); })});
        }
    }
    Record record{frame, row, {}, nullptr, ""};
    if (json::find(members, "deck") == nullptr) {
        if (json::find(members, "table") != nullptr) {
            throw Error(Errc::BadRecord,
                        "this is a saved match, not the record of a round: Match.from_record opens "
                        "it, and its key 'table' has the record of its last round");
        }
        for (const std::string_view key : kOldLogKeys)
            members.push_back({std::string(key), read_at(key, [&] { return record.other(key); })});
    }
    if (is_old_log(members)) {
        renumber(members, numbering_);
    } else {
        read_format(members, kRecordFormat, "the record");
    }
    record.fields = {std::move(members)};
    if (is_missing(rules)) return record;
    const KnownRules* known = read_at("rules", [&] { return &rules_in(rules); });
    record.rules = &known->rules;
    record.rules_text = known->text;
    return record;
}

}  // namespace chanfast::eval
