// The one exception that the engine throws at bad input.
#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace chanfast {

/// Stable codes: append, never insert.
enum class Errc : std::uint8_t {
    Ok,
    BadCard,
    BadCount,
    TooManyCopies,
    WrongSize,
    BadMeld,
    BadArgument,
    Contradiction,
    WrongType,
    Malformed,
    UnknownWord,
    Ambiguous,
    TooLarge,
    BadRules,
    InvalidCall,
    IllegalMove,
    OutOfTurn,
    StalePrompt,
    RoundOver,
    Fault,
    BadRecord,
    NewerFormat,
    BadFile,
};

/// The code as Python's `ChanError.code` spells it.
std::string_view key_of(Errc code);

enum class Fault : std::uint8_t;

/// What fills a blank in a phrase: a card, a count, a word or its place.
struct Particular {
    Particular(std::string_view blank, std::string_view value);
    Particular(std::string_view blank, std::int64_t value);
    template <std::unsigned_integral Number>
    Particular(std::string_view blank, Number value)
        : Particular(blank, static_cast<std::int64_t>(value)) {}

    std::string name;
    std::string text;
    std::optional<std::int64_t> number;  ///< Where the text is one.
};
using Particulars = std::vector<Particular>;

/// One that a player can cause is made by `because` (hand/phrases.hpp), and so has a reason.
struct Error : std::runtime_error {
    Error(Errc cause, const std::string& message) : std::runtime_error(message), code(cause) {}

    /// This error, with the name of the place where it arose before its message.
    Error at(const std::string& place) const;
    /// This error as that of one row in a batch.
    Error in_row(std::size_t index) const;

    Errc code;
    std::optional<std::size_t> row;       ///< The first bad row of a batch.
    std::optional<std::size_t> position;  ///< Where in a text, in characters from 0.
    std::optional<Fault> fault;           ///< The fault for which a move was refused.
    std::string_view reason = "other";    ///< A key of the catalogue.
    Particulars particulars;

private:
    /// The same, with `place` before its message.
    Error placed(const std::string& place) const;
};

/// A user's text as a message may show it: cut short, and as printable UTF-8.
std::string printable(std::string_view text, std::size_t longest = 40);
/// The same, in quotes.
std::string quote(std::string_view text);
/// A user's number. One at the limit of 64 bits may stand for a longer one, so it is not spelled.
std::string quote_number(std::int64_t number);

}  // namespace chanfast
