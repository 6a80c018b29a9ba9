#include "base/error.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "base/utf8.hpp"

namespace chanfast {

std::string_view key_of(Errc code) {
    static constexpr auto kErrorKeys = std::to_array<std::string_view>({
        "ok",           "bad_card",     "bad_count",     "too_many_copies", "wrong_size",
        "bad_meld",     "bad_argument", "contradiction", "wrong_type",      "malformed",
        "unknown_word", "ambiguous",    "too_large",     "bad_rules",       "invalid_call",
        "illegal_move", "out_of_turn",  "stale_prompt",  "round_over",      "fault",
        "bad_record",   "newer_format", "bad_file",
    });
    return kErrorKeys.at(static_cast<std::size_t>(code));
}

Particular::Particular(std::string_view blank, std::string_view value) : name(blank), text(value) {}

Particular::Particular(std::string_view blank, std::int64_t value)
    : name(blank), text(quote_number(value)), number(value) {}

Error Error::placed(const std::string& place) const {
    Error error(code, place + ": " + what());
    error.position = position;
    error.fault = fault;
    error.reason = reason;
    error.particulars = particulars;
    return error;
}

Error Error::at(const std::string& place) const {
    Error error = placed(place);
    const auto within = std::ranges::find(error.particulars, "place", &Particular::name);
    if (within == error.particulars.end()) {
        error.particulars.emplace_back("place", place);
    } else {
        within->text.insert(0, place + ": ");
    }
    return error;
}

Error Error::in_row(std::size_t index) const {
    Error error = placed("row " + std::to_string(index));
    error.row = index;
    error.particulars.emplace_back("row", index);
    return error;
}

std::string printable(std::string_view text, std::size_t longest) {
    std::string out;
    for (std::size_t shown = 0; !text.empty() && shown < longest; ++shown) {
        const char32_t c = utf8::take(text);
        const bool control = c < 0x20 || (c >= 0x7F && c < 0xA0);
        utf8::append(out, control || c == utf8::kInvalid ? char32_t{0xFFFD} : c);
    }
    return text.empty() ? out : out + "...";
}

std::string quote(std::string_view text) { return '\'' + printable(text) + '\''; }

std::string quote_number(std::int64_t number) {
    using Limits = std::numeric_limits<std::int64_t>;
    if (number == Limits::max()) return "a number of over 18 digits";
    if (number == Limits::min()) return "a negative number of over 18 digits";
    return std::to_string(number);
}

}  // namespace chanfast
