// Someone else's data, read where it lies: a NumPy array, an Arrow column or a list of values.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "hand/hand.hpp"
#include "hand/rules.hpp"

namespace chanfast::batch {

/// Numbers in rows and columns. Strides are in bytes, and a row stride of 0 gives every row the
/// same values.
struct Array {
    enum class Kind : std::uint8_t { Unsigned, Signed, Real };

    const void* data = nullptr;
    std::size_t width = 0;
    std::ptrdiff_t row_stride = 0;
    std::ptrdiff_t column_stride = 1;
    std::uint8_t item_size = 1;  ///< 1, 2, 4 or 8; a real has 4 or 8.
    Kind kind = Kind::Unsigned;

    /// Contiguous bytes, which the kernels read in place.
    static Array of_bytes(const std::uint8_t* data, std::size_t width = 1) {
        return {data, width, static_cast<std::ptrdiff_t>(width)};
    }

    bool is_by_columns() const {
        const std::ptrdiff_t size = item_size;
        return width > 1 && row_stride == size && column_stride != size;
    }

    const std::uint8_t* address(std::size_t row, std::size_t column = 0) const {
        return static_cast<const std::uint8_t*>(data) +
               (static_cast<std::ptrdiff_t>(row) * row_stride) +
               (static_cast<std::ptrdiff_t>(column) * column_stride);
    }

    /// Calls `visit` with a zero of the type of the items.
    template <class Visit>
    auto with_item_type(const Visit& visit) const {
        if (kind == Kind::Real) return item_size == 4 ? visit(float{}) : visit(double{});
        const bool is_signed = kind == Kind::Signed;
        switch (item_size) {
            case 1: return is_signed ? visit(std::int8_t{}) : visit(std::uint8_t{});
            case 2: return is_signed ? visit(std::int16_t{}) : visit(std::uint16_t{});
            case 4: return is_signed ? visit(std::int32_t{}) : visit(std::uint32_t{});
            default: return is_signed ? visit(std::int64_t{}) : visit(std::uint64_t{});
        }
    }
};

/// Reads an item that may not be aligned.
template <class Item>
CHANFAST_INLINE Item load_as(const void* from) {
    Item item;  // NOLINT(*-member-init)
    std::memcpy(&item, from, sizeof item);
    return item;
}

/// A bit for each row, the lowest first. Without `data`, all are set.
struct Bits {
    const std::uint8_t* data = nullptr;
    std::size_t offset = 0;

    bool operator[](std::size_t row) const {
        return data == nullptr || ((data[(offset + row) / 8] >> ((offset + row) % 8)) & 1) != 0;
    }
};

struct Column;
struct Cell;

/// None, NaN, a null or a masked value.
struct Missing {};

/// A value that nothing here takes.
struct Foreign {
    std::string_view type;
};

/// The items of `column` from `first` on, or row `first` of a matrix.
struct List {
    const Column* column;
    std::size_t first;
    std::size_t size;

    Cell operator[](std::size_t i) const;
};

/// The fields of row `first` of a struct, or the entries of a map from `first` on.
struct Mapping {
    const Column* column;
    std::size_t first;
    std::size_t size;

