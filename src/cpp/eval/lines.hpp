// What the readers of tables and of JSON share.
#pragma once

#include <algorithm>

#include "base/json.hpp"
#include "eval/frame.hpp"

namespace chanfast::eval {

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::size_t kMaxLineBytes = json::kMaxBytes;

/// The first line end, or the size of the text.
inline std::size_t find_line_end(std::string_view text) {
    // Two searches by the C library beat one loop, if neither runs far past the end of the line.
    constexpr std::size_t kWindow = 2048;
    for (std::size_t at = 0; at < text.size(); at += kWindow) {
        const std::string_view window = text.substr(at, kWindow);
        const std::size_t feed = window.find('\n');
        const std::size_t end = std::min(feed, window.substr(0, feed).find('\r'));
        if (end != kNowhere) return at + end;
    }
    return text.size();
}

inline std::int64_t count_line_ends(std::string_view text) {
    std::int64_t count = 0;
    for (std::size_t at = 0; (at += find_line_end(text.substr(at))) < text.size(); ++count) {
        at += text.substr(at).starts_with("\r\n") ? std::size_t{2} : std::size_t{1};
    }
    return count;
}

inline Error too_long() {
    return {Errc::TooLarge, "the row is over " + std::to_string(kMaxLineBytes) + " bytes long"};
}

/// Rows are set in order.
template <class Value>
CHANFAST_INLINE void set_cell(Input& input, std::size_t row, const Value& value) {
    if (input.cells.size() != row) input.cells.resize(row);
    input.cells.emplace_back(value);
}

}  // namespace chanfast::eval
