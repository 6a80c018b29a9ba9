#include "batch/arrow.hpp"

#include <algorithm>
#include <charconv>
#include <string>

namespace chanfast::batch {
namespace {

std::size_t to_size(std::int64_t count) { return static_cast<std::size_t>(count); }

/// Items of `size` bytes in a buffer, from number `first` on.
Array items_in(const void* buffer, std::size_t first, std::size_t size,
               Array::Kind kind = Array::Kind::Signed) {
    const auto stride = static_cast<std::ptrdiff_t>(size);
    const auto* bytes = static_cast<const std::uint8_t*>(buffer);
    return {bytes + (first * size), 1, stride, stride, static_cast<std::uint8_t>(size), kind};
}

/// The size of a real, an offset or a view.
std::size_t item_size(std::string_view format) {
    if (format == "vu") return 16;
    return format == "g" || format == "U" || format == "+L" ? 8 : 4;
}

}  // namespace

ArrowColumn::ArrowColumn(const arrow::Schema& schema, arrow::Data& data, std::string_view name)
    : name_(name) {
    arrow::Data& own = data_.emplace_back();
    std::swap(own, data);
    column_ = describe(schema, own);
}

ArrowColumn::ArrowColumn(arrow::Stream& stream, std::string_view name) : name_(name) {
    const auto check = [&](int status) {
        if (status == 0) return;
        const char* why = stream.get_last_error(&stream);
        throw Error(Errc::BadArgument,
                    std::string(name) + " could not be read: " + quote(why != nullptr ? why : ""));
    };
    Owned<arrow::Schema> schema;
    check(stream.get_schema(&stream, &schema));
    for (;;) {
        arrow::Data& data = data_.emplace_back();
        check(stream.get_next(&stream, &data));
        if (data.release == nullptr) break;
        if (data.length == 0) continue;
        chunks_.emplace_back(describe(schema, data)).start = column_.rows;
        column_ = {.layout = Layout::Chunks,
                   .rows = column_.rows + to_size(data.length),
                   .children = chunks_};
    }
    if (chunks_.size() == 1) column_ = chunks_.front();
}

std::span<const Column> ArrowColumn::describe_fields(const arrow::Schema& schema,
                                                     const arrow::Data& data, std::size_t first) {
    std::vector<Column>& fields = children_.emplace_back();
    for (std::int64_t i = 0; i < schema.child_count; ++i) {
        const char* const name = schema.children[i]->name;
        fields.push_back(describe(*schema.children[i], *data.children[i], first));
        fields.back().name = field_names_.emplace_back(name != nullptr ? name : "");
    }
    return fields;
}

Column ArrowColumn::describe(const arrow::Schema& schema, const arrow::Data& data,
                             std::size_t skipped) {
    const std::string_view format = schema.format;
    const std::size_t first = to_size(data.offset) + skipped;
    Column column{.rows = to_size(data.length) - std::min(skipped, to_size(data.length))};
    if (format == "n" || column.rows == 0) return column;
    const auto bits = [&](std::size_t buffer) {
        return Bits{static_cast<const std::uint8_t*>(data.buffers[buffer]), first};
    };

    // Each pair of letters is an integer, signed and unsigned, and twice as wide as the last.
    const std::size_t integer = std::string_view("cCsSiIlL").find(format);
    if (format.size() == 1 && integer != std::string_view::npos) {
        column.layout = schema.dictionary != nullptr ? Layout::Dictionary : Layout::Numbers;
        column.values = items_in(data.buffers[1], first, std::size_t{1} << (integer / 2),
                                 integer % 2 == 0 ? Array::Kind::Signed : Array::Kind::Unsigned);
        if (schema.dictionary != nullptr) {
            column.children = keep(describe(*schema.dictionary, *data.dictionary));
        }
    } else if (format == "f" || format == "g") {
        column.layout = Layout::Numbers;
        column.values = items_in(data.buffers[1], first, item_size(format), Array::Kind::Real);
    } else if (format == "b") {
        column.layout = Layout::Flags;
        column.flags = bits(1);
    } else if (format == "u" || format == "U" || format == "vu") {
        column.layout = format == "vu" ? Layout::TextViews : Layout::Texts;
        column.values = items_in(data.buffers[1], first, item_size(format));
        describe_texts(column, data);
    } else if (format == "+s") {
        column.layout = Layout::Structs;
        column.children = describe_fields(schema, data, first);
    } else if (format == "+l" || format == "+L" || format == "+m") {
        column.layout = format == "+m" ? Layout::Maps : Layout::Lists;
        column.values = items_in(data.buffers[1], first, item_size(format));
        column.children = keep(describe(*schema.children[0], *data.children[0]));
    } else if (format.starts_with("+w:")) {
        column.layout = Layout::FixedLists;
        std::from_chars(schema.format + 3, schema.format + format.size(), column.values.width);
        column.children =
            keep(describe(*schema.children[0], *data.children[0], first * column.values.width));
    } else {
        throw Error(Errc::WrongType,
                    std::string(name_) +
                        " must hold numbers, text or lists of them, not the Arrow type " +
                        quote(format));
    }
    if (data.null_count != 0) column.present = bits(0);
    return column;
}

void ArrowColumn::describe_texts(Column& column, const arrow::Data& data) {
    std::vector<std::string_view>& buffers = buffers_.emplace_back();
    const auto add = [&](std::int64_t i, std::size_t size) {
        // An empty buffer may be null, which would make its empty texts look like none at all.
        const auto* bytes = static_cast<const char*>(data.buffers[i]);
        buffers.push_back(bytes != nullptr ? std::string_view(bytes, size) : "");
    };
    if (column.layout == Layout::Texts) {
        add(2, column.offset(column.rows));
    } else {
        // The last buffer has the sizes of those between it and the views.
        const auto* sizes = static_cast<const std::int64_t*>(data.buffers[data.buffer_count - 1]);
        for (std::int64_t i = 2; i < data.buffer_count - 1; ++i) add(i, to_size(sizes[i - 2]));
    }
    column.buffers = buffers;
}

}  // namespace chanfast::batch
