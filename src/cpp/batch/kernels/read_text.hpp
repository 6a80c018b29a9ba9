// Reading hands in short form, `2v 2v 3w c [5v 5v]`, as padded ids and codes of melds.
//
// Here a register is a run of bytes, each judged by its neighbours, with no branch. Whatever this
// is not sure of, it marks with kNeverValid and leaves to other readers, so it only has to agree
// with the parser on the texts that it accepts. It needs two more things of the lane type:
//
//     look_up(table, bytes)                 the entry of a NibbleTable at each byte's low four
//                                           bits, or 0 where the byte has its top bit
//     V::squeeze<Bytes, Apart>(bytes, out)  counts the bytes that are not 0, copies up to 24, and
//                                           pads them to 32. If `Apart`, no two are neighbours
#pragma once

#include <array>
#include <cstring>
#include <string_view>

#include "batch/kernels/lanes.hpp"

namespace chanfast::batch {

using NibbleTable = std::array<std::uint8_t, 16>;

namespace short_form_tables {

/// Short form has sixteen symbols. Each is at the low four bits of its code, changed by kMoves.
inline constexpr std::string_view kSymbols = " c23456789s[,]wv";
/// By the high four bits.
inline constexpr NibbleTable kMoves{0, 0, 0, 0, 0, 0, 2, 9};

/// Each of some symbols gets its `value`, and then each next one `step` more.
struct Entries {
    std::string_view symbols;
    Word value;
    Word step = 0;
};

consteval NibbleTable table_of(std::initializer_list<Entries> all) {
    NibbleTable table{};
    for (const auto& [symbols, first, step] : all) {
        for (Word value = first; const char symbol : symbols) {
            table[kSymbols.find(symbol)] = static_cast<std::uint8_t>(value);
            value += step;
        }
    }
    return table;
}

}  // namespace short_form_tables

/// If `Grouped`, it also takes `2233v cc`, and takes longer.
template <class V, bool Grouped>
class ShortFormReader {
public:
    /// Reads up to kMostTextRows texts. It returns true only if it left no row with kNeverValid
    /// among its ids.
    CHANFAST_FLATTEN static bool read(const Text* texts, std::size_t rows, std::uint8_t* ids,
                                      std::uint8_t* melds) {
        // NOLINTBEGIN(*-member-init): clearing them would take as long as a step
        alignas(64) std::array<std::uint8_t, (kMostTextRows * kSlot) + (3 * kSlack)> first;
        alignas(64) std::array<std::uint8_t, (kMostTextRows * kSlot) + (2 * kSlack)> second;
        // NOLINTEND(*-member-init)

        std::uint8_t* const slots = first.data() + kSlack;
        slots[-1] = slots[0] = ' ';
        for (std::size_t row = 0; row < rows; ++row) fill(slots + (row * kSlot) + 1, texts[row]);
        std::memset(slots + (rows * kSlot), ' ', kSlack);
        std::uint8_t* const spread = second.data();
        if constexpr (Grouped) find_suits(slots, rows * kSlot, spread);
        for (std::size_t i = 0; i < rows * kSlot; i += sizeof(V))
            store(tokens_at(slots + i, V::load(Grouped ? spread + i : slots + i + 1)), spread + i);

        std::uint8_t* const tokens = first.data();
        for (std::size_t row = 0; row < rows; ++row) {
            std::uint8_t* const own = tokens + (row * kIdStride);
            if (V::template squeeze<kSlot, !Grouped>(spread + (row * kSlot), own) > kFullSize)
                [[unlikely]] {
                std::memset(own, 0xFF, kIdStride);
            }
        }
        std::memset(tokens + (rows * kIdStride), 0, kSlack);

        std::uint8_t* const codes = second.data() + kSlack;
        std::memset(second.data(), 0, kSlack);
        for (std::size_t i = 0; i < rows * kIdStride; i += sizeof(V))
            store(melds_at(tokens + i), codes + i);
        V unread(0);
        for (std::size_t i = 0; i < rows * kIdStride; i += sizeof(V)) {
            const V found = ids_at(tokens + i, codes + i);
            store(found, ids + i);
            unread = unread | is(found, kNeverValid);
        }
        for (std::size_t row = 0; row < rows; ++row) {
            V::template squeeze<kIdStride, true>(codes + (row * kIdStride),
                                                 melds + (row * kMeldStride));
        }
        return !any(unread);
    }

private:
    /// A slot has a space, a text and then spaces. The longest text that `format_hand` writes has
    /// 20 cards, 19 spaces and 10 pairs of brackets. Grouped, one with six melds fits in less.
    static constexpr std::size_t kSlot = Grouped ? 64 : 80;
    static constexpr std::size_t kSlack = 128;

