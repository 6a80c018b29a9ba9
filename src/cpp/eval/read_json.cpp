// The part of Reader that takes JSON: an object a line, or a document.
#include <utility>

#include "eval/lines.hpp"
#include "eval/read.hpp"

namespace chanfast::eval {
namespace {

/// JSON on one line, where the NaN and Infinity that Python writes have become null and text.
std::string mended(std::string_view json) {
    constexpr auto kMeant =
        std::to_array<std::pair<std::string_view, std::string_view>>({{"NaN", "null"},
                                                                      {"Infinity", "\"inf\""},
                                                                      {"-Infinity", "\"-inf\""},
                                                                      {"\n", ""},
                                                                      {"\r", ""},
                                                                      {"  ", ""}});
    std::string out;
    for (bool quoted = false; !json.empty();) {
        const auto word = std::ranges::find_if(
            kMeant, [&](const auto& each) { return !quoted && json.starts_with(each.first); });
        const std::string_view next = json.substr(0, json.front() == '\\' ? 2 : 1);
        quoted = quoted != (next == "\"");
        out += word == kMeant.end() ? next : word->second;
        json.remove_prefix(word == kMeant.end() ? next.size() : word->first.size());
    }
    return out;
}

}  // namespace

void Reader::add_json_line(std::string_view line) {
    const std::size_t known = frame_.columns.size();
    try {
        members_.clear();
        json::scan_line(line, [this](auto key, auto value) { note_member(key, value); });
        add_members(line);
    } catch (const Error& problem) {
        for (; frame_.columns.size() > known; frame_.columns.pop_back()) {
            columns_.erase(frame_.columns.back().name);
        }
        add_cells(problem);
    }
}

std::size_t Reader::read_document(std::string_view rest) {
    const std::size_t space = std::min(rest.find_first_not_of(" \t\r\n"), rest.size());
    // A carriage return waits for the line feed that may follow it.
    if (!ended_ && rest == "\r") return 0;
    if (space != 0) {
        const std::size_t size =
            !ended_ && space == rest.size() && rest.back() == '\r' ? space - 1 : space;
        line_ += count_line_ends(rest.substr(0, size));
        return size;
    }
    if (rest.empty() && !(ended_ && in_array_)) return 0;

    return read_item(rest);
}

/// A bracket, a comma or a record.
std::size_t Reader::read_item(std::string_view rest) {
    bool is_cut = false;
    try {
        const char mark = rest.empty() ? '\0' : rest.front();
        if (in_array_ ? mark == ']' || (mark == ',' && last_mark_ == '}') : mark == '[') {
            in_array_ = (last_mark_ = mark) != ']';
            return 1;
        }
        if (in_array_ && (last_mark_ == '}' || rest.empty())) {
            throw Error(Errc::Malformed, rest.empty() ? "the file ends before its array does"
                                                      : "bad JSON: expected ',' or ']'");
        }
        members_.clear();
        const std::size_t size =
            json::scan_start(rest.substr(0, kMaxLineBytes), false, line_,
                             [this](auto key, auto value) { note_member(key, value); });
        if (size == 0 && rest.size() > kMaxLineBytes) throw too_long();
        is_cut = size == 0 && ended_;
        if (is_cut) json::scan_start(rest, true, line_, [](auto, auto) {});  // It throws the cause.
        if (size == 0) return 0;
        add_members(rest.substr(0, size));
        line_ += count_line_ends(rest.substr(0, size));
        last_mark_ = '}';
        return size;
    } catch (const Error& problem) {
        if (is_cut || (ended_ && rest.find('}') == kNowhere)) {  // No later row is lost.
            cut_ = problem;
            in_array_ = false;
            used_ = buffer_->size();
            return 0;
        }
        if (frame_.rows != 0) return 0;  // They are answered first.
        throw Error(problem.code, "line " + std::to_string(line_) + ", record " +
                                      std::to_string(rows_ + 1) + ": " + problem.what());
    }
}

/// Values stay as they are written, so that no number is rounded on its way through.
void Reader::note_member(std::string_view key, std::string_view written) {
    std::uint32_t column = members_.empty() ? 0 : members_.back().first + 1;
    if (column >= frame_.columns.size() || frame_.columns[column].name != key) {
        const auto [found, is_new] = columns_.try_emplace(std::string(key), columns_.size());
        if (is_new) frame_.columns.push_back({found->first});
        column = found->second;
    }
    const auto has = [&](char c) { return written.find(c) != kNowhere; };
    if (written[0] != '"' && (has('N') || has('I') || has('\n') || has('\r'))) {
        written = frame_.keep(mended(written));
    }
    Cell value = written == "null" ? Cell() : Cell(batch::Json{written});
    if (written[0] == '"') {
        value = has('\\') ? frame_.keep(json::parse(written).string(key))
                          : written.substr(1, written.size() - 2);
    }
    members_.emplace_back(column, value);
}

void Reader::add_members(std::string_view written) {
    const std::size_t row = start_row();
    if (written[0] != '{') {
        frame_.refuse(row,
                      {Errc::Malformed, "the record must be a mapping, not " + quote(written)});
    }
    for (const auto& [column, value] : members_) {
        Input& input = frame_.columns[column];
        if (input.cells.size() > row) {
            frame_.refuse(row, {Errc::Malformed, "the key " + quote(input.name) + " is repeated"});
            continue;
        }
        set_cell(input, row, value);
        frame_.keys.push_back(column);
    }
    frame_.key_ends.push_back(frame_.keys.size());
}

}  // namespace chanfast::eval
