// The contract between the driver (batch.cpp) and the kernels (kernels/*.cpp).
#pragma once

#include <array>

#include "batch/batch.hpp"
#include "batch/price_tables.hpp"

namespace chanfast::batch {

/// Kernels work on whole registers, so they read on to the end of the last group of rows, and
/// then a few bytes more. Where that would leave the caller's array, the driver passes a copy.
inline constexpr std::size_t kWidestGroup = 16;
inline constexpr std::size_t kOverread = 32;

/// Stands in for whatever could not be made a byte. No check accepts it.
inline constexpr std::uint8_t kNeverValid = 254;
inline constexpr auto kNoCard = static_cast<std::uint8_t>(Card::None);

/// Few enough that a copied block stays in the L2 cache.
inline constexpr std::size_t kBlockRows = 2048;
/// Columns of counts are read so many rows at a time.
inline constexpr std::size_t kWidestRegister = 64;

inline constexpr std::size_t kMostTextRows = 64;
/// The strides of the ids and the melds that are read from texts.
inline constexpr std::size_t kIdStride = 24;
inline constexpr std::size_t kMeldStride = 12;

/// A row of bytes for each hand, with `stride` bytes from one row to the next and `word_stride`
/// from one word of a row to the next. Input that comes column by column is only interleaved: each
/// four columns become one of words, which is all that a kernel needs. Counts that come so become
/// three columns of words, which are their binary digits already:
///
///     bit       31..25     | 24..0
///           how many cards | ones
///              1 if bad    | twos
///                 0        | fours
struct ByteRows {
    static constexpr std::array<std::uint8_t, kOverread> kNone{};

    const std::uint8_t* data = kNone.data();
    std::size_t width = 0;
    std::size_t stride = 0;
    std::size_t word_stride = sizeof(Word);
    /// Where the counts lie that digits were made of, so that a kernel can ask for the next ones.
    const std::uint8_t* columns = nullptr;
    std::ptrdiff_t column_stride = 0;

    CHANFAST_INLINE bool is_interleaved() const { return word_stride != sizeof(Word); }
};

/// Rows as bytes, or as packed columns.
struct Block {
    std::size_t first = 0;  ///< Its first row in the output.
    std::size_t rows = 0;
    ByteRows cards{};
    ByteRows melds{};
    bool melded = false;  ///< There may be melds, and so ids may be padded.
    Packed packed{};
};

/// The columns of Occasions, for the rows of one block.
struct OccasionBytes {
    const std::uint8_t* card;
    const std::uint8_t* source;
    const std::uint8_t* thong;
    const std::uint8_t* dia_u;
    const std::uint8_t* pha_thien;
};

/// Each function returns whether all rows were good. Why one was not is left to scalar code.
struct Kernel {
    const char* name;
    bool (*is_win)(const Block&, std::uint8_t*);
    bool (*distance)(const Block&, std::uint8_t*);
    bool (*waits)(const Block&, bool wide_chi, CardSet*);
    bool (*decompose)(const Block&, const Groups&);
    bool (*score)(const Block&, const OccasionBytes&, const Rules&, const PriceTables&,
                  const Scores&);
    bool (*mark_bad)(const Block&, Sizes, std::uint8_t*);
    bool (*pack)(const Block&, Word*, std::size_t columns, std::size_t stride);
    /// It marks the rows of the block that it leaves to scalar code: the bad ones, and a rare few.
    bool (*discards)(const Block&, const ByteRows& seen, const std::uint8_t* wide_chi,
                     const Discards&, std::uint8_t* marks);

    // What staging needs of the instruction set, from converters.hpp and read_text.hpp.
    bool (*narrow)(const Array& type, const std::uint8_t* items, std::size_t count, std::uint8_t*);
    void (*interleave)(const std::uint8_t* const* four_columns, std::size_t rows, std::uint8_t*);
    void (*to_digits)(const std::uint8_t* const* counts, std::size_t rows, std::uint8_t*,
                      std::size_t word_stride);
    /// The second also reads grouped ranks. They are null where `skim` would be as quick.
    std::array<bool (*)(const Text*, std::size_t rows, std::uint8_t* ids, std::uint8_t* melds), 2>
        read_short_form;
};

extern const Kernel kPortable;
extern const Kernel kAvx2;
extern const Kernel kAvx512;
extern const Kernel kNeon;
extern const Kernel kSimd128;

const Kernel& active_kernel();

// The packed columns. The first has all that a win depends on:
//
//     bit   31..28  | 27..25 |       24..0
//          laid cạ  |   0    |  concealed.ones
//
// The others are the remaining sets of a BasicHand, the concealed ones first.
inline constexpr int kCaCountShift = 28;

template <class W>
CHANFAST_INLINE std::array<W, kMeldedColumns> to_columns(const BasicHand<W>& hand) {
    const auto& [concealed, mat] = hand;
    return {concealed.ones | (mat.ca_count << kCaCountShift),
            concealed.twos,
            concealed.fours,
            mat.chan,
            mat.bon,
            mat.chiu,
            mat.ca.ones,
            mat.ca.twos,
            mat.ca.fours};
}

/// `column(i)` reads column i, and is not called for columns that hands without melds lack.
template <class W, class Read>
CHANFAST_INLINE BasicHand<W> from_columns(const Read& column, bool melded) {
    const W first = column(0);
    BasicHand<W> hand{{melded ? first & W(kAllCards) : first, column(1), column(2)}, {}};
    if (melded) {
        hand.mat = {column(3),
                    column(4),
                    column(5),
                    {column(6), column(7), column(8)},
                    first >> kCaCountShift};
    }
    return hand;
}

}  // namespace chanfast::batch
