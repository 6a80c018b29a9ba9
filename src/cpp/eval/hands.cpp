#include "eval/hands.hpp"

#include "base/keys.hpp"
#include "batch/hand_stage.hpp"
#include "batch/occasion_stage.hpp"
#include "table/reading.hpp"

namespace chanfast::eval {
namespace {

using batch::kOccasionColumns;

/// Beside this, ids may be padded. A log's always may, whatever other columns it has.
Column no_melds() {
    static constexpr std::uint8_t kNone = 0;
    return Column::matrix({&kNone, 1, 0}, 1);
}

/// The kernels read a text only if it is a whole hand, so melds in short form are put after it. A
/// row with any other melds gets a stand-in, and is listed in `left`.
Column with_melds(Frame& frame, const Column& cards, const Column& melds, std::vector<Cell>& cells,
                  std::vector<std::size_t>& left) {
    constexpr std::string_view kStandIn = "2233445566778899v 223w";
    std::string& joined = frame.texts.emplace_front();
    std::vector<std::pair<std::size_t, std::size_t>> ends;
    for (std::size_t row = 0; row < frame.rows; ++row) {
        const std::string_view hand = cards.text_at(row).text;
        const std::string_view laid = melds.text_at(row).text;
        const bool has_none = laid.empty() && is_missing(melds[row]);
        const bool joins = is_short_melds(laid) && hand.find('[') == std::string_view::npos &&
                           hand.find_last_of("vwsc") + 1 == hand.size() && hand.size() < 64;
        const bool is_left = hand.empty() || !(has_none || joins);
        cells.emplace_back(is_left ? kStandIn : hand);
        if (is_left) left.push_back(row);
        if (!is_left && joins)
            ends.emplace_back(row, ((joined.append(hand) += ' ') += laid).size());
    }
    for (std::size_t start = 0; const auto& [row, end] : ends) {
        cells[row] = std::string_view(joined).substr(start, end - start);
        start = end;
    }
    Column whole = frame.column_of(cells);
    if (!cards.buffers.empty()) whole.buffers = cards.buffers;
    return whole;
}

std::uint8_t logged_card(const Cell& cell, std::string_view name) {
    return read_at("the winning card",
                   [&] { return kOccasionColumns[0].code(as_scalar(cell), name); });
}

std::uint8_t logged_source(const Cell& cell, std::string_view name) {
    const Cell scalar = as_scalar(cell);
    if (is_missing(scalar)) return batch::kNeverValid;
    const auto* text = scalar.as<std::string_view>();
    const std::string key = text != nullptr ? plain_name(*text) : "";
    return kOccasionColumns[1].code(text != nullptr ? Cell(std::string_view(key)) : scalar, name);
}

std::uint8_t logged_flag(const Cell& cell, std::string_view name) {
    constexpr auto kYes = std::to_array<std::string_view>({"true", "t", "yes", "y", "x"});
    constexpr auto kNo = std::to_array<std::string_view>({"false", "f", "no", "n"});
    const Cell scalar = as_scalar(cell);
    const auto* text = scalar.as<std::string_view>();
    if (text == nullptr) return is_missing(scalar) ? 0 : kOccasionColumns[2].code(scalar, name);
    const std::string word = plain_name(*text);
    if (find_key<int>(kYes, word)) return 1;
    if (find_key<int>(kNo, word)) return 0;
    throw Error(Errc::BadArgument,
                std::string(name) + " must be true or false, not " + quote(*text));
}

/// The batch's meanings, for cells that have yet to be typed.
constexpr std::array<batch::Meaning, 5> kLogged{{
    {"card", &batch::Occasions::card, logged_card},
    {"source", &batch::Occasions::source, logged_source},
    {"thong", &batch::Occasions::thong, logged_flag, true},
    {"dia_u", &batch::Occasions::dia_u, logged_flag, true},
    {"pha_thien", &batch::Occasions::pha_thien, logged_flag, true},
}};

}  // namespace

Hand hand_in(const Cell& cell, const Numbering& numbering) {
    Typist typist(numbering);
    const Cell typed = typist.hand(cell);
    const std::array cells{is_missing(typed) ? cell : typed};
    return batch::hand_at({1, {.layout = batch::Layout::Cells, .rows = 1, .cells = cells}}, 0);
}

Card card_in(const Cell& cell, const Numbering& numbering) {
    return static_cast<Card>(kOccasionColumns[0](Typist(numbering).card(cell)));
}

PackedRows::PackedRows(Frame& frame, const Column& cards, const Column& melds, const Error& missing)
    : rows_(frame.rows), words_(batch::kMeldedColumns * rows_) {
    const batch::Kernel& kernel = batch::active_kernel();
    const batch::Hands given{rows_, cards, melds};
    const batch::Hands padded{rows_, cards, given.has_melds() ? melds : no_melds()};
    const auto read_alone = [&](std::size_t row) {
        frame.try_row(row, [&] {
            is_missing(cards[row]) ? frame.refuse(row, missing)
                                   : put(words_, row, batch::hand_at(padded, row));
        });
    };
    std::vector<Cell> cells;
    std::vector<std::size_t> left;
    const bool are_numbers = cards.has_lists() || cards.layout == batch::Layout::Matrix;
    const batch::Hands hands =
        given.has_melds() && !are_numbers
            ? batch::Hands{rows_, with_melds(frame, cards, melds, cells, left)}
            : given;
    batch::HandStage stage(kernel, hands);
    std::vector<std::uint8_t> marks(rows_);
    // A kernel takes no array whose rows are too long for any hand.
    const bool fits = cards.values.width <= kKinds && melds.values.width <= batch::kMostMeldColumns;
    for (std::size_t first = 0, end = rows_; first < rows_; first = end) {
        if (fits) {
            const batch::Block block =
                stage.block(first, std::min(batch::kBlockRows, rows_ - first));
            end = first + block.rows;
            if (kernel.pack(block, words_.data(), batch::kMeldedColumns, rows_)) continue;
            kernel.mark_bad(block, Sizes::Either, marks.data());
        }
        for (std::size_t row = first; row < end; ++row) {
            if (!fits || marks[row] != 0) read_alone(row);
        }
    }
    std::ranges::for_each(left, read_alone);
}

void PackedRows::put(std::vector<Word>& words, std::size_t row, const Hand& hand) const {
    for (const Word word : batch::to_columns(hand)) words[std::exchange(row, row + rows_)] = word;
}

batch::Hands PackedRows::only(std::span<const Presence> states) {
    constexpr Hand kStandIn{{set_of(kStandInCard), 0b111'111'111, 0}, {}};
    if (all_given(states))
        return {.rows = rows_, .packed = {words_.data(), batch::kMeldedColumns, rows_}};
    patched_ = words_;
    for (std::size_t row = 0; row < rows_; ++row) {
        if (states[row] != Presence::Given) put(patched_, row, kStandIn);
    }
    return {.rows = rows_, .packed = {patched_.data(), batch::kMeldedColumns, rows_}};
}

OccasionRows::OccasionRows(Frame& frame, const batch::Occasions& columns, const PackedRows& hands,
                           std::span<Presence> scored) {
    for (std::size_t i = 0; i < codes_.size(); ++i) {
        const Column& column = columns.*kLogged[i].column;
        codes_[i].resize(frame.rows, i == 0 ? batch::kNoCard : 0);
        if (column.layout == batch::Layout::Nulls && i != 1) continue;
        batch::CodeStage stage(batch::active_kernel(), kLogged[i]);
        for (std::size_t first = 0; first < frame.rows; first += batch::kBlockRows) {
            const std::size_t rows = std::min(batch::kBlockRows, frame.rows - first);
            std::copy_n(stage.block({column, first, rows}), rows, &codes_[i][first]);
        }
    }

    // A stage passes small numbers on unchecked, and marks what it cannot read.
    const auto code = [&](std::size_t i, std::size_t row, std::size_t count) {
        std::uint8_t& found = codes_[i][row];
        if (found >= count && (i != 0 || found != batch::kNoCard))
            found = kLogged[i]((columns.*kLogged[i].column)[row]);
        return found;
    };
    for (std::size_t row = 0; row < frame.rows; ++row) {
        const bool is_wanted = std::exchange(scored[row], Presence::Absent) == Presence::Given;
        frame.try_row(row, [&] {
            if (!is_wanted || code(1, row, kSources.size()) == batch::kNeverValid) return;
            completed(hands[row],
                      {static_cast<Card>(code(0, row, kKinds)), static_cast<Source>(codes_[1][row]),
                       code(2, row, 2) != 0, code(3, row, 2) != 0, code(4, row, 2) != 0});
            scored[row] = Presence::Given;
        });
        if (scored[row] == Presence::Given) continue;
        for (auto& codes : codes_) codes[row] = 0;
        codes_[0][row] = static_cast<std::uint8_t>(PackedRows::kStandInCard);
        codes_[1][row] = static_cast<std::uint8_t>(Source::OwnDraw);
    }
}

batch::Occasions OccasionRows::columns() const {
    const auto column = [&](std::size_t i) {
        return Column::numbers(batch::Array::of_bytes(codes_[i].data()), codes_[i].size());
    };
    return {column(0), column(1), column(2), column(3), column(4)};
}

}  // namespace chanfast::eval
