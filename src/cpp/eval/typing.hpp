// Giving types to a log's cells, which people and their programs write as text: `NULL`, `22.0` or
// `[0, 0, 3]`. What a typed cell means as a hand, a card or a source is for batch/cells.hpp to say.
#pragma once

#include <optional>
#include <unordered_map>

#include "base/json.hpp"
#include "eval/frame.hpp"

namespace chanfast::eval {

/// The cell without its padding, or missing if it is empty or spells a null, as `NULL` does.
Cell tidied(const Cell& cell);
/// That, and a number or a flag if it spells one.
Cell as_scalar(const Cell& cell);
/// Lists and mappings as a tree, whether they are typed or are text from JSON, Python or SQL.
json::Value as_tree(const Cell& cell);
/// The same for a mapping that has been through a table, and may have become a list of pairs.
json::Value as_mapping(const Cell& cell);

/// Whether it is melds in short form and nothing else, as `[5v 5v] [8w 8s]` is.
bool is_short_melds(std::string_view text);

/// A decimal number, such as `-1.5` or `2.2e+01`, that a double holds to the unit.
std::optional<double> real_in(std::string_view text);
/// A cell in words, for a message.
std::string shown(const Cell& cell);

/// Another server's numbers for the cards, or else our ids.
class Numbering {
public:
    /// `numbers` are one or four for each card, in id order, or none.
    explicit Numbering(std::span<const std::int64_t> numbers = {},
                       std::int64_t padding = id_of(Card::None));

    bool is_ours() const { return cards_.empty(); }
    /// Card::None for the padding, and nothing for a number that is no card's.
    std::optional<Card> find(std::int64_t number) const;
    /// Throws BadCard at a number that is not the server's. Ours pass as they are.
    std::int64_t id(std::int64_t number) const;

private:
    std::unordered_map<std::int64_t, Card> cards_;
};

/// Types the cells that hold cards. What it gives lives as long as it does.
class Typist {
public:
    explicit Typist(const Numbering& numbering) : numbering_(numbering) {}

    Cell hand(const Cell& cell);
    Cell melds(const Cell& cell);
    Cell card(const Cell& cell) const;

    /// A frame's column with every cell typed. It is the same column if they all are already.
    Column hands(Frame& frame, const Column& column);
    Column melds(Frame& frame, const Column& column);
    Column cards(Frame& frame, const Column& column);

private:
    struct Items {
        std::vector<Cell> cells;
        Column column;
    };

    template <class IsTyped, class Type>
    Column each(Frame& frame, const Column& column, const IsTyped& is_typed, const Type& type);
    Cell cell_of(const json::Value& value, bool numbered);
    Cell list_of(std::vector<Cell> cells);

    const Numbering& numbering_;
    std::forward_list<Items> lists_;
    std::forward_list<std::string> texts_;
};

}  // namespace chanfast::eval
