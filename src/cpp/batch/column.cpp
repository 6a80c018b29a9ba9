#include "batch/column.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <type_traits>
#include <utility>

namespace chanfast::batch {
namespace {

[[noreturn]] void refuse_broken() {
    throw Error(Errc::BadArgument, "the column is broken: it points outside its own data");
}

Cell number_at(const Array& array, std::size_t row, std::size_t column = 0) {
    return array.with_item_type([&]<class Item>(Item) -> Cell {
        const Item item = load_as<Item>(array.address(row, column));
        if constexpr (std::is_floating_point_v<Item>) {
            return Cell::of_real(item);
        } else {
            return std::in_range<std::int64_t>(item) ? static_cast<std::int64_t>(item)
                                                     : std::numeric_limits<std::int64_t>::max();
        }
    });
}

Cell checked(const Text& found) {
    if (found.text.data() == nullptr) refuse_broken();
    return found.text;
}

List items_between(const Column& child, std::size_t begin, std::size_t end) {
    if (begin > end || end > child.rows) refuse_broken();
    return {&child, begin, end - begin};
}

}  // namespace

Cell Cell::of_real(double value) {
    if (std::isnan(value)) return Missing{};
    if (value != std::trunc(value) || std::abs(value) >= 0x1p63) return value;
    return static_cast<std::int64_t>(value);
}

Cell List::operator[](std::size_t i) const {
    return column->layout == Layout::Matrix ? number_at(column->values, first, i)
                                            : (*column)[first + i];
}

std::pair<Cell, Cell> Mapping::operator[](std::size_t i) const {
    if (column->layout == Layout::Structs) {
        const Column& field = column->children[i];
        return {field.name, items_between(field, first, first + 1)[0]};
    }
    const Mapping entry{column->children.data(), first + i, 2};
    return {entry[0].second, entry[1].second};
}

Cell Column::operator[](std::size_t row) const {
    if (!present[row]) return Missing{};
    switch (layout) {
        case Layout::Nulls: return Missing{};
        case Layout::Numbers: return number_at(values, row);
        case Layout::Matrix: return List{this, row, values.width};
        case Layout::Flags: return flags[row];
        case Layout::Texts:
        case Layout::TextViews: return checked(text_at(row));
        case Layout::Lists:
        case Layout::FixedLists: return items_between(children[0], offset(row), offset(row + 1));
        case Layout::Structs: return Mapping{this, row, children.size()};
        case Layout::Maps: {
            const List entries = items_between(children[0], offset(row), offset(row + 1));
            return Mapping{this, entries.first, entries.size};
        }
        case Layout::Dictionary: {
            const std::size_t entry = entry_at(row);
            return items_between(children[0], entry, entry + 1)[0];
        }
        case Layout::Cells: return cells[row];
        case Layout::Chunks: break;
    }
    const Column& chunk = find_chunk(row);
    return chunk[row - chunk.start];
}

Text Column::other_text(std::size_t row) const {
    if (layout == Layout::Dictionary) {
        const std::size_t entry = entry_at(row);
        return entry < children[0].rows ? children[0].text_at(entry) : Text{};
    }
    const auto* text = layout == Layout::Cells ? cells[row].as<std::string_view>() : nullptr;
    if (text == nullptr) return {};
    const char* const end = buffers.empty() ? nullptr : buffers[0].data() + buffers[0].size();
    const bool inside = end != nullptr && std::less_equal()(buffers[0].data(), text->data()) &&
                        std::less()(text->data(), end);
    return {*text, inside ? static_cast<std::size_t>(end - text->data()) : text->size()};
}

std::size_t Column::entry_at(std::size_t row) const {
    return static_cast<std::size_t>(*number_at(values, row).as<std::int64_t>());
}

const Column& Column::find_chunk(std::size_t row) const {
    return *(std::ranges::upper_bound(children, row, {}, &Column::start) - 1);
}

}  // namespace chanfast::batch
