#include "eval/write.hpp"

#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// Calls `visit(index)` for the columns of a row that are to be written, in the row's own order.
template <class Visit>
void for_own_columns(const Frame& frame, const Labels& labels, std::size_t row,
                     const Visit& visit) {
    const bool keyed = !frame.key_ends.empty();
    const std::size_t end = keyed ? frame.key_ends[row] : frame.columns.size();
    for (std::size_t i = keyed && row != 0 ? frame.key_ends[row - 1] : 0; i < end; ++i) {
        const std::size_t index = keyed ? frame.keys[i] : i;
        if (!labels.at(index).empty()) visit(index);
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

/// Whether a spreadsheet would run the text as a formula, or drop the plus of one such as `+84`
/// that is known to be no number.
CHANFAST_INLINE bool needs_apostrophe(std::string_view text, bool untyped) {
    text = trim(text);
    const char first = text.empty() ? ' ' : text.front();
    if (first == '-' || (first == '+' && untyped)) return !is_signed_number(text);
    return first == '=' || first == '@' || first == '+';
}

void write_quoted(Output& out, std::string_view text, bool apostrophe) {
    out << (apostrophe ? "\"'" : "\"");
    for (std::size_t at = 0; (at = text.find('"')) != std::string_view::npos;
         text.remove_prefix(at + 1))
        out << text.substr(0, at + 1) << '"';
    out << text << '"';
}

CHANFAST_INLINE void write_text(Output& out, std::string_view text, char delimiter, bool untyped,
                                bool plain = false) {
    const bool apostrophe = needs_apostrophe(text, untyped);
    if (!plain && has_special(text, delimiter, '"', ';')) {
        write_quoted(out, text, apostrophe);
    } else {
        (apostrophe ? out << '\'' : out) << text;
    }
}

/// Writes what has been spelled in `aside`, in quotes if it needs them, and empties that.
CHANFAST_INLINE void write_spelled(Output& out, Output& aside, char delimiter) {
    const std::string_view text = aside.text();
    if (has_special(text, delimiter, '"', ';')) {
        write_quoted(out, text, false);
    } else {
        out << text;
    }
    aside.end_at(aside.since(0).data());
}

CHANFAST_INLINE void write_cell(Output& out, Output& aside, const Frame& frame,
                                const Column& column, std::size_t row, char delimiter) {
    const Cell cell = column.layout == batch::Layout::Cells ? column.cells[row] : column[row];
    if (const auto* text = cell.as<std::string_view>()) {
        write_text(out, *text, delimiter, frame.untyped, frame.plain);
    } else if (spell_plainly(aside, column, row)) {
        write_spelled(out, aside, delimiter);
    }
}

std::vector<const Answer*> wanted_answers(const Frame& frame) {
    std::vector<const Answer*> all;
    for (const Answer& answer : frame.answers) {
        if (answer.wanted) all.push_back(&answer);
    }
    return all;
}

/// With room for about what the frame will take.
Output output_for(const Frame& frame) {
    return Output(frame.origins.size() * 12 * (frame.columns.size() + frame.answers.size()));
}

std::string json_key(std::string_view name) {
    json::TextWriter writer;
    return writer.key(name).text();
}

void write_line(Output& out, const Frame& frame, const Labels& labels, std::size_t row) {
    const std::size_t origin = frame.origins[row];
    for (const Input& input : frame.columns) {
        const Cell cell = input.leads ? input.column[origin] : Cell();
        if (const auto* text = cell.as<std::string_view>()) {
            out << trim(*text);
        } else if (input.leads) {
            spell_plainly(out, input.column, origin);
        }
    }
    std::string_view mark = "  # ";
    const auto label = [&](std::string_view name) -> Output& {
        return out << std::exchange(mark, "; ") << name << ": ";
    };
    for (const Answer& answer : frame.answers) {
        if (!answer.wanted || answer.states[row] == Presence::Absent) continue;
        const auto& [name, type, forms, needs] = answer.field;
        if (!answer.has(row)) {
            label(name) << "none";
        } else if (type == Type::Call) {
            label(name) << format_call(answer.call(row), frame.rules_at(row));
        } else if (type != Type::Cards || answer.low[row] != 0) {
            spell_plainly(label(name), frame, answer, row);
        }
    }
    for_own_columns(frame, labels, origin, [&](std::size_t i) {
        const Input& input = frame.columns[i];
        const Cell cell = input.column[origin];
        const auto* text = cell.as<std::string_view>();
        if (input.leads || is_missing(cell) || (text != nullptr && text->empty())) return;
        spell_plainly(label(labels[i]), input.column, origin);
    });
}

}  // namespace

Output write_header(const Labels& labels, char delimiter) {
    Output out;
    for (const std::string& label : labels) {
        write_text(out, label, delimiter, true);
        out << (&label != &labels.back() ? delimiter : '\n');
    }
    return out;
}

CHANFAST_FLATTEN Output write_delimited(const Frame& frame, const Places& places, char delimiter) {
    std::vector<const Column*> columns;
    for (const auto& place : places)
        columns.push_back(place ? &frame.columns.at(*place).column : nullptr);
    const std::vector<const Answer*> answers = wanted_answers(frame);
    Output out = output_for(frame);
    if (columns.empty() && answers.empty()) return out;
    Output aside(1);
    for (std::size_t row = 0; const std::size_t origin : frame.origins) {
        for (const Column* column : columns) {
            if (column != nullptr) write_cell(out, aside, frame, *column, origin, delimiter);
            out << delimiter;
        }
        for (const Answer* answer : answers) {
            if (answer->has(row) && answer->field.type < Type::Text) {
                spell_plainly(out, frame, *answer, row);
            } else if (answer->has(row) && answer->field.type == Type::Text) {
                write_text(out, answer->text(row), delimiter, false);
            } else if (answer->has(row)) {
                spell_plainly(aside, frame, *answer, row);
                write_spelled(out, aside, delimiter);
            }
            out << delimiter;
        }
        out.room(0)[-1] = '\n';
        ++row;
    }
    return out;
}

Output write_json_lines(const Frame& frame, const Labels& labels) {
    const std::vector<const Answer*> answers = wanted_answers(frame);
    std::vector<std::string> keys;
    std::ranges::transform(labels, std::back_inserter(keys), json_key);
    for (const Answer* answer : answers) keys.push_back(json_key(answer->field.name));
    Output out = output_for(frame);
    for (std::size_t row = 0; const std::uint32_t origin : frame.origins) {
        char mark = '{';
        const auto key = [&](std::size_t i) -> Output& {
            return out << std::exchange(mark, ',') << keys[i];
        };
        for_own_columns(frame, labels, origin,
                        [&](auto i) { spell_in_json(key(i), frame.columns[i].column, origin); });
        for (std::size_t i = labels.size(); const Answer* answer : answers) {
            if (answer->has(row)) spell_in_json(key(i), frame, *answer, row);
            if (answer->states[row] == Presence::Null) key(i) << "null";
            ++i;
        }
        out << (mark == '{' ? "{}\n" : "}\n");
        ++row;
    }
    return out;
}

Output write_lines(const Frame& frame, const Labels& labels) {
    Output out = output_for(frame);
    for (std::size_t row = 0; row < frame.origins.size(); ++row) {
        const std::size_t start = out.size();
        write_line(out, frame, labels, row);
        // A file's control characters would break the line, or give orders to a terminal.
        std::ranges::replace_if(out.since(start), [](char c) { return (c & 0xE0) == 0; }, ' ');
        out << '\n';
    }
    return out;
}

}  // namespace chanfast::eval
