#include "eval/audit.hpp"

#include <algorithm>
#include <cmath>

#include "table/move.hpp"
#include "table/reading.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// Whether a mark may part thousands as well as decimals, as in `1.200` and `12,000`.
bool may_be_thousands(std::string_view text) {
    if (text.starts_with('-') || text.starts_with('+')) text.remove_prefix(1);
    const std::size_t mark = text.find_first_not_of("0123456789");
    return mark >= 1 && mark <= 3 && text[0] != '0' && text[mark] == '.' &&
           text.size() == mark + 4 &&
           text.find_first_not_of("0123456789", mark + 1) == std::string_view::npos;
}

double points_in(const Cell& cell) {
    const auto refusal = [&](Errc code, const std::string& why) {
        return Error(code, "paid must be a number of points, not " + shown(cell) + why);
    };
    const auto* written = cell.as<std::string_view>();
    // Only a text of five characters can have thousands.
    if (const Cell scalar = as_scalar(cell); written == nullptr || written->size() < 5) {
        if (const auto* whole = scalar.as<std::int64_t>()) return static_cast<double>(*whole);
        if (const auto* real = scalar.as<double>(); real != nullptr && std::isfinite(*real))
            return *real;
        if (written == nullptr) throw refusal(Errc::BadArgument, "");
    }
    // A spreadsheet keeps a sign as text by an apostrophe, and may have a minus sign of its own.
    constexpr std::string_view kMinus = "\u2212";
    std::string text(*written);
    if (text.starts_with('\'')) text.erase(0, 1);
    if (text.starts_with(kMinus)) text.replace(0, kMinus.size(), "-");
    std::ranges::replace(text, ',', '.');
    if (may_be_thousands(text))
        throw refusal(Errc::Ambiguous,
                      ", which may have thousands or decimals: write it without them");
    if (const auto points = real_in(text)) return *points;
    throw refusal(Errc::BadArgument, "");
}

/// Text, which is read as suits `held`; a list of keys; or counts, by key or by code. A null is
/// xuông.
Call call_in(const Cell& cell, const Rules& rules, const Call& held) {
    const json::Value call = as_mapping(cell);
    if (!call.is<json::Object>() && !call.is<json::Array>())
        return read_call(is_missing(cell) ? "" : call.string("it"), rules, held);
    CuocCounts counts{};
    const auto add = [&](const std::string& key, const json::Value& count) {
        if (count.is<std::nullptr_t>() || count.integer(key) == 0) return;
        const std::optional<Cuoc> cuoc = cuoc_with_key(key, rules);
        if (!cuoc) throw Error(Errc::InvalidCall, "no cước has the key " + quote(key));
        counts[static_cast<std::size_t>(*cuoc)] = count.integer(key);
    };
    if (call.is<json::Object>()) {
        for (const auto& [key, count] : call.object("")) add(key, count);
        return make_call(counts, rules);
    }
    const json::Array& items = call.array("");
    std::string names;
    CuocIn by_code{items.size() >= kCuocCount ? rules.every_cuoc() : 0};
    for (const json::Value& item : items) {
        if (item.is<std::int64_t>() && by_code != CuocIn::end()) {
            add(std::string(key_of(*by_code, rules)), item);
            ++by_code;
        } else {
            names += item.string("each cước") + ',';
        }
    }
    return names.empty() ? make_call(counts, rules) : read_call(names, rules, held);
}

}  // namespace

Verdict Auditor::judge(const Score& held, const Cell* call, const Cell& paid, const Rules& rules,
                       Findings& findings) {
    const Call said = call != nullptr
                          ? read_at("the call", [&] { return read(*call, held.call, rules); })
                          : held.call;
    const bool unpaid = is_missing(paid);
    const double points = unpaid ? 0 : points_in(paid);
    const auto total = static_cast<int>(
        said == held.call ? held.total : price(as_judged(held.call, said, rules), rules).total);
    const Outcome outcome = outcome_of_call(held.call, said, total, rules);
    const int due = due_from_each(outcome, total, rules);
    const Verdict verdict{outcome, total, due,
                          unpaid ? std::nullopt : std::optional(points == due)};
    const auto count = [&](std::string_view finding, double amount) {
        auto& [rows, sum] = findings[finding];
        ++rows;
        sum += std::abs(amount);
    };
    if (unpaid) count("unpaid", 0);
    if (verdict.is_right()) return verdict;
    count("wrong", 0);
    if (outcome != Outcome::Won) count(key_of(outcome), due);
    if (!unpaid && points != due) count(points > due ? "overpaid" : "underpaid", points - due);
    return verdict;
}

Call Auditor::read(const Cell& call, const Call& held, const Rules& rules) {
    const auto* json = call.as<batch::Json>();
    const auto* text = json != nullptr ? &json->text : call.as<std::string_view>();
    if (text == nullptr || text->size() > kMaxTextBytes) return call_in(call, rules, held);
    // What a text means depends on the hand and the rules too.
    const std::array<std::uint64_t, 2> context{hash_of(rules),
                                               held.named | (std::uint64_t{held.repeats} << 32)};
    key_.assign(reinterpret_cast<const char*>(context.data()), sizeof context);
    for (std::size_t i = 0; i < rules.pictures.size(); ++i) {
        key_.append(rules.pictures[i].key).append(1, '\n').append(rules.pictures[i].name) += '\n';
    }
    key_ += *text;
    auto found = known_.find(key_);
    if (found == known_.end()) {
        constexpr std::size_t kMostKnown = 1 << 13;
        if (known_.size() == kMostKnown) known_.clear();
        found = known_.emplace(key_, call_in(call, rules, held)).first;
    }
    return found->second;
}

}  // namespace chanfast::eval
