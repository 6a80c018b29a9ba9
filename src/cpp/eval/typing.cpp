#include "eval/typing.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "base/keys.hpp"
#include "text/lexer.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

constexpr std::string_view kBetween = " \t\r\n,;:";
constexpr std::string_view kOpeners = "[{(";
constexpr std::string_view kClosers = "]})";
constexpr std::string_view kInNumbers = "-+0123456789.eE[]{}(),; \t\r\n";

bool is_in(std::string_view marks, char c) { return std::ranges::find(marks, c) != marks.end(); }

std::optional<std::int64_t> integer_in(std::string_view text) {
    std::int64_t value = 0;
    const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
    if (read.ec != std::errc{}) return std::nullopt;
    if (read.ptr == text.data() + text.size()) return value;
    const double real = real_in(text).value_or(0.5);
    return real == std::trunc(real) ? std::optional(static_cast<std::int64_t>(real)) : std::nullopt;
}

std::string_view take(std::string_view& text, std::size_t size) {
    const std::string_view taken = text.substr(0, size);
    text.remove_prefix(taken.size());
    return taken;
}

/// The items up to the bracket that closes them. Commas and quotes may be left out, and a colon
/// after the first item makes them keys and values.
json::Value take_items(std::string_view& text, int depth) {
    if (depth > json::kMaxDepth) throw Error(Errc::TooLarge, "the cell is " + json::too_deep());
    json::Array items;
    bool keyed = false;
    while (take(text, text.find_first_not_of(kBetween)),
           !text.empty() && !is_in(kClosers, text.front())) {
        const char first = text.front();
        const std::string_view word = text.substr(0, text.find_first_of("[]{}(),;: \t\r\n"));
        if (is_in(kOpeners, first)) {
            items.push_back(take_items(text = text.substr(1), depth + 1));
        } else if (first == '"' || first == '\'') {
            items.push_back({std::string(take(text, text.find(first, 1)).substr(1))});
            take(text, 1);
        } else if (const auto number = integer_in(word)) {
            items.push_back({*number});
            take(text, word.size());
        } else {
            const std::string_view words = trim(take(text, text.find_first_of("[]{}(),;:")));
            const std::string plain = text::unaccented(words);
            items.push_back(plain == "true" || plain == "false"  ? json::Value{plain == "true"}
                            : plain == "none" || plain == "null" ? json::Value{}
                                                                 : json::Value{std::string(words)});
        }
        keyed = keyed || (items.size() == 1 && text.starts_with(':'));
    }
    if (take(text, 1).empty() != (depth == 0)) {
        throw Error(Errc::Malformed, "the brackets in the cell do not match");
    }
    if (!keyed) return {std::move(items)};
    json::Object members;
    for (std::size_t i = 0; i < items.size(); i += 2) {
        members.push_back({items[i].string("a key"), {}});
        if (i + 1 < items.size()) members.back().value = std::move(items[i + 1]);
    }
    return {std::move(members)};
}

bool has_only_numbers(std::string_view text) {
    return text.find_first_not_of(kInNumbers) == std::string_view::npos;
}

json::Value tree_of_text(std::string_view text) {
    if (const auto number = integer_in(text)) return {*number};
    // Only JSON has escapes, and only NumPy leaves out the commas between quotes.
    if (text.starts_with("{\"") || (text.starts_with("[\"") && is_in(text, '\\')))
        return json::parse(text, json::Reals::Python);
    const bool numbers = has_only_numbers(text);
    if (numbers || is_in(kOpeners, text.front())) {
        std::string_view rest = text;
        json::Value all = take_items(rest, 0);
        auto* items = std::get_if<json::Array>(&all.data);
        if (items != nullptr && items->size() == 1) return std::move(items->front());
        if (numbers) return all;
    }
    return {std::string(text)};
}

