#include "table/old_log.hpp"

#include <algorithm>

#include "base/order.hpp"
#include "text/text.hpp"

namespace chanfast {
namespace {

constexpr std::string_view kOldLog = "a record without a deck";

/// One text, or a list of them.
std::vector<Card> cards_at(const json::Value& value, const std::string& place) {
    return read_at(place, [&] {
        if (!value.is<json::Array>()) return parse_cards(value.string("it"));
        std::vector<Card> cards;
        for (const json::Value& each : value.array("it"))
            cards.push_back(parse_card(each.string("a card")));
        return cards;
    });
}

void require_count(bool is_right, const std::string& place, std::size_t count,
                   const std::string& wanted) {
    if (is_right) return;
    throw Error(Errc::WrongSize, place + " must have " + wanted + ", not " + std::to_string(count));
}

/// Takes the cái out of the dealer's hand, if it is there. Unless the log names it, it is any of
/// the twenty with equal chance, as the order of a hand may be a sorted one.
Card take_cai(const json::Object& record, std::vector<Card>& hand, SplitMix64& random) {
    const bool is_in_hand = hand.size() == kFullSize;
    const Card cai = given(record, "cai") == nullptr && is_in_hand
                         ? hand[below(random, kFullSize)]
                         : read_at("cai", [&] {
                               return parse_card(required(record, "cai", kOldLog).string("it"));
                           });
    if (!is_in_hand) return cai;
    const auto place = std::ranges::find(hand, cai);
    if (place == hand.end()) throw Error(Errc::BadRecord, "cai: the dealer's hand lacks it");
    hand.erase(place);
    return cai;
}

}  // namespace

OldDeal read_old_deal(const json::Object& record, const Rules& rules, int dealer) {
    const json::Array& listed = required(record, "hands", kOldLog).array("hands");
    require_count(std::ssize(listed) == rules.seats, "hands", listed.size(),
                  "one for each of the rules' " + std::to_string(rules.seats) + " seats");
    BySeat<std::vector<Card>> hands;
    SplitMix64 random(0);
    for (int seat = 0; const json::Value& each : listed) {
        const std::string place = "hands[" + std::to_string(seat) + "]";
        std::vector<Card>& hand = hands[seat] = cards_at(each, place);
        require_count(hand.size() == kWaitingSize || (hand.size() == kFullSize && seat == dealer),
                      place, hand.size(), "19 cards, or the dealer's 20");
        sort_few(hand);
        for (const Card card : hand) random = SplitMix64(random() + static_cast<Word>(card));
        ++seat;
    }
    const Card cai = take_cai(record, hands[dealer], random);
    const std::vector<Card> drawn = cards_at(required(record, "drawn", kOldLog), "drawn");
    require_count(drawn.size() <= kStockSize, "drawn", drawn.size(), "at most 23 cards");

    std::vector<Card> cards;
    for (const std::vector<Card>& hand : hands) cards.insert(cards.end(), hand.begin(), hand.end());
    cards.push_back(cai);
    cards.insert(cards.end(), drawn.begin(), drawn.end());
    const std::size_t known = cards.size();
    for (int id = 0; id < kKinds; ++id) {
        const auto card = static_cast<Card>(id);
        const auto copies = static_cast<int>(std::ranges::count(cards, card));
        if (copies > kCopies) throw Flaw{Errc::TooManyCopies, copies, card}.error();
        cards.insert(cards.end(), static_cast<std::size_t>(kCopies - copies), card);
    }
    shuffle(std::span(cards).subspan(known), random);
    return {make_deck(cards), drawn.size()};
}

std::vector<int> missing_skips(State state, const Rules& rules, int seat,
                               std::optional<Action> action) {
    const auto has_arrived = [&] {
        return action ? contains(legal_actions(state, rules, seat), *action)
                      : state.phase >= Phase::Calling;
    };
    std::vector<int> seats;
    while (!has_arrived() && state.phase == Phase::Claim)
        apply(state, rules, seats.emplace_back(state.to_act()), Action::Skip);
    return has_arrived() ? seats : std::vector<int>{};
}

}  // namespace chanfast
