#include "eval/frame.hpp"

#include <algorithm>

#include "text/lexer.hpp"

namespace chanfast::eval {

std::string Frame::message(std::size_t row) const {
    const std::int64_t record = before + static_cast<std::int64_t>(row) + 1;
    return std::string(unit) + ' ' + std::to_string(place(row)) +
           (numbered ? ", record " + std::to_string(record) : "") + ": " + problems.at(row).what();
}

std::string_view trim_padded(std::string_view text) {
    constexpr auto kSpaces = std::to_array<std::string_view>(
        {" ", "\t", "\r", "\n", "\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"});
    for (std::size_t before = 0; before != text.size();) {
        before = text.size();
        for (const std::string_view space : kSpaces) {
            if (text.starts_with(space)) text.remove_prefix(space.size());
            if (text.ends_with(space)) text.remove_suffix(space.size());
        }
    }
    return text;
}

std::string plain_name(std::string_view name) {
    std::string plain = text::unaccented(trim(name));
    std::ranges::replace_if(plain, [](char c) { return c == ' ' || c == '-'; }, '_');
    return plain;
}

}  // namespace chanfast::eval
