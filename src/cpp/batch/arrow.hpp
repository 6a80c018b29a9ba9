// Columns from any library that has Arrow's C interfaces, with no copy and without Arrow itself.
#pragma once

#include <cstdint>
#include <list>
#include <string>
#include <vector>

#include "batch/column.hpp"

namespace chanfast::batch {

/// The structures of the C data and stream interfaces, whose layout Arrow has frozen.
namespace arrow {

struct Schema {
    const char* format;
    const char* name;
    const char* metadata;
    std::int64_t flags;
    std::int64_t child_count;
    Schema** children;
    Schema* dictionary;
    void (*release)(Schema*);
    void* private_data;
};

struct Data {
    std::int64_t length;
    std::int64_t null_count;
    std::int64_t offset;
    std::int64_t buffer_count;
    std::int64_t child_count;
    const void** buffers;
    Data** children;
    Data* dictionary;
    void (*release)(Data*);
    void* private_data;
};

struct Stream {
    int (*get_schema)(Stream*, Schema* out);
    int (*get_next)(Stream*, Data* out);
    const char* (*get_last_error)(Stream*);
    void (*release)(Stream*);
    void* private_data;
};

}  // namespace arrow

/// A column that holds on to the data it shows. `name` is for messages. A type that no batch takes
/// throws WrongType.
class ArrowColumn {
public:
    /// Takes the data over, and only reads the schema.
    ArrowColumn(const arrow::Schema& schema, arrow::Data& data, std::string_view name);
    /// Reads the stream to its end.
    ArrowColumn(arrow::Stream& stream, std::string_view name);

    const Column& column() const { return column_; }

private:
    template <class Struct>
    struct Owned : Struct {
        Owned() : Struct{} {}
        Owned(const Owned&) = delete;
        Owned& operator=(const Owned&) = delete;
        ~Owned() {
            if (this->release != nullptr) this->release(this);
        }
    };

    /// The rows from `skipped` on.
    Column describe(const arrow::Schema& schema, const arrow::Data& data, std::size_t skipped = 0);
    std::span<const Column> describe_fields(const arrow::Schema& schema, const arrow::Data& data,
                                            std::size_t first);
    void describe_texts(Column& column, const arrow::Data& data);
    std::span<const Column> keep(const Column& child) { return children_.emplace_back(1, child); }

    std::string_view name_;
    std::list<Owned<arrow::Data>> data_;
    std::list<std::vector<Column>> children_;
    std::list<std::string> field_names_;
    std::list<std::vector<std::string_view>> buffers_;
    std::vector<Column> chunks_;
    Column column_;
};

}  // namespace chanfast::batch
