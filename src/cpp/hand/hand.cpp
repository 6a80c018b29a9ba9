#include "hand/hand.hpp"

#include <algorithm>
#include <cstring>

#include "hand/phrases.hpp"

namespace chanfast {
namespace {

/// A mat with one meld, and its number of cards. A code that is no meld has too many for any hand.
struct OneMeld {
    Mat mat;
    Word size = 0;
};

constexpr auto kOneMeld = [] {
    std::array<OneMeld, 129> table{};
    for (std::uint8_t code = 1; code < std::uint8_t{table.size()}; ++code) {
        Mat mat;  // GCC 12 miscounts the cards of one that is laid in the table itself.
        if (is_meld_code(code)) lay(mat, Meld{code});
        table[code] = {mat, is_meld_code(code) ? mat.cards().size() : kDeckSize};
    }
    return table;
}();
static_assert(kOneMeld[static_cast<std::size_t>(pair_of(Card::V2, Card::V2))].size == 2);

/// A count that overflows only loses cards, so it shows as a hand with fewer than were `given`.
CHANFAST_INLINE std::optional<Hand> with_melds(const Counts& concealed, std::size_t given,
                                               std::span<const std::uint8_t> melds) {
    Mat mat;
    for (const std::size_t code : melds) {
        if (code == 0) continue;
        const auto& [one, size] = kOneMeld[std::min(code, kOneMeld.size() - 1)];
        mat.lay_chan(one.chan);
        mat.chiu |= one.chiu;
        mat.ca.add(one.ca.ones);
        mat.ca_count += one.ca_count;
        given += size;
    }
    const Hand hand{concealed, mat};
    const Counts all = hand.cards();
    if (given != hand.size() || given != all.size() || any(over_four(all))) return std::nullopt;
    return hand;
}

}  // namespace

std::optional<Hand> hand_with_counts(std::span<const std::uint8_t, kKinds> counts,
                                     std::span<const std::uint8_t> melds) {
    constexpr std::uint64_t kEach = 0x0101010101010101;
    const Word chi = counts.back();
    Counts concealed{chi & 1, (chi >> 1) & 1, (chi >> 2) & 1};
    std::uint64_t sums = chi;
    std::uint64_t bits = chi;
    for (const std::size_t first : {16U, 8U, 0U}) {
        std::uint64_t eight = 0;
        std::memcpy(&eight, &counts[first], sizeof eight);
        // The product gathers one bit of each byte in its top byte.
        const auto digit = [eight](Word higher, int place) {
            return (higher << 8) |
                   static_cast<Word>((((eight >> place) & kEach) * 0x0102040810204080) >> 56);
        };
        concealed = {digit(concealed.ones, 0), digit(concealed.twos, 1), digit(concealed.fours, 2)};
        sums += eight;
        bits |= eight;
    }
    if ((bits & ~(7 * kEach)) != 0) return std::nullopt;
    return with_melds(concealed, static_cast<std::size_t>((sums * kEach) >> 56), melds);
}

std::optional<Hand> hand_with_ids(std::span<const std::uint8_t> ids,
                                  std::span<const std::uint8_t> melds) {
    Counts concealed;
    for (const std::uint8_t id : ids) {
        if (!is_card_id(id)) return std::nullopt;
        concealed.add(set_of(Card{id}));
    }
    return with_melds(concealed, ids.size(), melds);
}

std::string short_form(Card card) {
    if (card == Card::Chi) return "c";
    return {static_cast<char>('0' + rank_of(card)), "vws"[suit_of(card)]};
}

std::vector<Meld> melds_of(const Mat& mat) {
    std::vector<Meld> melds;
    if (any(mat.cards().held())) melds.reserve(kFullSize / 2);
    for (const Card card : CardsIn{mat.chan | mat.bon}) {
        melds.insert(melds.end(), contains(mat.bon, card) ? 2 : 1, make_meld(MeldKind::Chan, card));
    }
    for (const Card card : CardsIn{same_rank(mat.ca.held())}) {
        // A cạ of this rank either has this card or is named by it.
        Word in_rank = 0;
        for (const Card suit : CardsIn{same_rank(set_of(card))}) in_rank += mat.ca[suit];
        melds.insert(melds.end(), (in_rank / 2) - mat.ca[card], make_meld(MeldKind::Ca, card));
    }
    for (const Card card : CardsIn{mat.chiu}) melds.push_back(make_meld(MeldKind::Chiu, card));
    return melds;
}

std::optional<Meld> meld_of(std::span<const Card> cards) {
    if (cards.size() == 2 && rank_of(cards[0]) == rank_of(cards[1])) {
        return pair_of(cards[0], cards[1]);
    }
    if (cards.size() == kCopies && std::ranges::count(cards, cards[0]) == kCopies) {
        return make_meld(MeldKind::Chiu, cards[0]);
    }
    return std::nullopt;
}

std::vector<Card> list_cards(const Counts& counts) {
    std::vector<Card> cards;
    cards.reserve(kFullSize);
    for (const Card card : CardsIn{counts.held()}) cards.insert(cards.end(), counts[card], card);
    return cards;
}

std::vector<Card> list_cards(Meld meld) {
    Mat mat;
    lay(mat, meld);
    return list_cards(mat.cards());
}

Error Flaw::error() const {
    const std::string number = quote_number(value);
    switch (code) {
        case Errc::BadCard: return {code, number + " is no card: ids run from 0 to 24"};
        case Errc::BadCount:
            return {code, "a negative count of " + short_form(card) + ": " + number};
        case Errc::TooManyCopies:
            return because(code, "too_many_copies", {{"count", value}, {"card", short_form(card)}});
        case Errc::BadMeld: return {code, number + " is not the code of a meld"};
        default: break;
    }
    if (wanted == Sizes::Either) return because(code, "wrong_size", {{"count", value}});
    return because(code, "needs_size", {{"count", value}, {"size", static_cast<int>(wanted)}});
}

void HandBuilder::set_count(Card card, std::int64_t count) {
    if (count < 0 || count > kCopies) {
        note({.code = count < 0 ? Errc::BadCount : Errc::TooManyCopies,
              .value = count,
              .card = card});
    } else {
        concealed_[static_cast<std::size_t>(card)] = count;
    }
}

void HandBuilder::add_meld(std::int64_t code) {
    if (code == static_cast<int>(Meld::None)) return;
    if (!is_meld_code(code)) {
        note({.code = Errc::BadMeld, .value = code});
        return;
    }
    const auto meld = static_cast<Meld>(code);
    for (const Card card : CardsIn{cards_of(meld)}) {
        laid_[static_cast<std::size_t>(card)] += copies_in(meld);
    }
    lay(mat_, meld);
}

Flaw HandBuilder::flaw(Sizes sizes) const {
    if (first_) return first_;
    std::int64_t size = 0;
    for (std::size_t id = 0; id < kKinds; ++id) {
        const std::int64_t copies = concealed_[id] + laid_[id];
        if (copies > kCopies) {
            return {.code = Errc::TooManyCopies, .value = copies, .card = static_cast<Card>(id)};
        }
        size += copies;
    }
    if (!admits(sizes, size)) return {.code = Errc::WrongSize, .value = size, .wanted = sizes};
    return {};
}

Hand HandBuilder::build(Sizes sizes) const {
    if (const Flaw found = flaw(sizes)) throw found.error();
    return collected();
}

Hand HandBuilder::build_part() const {
    const Flaw found = flaw();
    if (found && (found.code != Errc::WrongSize || found.value > kFullSize)) throw found.error();
    return collected();
}

Counts HandBuilder::cards() const {
    if (const Flaw found = flaw(); found && found.code != Errc::WrongSize) throw found.error();
    return collected().cards();
}

Hand HandBuilder::collected() const {
    Hand hand{.concealed = {}, .mat = mat_};
    for (std::size_t id = 0; id < kKinds; ++id) {
        const auto count = static_cast<Word>(concealed_[id]);
        hand.concealed.ones |= (count & 1) << id;
        hand.concealed.twos |= ((count >> 1) & 1) << id;
        hand.concealed.fours |= (count >> 2) << id;
    }
    return hand;
}

Counts unseen_beside(const Hand& hand, const Counts& seen) {
    const Counts own = hand.cards();
    for (const Card card : CardsIn{seen.held() & own.held()}) {
        if (own[card] + seen[card] <= kCopies) continue;
        throw because(Errc::TooManyCopies, "too_many_seen",
                      {{"count", own[card]}, {"card", short_form(card)}, {"seen", seen[card]}});
    }
    return (own + seen).rest_of_deck();
}

}  // namespace chanfast
