#include "eval/write.hpp"

#include "eval/spelling.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// Calls `visit(index)` for the columns of a row that are to be written, in the row's own order.
template <class Visit>
void for_own_columns(const Frame& frame, std::size_t row, const Visit& visit) {
    const bool keyed = !frame.key_ends.empty();
    const std::size_t end = keyed ? frame.key_ends[row] : frame.columns.size();
    for (std::size_t i = keyed && row != 0 ? frame.key_ends[row - 1] : 0; i < end; ++i) {
        const std::size_t index = keyed ? frame.keys[i] : i;
        if (!frame.columns[index].label.empty()) visit(index);
    }
}

/// Whether a text is a sign and then a number, such as `-12`, `-1,5` or `-2.5e-3`.
bool is_signed_number(std::string_view text) {
    const auto skip = [&](std::string_view marks, std::size_t most) {
        const std::size_t count = std::min({text.find_first_not_of(marks), text.size(), most});
        text.remove_prefix(count);
        return count != 0;
    };
    skip("+-", 1);
    if (!skip("0123456789.,", text.size())) return false;
    if (!skip("eE", 1)) return text.empty();
    skip("+-", 1);
    return skip("0123456789", text.size()) && text.empty();
}

/// Whether a spreadsheet would run the value as a formula, or drop the plus of a text such as
/// `+84`.
CHANFAST_INLINE bool needs_apostrophe(Value value) {
    const std::string_view text = value.is_text() ? trim(value.text()) : "";
    const char first = text.empty() ? ' ' : text.front();
    if (first == '-' || (first == '+' && value.kind == Kind::Cell)) return !is_signed_number(text);
    return first == '=' || first == '@' || first == '+';
}

CHANFAST_INLINE void write_written(Output& out, Value value, char delimiter, bool plain = false) {
    const bool known_plain = plain && value.kind == Kind::Cell;
    const bool quoted = !known_plain && has_special(value.text(), delimiter, '"', ';');
    if (quoted) out << '"';
    if (needs_apostrophe(value)) out << '\'';
    if (!quoted) {
        out << value.text();
        return;
    }
    std::string_view rest = value.text();
    for (std::size_t at = 0; (at = rest.find('"')) != std::string_view::npos;
         rest.remove_prefix(at + 1)) {
        out << rest.substr(0, at + 1) << '"';
    }
    out << rest << '"';
}

CHANFAST_INLINE void write_cell(Output& out, Value value, char delimiter, bool plain = false) {
    if (value.kind == Kind::Integer) {
        out << value.number;
    } else if (value.is_written()) {
        write_written(out, value, delimiter, plain);
    } else if (value.kind == Kind::List || value.kind == Kind::Numbers) {
        Output own;
        spell_plainly(own, value);
        write_written(out, Value::of(Kind::Json, std::move(own).take()), delimiter);
    } else if (value.is_given()) {
        spell_plainly(out, value);
    }
}

/// The columns and answers that are written, each with whether it is an answer.
std::vector<std::pair<const Series*, bool>> labelled(const Frame& frame) {
    std::vector<std::pair<const Series*, bool>> all;
    for (const Series& column : frame.columns) {
        if (!column.label.empty()) all.emplace_back(&column, false);
    }
    for (const Series& answer : frame.answers) all.emplace_back(&answer, true);
    return all;
}

/// With room for about what the frame will take.
Output output_for(const Frame& frame) {
    return Output(frame.origins.size() * 12 * (frame.columns.size() + frame.answers.size()));
}

std::vector<std::string> json_keys(const std::vector<Series>& all) {
    std::vector<std::string> keys;
    keys.reserve(all.size());
    for (const Series& series : all) {
        json::TextWriter writer;
        keys.push_back(writer.key(series.label).text());
    }
    return keys;
}

void write_line(Output& out, const Frame& frame, std::size_t row, std::size_t origin) {
    for (const Series& column : frame.columns) {
        const Value value = column.leads ? column[origin] : Value{};
        spell_plainly(out, value.is_text() ? Value::of(Kind::Text, trim(value.text())) : value);
    }
    std::string_view mark = "  # ";
    const auto label = [&](const Series& series) -> Output& {
        return out << std::exchange(mark, "; ") << series.label << ": ";
    };
    for (const Series& answer : frame.answers) {
        const Value value = answer[row];
        if (value.kind == Kind::Null || value.is_call()) {
            label(answer) << (value.is_given() ? format_call(value.call(), value.rules()) : "none");
        } else if (value.is_given() && (value.kind != Kind::Cards || value.number != 0)) {
            spell_plainly(label(answer), value);
        }
    }
    for_own_columns(frame, origin, [&](std::size_t i) {
        const Series& column = frame.columns[i];
        const Value value = column[origin];
        if (column.leads || !value.is_given() || (value.is_text() && value.size == 0)) return;
        spell_plainly(label(column), value);
    });
}

}  // namespace

std::string write_header(const Frame& frame, char delimiter) {
    Output out;
    for (const auto& [series, is_answer] : labelled(frame)) {
        write_cell(out, Value::of(Kind::Cell, series->label), delimiter);
        out << delimiter;
    }
    out.room(0)[-1] = '\n';
    return std::move(out).take();
}

CHANFAST_FLATTEN std::string write_delimited(const Frame& frame, char delimiter) {
    std::vector<std::pair<std::span<const Value>, bool>> all;
    for (const auto& [series, is_answer] : labelled(frame))
        all.emplace_back(series->values, is_answer);
    Output out = output_for(frame);
    for (std::size_t row = 0; const std::size_t origin : frame.origins) {
        for (const auto& [values, is_answer] : all) {
            const std::size_t at = is_answer ? row : origin;
            if (at < values.size()) write_cell(out, values[at], delimiter, frame.plain);
            out << delimiter;
        }
        out.room(0)[-1] = '\n';
        ++row;
    }
    return std::move(out).take();
}

std::string write_json_lines(const Frame& frame) {
    const std::vector<std::string> own_keys = json_keys(frame.columns);
    const std::vector<std::string> answer_keys = json_keys(frame.answers);
    Output out = output_for(frame);
    for (std::size_t row = 0; const std::uint32_t origin : frame.origins) {
        char mark = '{';
        const auto member = [&](const std::string& key, Value value) {
            if (value.kind != Kind::Absent)
                spell_in_json(out << std::exchange(mark, ',') << key, value);
        };
        for_own_columns(frame, origin,
                        [&](auto i) { member(own_keys[i], frame.columns[i][origin]); });
        for (std::size_t i = 0; i < answer_keys.size(); ++i) {
            member(answer_keys[i], frame.answers[i][row]);
        }
        out << "}\n";
        ++row;
    }
    return std::move(out).take();
}

std::string write_lines(const Frame& frame) {
    Output out = output_for(frame);
    for (std::size_t row = 0; const std::uint32_t origin : frame.origins) {
        const std::size_t start = out.size();
        write_line(out, frame, row, origin);
        // A file's control characters would break the line, or give orders to a terminal.
        std::ranges::replace_if(out.since(start), [](char c) { return (c & 0xE0) == 0; }, ' ');
        out << '\n';
        ++row;
    }
    return std::move(out).take();
}

}  // namespace chanfast::eval
