#include "eval/read.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "eval/hands.hpp"
#include "eval/lines.hpp"

namespace chanfast::eval {
namespace {

// A frame is small enough to stay in the cache, however wide its rows are when written in full.
constexpr std::size_t kFrameRows = 8192;
constexpr std::size_t kFrameCells = 1 << 17;

/// Appends the quoted cell that opens at `at`. Gives the place after it, if it is closed.
std::size_t unquote(std::string_view text, std::size_t at, std::string& cell) {
    while (true) {
        const std::size_t close = text.find('"', ++at);
        if (close == kNowhere) return kNowhere;
        cell += text.substr(at, close - at);
        at = close + 1;
        if (!text.substr(at).starts_with('"')) return at;
        cell += '"';
    }
}

/// Whether no cell has quotes, or would need them in any output.
bool is_plain(std::string_view rows, char delimiter) {
    return std::ranges::all_of(std::array{'"', ',', ';', '\t'},
                               [&](char c) { return c == delimiter || rows.find(c) == kNowhere; });
}

bool is_blank(std::string_view cell) { return trim(cell).empty(); }

/// Some cards, or many numbers: the hand may have its melds apart, or another server's numbering.
bool looks_like_hand(std::string_view cell) try {
    const bool is_numbers = cell.find_first_not_of("0123456789 []") == kNowhere;
    return is_numbers ? cell.size() >= kWaitingSize : hand_in(cell, Numbering()).size() != 0;
} catch (const Error& problem) {
    return problem.code == Errc::WrongSize && cell.find_first_of("23456789") != kNowhere;
}

/// Cuts the text from `at` to `end` at each delimiter, which it looks for in eight bytes at a time.
void split(std::string_view text, std::size_t at, std::size_t end, char delimiter,
           std::vector<std::string_view>& cells) {
    constexpr std::uint64_t kLows = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t wanted =
        0x0101010101010101 * std::uint64_t{static_cast<std::uint8_t>(delimiter)};
    const auto cut_at = [&](std::size_t stop) {
        cells.emplace_back(text.data() + at, stop - at);
        at = stop + 1;
    };
    std::size_t next = at;
    for (; next < end && next + 8 <= text.size(); next += 8) {
        const std::uint64_t bytes = batch::load_as<std::uint64_t>(&text[next]) ^ wanted;
        // The top bit of each byte that is now zero.
        for (std::uint64_t found = ~(((bytes & kLows) + kLows) | bytes | kLows); found != 0;
             found &= found - 1) {
            const std::size_t stop = next + (static_cast<std::size_t>(std::countr_zero(found)) / 8);
            if (stop < end) cut_at(stop);
        }
    }
    for (; next < end; ++next) {
        if (text[next] == delimiter) cut_at(next);
    }
    cut_at(end);
}

/// Whether two cells may be the halves of a number such as `12,000`.
bool has_thousands(std::span<const std::string_view> cells) {
    const auto is_digits = [](std::string_view cell) {
        return !cell.empty() && cell.find_first_not_of("-0123456789") == kNowhere;
    };
    return std::ranges::adjacent_find(cells, [&](auto high, auto low) {
               return low.size() == 3 && is_digits(high) && is_digits(low);
           }) != cells.end();
}

}  // namespace

Reader::Reader(Syntax syntax, std::vector<std::string> names, char delimiter, std::int64_t header,
               std::string_view key)
    : syntax_(syntax),
      names_(std::move(names)),
      delimiter_(delimiter),
      header_(header),
      key_(plain_name(key)),
      order_(kMaxColumns + 1) {
    for (const std::string& name : names_) {
        plain_names_.push_back(plain_name(name));
        longest_name_ = std::max(longest_name_, name.size());
    }
    follow_header(plain_names_);
    start_frame();
}

void Reader::feed(std::optional<std::string_view> bytes) {
    // Frames may still show the old buffer.
    auto joined = std::make_shared<std::string>(*buffer_, used_);
    *joined += bytes.value_or("");
    buffer_ = std::move(joined);
    used_ = 0;
    ended_ = !bytes;
    has_returns_ = buffer_->find('\r') != kNowhere;
    plain_ = syntax_ == Syntax::Delimited && is_plain(*buffer_, delimiter_);
}

void Reader::start_frame() {
    frame_ = {};
    frame_.unit = syntax_ == Syntax::Sheet ? "row" : "line";
    frame_.before = rows_;
    frame_.numbered = syntax_ == Syntax::JsonDocument;
    frame_.untyped = syntax_ < Syntax::Sheet;
    columns_.clear();
    for (const std::string& name : names_) frame_.columns.push_back({name});
}

Frame Reader::take() {
    frame_.plain = plain_;
    frame_.source = buffer_;
    frame_.buffers = {*buffer_};
    for (Input& input : frame_.columns) input.cells.reserve(last_rows_ + (last_rows_ / 8));
    while (frame_.rows < kFrameRows && frame_.rows * frame_.columns.size() < kFrameCells) {
        const std::string_view rest = std::string_view(*buffer_).substr(used_);
        const std::size_t size = frame_.numbered ? read_document(rest) : read_line(rest);
        used_ += size;
        if (size != 0) continue;
        cells_.clear();
        if (cut_) add_cells(std::exchange(cut_, std::nullopt));
        break;
    }
    for (Input& input : frame_.columns) frame_.show_cells(input);
    rows_ += static_cast<std::int64_t>(frame_.rows);
    if (frame_.rows != 0) last_rows_ = frame_.rows;
    Frame done = std::move(frame_);
    start_frame();
    return done;
}

void Reader::add_row(std::int64_t number, std::vector<SheetCell> cells) {
    line_ = number;
    cells_.clear();
    cells.resize(std::min(cells.size(), order_.size()));
    for (SheetCell& cell : cells) cells_.push_back(frame_.keep(std::move(cell.text)));
    const std::size_t row = frame_.rows;
    if (line_ > header_ && !is_header()) add_cells({});
    for (std::size_t i = 0; frame_.rows != row && i < cells.size(); ++i) {
        Cell& cell = frame_.columns[order_[i]].cells[row];
        if (cells[i].is_json) cell = batch::Json{cells_[i]};
        if (cells_[i].empty()) cell = {};
        if (!cells[i].flaw.empty()) frame_.broken.push_back({row, order_[i], cells[i].flaw});
    }
}

/// The place after the line end at `at`, or 0 if it takes more of the file to know.
std::size_t Reader::past_line_end(std::string_view rest, std::size_t at) const {
    if (at < rest.size() && rest[at] == '\n') return at + 1;
    if (at + 1 >= rest.size()) return ended_ ? rest.size() : 0;
    return at + (rest[at + 1] == '\n' ? 2 : 1);
}

std::size_t Reader::read_line(std::string_view rest) {
    const std::size_t end = has_returns_ ? find_line_end(rest) : rest.find('\n');
    const std::string_view line = rest.substr(0, end);
    const std::size_t size = past_line_end(rest, line.size());
    cells_.clear();
    if (skipping_ || line.size() > kMaxLineBytes) {
        if (!skipping_) add_cells(too_long());
        line_ += skipping_ ? 0 : 1;
        skipping_ = size == 0;
        return skipping_ ? line.size() : size;
    }
    if (size == 0) return 0;
    if (syntax_ == Syntax::Delimited) return read_delimited(rest, line.size());

    if (syntax_ == Syntax::Text) {
        cells_.push_back(trim(line.substr(0, line.find('#'))));
        add_cells({});
    } else if (!is_blank(line)) {
        add_json_line(trim(line));
    }
    ++line_;
    return size;
}

/// Fills `cells_` from `at` on, where some may be quoted. Gives the end of the row, which may be in
/// a later line; or kNowhere, if it takes more of the file to know.
std::size_t Reader::cut_cells(std::string_view rest, std::size_t at, std::size_t line_end,
                              std::optional<Error>& problem) {
    const auto is_padding = [this](char c) { return c != delimiter_ && (c == ' ' || c == '\t'); };
    std::size_t end = line_end;
    while (at <= end) {
        std::size_t open = at;
        while (open < end && is_padding(rest[open])) ++open;
        const bool is_quoted = open < end && rest[open] == '"';
        if (is_quoted) {
            at = unquote(rest.substr(0, kMaxLineBytes), open, frame_.texts.emplace_front());
            if (at == kNowhere && !ended_ && rest.size() < kMaxLineBytes) return kNowhere;
            if (at != kNowhere && at > end) end = at + find_line_end(rest.substr(at));
        }
        const std::size_t stop = std::min(rest.substr(0, end).find(delimiter_, at), end);
        const std::string_view bare = rest.substr(0, stop).substr(std::min(at, stop));
        if (!is_quoted) {
            cells_.push_back(bare);
        } else if (at != kNowhere && is_blank(bare)) {
            cells_.emplace_back(frame_.texts.front());
        } else if (at != kNowhere && end == line_end) {
            cells_.push_back(
                rest.substr(open, stop - open));  // `"Ba" Lan` was not quoted after all.
        } else {
            // Only this line is lost: the quote must not swallow the rows after it.
            problem =
                Error(Errc::Malformed, "the quote that opens cell " +
                                           std::to_string(cells_.size() + 1) + " is never closed");
            return line_end;
        }
        at = stop + 1;
    }
    return end;
}

std::size_t Reader::read_delimited(std::string_view rest, std::size_t line_end) {
    // Where files were joined, each may have brought its byte order mark.
    std::size_t at = rest[0] == '\xEF' && rest.starts_with("\uFEFF") ? 3 : 0;
    std::optional<Error> problem;
    std::size_t end = plain_ ? line_end : cut_cells(rest, at, line_end, problem);
    if (end == kNowhere) return 0;
    if (plain_) split(rest, at, end, delimiter_, cells_);

    if (end > kMaxLineBytes || (end != line_end && quotes_a_row())) {
        cells_.clear();
        problem = end > kMaxLineBytes
                      ? too_long()
                      : Error(Errc::Malformed, "a quote in this row is closed only in a later row");
        end = line_end;
    }
    const std::size_t size = past_line_end(rest, end);
    if (size == 0) return 0;
    if (line_ > header_ && (problem || !is_header())) add_cells(std::move(problem));
    if (end != line_end) {
        const std::string_view later = rest.substr(line_end, end - line_end);
        const auto is_full = [&](std::string_view lines) {
            return named_ > 1 && std::cmp_less(named_ - 2, std::ranges::count(lines, delimiter_));
        };
        if (is_full(rest.substr(0, line_end)) && is_full(later))
            doubt("a quote joins lines that look like rows into one cell");
        line_ += count_line_ends(later);
    }
    ++line_;
    return size;
}

/// Whether a cell of several lines has a hand where the hands' column would be without its quotes.
bool Reader::quotes_a_row() const {
    for (std::size_t place = 0; place < cells_.size(); ++place) {
        std::string_view lines = cells_[place];
        if (find_line_end(lines) == lines.size()) continue;
        for (std::vector<std::string_view> row(place); !lines.empty(); row.clear()) {
            const std::size_t end = find_line_end(lines);
            split(lines, 0, end, delimiter_, row);
            if (row.size() > std::max<std::size_t>(key_place_, 1) &&
                looks_like_hand(row[key_place_]))
                return true;
            lines.remove_prefix(std::min(end + 1, lines.size()));
        }
    }
    return false;
}

/// Whether the cells are a header, as in tables that were joined: they have the name `key` in the
/// same place, or beside another of the first header's names. If so, the next rows follow it. One
/// whose names are mostly new or blank may be a row after all, so it also counts as a bad one.
bool Reader::is_header() {
    // Nearly every row is told from one by the length of its hand.
    constexpr std::size_t kShortestHand = 20;
    const std::string_view hand = key_place_ < cells_.size() ? trim(cells_[key_place_]) : "";
    const bool is_row = hand.size() >= kShortestHand &&
                        (hand.size() > longest_name_ || (hand[0] >= '0' && hand[0] <= '9'));
    if (is_row || names_.empty() || std::ranges::all_of(cells_, is_blank)) return false;

    std::vector<std::string> names;
    std::ranges::transform(cells_, std::back_inserter(names), plain_name);
    const auto keys = std::ranges::count(names, key_);
    if (keys == 0) return false;
    const auto known = std::ranges::count_if(names, [&](const std::string& name) {
        return !name.empty() && std::ranges::count(plain_names_, name) != 0;
    });
    if (known == keys && plain_name(hand) != key_) return false;
    follow_header(names);
    return !other_columns_ || std::cmp_greater(2 * known, named_);
}

void Reader::follow_header(const std::vector<std::string>& names) {
    std::multimap<std::string_view, std::size_t> left;
    for (std::size_t i = 0; i < plain_names_.size(); ++i) left.emplace(plain_names_[i], i);
    std::size_t spare = plain_names_.size();
    bool same = true;
    for (std::size_t i = 0; i < order_.size(); ++i) {
        const std::string_view name = i < names.size() ? names[i] : std::string_view();
        const auto found = left.lower_bound(name);
        const bool known = found != left.end() && found->first == name;
        order_[i] = known ? found->second : spare++;
        if (known) left.erase(found);
        same = same && (known || name.empty());
        if (!name.empty()) named_ = i + 1;
    }
    key_place_ = static_cast<std::size_t>(std::ranges::find(names, key_) - names.begin());
    other_columns_.reset();
    if (same && left.empty()) return;
    other_columns_ =
        Error(Errc::BadFile,
              "the header in " + std::string(frame_.unit) + ' ' + std::to_string(line_) +
                  " has other columns than the first: save each table as a file of its own");
}

std::size_t Reader::start_row() {
    frame_.places.push_back(line_);
    return frame_.rows++;
}

/// Adds the cells as a row, unless they say nothing.
void Reader::add_cells(std::optional<Error> problem) {
    if (!problem && std::ranges::all_of(cells_, is_blank)) return;
    const std::size_t row = start_row();
    const bool grows = names_.empty() || syntax_ == Syntax::Sheet;
    if (syntax_ >= Syntax::JsonLines) frame_.key_ends.push_back(frame_.keys.size());
    if (other_columns_) frame_.refuse(row, *other_columns_);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
        const std::size_t column = i < order_.size() ? order_[i] : kNowhere;
        if (grows && column != kNowhere && column >= frame_.columns.size())
            frame_.columns.resize(column + 1);
        if (column < frame_.columns.size()) {
            set_cell(frame_.columns[column], row, cells_[i]);
        } else if (!problem && !is_blank(cells_[i])) {
            problem = Error(Errc::Malformed, "the row has more cells than the " +
                                                 std::to_string(names_.size()) +
                                                 " of the header: put quotes around a cell with " +
                                                 quote({&delimiter_, 1}) + " in it");
        }
    }
    if (problem) {
        frame_.refuse(row, *problem);
    } else if (cells_.size() < named_ && syntax_ != Syntax::Sheet) {
        doubt("the row has fewer cells than the header");
    } else if (cells_.size() > names_.size() && !grows && has_thousands(cells_)) {
        frame_.refuse(row,
                      {Errc::Ambiguous,
                       "the row has more cells than the header, as if a number had a comma in it"});
    }
}

void Reader::doubt(std::string_view why) {
    ++doubts_.try_emplace(why, line_, 0).first->second.second;
}

}  // namespace chanfast::eval
