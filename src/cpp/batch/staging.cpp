#include "batch/staging.hpp"

#include <cstring>
#include <limits>
#include <utility>

namespace chanfast::batch {
namespace {

std::size_t whole_groups(std::size_t rows) {
    return (rows + kWidestGroup - 1) / kWidestGroup * kWidestGroup;
}

const std::uint8_t* address(const Array& array, std::size_t row, std::size_t column = 0) {
    return static_cast<const std::uint8_t*>(array.data) +
           (static_cast<std::ptrdiff_t>(row) * array.row_stride) +
           (static_cast<std::ptrdiff_t>(column) * array.column_stride);
}

bool is_contiguous(const Array& array) {
    return (array.width == 1 || std::cmp_equal(array.column_stride, array.item_size)) &&
           std::cmp_equal(array.row_stride, array.width * array.item_size);
}

/// Calls `visit` with a zero of the array's item type.
template <class Visit>
auto with_item_type(const Array& array, const Visit& visit) {
    switch (array.item_size) {
        case 1: return array.is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
        case 2: return array.is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
        case 4: return array.is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
        default: return array.is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
    }
}

template <class Item>
Item load(const std::uint8_t* from) {
    Item item;
    std::memcpy(&item, from, sizeof item);  // It may not be aligned.
    return item;
}

template <class Item>
std::uint8_t narrow(const std::uint8_t* from) {
    constexpr std::uint8_t kNeverValid = 254;
    const Item item = load<Item>(from);
    return std::in_range<std::uint8_t>(item) ? static_cast<std::uint8_t>(item) : kNeverValid;
}

template <class Item>
void copy_rows(const Array array, std::size_t first, std::size_t rows, std::uint8_t* out) {
    if (is_contiguous(array)) {
        const std::uint8_t* from = address(array, first);
        for (std::size_t i = 0; i < rows * array.width; ++i)
            out[i] = narrow<Item>(from + (i * sizeof(Item)));
        return;
    }
    for (std::size_t row = first; row < first + rows; ++row) {
        for (std::size_t column = 0; column < array.width; ++column) {
            *out++ = narrow<Item>(address(array, row, column));
        }
    }
}

}  // namespace

std::int64_t item_at(const Array& array, std::size_t row, std::size_t column) {
    return with_item_type(array, [&]<class Item>(Item) {
        const Item item = load<Item>(address(array, row, column));
        return std::in_range<std::int64_t>(item) ? static_cast<std::int64_t>(item)
                                                 : std::numeric_limits<std::int64_t>::max();
    });
}

const std::uint8_t* ByteStage::block(std::size_t first, std::size_t rows) {
    const std::size_t width = array_.width;
    if (width == 0) return nullptr;
    const bool in_place = array_.item_size == 1 && !array_.is_signed && is_contiguous(array_);
    if (in_place && (rows_ - first - rows) * width >= kOverread) return address(array_, first);

    const std::size_t needed = (whole_groups(rows) * width) + kOverread;
    if (array_.row_stride == 0 && buffer_.size() >= needed) return buffer_.data();
    buffer_.resize(needed);
    with_item_type(array_,
                   [&]<class Item>(Item) { copy_rows<Item>(array_, first, rows, buffer_.data()); });
    for (std::size_t row = rows; row < whole_groups(rows); ++row) {
        std::memcpy(&buffer_[row * width], buffer_.data(), width);
    }
    return buffer_.data();
}

Packed HandStage::packed_block(std::size_t first, std::size_t rows) {
    const auto [words, columns, stride] = hands_.packed;
    const std::size_t padded = whole_groups(rows);
    if (columns == 0) return {};
    if (padded == rows) return {words + first, columns, stride};

    words_.clear();
    for (std::size_t column = 0; column < columns; ++column) {
        const Word* from = words + (column * stride) + first;
        words_.insert(words_.end(), from, from + rows);
        words_.insert(words_.end(), padded - rows, *from);
    }
    return {words_.data(), columns, padded};
}

Block HandStage::block(std::size_t first, std::size_t rows) {
    return {first,
            rows,
            cards_.block(first, rows),
            hands_.cards.width,
            melds_.block(first, rows),
            hands_.melds.width,
            packed_block(first, rows)};
}

}  // namespace chanfast::batch