    // A token is a card with the brackets that touch it. Suits count from 1, so that no card is 0,
    // and so that the exclusive or of two is the third. All ones is what could not be read.
    //
    //     bit   7 | 6 |   5..2   | 1..0
    //           ] | [ | rank - 2 | suit
    static constexpr Word kOpens = 0x40;
    static constexpr Word kCloses = 0x80;
    static constexpr Word kCard = 0x3F;
    static constexpr Word kSuit = 0x03;
    static constexpr Word kChi = (8 << 2) | 1;

    CHANFAST_INLINE static V each(Word byte) { return V(byte * kEachByte); }
    CHANFAST_INLINE static V is(V bytes, Word byte) { return equal_bytes(bytes, each(byte)); }
    CHANFAST_INLINE static V at_most(V bytes, Word byte) {
        return is(most_bytes(bytes, each(byte)), byte);
    }

    /// The id of each card plus one, or 0 for no card.
    CHANFAST_INLINE static V ordinals(V tokens) {
        return (tokens & each(kCard)) - ((tokens >> 2) & each(kCard >> 2));
    }

    /// Writes the place in kSymbols of each byte, or all ones, and spaces past the end of the slot.
    CHANFAST_INLINE static void fill(std::uint8_t* out, const Text& given) {
        using namespace short_form_tables;
        static constexpr auto kCodes = [] {
            NibbleTable codes{};
            for (std::size_t i = 0; i < codes.size(); ++i)
                codes[i] = static_cast<std::uint8_t>(kSymbols[i]);
            return codes;
        }();
        constexpr std::size_t kReach = (kSlot + sizeof(V) - 1) / sizeof(V) * sizeof(V);
        const char* text = given.text.data();
        std::size_t size = given.text.size();
        std::array<char, kReach> copy;  // NOLINT(*-member-init)
        if (given.readable < kReach || size >= kSlot) [[unlikely]] {
            copy.fill('?');
            if (text == nullptr || size >= kSlot)
                size = 1;
            else
                std::memcpy(copy.data(), text, size);
            text = copy.data();
        }
        prefetch_after<1>(text);
        for (std::size_t i = 0; i < kReach; i += sizeof(V)) {
            const V bytes = V::load(text + i);
            const V places = bytes ^ look_up(kMoves, (bytes >> 4) & each(0x0F));
            store(places | ~equal_bytes(look_up(kCodes, places), bytes), out + i);
        }
        for (std::size_t i = 0; i < kReach; i += sizeof(V)) store(each(' '), out + size + i);
    }

    /// Writes the next symbol after each, or for a rank the next that is no rank. Each pass looks
    /// twice as far, so that up to 16 ranks find their suit.
    CHANFAST_INLINE static void find_suits(const std::uint8_t* symbols, std::size_t size,
                                           std::uint8_t* out) {
        static constexpr NibbleTable kRanks = short_form_tables::table_of({{"23456789", 0xFF}});
        std::memset(out + size, ' ', kSlack);
        const std::uint8_t* known = symbols + 1;
        for (std::size_t reach = 1; reach < 16; reach *= 2, known = out) {
            for (std::size_t i = 0; i < size; i += sizeof(V)) {
                const V next = V::load(known + i);
                const V open = look_up(kRanks, V::load(symbols + i)) & look_up(kRanks, next);
                store(choose(open, V::load(known + i + reach), next), out + i);
            }
        }
    }

