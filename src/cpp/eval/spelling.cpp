#include "eval/spelling.hpp"

#include <cmath>

#include "text/text.hpp"

namespace chanfast::eval {
namespace {

constexpr std::array kFlags{Short<8>("false"), Short<8>("true")};
const auto kCuocKeys = [] {
    std::array<Short<32>, kCuocCount> keys;
    std::ranges::transform(kCuocFacts, keys.begin(), [](const CuocFacts& each) {
        return Short<32>(std::string(each.key) + ' ');
    });
    return keys;
}();

const CardItems kSingleCards(false);
const CardItems kWholeRanks(true);
const CardSpeller kPlainCards(" ", std::nullopt);
const CardSpeller kPlainGroups(" ", "");
const CardSpeller kJsonCards("\",\"", std::nullopt);
const CardSpeller kJsonGroups("\",\"", " ");

void spell_string(Output& out, std::string_view text) {
    if (!has_special(text, '"', '\\')) {
        out << '"' << text << '"';
        return;
    }
    json::TextWriter writer;
    writer.string(text);
    out << writer.text();
}

/// As Python writes it, where JSON has no such number.
template <class Number>
void spell_number(Output& out, Number number, std::string_view quote = "\"") {
    if (std::isnan(number)) {
        out << "null";
    } else if (std::isinf(number)) {
        out << quote << (number > 0 ? "inf" : "-inf") << quote;
    } else {
        char* const start = out.room(32);
        const std::string_view text(start, std::to_chars(start, start + 32, number).ptr);
        out.end_at(start + text.size());
        if (std::is_floating_point_v<Number> && text.find_first_of(".e") == std::string_view::npos)
            out << ".0";
    }
}

void spell_number(Output& out, const batch::Array& values, std::size_t row,
                  std::string_view quote) {
    values.with_item_type([&]<class Item>(Item) {
        spell_number(out, batch::load_as<Item>(values.address(row)), quote);
    });
}

void spell_list(Output& out, const batch::List& list) {
    out << '[';
    for (std::size_t i = 0; i < list.size; ++i) {
        out << (i != 0 ? "," : "");
        list.column->layout == batch::Layout::Matrix
            ? spell_in_json(out, list[i])
            : spell_in_json(out, *list.column, list.first + i);
    }
    out << ']';
}

void spell_mapping(Output& out, const batch::Mapping& mapping) {
    out << '{';
    for (std::size_t i = 0; i < mapping.size; ++i) {
        const auto [key, value] = mapping[i];
        spell_in_json(out << (i != 0 ? "," : ""), key);
        mapping.column->layout == batch::Layout::Structs
            ? spell_in_json(out << ':', mapping.column->children[i], mapping.first)
            : spell_in_json(out << ':', value);
    }
    out << '}';
}

}  // namespace

void Output::grow(std::size_t more) {
    const std::size_t used = size();
    const std::size_t capacity = std::max(2 * used, used + more + 64);
    decltype(bytes_) bytes(new char[capacity]);
    end_ = std::copy_n(bytes_.get(), used, bytes.get());
    limit_ = bytes.get() + capacity;
    bytes_ = std::move(bytes);
}

CardSpeller::CardSpeller(std::string_view between, std::optional<std::string_view> within)
    : between_(between), within_(within) {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        for (Word cards = 0; cards < steps_[step].size(); ++cards) {
            std::array<char, kRoom> text{};
            char* const end = put_slowly(text.data(), (cards << (6 * step)) & kAllCards, 0);
            steps_[step][cards] = Short<32>({text.data(), end});
        }
    }
}

char* CardSpeller::put_slowly(char* out, CardSet cards, CardSet twice) const {
    for (const Card card : CardsIn{cards}) {
        cards &= ~set_of(card);
        const bool joined = within_ && (cards & same_rank(set_of(card))) != 0;
        for (int left = contains(twice, card) ? 2 : 1; left != 0; --left) {
            out = std::ranges::copy(short_form(card), out).out;
            out = std::ranges::copy(joined ? *within_ : between_, out).out;
        }
    }
    return out;
}

CardItems::CardItems(bool by_rank) : by_rank_(by_rank) {
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        for (Word cards = 0; cards < steps_[step].size(); ++cards) {
            std::array<char, 16> codes{};
            char* const end = put_slowly(codes.data(), (cards << (9 * step)) & kAllCards, 0);
            steps_[step][cards] = Short<16>({codes.data(), end});
        }
    }
}

const CardItems& CardItems::of(Type type) {
    return type == Type::Cards ? kSingleCards : kWholeRanks;
}

std::string CardItems::text(std::size_t code) {
    std::string text;
    const auto set = static_cast<CardSet>((code & 7) << (3 * (code >> 3)));
    for (const Card card : CardsIn{set}) text.append(text.empty() ? "" : " ") += short_form(card);
    return text;
}