json::Value tree_of_typed(const Cell& cell) {
    if (const auto* text = cell.as<std::string_view>()) return {std::string(*text)};
    if (const auto* integer = cell.as<std::int64_t>()) return {*integer};
    if (const auto* flag = cell.as<bool>()) return {*flag};
    if (cell.as<double>() != nullptr) return {json::Other{"a fraction"}};
    if (const auto* json = cell.as<batch::Json>())
        return json::parse(json->text, json::Reals::Python);
    const auto* list = cell.as<batch::List>();
    const auto* mapping = cell.as<batch::Mapping>();
    if (list == nullptr && mapping == nullptr) return {};
    const std::size_t size = list != nullptr ? list->size : mapping->size;
    if (size > kMaxTextBytes) throw Error(Errc::TooLarge, "the cell has too many items");
    if (list != nullptr) {
        json::Array items(size);
        for (std::size_t i = 0; i < size; ++i) items[i] = tree_of_typed((*list)[i]);
        return {std::move(items)};
    }
    json::Object members(size);
    for (std::size_t i = 0; i < size; ++i) {
        const auto [key, value] = (*mapping)[i];
        members[i] = {tree_of_typed(key).string("each key"), tree_of_typed(value)};
    }
    return {std::move(members)};
}

void join_pairs(json::Value& value) {
    const auto is_pair = [](const json::Value& item) {
        const auto* two = std::get_if<json::Array>(&item.data);
        return two != nullptr && two->size() == 2 && two->front().is<std::string>();
    };
    const auto* items = std::get_if<json::Array>(&value.data);
    if (items != nullptr && !items->empty() && std::ranges::all_of(*items, is_pair)) {
        json::Object members;
        for (const json::Value& item : *items)
            members.push_back({item.array("")[0].string(""), item.array("")[1]});
        value.data = std::move(members);
    }
    if (auto* members = std::get_if<json::Object>(&value.data)) {
        for (json::Member& member : *members) join_pairs(member.value);
    }
}

bool names_one_card(std::string_view text) try {
    return text.find('[') == std::string_view::npos && parse_cards(text).size() == 1;
} catch (const Error&) {
    return false;
}

/// Whether it starts as short form does, with ranks and then a suit, and has no padding.
CHANFAST_INLINE bool is_short_form(std::string_view text) {
    std::size_t at = 0;
    while (at < text.size() && text[at] >= '2' && text[at] <= '9') ++at;
    return at != 0 && at < text.size() && text[at] >= 's' && text[at] <= 'w' &&
           trim(text).size() == text.size();
}

}  // namespace

Cell tidied(const Cell& cell) {
    constexpr auto kNulls = std::to_array<std::string_view>(
        {"", "NULL", "null", "Null", "\\N", "None", "nil", "NaN", "nan", "NA", "N/A", "<NA>"});
    const auto* given = cell.as<std::string_view>();
    if (given == nullptr) return cell;
    const std::string_view text = trim(*given);
    return text.size() <= 4 && find_key<int>(kNulls, text) ? Cell() : Cell(text);
}

Cell as_scalar(const Cell& cell) {
    const Cell tidy = tidied(cell);
    const auto* json = tidy.as<batch::Json>();
    const auto* text = json != nullptr ? &json->text : tidy.as<std::string_view>();
    if (text == nullptr) return tidy;
    if (const auto number = integer_in(*text)) return *number;
    if (json == nullptr) return tidy;
    if (*text == "true" || *text == "false") return *text == "true";
    const std::optional<double> real = real_in(*text);
    return real ? Cell::of_real(*real) : Cell(*text);
}

json::Value as_tree(const Cell& cell) {
    const Cell tidy = tidied(cell);
    const auto* text = tidy.as<std::string_view>();
    return text != nullptr ? tree_of_text(*text) : tree_of_typed(tidy);
}

json::Value as_mapping(const Cell& cell) {
    json::Value tree = as_tree(cell);
    join_pairs(tree);
    return tree;
}

bool is_short_melds(std::string_view text) {
    bool is_open = false;
    for (const char c : text) {
        const bool is_card = (c >= '2' && c <= '9') || is_in("vwsc", c);
        if (c != ' ' && !(is_open ? is_card || c == ']' : c == '[')) return false;
        is_open = c != ']' && (is_open || c == '[');
    }
    return text.starts_with('[') && text.ends_with(']') &&
           text.find_first_of("vwsc") != std::string_view::npos;
}

