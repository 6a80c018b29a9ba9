// Staging hands and their melds, in whatever form they come.
#pragma once

#include "batch/staging.hpp"

namespace chanfast::batch {

class HandStage {
public:
    HandStage(const Kernel& kernel, const Hands& hands)
        : kernel_(kernel), hands_(hands), card_numbers_(kernel), meld_numbers_(kernel) {}

    /// Up to `most` rows. The block is good until the next one is asked for.
    Block block(std::size_t first, std::size_t most);

private:
    Packed packed(std::size_t first, std::size_t rows);
    std::optional<ByteRows> card_lists(const Slice& slice, std::size_t first);
    ByteRows meld_codes(const Slice& slice);
    ByteRows meld_reals(const Slice& slice);
    std::optional<ByteRows> meld_lists(const Slice& slice);
    std::optional<ByteRows> meld_cards(const Slice& slice);
    Block whole_hands(const Slice& slice, std::size_t first);
    std::size_t read_rest(std::span<const Text> texts, std::size_t first, std::uint8_t* ids,
                          std::uint8_t* melds) const;

    const Kernel& kernel_;
    const Hands& hands_;
    NumberStage card_numbers_;
    NumberStage meld_numbers_;
    Scratch cards_;
    Scratch melds_;
    std::vector<Text> texts_;
    std::size_t way_ = 0;  ///< Which of the kernel's readers gets the texts, if any.
    std::size_t text_blocks_ = 0;
};

}  // namespace chanfast::batch
