// Splits text into words and signs, and folds away the ways in which one word can be typed.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "base/once.hpp"
#include "hand/phrases.hpp"

namespace chanfast::text {

/// A syllable, a digit or a Han character, whatever its case, Unicode form or keyboard.
struct Spelling {
    std::uint64_t letters = 0;  ///< Bare letters, a byte each; or one character; or 0 for no word.
    std::uint32_t marks = 0;    ///< Four bits for each letter: its hat, breve, horn or stroke.
    std::uint8_t tone = 0;

    /// Whether this is `word`, perhaps with accents left out. An accent that is typed is right.
    bool spells(const Spelling& word) const {
        return letters == word.letters && (marks & ~word.marks) == 0 &&
               (tone == 0 || tone == word.tone);
    }
    bool operator==(const Spelling&) const = default;
};

enum class Kind : std::uint8_t { End, Break, Open, Close, Digit, Word, Han, Sign };

struct Token {
    Kind kind = Kind::End;
    std::string_view text;
    char32_t first = 0;  ///< The first character, folded.
    Spelling spelling;
};

/// Lower case for ASCII, ASCII for its full-width forms, and simplified for traditional Han.
char32_t fold(char32_t c);

/// Removes the first token from `text`, with the white space before it.
Token take_token(std::string_view& text);
inline Token peek_token(std::string_view text) { return take_token(text); }

/// The spelling of a word in the source code, worked out once.
#define CHANFAST_SPELLING(word) once([] { return peek_token(word).spelling; })

/// The text from the start of `first` to the end of `last`.
inline std::string_view join(std::string_view first, std::string_view last) {
    const auto size = static_cast<std::size_t>(last.data() - first.data()) + last.size();
    return {first.data(), size};  // NOLINT(*-stringview-data-usage): the size reaches past `first`
}

/// The text folded, and without Vietnamese accents.
std::string unaccented(std::string_view text);

/// How unlike a name some typed text is, from 0. Letters count for much more than accents.
double unlikeness(std::string_view typed, std::string_view name);
/// From this unlikeness on, a name is no hint.
inline constexpr double kUnlike = 0.55;

/// Throws TooLarge for a text past the limit.
void check_length(std::string_view text);

/// An error whose `word` is `part`, which lies within `text`, with its `position` there.
Error error_at(Errc code, std::string_view text, std::string_view part, PhraseKey reason,
               Particulars others = {});
/// Throws that.
[[noreturn]] void refuse(Errc code, std::string_view text, std::string_view part, PhraseKey reason);

/// Throws Malformed for a token that has no place where it stands.
[[noreturn]] void refuse_stray(std::string_view text, const Token& token);

}  // namespace chanfast::text