    /// The token of each card at its first symbol, and else 0. Each symbol also judges the next.
    CHANFAST_INLINE static V tokens_at(const std::uint8_t* symbols, V next) {
        using short_form_tables::table_of;
        enum Class : std::uint8_t { OfCard = 1, OfSuit = 2, OfGap = 4, OfClose = 8 };
        static constexpr NibbleTable kClasses =
            table_of({{"23456789c", OfCard}, {"vws", OfSuit}, {" ,[", OfGap}, {"]", OfClose}});
        static constexpr NibbleTable kMayFollow =
            table_of({{"23456789", OfSuit},
                      {"vws", OfCard | OfGap | OfClose},
                      {"c", (Grouped ? OfCard : 0) | OfGap | OfClose},
                      {" ,]", OfCard | OfGap},
                      {"[", OfCard}});
        // A card's first symbol has all the bits that its neighbours may leave it.
        constexpr Word kBrackets = kOpens | kCloses;
        static constexpr NibbleTable kFirst =
            table_of({{"23456789", kBrackets | kSuit, 4}, {"c", kBrackets | kChi}});
        static constexpr NibbleTable kSecond = table_of(
            {{"vws", kCard - kSuit + 1, 1}, {" ,[23456789c", kChi}, {"]", kCloses | kChi}});
        static constexpr NibbleTable kBefore = table_of({{"[", kOpens}});
        static constexpr NibbleTable kThird = table_of({{"]", kCloses}});

        const V here = V::load(symbols);
        const V around = look_up(kBefore, V::load(symbols - 1)) | look_up(kSecond, next) |
                         look_up(kThird, V::load(symbols + 2));
        return (look_up(kFirst, here) & around) |
               is(look_up(kMayFollow, here) & look_up(kClasses, next), 0);
    }

    /// The code of each meld at its first token, and else 0.
    CHANFAST_INLINE static V melds_at(const std::uint8_t* tokens) {
        const auto kind = [](MeldKind of) {
            return each(static_cast<Word>(make_meld(of, Card::V2)));
        };
        const V card = V::load(tokens) ^ each(kOpens);
        const V second = V::load(tokens + 1);
        const V last = card ^ each(kCloses);
        const V chiu = equal_bytes(second, card) & equal_bytes(V::load(tokens + 2), card) &
                       equal_bytes(V::load(tokens + 3), last);
        const V chan = equal_bytes(second, last);
        const V ca = at_most(second ^ last, kSuit) & ~chan;
        const V meld = at_most(card, kCard) & (chan | ca | chiu);
        const V named = meld & (card ^ (ca & second & each(kSuit)));
        const V kinds = (chan & kind(MeldKind::Chan)) | (ca & kind(MeldKind::Ca)) |
                        (chiu & kind(MeldKind::Chiu));
        return (ordinals(named) - (meld & each(1))) | (meld & kinds);
    }

    /// The id of each token, or padding where it is laid or is none.
    CHANFAST_INLINE static V ids_at(const std::uint8_t* tokens, const std::uint8_t* codes) {
        constexpr Word kBelowChiu = static_cast<Word>(make_meld(MeldKind::Chiu, Card::V2)) - 1;
        const V token = V::load(tokens);
        const V concealed =
            is(V::load(codes) | V::load(codes - 1), 0) &
            at_most(most_bytes(V::load(codes - 2), V::load(codes - 3)), kBelowChiu) & ~is(token, 0);
        const V ids = ordinals(token) - (concealed & each(1));
        return ~concealed | choose(at_most(token, kCard), ids, each(kNeverValid));
    }
};

}  // namespace chanfast::batch
