// Some rows of a log, as columns. A reader fills a Frame, a Job adds its answers, and a writer
// takes both. Python opens the files, and passes them through a frame at a time.
#pragma once

#include <cstdint>
#include <forward_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "batch/column.hpp"
#include "hand/rules.hpp"

namespace chanfast::eval {

using batch::Cell;
using batch::Column;

/// As many as a spreadsheet has.
inline constexpr std::size_t kMaxColumns = 16'384;

inline bool is_missing(const Cell& cell) { return cell.as<batch::Missing>() != nullptr; }

/// One of the log's own columns.
struct Input {
    std::string name;
    std::vector<Cell> cells{};  ///< What `column` shows, unless it shows someone else's data.
    Column column{};
    bool leads = false;  ///< It has the hand, which starts a line of text.
};

/// What an answer is. Python knows them by these keys.
// clang-format off
enum class Type : std::uint8_t {
    Flag, Small, Points,  // `low` has the number. Small is for 16 bits, and Points for 32.
    Integer, Real,        // `high` has the upper half of its bits.
    Cards, Ca, BaDau,     // `low` has a set, and `high` those of its cards that are listed twice.
    Call,                 // They are its two words.
    Text, Json, Numbers,  // `high` of the `bytes`, from `low` on. Json is text, or starts with a
};                        // bracket. Numbers have 32 bits each.
// clang-format on
inline constexpr auto kTypes =
    std::to_array<std::string_view>({"flag", "small", "points", "integer", "real", "cards", "ca",
                                     "ba_dau", "call", "text", "json", "numbers"});

/// The kinds of output, as bits. A table is CSV, Parquet or a data frame, and an array is .npy.
enum Form : std::uint8_t { kTable = 1, kArray = 2, kJson = 4, kText = 8, kEveryForm = 15 };

struct Field {
    std::string_view name;
    Type type;
    int forms = kEveryForm;
    std::string_view needs{};  ///< The role of a column without which a table leaves it out.
};

/// Where a table has a null, JSON and text leave out an answer that is absent.
enum class Presence : std::uint8_t { Absent, Null, Given };

inline bool has_any(std::span<const Presence> states, Presence state = Presence::Given) {
    const std::string_view bytes(reinterpret_cast<const char*>(states.data()), states.size());
    return bytes.find(static_cast<char>(state)) != std::string_view::npos;
}
inline bool all_given(std::span<const Presence> states) {
    return !has_any(states, Presence::Absent) && !has_any(states, Presence::Null);
}

/// A column of answers, laid out so that the kernels write it. One that nobody wants has no rows.
struct Answer {
    Field field;
    bool wanted = false;
    std::vector<Presence> states{};
    std::vector<Word> low{};
    std::vector<Word> high{};
    std::string bytes{};

    void resize(std::size_t rows, Presence state = Presence::Absent) {
        if (!wanted) return;
        states.resize(rows, state);
        low.resize(rows);
        if (field.type >= Type::Integer) high.resize(rows);
    }
    void set(std::size_t row, std::int64_t number) {
        if (!wanted) return;
        states[row] = Presence::Given;
        low[row] = static_cast<Word>(number);
        if (field.type >= Type::Integer) high[row] = static_cast<Word>(number >> 32);
    }
    void set(std::size_t row, std::string_view text) {
        if (!wanted) return;
        set(row, std::ssize(bytes) | (std::ssize(text) << 32));
        bytes += text;
    }

    bool has(std::size_t row) const { return states[row] == Presence::Given; }
    std::int64_t number(std::size_t row) const {
        return low[row] | (field.type >= Type::Integer ? std::int64_t{high[row]} << 32 : 0);
    }
    std::string_view text(std::size_t row) const { return {bytes.data() + low[row], high[row]}; }
    Call call(std::size_t row) const { return {low[row], high[row]}; }
};

/// For each finding: in how many rows it was made, and the points at stake in them.
using Findings = std::map<std::string_view, std::pair<std::int64_t, double>>;

struct Frame {
    /// A cell of a workbook that has no value, which spoils its row if its column is read.
    struct BrokenCell {
        std::size_t row;
        std::size_t column;
        std::string why;
    };

