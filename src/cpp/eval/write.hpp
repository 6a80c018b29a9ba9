// A frame that a job has answered, as text or as Arrow's columns. Each has some of the frame's own
// columns, and then the answers that are wanted.
#pragma once

#include "batch/arrow.hpp"
#include "eval/spelling.hpp"

namespace chanfast::eval {

/// For each of the output's first columns, the frame's, or nothing if its file lacks that one.
using Places = std::vector<std::optional<std::size_t>>;
/// For each of the frame's columns, its name in the output, or an empty text if it is left out.
using Labels = std::vector<std::string>;

Output write_header(const Labels& labels, char delimiter);
Output write_delimited(const Frame& frame, const Places& places, char delimiter);
Output write_json_lines(const Frame& frame, const Labels& labels);
/// The hand, and all else as a comment, so that the output can be read again.
Output write_lines(const Frame& frame, const Labels& labels);

/// One struct array, which owns its data. It has the columns `texts`, spelled as in CSV, and then
/// those answers that are `named`. A call has a field for each cước and each of `house_keys`. With
/// `views`, lists of cards are laid out as Polars keeps them, which saves it a copy.
void write_arrow(const Frame& frame, std::span<const std::size_t> texts,
                 std::span<const std::string> named, std::span<const std::string> house_keys,
                 bool views, batch::arrow::Schema& schema, batch::arrow::Data& data);
/// For each cước and then each of `house_keys`, its count in every row.
Output write_counts(const Frame& frame, const Answer& calls,
                    std::span<const std::string> house_keys);

}  // namespace chanfast::eval
