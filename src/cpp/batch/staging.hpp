// Presenting the caller's arrays to the kernels, a block at a time, in constant memory.
#pragma once

#include <vector>

#include "batch/block.hpp"

namespace chanfast::batch {

/// Few enough that a copied block stays in the L2 cache.
inline constexpr std::size_t kBlockRows = 2048;

/// One item, exactly, except that an unsigned one past 2^63 becomes the largest that fits.
std::int64_t item_at(const Array& array, std::size_t row, std::size_t column = 0);

/// Gives blocks of an array as bytes: in place where it can, and else in a buffer of its own. An
/// item that fits no byte becomes one that no check accepts, so nothing wraps.
class ByteStage {
public:
    ByteStage(const Array& array, std::size_t rows) : array_(array), rows_(rows) {}

    const std::uint8_t* block(std::size_t first, std::size_t rows);

private:
    Array array_;
    std::size_t rows_;
    std::vector<std::uint8_t> buffer_;
};

class HandStage {
public:
    explicit HandStage(const Hands& hands)
        : hands_(hands), cards_(hands.cards, hands.rows), melds_(hands.melds, hands.rows) {}

    Block block(std::size_t first, std::size_t rows);

private:
    Packed packed_block(std::size_t first, std::size_t rows);

    Hands hands_;
    ByteStage cards_;
    ByteStage melds_;
    std::vector<Word> words_;
};

}  // namespace chanfast::batch
