#include "eval/renumber.hpp"

#include <charconv>

#include "table/reading.hpp"
#include "text/text.hpp"

namespace chanfast::eval {
namespace {

/// Empty for the padding.
std::string card_numbered(std::int64_t number, const Numbering& numbering) {
    const std::optional<Card> card = numbering.find(number);
    if (!card) throw Error(Errc::BadCard, quote_number(number) + " is no card in this numbering");
    return *card == Card::None ? "" : std::string(short_form(*card));
}

void renumber_cards(json::Value& value, const Numbering& numbering) {
    if (const auto* text = std::get_if<std::string>(&value.data);
        text != nullptr && !text->empty() &&
        text->find_first_not_of("-0123456789 ,") == std::string::npos) {
        const std::string list = '[' + *text + ']';
        value = as_tree(std::string_view(list));
        if (value.is<json::Array>() && value.array("").size() == 1)
            value = json::Value(value.array("")[0]);
    }
    if (value.is<std::int64_t>()) value = {card_numbered(value.integer(""), numbering)};
    auto* items = std::get_if<json::Array>(&value.data);
    if (items == nullptr) return;
    for (json::Value& item : *items) renumber_cards(item, numbering);
    std::erase_if(*items, [](const json::Value& item) {
        return item.is<std::string>() && item.string("").empty();
    });
}

/// As in `2 eat 17`. A move that ends in anything else is left for the table to read.
void renumber_move(std::string& line, const Numbering& numbering) {
    line = std::string(trim(line));
    const std::size_t start = line.rfind(' ') + 1;
    const char* const end = line.data() + line.size();
    std::int64_t number = 0;
    const auto [last, failure] = std::from_chars(line.data() + start, end, number);
    if (failure == std::errc{} && last == end && line.find("call") == std::string::npos)
        line = line.substr(0, start) + card_numbered(number, numbering);
}

}  // namespace

void renumber(json::Object& old_log, const Numbering& numbering) {
    for (json::Member& each : old_log) {
        if (std::ranges::count(kOldLogKeys, each.key) != 0)
            read_at(each.key, [&] { renumber_cards(each.value, numbering); });
        auto* lines = each.key == "moves" ? std::get_if<json::Array>(&each.value.data) : nullptr;
        for (std::size_t i = 0; lines != nullptr && i < lines->size(); ++i) {
            if (auto* line = std::get_if<std::string>(&(*lines)[i].data)) {
                read_at("moves[" + std::to_string(i) + "]",
                        [&] { renumber_move(*line, numbering); });
            }
        }
    }
}

}  // namespace chanfast::eval
