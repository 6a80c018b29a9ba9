#include "batch/staging.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace chanfast::batch {
namespace {

/// Copies `count` items that lie `step` bytes apart, one by one.
void copy_items(const Array& type, const std::uint8_t* from, std::ptrdiff_t step, std::size_t count,
                std::uint8_t* out) {
    type.with_item_type([=]<class Item>(Item) {
        for (std::size_t i = 0; i < count; ++i) {
            out[i] = to_byte(load_as<Item>(from + (static_cast<std::ptrdiff_t>(i) * step)));
        }
    });
}

bool is_bytes(const Array& array) {
    return array.item_size == 1 && array.kind == Array::Kind::Unsigned;
}

bool is_contiguous(const Array& array) {
    return (array.width == 1 || std::cmp_equal(array.column_stride, array.item_size)) &&
           std::cmp_equal(array.row_stride, array.width * array.item_size);
}

}  // namespace

ByteRows with_whole_groups(std::uint8_t* bytes, std::size_t rows, std::size_t width,
                           std::size_t stride) {
    if (rows == whole_groups(rows)) return {bytes, width, stride};
    if (stride == 1) {
        std::memset(bytes + rows, *bytes, kWidestGroup);
        return {bytes, width, stride};
    }
    // A copy of one size is quicker, and each overwrites what the one before had too much.
    const auto first = load_as<std::array<std::uint8_t, kOverread>>(bytes);
    for (std::size_t row = rows; row < whole_groups(rows); ++row) {
        std::memcpy(bytes + (row * stride), first.data(), first.size());
    }
    return {bytes, width, stride};
}

void NumberStage::narrow(const Array& array, const std::uint8_t* from, std::size_t count,
                         std::uint8_t* out) const {
    if (is_bytes(array)) {
        std::memcpy(out, from, count);
        return;
    }
    // In pieces, since one item that is no byte has its piece copied the slow way.
    constexpr std::size_t kPiece = 1024;
    for (std::size_t done = 0; done < count; done += kPiece) {
        const std::uint8_t* piece = from + (done * array.item_size);
        const std::size_t size = std::min(kPiece, count - done);
        if (array.kind == Array::Kind::Real || !kernel_.narrow(array, piece, size, out + done))
            copy_items(array, piece, array.item_size, size, out + done);
    }
}

ByteRows NumberStage::rows_of(const Array& array, std::size_t all, std::size_t first,
                              std::size_t rows) {
    const std::size_t width = array.width;
    const bool contiguous = is_contiguous(array);
    if (contiguous && is_bytes(array) && rows == whole_groups(rows) &&
        (all - first - rows) * width >= kOverread) {
        return {array.address(first), width, width};
    }
    if (array.is_by_columns()) {
        return by_columns(array, first, rows);
    }
    std::uint8_t* out = bytes_.room_for_rows(rows, width);
    if (contiguous) {
        narrow(array, array.address(first), rows * width, out);
    } else if (width == 1) {
        copy_items(array, array.address(first), array.row_stride, rows, out);
    } else {
        for (std::size_t row = 0; row < rows; ++row) {
            copy_items(array, array.address(first + row), array.column_stride, width,
                       out + (row * width));
        }
    }
    return with_whole_groups(out, rows, width, width);
}

ByteRows NumberStage::by_columns(const Array& array, std::size_t first, std::size_t rows) {
    constexpr std::size_t kWords = 8;
    const std::size_t padded = (rows + kWidestRegister - 1) / kWidestRegister * kWidestRegister;
    // The odd line keeps the columns of words from all falling in one set of the cache.
    const std::size_t stride = (padded * sizeof(Word)) + 64;
    std::uint8_t* out = bytes_.room_for((kWords * stride) + (array.width * padded));

    std::array<const std::uint8_t*, kWords * sizeof(Word)> columns{};
    columns.fill(out + (kWords * stride));
    for (std::size_t i = 0; i < array.width; ++i) {
        if (is_bytes(array) && rows == padded) {
            columns[i] = array.address(first, i);
            continue;
        }
        std::uint8_t* bytes = out + (kWords * stride) + (i * padded);
        narrow(array, array.address(first, i), rows, bytes);
        std::memset(bytes + rows, 0, padded - rows);
        columns[i] = bytes;
    }
    const bool counts = array.width == kKinds;
    if (counts) kernel_.to_digits(columns.data(), rows, out, stride);
    for (std::size_t word = 0; word < (counts ? 3 : (array.width + 3) / 4); ++word) {
        if (!counts) kernel_.interleave(&columns[4 * word], rows, out + (word * stride));
        with_whole_groups(out + (word * stride), rows, sizeof(Word), sizeof(Word));
    }
    const std::ptrdiff_t ahead = is_bytes(array) ? array.column_stride : 0;
    return {out, array.width, sizeof(Word), stride, array.address(first), ahead};
}

std::optional<ByteRows> NumberStage::matrix(const Slice& slice) {
    const auto& [chunk, first, rows] = slice;
    if (chunk.layout == Layout::Matrix) return rows_of(chunk.values, chunk.rows, first, rows);
    if (chunk.layout != Layout::FixedLists) return std::nullopt;

    const Column& child = chunk.children[0];
    const std::size_t width = chunk.values.width;
    if (child.layout != Layout::Numbers || child.values.kind == Array::Kind::Real || width == 0 ||
        child.rows / width < chunk.rows || !slice.is_all_present() ||
        !Slice{child, first * width, rows * width}.is_all_present()) {
        return std::nullopt;
    }
    Array array = child.values;
    array.width = width;
    array.column_stride = array.row_stride;
    array.row_stride *= static_cast<std::ptrdiff_t>(width);
    return rows_of(array, chunk.rows, first, rows);
}

std::uint8_t* NumberStage::items(const Slice& numbers, std::size_t most, std::uint8_t missing) {
    const auto& [chunk, first, count] = numbers;
    if (chunk.layout != Layout::Numbers || chunk.values.kind == Array::Kind::Real || count > most ||
        first > chunk.rows || count > chunk.rows - first) {
        return nullptr;
    }
    std::uint8_t* out = bytes_.room_for_rows(count, 1);
    if (count != 0) narrow(chunk.values, chunk.values.address(first), count, out);
    numbers.for_missing([=](std::size_t i) { out[i] = missing; });
    return out;
}

}  // namespace chanfast::batch
