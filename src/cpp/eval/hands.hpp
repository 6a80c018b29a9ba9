// A frame's hands and occasions, read by the batch's own stages into what its kernels take. A row
// that they cannot read is refused, and costs the others nothing.
#pragma once

#include "batch/block.hpp"
#include "eval/typing.hpp"

namespace chanfast::eval {

/// One hand, as a cell of a log has it.
Hand hand_in(const Cell& cell, const Numbering& numbering);
/// Card::None for a null or for padding.
Card card_in(const Cell& cell, const Numbering& numbering);

class PackedRows {
public:
    PackedRows() = default;
    /// The columns have been typed. A row without a hand is refused with `missing`.
    PackedRows(Frame& frame, const Column& cards, const Column& melds, const Error& missing);

    CHANFAST_INLINE Hand operator[](std::size_t row) const {
        return batch::from_columns<Word>([&](std::size_t i) { return words_[(i * rows_) + row]; },
                                         true);
    }
    /// For a kernel that is to answer only the rows that are Given. The others get a stand-in with
    /// 19 cards, which `kStandInCard` completes. It is good until the next call.
    batch::Hands only(std::span<const Presence> states);

    static constexpr Card kStandInCard = Card::Chi;

private:
    void put(std::vector<Word>& words, std::size_t row, const Hand& hand) const;

    std::size_t rows_ = 0;
    std::vector<Word> words_;
    std::vector<Word> patched_;
};

/// The fields of each row's Occasion, as bytes.
class OccasionRows {
public:
    /// Reads those of the rows that are Given in `scored`, and leaves Given the ones that have a
    /// source, and a card that fits their hand.
    OccasionRows(Frame& frame, const batch::Occasions& columns, const PackedRows& hands,
                 std::span<Presence> scored);

    batch::Occasions columns() const;

private:
    std::array<std::vector<std::uint8_t>, 5> codes_;
};

}  // namespace chanfast::eval
