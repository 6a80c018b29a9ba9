// A quick reader for hands whose cards are each named in one of the usual ways: short, grouped,
// Vietnamese or Han. It accepts only what the parser accepts, and leaves the rest to it: rarer
// spellings, words such as `chắn`, and every text that is wrong.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "hand/hand.hpp"

namespace chanfast {

/// The cards of a text, which need not be a hand.
struct Skimmed {
    std::array<std::uint8_t, kFullSize> ids;        ///< Padded with Card::None.
    std::array<std::uint8_t, kFullSize / 2> melds;  ///< Their codes, padded with 0.
    std::uint8_t concealed;                         ///< How many of the ids are cards.
    bool read;                                      ///< If not, the others hold anything.
};

/// Reads each text. Several take far less time each than one does.
void skim(std::span<const std::string_view> texts, Skimmed* out);

}  // namespace chanfast