    std::size_t rows = 0;
    std::vector<Input> columns;
    std::map<std::size_t, Error> problems;
    std::vector<BrokenCell> broken;
    /// JSON has its keys in an order of its own in each row: these columns, up to these ends.
    std::vector<std::uint32_t> keys;
    std::vector<std::size_t> key_ends;

    std::string file;  ///< Named only where there are several.
    std::string_view unit = "row";
    std::vector<std::int64_t> places;  ///< Of each row, or only the first if the others follow it.
    std::int64_t before = 0;           ///< The rows of its file that came before it.
    bool numbered = false;             ///< Rows may share a line, so messages count them too.
    bool untyped = false;              ///< It is from CSV or text, where a text may be a number.
    bool plain = false;                ///< No text has a character for which CSV needs quotes.

    /// For each row of the output: its answers, and the row of the input that it comes from.
    std::vector<Answer> answers;
    std::vector<std::uint32_t> origins;
    Findings findings;
    /// The rules of the input's rows whose calls name a picture that only those rules know.
    std::map<std::size_t, Rules> house_rules;

    // What the cells point into.
    std::shared_ptr<const std::string> source;
    std::vector<std::string_view> buffers;
    std::forward_list<std::string> texts;
    std::forward_list<Column> replaced;

    std::string_view keep(std::string text) { return texts.emplace_front(std::move(text)); }
    Column column_of(std::span<const Cell> cells) const {
        return {.layout = batch::Layout::Cells, .rows = rows, .buffers = buffers, .cells = cells};
    }
    /// Makes a column show its own cells. Those that it lacks are missing.
    void show_cells(Input& input) const {
        input.cells.resize(rows);
        input.column = column_of(input.cells);
    }

    /// A row keeps its first problem.
    void refuse(std::size_t row, const Error& problem) { problems.try_emplace(row, problem); }
    /// Calls `read`, and refuses the row if that throws.
    template <class Read>
    CHANFAST_INLINE void try_row(std::size_t row, const Read& read) {
        try {
            read();
        } catch (const Error& problem) {
            refuse(row, problem);
        }
    }
    std::int64_t place(std::size_t row) const {
        return row < places.size() ? places[row] : places[0] + static_cast<std::int64_t>(row);
    }
    /// A row's problem, after its place.
    std::string message(std::size_t row) const;

    void note_call(std::size_t origin, const Call& call, const Rules& rules) {
        if (any(call.named & kHouseCuoc)) house_rules.emplace(origin, rules);
    }
    /// The rules that name the cước in a row of the output.
    const Rules& rules_at(std::size_t row) const {
        const auto found = house_rules.find(origins[row]);
        return found != house_rules.end() ? found->second : with_every_cuoc_on();
    }
};

std::string_view trim_padded(std::string_view text);

/// Without the white space around it, that of spreadsheets and web pages included.
CHANFAST_INLINE std::string_view trim(std::string_view text) {
    // Beyond ASCII, such a space starts with one of four bytes and ends with one of four.
    const auto may_start = [](unsigned char c) {
        return c <= ' ' || c == 0xC2 || c == 0xE2 || c == 0xE3 || c == 0xEF;
    };
    const auto may_end = [](unsigned char c) {
        return c <= ' ' || c == 0xA0 || c == 0x8B || c == 0xAF || c == 0x80 || c == 0xBF;
    };
    const auto is_plain = [](char c) { return c > ' ' && c < '\x7F'; };
    if (text.empty() || (is_plain(text.front()) && is_plain(text.back()))) return text;
    const bool padded = may_start(static_cast<unsigned char>(text.front())) ||
                        may_end(static_cast<unsigned char>(text.back()));
    return padded ? trim_padded(text) : text;
}

/// A header or a key as it is compared: `Own Draw` becomes `own_draw`.
std::string plain_name(std::string_view name);

}  // namespace chanfast::eval
