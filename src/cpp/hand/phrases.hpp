// The catalogue: all that the engine says to a player, in each language.
//
// A row has a key, the English and the Vietnamese. `{name}` is a blank, which the particular of
// that name fills, and "(s)" makes a plural unless the number before it is 1. The faults' rules are
// with the faults, in table/fault.cpp.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "base/error.hpp"

namespace chanfast {

enum class Language : std::uint8_t { English, Vietnamese };
inline constexpr auto kLanguages = std::to_array<std::string_view>({"en", "vi"});

struct Wording {
    std::string_view key;
    std::string_view english;
    std::string_view vietnamese;

    constexpr std::string_view in(Language language) const {
        return language == Language::English ? english : vietnamese;
    }
};

inline constexpr auto kCatalogue = std::to_array<Wording>({
#include "hand/reasons.inc"
// Refusals come first.
#include "hand/phrases.inc"
});

/// The place of a row, or the catalogue's size if there is none.
constexpr std::size_t place_in_catalogue(std::string_view key) {
    std::size_t place = 0;
    while (place < kCatalogue.size() && kCatalogue[place].key != key) ++place;
    return place;
}

/// A key in the source code. One that the catalogue lacks does not compile.
struct PhraseKey {
    consteval PhraseKey(const char* key) : row(&kCatalogue.at(place_in_catalogue(key))) {}

    const Wording* row;
};

/// A phrase with what fills its blanks, not yet in any language.
struct Saying {
    PhraseKey phrase;
    Particulars particulars{};
};

/// Throws BadArgument for a blank that no particular fills.
std::string fill(std::string_view phrase, const Particulars& particulars);

/// An error with a reason. Its message is the English, after `context` if there is one.
Error because(Errc code, PhraseKey reason, Particulars particulars = {},
              std::string_view context = {});

}  // namespace chanfast
