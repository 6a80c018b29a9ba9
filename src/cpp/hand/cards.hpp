// The vocabulary: cards, sets of cards and laid melds.
#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include "base/word.hpp"

namespace chanfast {

inline constexpr int kKinds = 25;
inline constexpr int kCopies = 4;
inline constexpr int kDeckSize = kKinds * kCopies;

/// Ranks 2 to 9 in vạn (V), văn (W) and sách (S), then chi chi.
// clang-format off
enum class Card : std::uint8_t {
    V2, W2, S2, V3, W3, S3, V4, W4, S4, V5, W5, S5,
    V6, W6, S6, V7, W7, S7, V8, W8, S8, V9, W9, S9,
    Chi,
    None = 255,
};
// clang-format on

/// Bit i stands for card i, so each octal digit is a rank:
///
///     bit   24 | 23 22 21 | ... |  5  4  3 |  2  1  0
///     card   c | 9s 9w 9v | ... | 3s 3w 3v | 2s 2w 2v
using CardSet = Word;

inline constexpr CardSet kAllCards = 0177777777;
/// The first card of each rank. A set of ranks is a subset of this.
inline constexpr CardSet kAllRanks = 0111111111;

CHANFAST_INLINE constexpr int id_of(Card card) { return static_cast<int>(card); }
constexpr bool is_card_id(std::int64_t id) { return id >= 0 && id < kKinds; }
constexpr int rank_of(Card card) { return card == Card::Chi ? 1 : (id_of(card) / 3) + 2; }
constexpr int suit_of(Card card) { return id_of(card) % 3; }

template <class... Cards>
CHANFAST_INLINE constexpr CardSet set_of(Cards... cards) {
    return ((CardSet{1} << id_of(cards)) | ...);
}
constexpr bool contains(CardSet set, Card card) { return (set & set_of(card)) != 0; }
constexpr Card first_of(CardSet set) { return static_cast<Card>(std::countr_zero(set)); }

inline constexpr CardSet kRedCards = set_of(Card::V8, Card::S8, Card::V9, Card::S9, Card::Chi);
constexpr bool is_red(Card card) { return contains(kRedCards, card); }

inline constexpr CardSet kLeoCards = set_of(Card::V9, Card::S8, Card::Chi);
inline constexpr CardSet kTomCards = set_of(Card::V3, Card::S3, Card::W7);

// The ranks in which a set has at least one, at least two, all three, or an odd number of suits.
template <class W>
CHANFAST_INLINE constexpr W ranks_with_one(W set) {
    return (set | (set >> 1) | (set >> 2)) & W(kAllRanks);
}
template <class W>
CHANFAST_INLINE constexpr W ranks_with_two(W set) {
    return majority(set, set >> 1, set >> 2) & W(kAllRanks);
}
template <class W>
CHANFAST_INLINE constexpr W ranks_with_three(W set) {
    return set & (set >> 1) & (set >> 2) & W(kAllRanks);
}
template <class W>
CHANFAST_INLINE constexpr W ranks_with_odd(W set) {
    return (set ^ (set >> 1) ^ (set >> 2)) & W(kAllRanks);
}

/// Every card of these ranks.
template <class W>
CHANFAST_INLINE constexpr W cards_of_ranks(W ranks) {
    return ((ranks << 3) - ranks) & W(kAllCards);
}

/// Every card that shares a rank with a card of the set.
template <class W>
CHANFAST_INLINE constexpr W same_rank(W set) {
    return cards_of_ranks(ranks_with_one(set));
}

/// The cards of a set in id order: `for (Card card : CardsIn{set})`.
struct CardsIn {
    CardSet rest;

    constexpr CardsIn begin() const { return *this; }
    static constexpr CardsIn end() { return {0}; }
    constexpr Card operator*() const { return first_of(rest); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const CardsIn&) const = default;
};

enum class MeldKind : std::uint8_t { Chan = 1, Ca = 2, Chiu = 3 };

/// A laid meld, by its public code. A cạ is named by the card of its rank that it lacks.
///
///     bit    6 5 | 4 3 2 1 0
///           kind |   card
enum class Meld : std::uint8_t { None = 0 };

constexpr Meld make_meld(MeldKind kind, Card card) {
    return static_cast<Meld>((static_cast<int>(kind) << 5) | id_of(card));
}
constexpr MeldKind kind_of(Meld meld) { return static_cast<MeldKind>(static_cast<int>(meld) >> 5); }
constexpr Card card_of(Meld meld) { return static_cast<Card>(static_cast<int>(meld) & 31); }

/// The chắn or the cạ that two cards of one rank make.
constexpr Meld pair_of(Card a, Card b) {
    return a == b ? make_meld(MeldKind::Chan, a)
                  : make_meld(MeldKind::Ca, first_of(same_rank(set_of(a)) ^ set_of(a, b)));
}

/// The same for any two numbers below 32, or Meld::None, with no branch.
inline constexpr auto kPairs = [] {
    std::array<std::array<Meld, 32>, 32> pairs{};
    for (const Card a : CardsIn{kAllCards}) {
        for (const Card b : CardsIn{same_rank(set_of(a))})
            pairs[static_cast<std::size_t>(a)][static_cast<std::size_t>(b)] = pair_of(a, b);
    }
    return pairs;
}();

/// The kinds in a meld, and how many copies of each.
constexpr CardSet cards_of(Meld meld) {
    const CardSet named = set_of(card_of(meld));
    return kind_of(meld) == MeldKind::Ca ? same_rank(named) ^ named : named;
}
constexpr int copies_in(Meld meld) {
    return kind_of(meld) == MeldKind::Ca ? 1 : kind_of(meld) == MeldKind::Chan ? 2 : kCopies;
}

constexpr bool is_meld_code(std::int64_t code) {
    const std::int64_t cards = code >> 5 == static_cast<int>(MeldKind::Ca) ? kKinds - 1 : kKinds;
    return code >= 32 && code < 128 && (code & 31) < cards;
}

}  // namespace chanfast