    /// A key and its value.
    std::pair<Cell, Cell> operator[](std::size_t i) const;
};

/// A value of a JSON file that is no text, as it was written, so that no digit of it is lost.
struct Json {
    std::string_view text;
};

/// One value of a column. A number that is whole is an integer, however it was stored, and one
/// past 64 bits is the nearest that fits.
struct Cell : std::variant<Missing, std::int64_t, double, bool, std::string_view, List, const Hand*,
                           const Rules*, Foreign, Mapping, Json> {
    using variant::variant;

    static Cell of_real(double value);

    template <class T>
    const T* as() const {
        return std::get_if<T>(static_cast<const variant*>(this));
    }
};

/// A text, and how many bytes can safely be read from its start.
struct Text {
    std::string_view text;
    std::size_t readable = 0;
};

/// How a column holds its values. All but Matrix and Cells are Arrow's.
enum class Layout : std::uint8_t {
    Nulls,       ///< Every value is missing.
    Numbers,     ///< A number a row, in `values`.
    Matrix,      ///< A row of `values` a row. It is no other column's child.
    Flags,       ///< A bit a row, in `flags`.
    Texts,       ///< `values` has each row's offset into `buffers[0]`, and the last one's end.
    TextViews,   ///< `values` has 16 bytes a row: a short text, or a place in `buffers`.
    Lists,       ///< `values` has offsets, as for texts, into the child.
    FixedLists,  ///< `values.width` items of the child a row.
    Structs,     ///< A value of each child a row, under that child's `name`.
    Maps,        ///< As Lists, of structs of a key and a value.
    Dictionary,  ///< `values` has an index into the child.
    Cells,       ///< Any mixture, in `cells`. Texts that lie in `buffers[0]` are read faster.
    Chunks,      ///< The rows of each child in turn. It is no other column's child.
};

/// A value for each row. It owns nothing.
struct Column {
    Layout layout = Layout::Nulls;
    std::size_t rows = 0;
    Array values{};
    Bits flags{};
    Bits present{};
    std::span<const std::string_view> buffers{};
    std::span<const Cell> cells{};
    std::span<const Column> children{};
    std::size_t start = 0;    ///< Of a chunk, its first row among all.
    std::string_view name{};  ///< Of a field of a struct.

    static Column numbers(const Array& values, std::size_t rows) {
        return {Layout::Numbers, rows, values};
    }
    /// One byte for any number of rows.
    static Column repeating(const std::uint8_t* byte) { return numbers({byte, 1, 0}, 1); }
    static Column matrix(const Array& values, std::size_t rows) {
        return {Layout::Matrix, rows, values};
    }

    /// Throws BadArgument if an offset or an index points outside its data.
    Cell operator[](std::size_t row) const;
    /// The chunk that has this row, which is the column itself unless it has chunks.
    const Column& chunk_at(std::size_t row) const {
        return layout == Layout::Chunks ? find_chunk(row) : *this;
    }

    bool has_lists() const { return layout == Layout::Lists || layout == Layout::FixedLists; }
    /// Where a text or a list starts. One that is negative comes out too large.
    std::size_t offset(std::size_t row) const {
        if (layout == Layout::FixedLists) return row * values.width;
        const std::uint8_t* at = values.address(row);
        return static_cast<std::size_t>(values.item_size == 4 ? load_as<std::int32_t>(at)
                                                              : load_as<std::int64_t>(at));
    }

    /// The same as `operator[]` where that gives a text, but quicker. Else it has no `text.data()`.
    CHANFAST_INLINE Text text_at(std::size_t row) const {
        if (!present[row]) return {};
        if (layout == Layout::TextViews) return text_by_view(row);
        if (layout != Layout::Texts) return other_text(row);
        return text_in(buffers[0], offset(row), offset(row + 1) - offset(row));
    }

private:
    Text text_by_view(std::size_t row) const;
    Text other_text(std::size_t row) const;
    std::size_t entry_at(std::size_t row) const;

    static Text text_in(std::string_view buffer, std::size_t start, std::size_t size) {
        if (start > buffer.size() || size > buffer.size() - start) return {};
        return {{buffer.data() + start, size}, buffer.size() - start};
    }

    const Column& find_chunk(std::size_t row) const;
};

inline Text Column::text_by_view(std::size_t row) const {
    //     byte    0..3 |  4..7  |  8..11 | 12..15
    //             size | prefix | buffer | offset      or the text itself, if it fits
    constexpr std::size_t kInline = 12;
    const std::uint8_t* view = values.address(row);
    const auto [size, prefix, buffer, place] = load_as<std::array<std::uint32_t, 4>>(view);
    if (size <= kInline) {
        return {{reinterpret_cast<const char*>(view) + 4, size}, kInline + (16 * (rows - row - 1))};
    }
    return buffer < buffers.size() ? text_in(buffers[buffer], place, size) : Text{};
}

}  // namespace chanfast::batch
