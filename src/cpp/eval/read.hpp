// Text, CSV and JSON, cut into frames.
#pragma once

#include <optional>
#include <unordered_map>

#include "eval/frame.hpp"

namespace chanfast::eval {

/// A document is any run of JSON objects, or of arrays of them, whatever its lines. The rows of a
/// sheet come already cut into cells.
enum class Syntax : std::uint8_t { Text, Delimited, Sheet, JsonLines, JsonDocument };

/// Takes UTF-8 as it arrives.
class Reader {
public:
    /// A table has the columns `names`, and its rows start after the one in line `header`. A header
    /// that comes again is known by the name `key`. With no names, a table has as many columns as
    /// cells. A `delimiter` of '\n' gives only one.
    Reader(Syntax syntax, std::vector<std::string> names, char delimiter, std::int64_t header,
           std::string_view key);

    /// Takes more of the file, or nothing at its end.
    void feed(std::optional<std::string_view> bytes);
    /// The file ends too soon, for this reason. What is left of its last row is a bad row.
    void cut(const std::string& why) { cut_ = Error(Errc::BadFile, why); }

    struct SheetCell {
        std::string text;
        bool is_json = false;
        std::string flaw;  ///< Why it has no value, if it should have one.
    };
    void add_row(std::int64_t number, std::vector<SheetCell> cells);

    /// Some of the rows that are complete; none when more must be fed. A bad row has its problem.
    /// It throws only where a document is broken, since then no later row can be found.
    Frame take();

    /// The line in which the next row starts.
    std::int64_t line() const { return line_; }
    /// For each reason to doubt rows that were read: the line of the first, and how many there are.
    using Doubts = std::map<std::string_view, std::pair<std::int64_t, std::int64_t>>;
    const Doubts& doubts() const { return doubts_; }

private:
    // Each gives how much of `rest` it has read, or 0 if the row is not complete yet.
    std::size_t read_line(std::string_view rest);
    std::size_t read_delimited(std::string_view rest, std::size_t line_end);
    std::size_t read_document(std::string_view rest);
    std::size_t read_item(std::string_view rest);
    std::size_t past_line_end(std::string_view rest, std::size_t at) const;

    std::size_t cut_cells(std::string_view rest, std::size_t at, std::size_t line_end,
                          std::optional<Error>& problem);
    void add_cells(std::optional<Error> problem);
    void doubt(std::string_view why);
    std::size_t start_row();
    void start_frame();
    bool quotes_a_row() const;
    bool is_header();
    void follow_header(const std::vector<std::string>& names);
    void add_json_line(std::string_view line);
    void note_member(std::string_view key, std::string_view written);
    void add_members(std::string_view written);

    Syntax syntax_;
    std::vector<std::string> names_;
    char delimiter_;
    std::int64_t header_;
    std::string key_;
    std::vector<std::string> plain_names_;
    std::size_t longest_name_ = 0;

    // By the latest header:
    std::vector<std::size_t> order_;      // the column of each cell,
    std::size_t key_place_ = 0;           // the cell that has the hand,
    std::size_t named_ = 0;               // how many cells it takes to reach the last name,
    std::optional<Error> other_columns_;  // and why no row can be read, if none can.

    std::shared_ptr<const std::string> buffer_ = std::make_shared<std::string>();
    std::size_t used_ = 0;
    std::int64_t line_ = 1;
    std::int64_t rows_ = 0;
    Doubts doubts_;
    std::size_t last_rows_ = 0;
    std::optional<Error> cut_;
    bool ended_ = false;
    bool has_returns_ = false;
    bool plain_ = false;     // As Frame::plain, of the buffer.
    bool skipping_ = false;  // The rest of a line that is too long.
    bool in_array_ = false;
    char last_mark_ = ' ';  // In a document: the last bracket or comma, or '}' for a value.

    // The frame and the row that are being filled.
    Frame frame_;
    std::unordered_map<std::string, std::uint32_t> columns_;
    std::vector<std::string_view> cells_;
    std::vector<std::pair<std::uint32_t, Cell>> members_;
};

}  // namespace chanfast::eval
