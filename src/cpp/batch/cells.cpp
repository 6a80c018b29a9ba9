#include "batch/cells.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>

#include "base/keys.hpp"
#include "base/once.hpp"
#include "batch/block.hpp"
#include "hand/phrases.hpp"
#include "text/text.hpp"

namespace chanfast::batch {
namespace {

/// `column` is the argument that the cell is in, or within.
[[noreturn]] void refuse_cell(const Cell& cell, std::string_view column, std::string_view wanted) {
    const std::string name(column);
    if (cell.as<Missing>() != nullptr) {
        throw Error(Errc::BadArgument, "a value is missing from " + name);
    }
    std::string got;
    if (const auto* foreign = cell.as<Foreign>()) got = foreign->type;
    if (const auto* text = cell.as<std::string_view>()) got = quote(*text);
    if (const auto* integer = cell.as<std::int64_t>()) got = std::to_string(*integer);
    if (const auto* real = cell.as<double>()) {
        std::array<char, 32> digits{};
        got.assign(digits.data(), static_cast<std::size_t>(
                                      std::snprintf(digits.data(), digits.size(), "%g", *real)));
    }
    if (cell.as<bool>() != nullptr) got = "true or false";
    if (cell.as<List>() != nullptr) got = "a list";
    if (cell.as<Mapping>() != nullptr) got = "a mapping";
    if (cell.as<const Hand*>() != nullptr) got = "a Hand";
    if (cell.as<const Rules*>() != nullptr) got = "Rules";
    throw Error(Errc::WrongType, name + " must hold " + std::string(wanted) + ", not " + got);
}

void check_length(const List& list, std::size_t most, std::string_view what) {
    if (list.size <= most) return;
    throw Error(Errc::TooLarge, "a row may have " + std::to_string(most) + " " + std::string(what) +
                                    " at most, not " + std::to_string(list.size));
}

std::int64_t count_in(const Cell& cell, std::string_view column) {
    const auto* count = cell.as<std::int64_t>();
    if (count == nullptr) refuse_cell(cell, column, "whole numbers");
    return *count;
}

std::int64_t id_in(const Cell& cell, std::string_view column) {
    if (const auto* id = cell.as<std::int64_t>()) return *id;
    if (const auto* text = cell.as<std::string_view>()) return id_of(parse_card(*text));
    refuse_cell(cell, column, "cards, as whole numbers or text");
}

/// Card::None for padding, or for nothing.
Card card_in(const Cell& cell, std::string_view column) {
    const std::int64_t id = cell.as<Missing>() != nullptr ? kNoCard : id_in(cell, column);
    if (!is_card_id(id) && id != id_of(Card::None))
        throw Flaw{.code = Errc::BadCard, .value = id}.error();
    return static_cast<Card>(id);
}

Meld meld_in(const List& items) {
    check_length(items, kDeckSize, "cards in a meld");
    std::vector<Card> cards;
    for (std::size_t i = 0; i < items.size; ++i) {
        const Cell item = items[i];
        if (const auto* text = item.as<std::string_view>()) {
            std::ranges::copy(parse_cards(*text), std::back_inserter(cards));
        } else if (const Card card = card_in(item, "melds"); card != Card::None) {
            cards.push_back(card);
        }
    }
    if (cards.empty()) return Meld::None;
    if (const std::optional<Meld> meld = meld_of(cards)) return *meld;
    throw because(Errc::BadMeld, "no_meld", {{"cards", format_cards(cards)}});
}

void add_written_melds(std::vector<std::int64_t>& codes, std::string_view text) {
    for (const Meld meld : parse_melds(text)) codes.push_back(static_cast<int>(meld));
}

/// Whether these are the melds that a hand has itself, or none. Padding does not count.
bool are_own_melds(const Hand& hand, std::vector<std::int64_t> codes) {
    std::erase(codes, static_cast<int>(Meld::None));
    const auto code_of = [](Meld meld) { return std::int64_t{static_cast<int>(meld)}; };
    return codes.empty() || std::ranges::is_permutation(melds_of(hand.mat), codes, {}, code_of);
}

/// A hand that is whole may have its own melds beside it again, as logs often do.
void add_melds(HandBuilder& builder, const Cell& melds) {
    std::vector<std::int64_t> codes;
    add_meld_codes(codes, melds);
    if (codes.empty() || (!builder.flaw() && are_own_melds(builder.build(), codes))) return;
    for (const std::int64_t code : codes) builder.add_meld(code);
}

HandBuilder builder_of(const List& items, const Hands& hands, std::size_t row) {
    HandBuilder builder;
    check_length(items, kDeckSize, "cards");
    const bool counts = items.size == kKinds && items[0].as<std::string_view>() == nullptr;
    for (std::size_t i = 0; i < items.size; ++i) {
        const Cell item = items[i];
        if (counts) {
            builder.set_count(static_cast<Card>(i), count_in(item, "hands"));
        } else if (const auto* text = item.as<std::string_view>()) {
            const Card card = card_as_written(*text);
            card != Card::None ? builder.add_card(id_of(card)) : add_to_hand(builder, *text);
        } else if (const auto* meld = item.as<List>()) {
            builder.add_meld(static_cast<int>(meld_in(*meld)));
        } else if (const std::int64_t id = id_in(item, "hands");
                   id != id_of(Card::None) || !hands.has_melds()) {
            builder.add_card(id);
        }
    }
    add_melds(builder, hands.melds[row]);
    return builder;
}

Hand whole_hand_in(const Cell& cell, const Cell& melds) {
    const auto* hand = cell.as<const Hand*>();
    const auto* text = cell.as<std::string_view>();
    if (hand == nullptr && text == nullptr) refuse_cell(cell, "hands", "Hands, texts or lists");
    if (melds.as<Missing>() != nullptr) return hand != nullptr ? **hand : parse_hand(*text);

    std::vector<std::int64_t> codes;
    add_meld_codes(codes, melds);
    HandBuilder builder;
    if (text != nullptr) add_to_hand(builder, *text);
    if (hand == nullptr && builder.flaw()) {
        for (const std::int64_t code : codes) builder.add_meld(code);
        return builder.build();
    }
    const Hand whole = hand != nullptr ? **hand : builder.build();
    if (!are_own_melds(whole, std::move(codes))) throw own_melds_error();
    return whole;
}

bool is_seen_counts(const List& items) {
    if (items.size != kKinds) return false;
    for (std::size_t i = 0; i < kKinds && items.column->layout != Layout::Matrix; ++i) {
        const Cell item = items[i];
        const auto* number = item.as<std::int64_t>();
        if (number == nullptr || *number > kCopies) return false;
    }
    return true;
}

void add_seen(HandBuilder& builder, const List& items) {
    check_length(items, kDeckSize, "cards");
    const bool counts = is_seen_counts(items);
    for (std::size_t i = 0; i < items.size; ++i) {
        const Cell item = items[i];
        if (counts) {
            builder.set_count(static_cast<Card>(i), count_in(item, "seen"));
        } else if (const auto* text = item.as<std::string_view>()) {
            add_to_hand(builder, *text);
        } else if (const Card card = card_in(item, "seen"); card != Card::None) {
            builder.add_card(id_of(card));
        }
    }
}

std::uint8_t card_code(const Cell& cell, std::string_view name) {
    return static_cast<std::uint8_t>(card_in(cell, name));
}

std::uint8_t source_code(const Cell& cell, std::string_view name) {
    const auto* code = cell.as<std::int64_t>();
    const auto* key = cell.as<std::string_view>();
    if (code == nullptr && key == nullptr) refuse_cell(cell, name, "sources, as keys or codes");
    return static_cast<std::uint8_t>(code != nullptr ? source_with_code(*code)
                                                     : source_with_key(*key));
}

std::uint8_t flag_code(const Cell& cell, std::string_view name) {
    if (const auto* flag = cell.as<bool>()) return *flag ? 1 : 0;
    const auto* number = cell.as<std::int64_t>();
    if (number == nullptr) refuse_cell(cell, name, "true or false");
    if (*number == 0 || *number == 1) return static_cast<std::uint8_t>(*number);
    throw Error(Errc::BadArgument,
                std::string(name) + " must be true or false, not " + quote_number(*number));
}

}  // namespace

constinit const std::array<Meaning, 5> kOccasionColumns{{
    {"cards", &Occasions::card, card_code},
    {"source", &Occasions::source, source_code},
    {"thong", &Occasions::thong, flag_code, true},
    {"dia_u", &Occasions::dia_u, flag_code, true},
    {"pha_thien", &Occasions::pha_thien, flag_code, true},
}};

void add_meld_codes(std::vector<std::int64_t>& codes, const Cell& melds) {
    constexpr std::string_view kWanted = "lists of melds, as codes, cards or text";
    if (melds.as<Missing>() != nullptr) return;
    if (const auto* text = melds.as<std::string_view>()) {
        add_written_melds(codes, *text);
        return;
    }
    const auto* items = melds.as<List>();
    if (items == nullptr) refuse_cell(melds, "melds", kWanted);
    check_length(*items, kMostMeldColumns, "melds");
    for (std::size_t i = 0; i < items->size; ++i) {
        const Cell meld = (*items)[i];
        if (const auto* code = meld.as<std::int64_t>()) {
            codes.push_back(*code);
        } else if (const auto* cards = meld.as<List>()) {
            codes.push_back(static_cast<int>(meld_in(*cards)));
        } else if (const auto* text = meld.as<std::string_view>()) {
            add_written_melds(codes, *text);
        } else if (meld.as<Missing>() == nullptr) {
            refuse_cell(meld, "melds", kWanted);
        }
    }
}

Hand hand_at(const Hands& hands, std::size_t row, Sizes sizes) {
    const auto checked = [sizes](const Hand& hand) {
        require_size(hand, sizes);
        return hand;
    };
    if (const Packed& packed = hands.packed; packed.columns != 0) {
        return checked(from_columns<Word>(
            [&](std::size_t column) { return packed.words[(column * packed.stride) + row]; },
            packed.columns == kMeldedColumns));
    }
    const Cell cell = hands.cards[row];
    const auto* items = cell.as<List>();
    return items != nullptr ? builder_of(*items, hands, row).build(sizes)
                            : checked(whole_hand_in(cell, hands.melds[row]));
}

Counts seen_in(const Cell& cell) {
    if (cell.as<Missing>() != nullptr) return {};
    const auto* text = cell.as<std::string_view>();
    const auto* items = cell.as<List>();
    if (text == nullptr && items == nullptr) refuse_cell(cell, "seen", "texts or lists of cards");
    try {
        HandBuilder builder;
        text != nullptr ? add_to_hand(builder, *text) : add_seen(builder, *items);
        return builder.cards();
    } catch (const Error& error) {
        if (error.code == Errc::WrongType) throw;
        throw error.at("seen");
    }
}

Errc problem_at(const Hands& hands, std::size_t row, Sizes sizes) {
    try {
        const Cell cell = hands.cards[row];
        if (const auto* items = cell.as<List>())
            return builder_of(*items, hands, row).flaw(sizes).code;
        hand_at(hands, row, sizes);
        return Errc::Ok;
    } catch (const Error& error) {
        if (error.code == Errc::WrongType || error.code == Errc::Contradiction)
            throw error.in_row(row);
        return error.code;
    }
}

Error own_melds_error() {
    return {Errc::Contradiction, "these hands carry their own melds, so melds must be None"};
}

Occasion occasion_at(const Occasions& occasions, std::size_t row) {
    const auto code = [&](std::size_t i) {
        return kOccasionColumns[i]((occasions.*kOccasionColumns[i].column)[row]);
    };
    return {static_cast<Card>(code(0)), static_cast<Source>(code(1)), code(2) != 0, code(3) != 0,
            code(4) != 0};
}

const Rules& rules_in(const Cell& cell) {
    if (const auto* rules = cell.as<const Rules*>()) return **rules;
    if (cell.as<Missing>() != nullptr) return standard_rules();
    const auto* name = cell.as<std::string_view>();
    if (name == nullptr) refuse_cell(cell, "rules", "Rules or the names of presets");
    return preset(*name);
}

}  // namespace chanfast::batch