std::optional<double> real_in(std::string_view text) {
    // The standard library reads reals only by the locale, or not on every platform.
    const auto take_sign = [&] {
        return take(text, is_in("+-", (text.empty() ? "0" : text)[0]) ? 1 : 0);
    };
    const auto take_digits = [&] { return take(text, text.find_first_not_of("0123456789")); };
    const bool negative = take_sign() == "-";
    const std::string_view whole = take_digits();
    std::string_view fraction = text.starts_with('.') ? (take(text, 1), take_digits()) : "";
    fraction = fraction.substr(0, std::min<std::size_t>(fraction.find_last_not_of('0') + 1, 20));
    int exponent = 0;
    if (text.starts_with('e') || text.starts_with('E')) {
        take(text, 1);
        const int sign = take_sign() == "-" ? -1 : 1;
        const std::string_view digits = take_digits();
        if (digits.empty() || digits.size() > 2) return std::nullopt;
        std::from_chars(digits.data(), digits.data() + digits.size(), exponent);
        exponent *= sign;
    }
    double value = 0;
    for (const std::string_view digits : {whole, fraction}) {
        for (const char digit : digits) value = (10 * value) + (digit - '0');
    }
    exponent -= static_cast<int>(fraction.size());
    value = exponent < 0 ? value / std::pow(10.0, -exponent) : value * std::pow(10.0, exponent);
    if (whole.empty() || !text.empty() || value > 0x1p53) return std::nullopt;
    return negative ? -value : value;
}

std::string shown(const Cell& cell) {
    if (const auto* text = cell.as<std::string_view>()) return quote(*text);
    if (const auto* json = cell.as<batch::Json>()) return quote(json->text);
    if (const auto* integer = cell.as<std::int64_t>()) return quote_number(*integer);
    if (const auto* flag = cell.as<bool>()) return *flag ? "true" : "false";
    return cell.as<double>() != nullptr ? "a number that is not whole" : "a list or a mapping";
}

Numbering::Numbering(std::span<const std::int64_t> numbers, std::int64_t padding) {
    for (std::size_t i = 0; i < numbers.size(); ++i)
        cards_.emplace(numbers[i], static_cast<Card>(i * kKinds / numbers.size()));
    if (!numbers.empty()) cards_.emplace(padding, Card::None);
}

std::optional<Card> Numbering::find(std::int64_t number) const {
    if (is_ours() && (is_card_id(number) || number == id_of(Card::None)))
        return static_cast<Card>(number);
    const auto found = cards_.find(number);
    return found != cards_.end() ? std::optional(found->second) : std::nullopt;
}

std::int64_t Numbering::id(std::int64_t number) const {
    if (is_ours()) return number;
    if (const std::optional<Card> card = find(number)) return id_of(*card);
    throw Error(Errc::BadCard, quote_number(number) + " is no card in this numbering");
}

Cell Typist::list_of(std::vector<Cell> cells) {
    Items& items = lists_.emplace_front(Items{std::move(cells), {}});
    items.column = {
        .layout = batch::Layout::Cells, .rows = items.cells.size(), .cells = items.cells};
    return batch::List{&items.column, 0, items.cells.size()};
}

/// Its numbers are cards if it is `numbered`, and so are those of any list within it.
Cell Typist::cell_of(const json::Value& value, bool numbered) {
    if (value.is<std::nullptr_t>()) return {};
    if (value.is<std::string>()) return std::string_view(texts_.emplace_front(value.string("")));
    if (!value.is<json::Array>()) {
        const std::int64_t number = value.integer("a card");
        return numbered ? numbering_.id(number) : number;
    }
    std::vector<Cell> cells;
    cells.reserve(value.array("").size());
    for (const json::Value& item : value.array(""))
        cells.push_back(cell_of(item, numbered || item.is<json::Array>()));
    return list_of(std::move(cells));
}