char* CardItems::put_slowly(char* out, CardSet cards, CardSet twice) const {
    while (cards != 0) {
        const Card first = first_of(cards);
        const CardSet item = by_rank_ ? cards & same_rank(set_of(first)) : set_of(first);
        const auto rank = static_cast<Word>(first) / 3;
        out[0] = out[1] = static_cast<char>((rank << 3) | (item >> (3 * rank)));
        out += contains(twice, first) ? 2 : 1;
        cards &= ~item;
    }
    return out;
}

void spell_in_json(Output& out, const Cell& cell) {
    if (const auto* text = cell.as<std::string_view>()) {
        spell_string(out, *text);
    } else if (const auto* json = cell.as<batch::Json>()) {
        out << json->text;
    } else if (const auto* integer = cell.as<std::int64_t>()) {
        out << *integer;
    } else if (const auto* real = cell.as<double>()) {
        spell_number(out, *real);
    } else if (const auto* list = cell.as<batch::List>()) {
        spell_list(out, *list);
    } else if (const auto* mapping = cell.as<batch::Mapping>()) {
        spell_mapping(out, *mapping);
    } else {
        out << (cell.as<bool>() == nullptr ? "null" : *cell.as<bool>() ? "true" : "false");
    }
}

void spell_in_json(Output& out, const Column& column, std::size_t row) {
    if (column.layout == batch::Layout::Numbers && column.present[row]) {
        spell_number(out, column.values, row, "\"");
    } else {
        spell_in_json(out, column[row]);
    }
}

bool spell_plainly(Output& out, const Column& column, std::size_t row) {
    const Cell cell = column[row];
    if (is_missing(cell)) return false;
    if (const auto* text = cell.as<std::string_view>()) {
        out << *text;
    } else if (column.layout == batch::Layout::Numbers) {
        spell_number(out, column.values, row, "");
    } else {
        spell_in_json(out, cell);
    }
    return true;
}

void spell_plainly(Output& out, const Frame& frame, const Answer& answer, std::size_t row) {
    switch (answer.field.type) {
        case Type::Flag: out.end_at(kFlags[answer.low[row]].put(out.room(8))); break;
        case Type::Small:
        case Type::Points:
        case Type::Integer: out << answer.number(row); break;
        case Type::Real: spell_number(out, std::bit_cast<double>(answer.number(row))); break;
        case Type::Cards: kPlainCards.spell(out, answer.low[row], answer.high[row]); break;
        case Type::Ca:
        case Type::BaDau: kPlainGroups.spell(out, answer.low[row], 0); break;
        case Type::Text:
        case Type::Json: out << answer.text(row); break;
        case Type::Numbers:
            out << '[';
            for (std::size_t at = 0; at < answer.high[row]; at += sizeof(std::int32_t)) {
                out << (at == 0 ? "" : ",")
                    << std::int64_t{batch::load_as<std::int32_t>(&answer.text(row)[at])};
            }
            out << ']';
            break;
        case Type::Call:
            const Call call = answer.call(row);
            if (any(call.named & kHouseCuoc)) {
                out << format_call(call, frame.rules_at(row), Style::Short);
                break;
            }
            for (const Cuoc cuoc : CuocIn{call.named}) {
                const Short<32>& key = kCuocKeys[static_cast<std::size_t>(cuoc)];
                out.end_at(key.put(out.room(32)));
                for (Word more = any(call.repeats & Call::kTwiceOrMore) ? call[cuoc] : 1; more > 1;
                     --more)
                    out.end_at(key.put(out.room(32)));
            }
            out.end_at(out.room(0) - 1);
    }
}

void spell_in_json(Output& out, const Frame& frame, const Answer& answer, std::size_t row) {
    const Type type = answer.field.type;
    if (type == Type::Text || (type == Type::Json && answer.text(row).find_first_of("[{") != 0)) {
        spell_string(out, answer.text(row));
    } else if (type >= Type::Cards && type <= Type::BaDau) {
        const CardSet cards = answer.low[row];
        (type == Type::Cards ? kJsonCards : kJsonGroups)
            .spell(out << (cards != 0 ? "[\"" : "["), cards, answer.high[row]);
        out << (cards != 0 ? "\"]" : "]");
    } else if (type == Type::Call) {
        const Call call = answer.call(row);
        const Rules& rules = frame.rules_at(row);
        for (char mark = '{'; const Cuoc cuoc : CuocIn{call.named})
            out << std::exchange(mark, ',') << '"' << key_of(cuoc, rules)
                << "\":" << std::int64_t{call[cuoc]};
        out << '}';
    } else {
        spell_plainly(out, frame, answer, row);
    }
}

}  // namespace chanfast::eval
