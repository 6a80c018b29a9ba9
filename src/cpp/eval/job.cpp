#include "eval/job.hpp"

#include <algorithm>

#include "eval/spelling.hpp"
#include "text/rules.hpp"

namespace chanfast::eval {
namespace {

/// A table gives every row the keys of all, and keeps values of mixed types as their JSON.
void undo_table(json::Value& value, bool is_price = false) {
    const std::string text = is_price && value.is<std::string>() ? value.string("") : "";
    if (text == "false" || text.starts_with('[')) value = json::parse(text, json::Reals::Python);
    auto* members = std::get_if<json::Object>(&value.data);
    if (members == nullptr) return;
    for (auto& [key, member] : *members) undo_table(member, is_price || key == "points");
    std::erase_if(*members,
                  [](const json::Member& each) { return each.value.is<std::nullptr_t>(); });
}

}  // namespace

Job::Job(std::span<const Field> fields, Rules rules)
    : rules_(std::move(rules)), fields_(fields.begin(), fields.end()) {
    fields_.push_back({"error", Type::Text, kTable | kJson | kText});
    fields_.push_back({"error_code", Type::Text, kTable | kArray | kJson});
}

void Job::run(Frame& frame, const Order& order) {
    forget_if_full();
    for (const Field& field : fields_)
        frame.answers.push_back({field, std::ranges::count(order.answers, field.name) != 0});
    for (const auto& [row, column, why] : frame.broken) {
        if (reads(frame.columns[column].name)) frame.refuse(row, {Errc::BadFile, why});
    }
    if (frame.rows != 0) answer(frame, order);

    const auto output_row = [&](std::size_t origin) {
        return static_cast<std::size_t>(std::ranges::lower_bound(frame.origins, origin) -
                                        frame.origins.begin());
    };
    if (!order.keep_going && !frame.problems.empty())
        frame.origins.resize(output_row(frame.problems.begin()->first));
    for (Answer& each : frame.answers) each.resize(frame.origins.size());
    if (!order.keep_going) return;
    const std::string file = frame.file.empty() ? "" : frame.file + ": ";
    for (const auto& [origin, problem] : frame.problems) {
        frame.answers.end()[-2].set(output_row(origin), file + frame.message(origin));
        frame.answers.back().set(output_row(origin), key_of(problem.code));
    }
}

std::set<std::string> Job::house_keys(const Frame& frame) {
    forget_if_full();
    std::set<std::string> keys;
    const auto note = [&](const Rules& rules) {
        for (std::size_t i = 0; i < rules.pictures.size(); ++i) keys.insert(rules.pictures[i].key);
    };
    note(rules_);
    for (const Input& input : frame.columns) {
        if (role_of(input.name) != "rules") continue;
        for (std::size_t row = 0; row < frame.rows; ++row) {
            try {
                const Cell cell = tidied(input.column[row]);
                if (!is_missing(cell)) note(rules_in(cell).rules);
            } catch (const Error&) {
                continue;  // It is reported when the row is answered.
            }
        }
    }
    return keys;
}

const Job::KnownRules& Job::rules_in(const Cell& cell) {
    const auto* text = cell.as<std::string_view>();
    const auto* json = cell.as<batch::Json>();
    Output spelled;
    if (text == nullptr && json == nullptr) spell_in_json(spelled, cell);
    const std::string_view key = text != nullptr   ? *text
                                 : json != nullptr ? json->text
                                                   : spelled.text();
    if (const auto known = known_rules_.find(key); known != known_rules_.end())
        return known->second;

    KnownRules found;
    if (text != nullptr && !key.starts_with('{') && !key.starts_with('[')) {
        found.rules = preset(plain_name(key));
    } else {
        json::Value fields = key == "[]" ? json::Value{json::Object{}} : as_mapping(cell);
        undo_table(fields);
        json::TextWriter out;
        json::write(out, fields);
        found = {read_rules(fields), out.text()};
    }
    const auto name =
        std::ranges::find_if(kPresets, [&](auto each) { return preset(each) == found.rules; });
    if (name != kPresets.end()) found.text = *name;
    return known_rules_.emplace(key, std::move(found)).first->second;
}

void Job::forget_if_full() {
    constexpr std::size_t kMostKnown = 64;
    if (known_rules_.size() > kMostKnown) known_rules_.clear();
}

}  // namespace chanfast::eval