Cell Typist::hand(const Cell& cell) {
    const Cell tidy = tidied(cell);
    const auto* text = tidy.as<std::string_view>();
    if (text != nullptr) text::check_length(*text);
    if (is_missing(tidy)) return tidy;
    if (text != nullptr && !is_in(kOpeners, text->front()) && !has_only_numbers(*text)) return tidy;

    const json::Value tree = as_tree(tidy);
    if (!tree.is<json::Array>()) {
        if (text != nullptr) return tidy;
        throw Error(Errc::WrongType, "a hand must be text or a list, not " + shown(tidy));
    }
    const json::Array& items = tree.array("");
    if (items.size() == kKinds && !items[0].is<std::string>() && !numbering_.is_ours()) {
        throw Error(Errc::Contradiction, "a numbering is for card numbers, not for 25 counts");
    }
    return cell_of(tree, true);
}

Cell Typist::melds(const Cell& cell) {
    json::Value tree = as_tree(cell);
    if (tree.is<std::nullptr_t>()) return {};
    if (!tree.is<json::Array>()) tree = {json::Array{tree}};
    // Bare cards are one meld. No id is a meld's code, and another server has none of our codes.
    const auto is_card = [&](const json::Value& item) {
        if (item.is<std::string>()) return names_one_card(item.string(""));
        const std::int64_t number = item.is<std::int64_t>() ? item.integer("") : 0;
        return number != 0 && (!numbering_.is_ours() || is_card_id(number));
    };
    if (std::ranges::any_of(tree.array(""), is_card)) return list_of({cell_of(tree, true)});
    return cell_of(tree, false);
}

Cell Typist::card(const Cell& cell) const {
    const Cell scalar = as_scalar(cell);
    const auto* number = scalar.as<std::int64_t>();
    return number != nullptr ? Cell(numbering_.id(*number)) : scalar;
}

template <class IsTyped, class Type>
Column Typist::each(Frame& frame, const Column& column, const IsTyped& is_typed, const Type& type) {
    std::size_t first = 0;
    while (first < frame.rows && is_typed(first)) ++first;
    if (first == frame.rows) return column;

    std::vector<Cell>& cells = lists_.emplace_front().cells;
    cells.resize(frame.rows);
    for (std::size_t row = 0; row < frame.rows; ++row) {
        frame.try_row(row, [&] { cells[row] = is_typed(row) ? column[row] : type(column[row]); });
    }
    Column typed = frame.column_of(cells);
    if (!column.buffers.empty()) typed.buffers = column.buffers;
    return typed;
}

Column Typist::hands(Frame& frame, const Column& column) {
    const bool lists = column.has_lists() || column.layout == batch::Layout::Matrix;
    if (lists && numbering_.is_ours()) return column;
    const auto is_typed = [&](std::size_t row) { return is_short_form(column.text_at(row).text); };
    return each(frame, column, is_typed, [&](const Cell& cell) { return hand(cell); });
}

Column Typist::melds(Frame& frame, const Column& column) {
    const auto is_padding = [](const Cell& item) {
        return item.as<std::int64_t>() != nullptr && *item.as<std::int64_t>() == 0;
    };
    const auto is_typed = [&](std::size_t row) {
        const Cell cell = column[row];
        if (const auto* text = cell.as<std::string_view>()) return is_short_melds(trim(*text));
        const auto* list = cell.as<batch::List>();
        if (list == nullptr || !numbering_.is_ours()) return is_missing(cell);
        const Cell first = list->size != 0 ? (*list)[0] : Cell();
        const auto* code = first.as<std::int64_t>();
        // Only a list that starts with a card can be one of bare cards, and 0 is also padding.
        if (code == nullptr) return first.as<std::string_view>() == nullptr;
        return !is_card_id(*code) || (*code == 0 && (list->size < 2 || is_padding((*list)[1])));
    };
    return each(frame, column, is_typed, [&](const Cell& cell) { return melds(cell); });
}

Column Typist::cards(Frame& frame, const Column& column) {
    if (numbering_.is_ours()) return column;
    return each(
        frame, column, [](std::size_t) { return false; },
        [&](const Cell& cell) { return card(cell); });
}

}  // namespace chanfast::eval
