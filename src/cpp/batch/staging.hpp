// Presenting the caller's columns to the kernels, a block at a time, in constant memory.
//
// Nothing here reports an error. What cannot be read becomes kNeverValid, so that the kernel
// refuses its row, and cells.hpp then says why.
#pragma once

#include <algorithm>
#include <array>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include "batch/block.hpp"
#include "batch/cells.hpp"

namespace chanfast::batch {

constexpr std::size_t whole_groups(std::size_t rows) {
    return (rows + kWidestGroup - 1) / kWidestGroup * kWidestGroup;
}

template <class Item>
std::uint8_t to_byte(Item item) {
    if constexpr (std::is_floating_point_v<Item>) {
        const auto byte = static_cast<std::uint8_t>(item >= 0 && item <= kNoCard ? item : 0);
        return static_cast<Item>(byte) == item ? byte : kNeverValid;
    } else {
        return std::in_range<std::uint8_t>(item) ? static_cast<std::uint8_t>(item) : kNeverValid;
    }
}

/// Some rows of a column, all in one chunk.
struct Slice {
    const Column& chunk;
    std::size_t first;  ///< Within the chunk.
    std::size_t rows;

    /// As many of these rows as lie in one chunk.
    static Slice of(const Column& column, std::size_t first, std::size_t rows) {
        const Column& chunk = column.chunk_at(first);
        const std::size_t own = first - chunk.start;
        return {chunk, own, &chunk == &column ? rows : std::min(rows, chunk.rows - own)};
    }

    /// Calls `visit(i)` for each of these rows that is missing, from 0.
    template <class Visit>
    void for_missing(const Visit& visit) const {
        const Bits present = chunk.present;
        for (std::size_t i = 0; present.data != nullptr && i < rows; ++i) {
            const std::size_t bit = present.offset + first + i;
            if (present.data[bit / 8] == 0xFF) {
                i += 7 - (bit % 8);
            } else if (!present[first + i]) {
                visit(i);
            }
        }
    }

    bool is_all_present() const {
        bool all = true;
        for_missing([&all](std::size_t) { all = false; });
        return all;
    }
};

/// Bytes to write in. The few that a short call needs take no allocation.
class Scratch {
public:
    Scratch() {}  // NOLINT(*-member-init, *-use-equals-default): it must not clear `few_`

    /// It keeps what was written only while it need not grow.
    std::uint8_t* room_for(std::size_t bytes) {
        if (bytes <= few_.size()) return few_.data();
        if (bytes > many_.size()) many_.resize(bytes);
        return many_.data();
    }

    /// Room for rows of this stride, and for all that a kernel reads after them.
    std::uint8_t* room_for_rows(std::size_t rows, std::size_t stride) {
        return room_for((whole_groups(rows) * stride) + (2 * kOverread));
    }

private:
    alignas(64) std::array<std::uint8_t, 640> few_;
    std::vector<std::uint8_t> many_;
};

/// Fills the last group with copies of the first row, so that spare lanes raise no false alarm.
ByteRows with_whole_groups(std::uint8_t* bytes, std::size_t rows, std::size_t width,
                           std::size_t stride);

/// Gives numbers as bytes: in place where it can, and else in memory of its own.
class NumberStage {
public:
    explicit NumberStage(const Kernel& kernel) : kernel_(kernel) {}

    /// Rows of an array that has `all` rows.
    ByteRows rows_of(const Array& array, std::size_t all, std::size_t first, std::size_t rows);
    /// Rows of a matrix or of lists of one size, if that is what these are.
    std::optional<ByteRows> matrix(const Slice& slice);
    /// The numbers in a run of lists, if they are at most `most` integers.
    std::uint8_t* items(const Slice& numbers, std::size_t most, std::uint8_t missing);

private:
    void narrow(const Array& array, const std::uint8_t* from, std::size_t count,
                std::uint8_t* out) const;
    ByteRows by_columns(const Array& array, std::size_t first, std::size_t rows);

    const Kernel& kernel_;
    Scratch bytes_;
};

}  // namespace chanfast::batch
