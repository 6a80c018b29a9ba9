// What the readers need of a register of rows, one row to a lane.
//
// Besides being a word type (base/word.hpp), a lane type `V` has:
//
//     V::kLanes
//     V::load(words), V::load_bytes(bytes)     one item a lane
//     store(v, words), store_bytes(v, bytes)   each lane must fit its item
//     V::load_rows(bytes, stride)              16 bytes of each row, as four little-endian words
//     card_in_byte<i>(v)                       the set of the card whose id is byte i of each lane;
//                                              for any other byte, only bits beyond kAllCards
//     most_bytes(a, b)                         the larger of each pair of bytes
//     equal_bytes(a, b)                        all ones in each byte in which they agree
//     look_up(table, v)                        the entry of an OctalTable at each lane's low digit
//
// It may also have its own `weigh_bytes` and `majority`, and a `V::ShapeReader`, as in
// read_shapes.hpp.
#pragma once

#include <bit>
#include <cstdint>

#include "base/prefetch.hpp"
#include "batch/block.hpp"

namespace chanfast::batch {

inline constexpr Word kEachByte = 0x01010101;

/// Not zero where some byte of a lane is over `limit`.
template <class V>
CHANFAST_INLINE V bytes_over(V bytes, Word limit) {
    const V limits(limit * kEachByte);
    return most_bytes(bytes, limits) ^ limits;
}

/// The sum of each lane's bytes, each times its byte of `weights`. No sum of them may pass 255.
template <class V>
CHANFAST_INLINE V weigh_bytes(V bytes, Word weights) {
    const Word reversed =
        (std::rotl(weights, 8) & 0x00FF00FF) | (std::rotr(weights, 8) & 0xFF00FF00);
    return (bytes * V(reversed)) >> 24;
}

/// How many bytes were all ones in the words that this is the sum of.
template <class V>
CHANFAST_INLINE V count_true_bytes(V sum) {
    // One factor turns each 255 into 1, and the other adds up the bytes.
    return (sum * V(0 - (kEachByte * kEachByte))) >> 24;
}

/// Sixteen columns from `start` on, as four words. Past the width they hold anything.
template <class V>
CHANFAST_INLINE std::array<V, 4> words_at(const ByteRows& rows, std::size_t row,
                                          std::size_t start = 0) {
    const std::uint8_t* bytes = rows.data + (row * rows.stride) + (start / 4 * rows.word_stride);
    if (!rows.is_interleaved()) return V::load_rows(bytes, rows.stride);
    const auto word = [&](std::size_t i) { return V::load(bytes + (i * rows.word_stride)); };
    return {word(0), word(1), word(2), word(3)};
}

template <class V>
CHANFAST_INLINE std::array<V, 4> cards_in(V ids) {
    return {card_in_byte<0>(ids), card_in_byte<1>(ids), card_in_byte<2>(ids), card_in_byte<3>(ids)};
}

/// The bytes from `kMostFirstBytes - n` on are n of all ones, and then zeros.
inline constexpr std::size_t kMostFirstBytes = 32;
inline constexpr auto kFirstBytes = [] {
    std::array<std::uint8_t, 2 * kMostFirstBytes> bytes{};
    for (std::size_t i = 0; i < kMostFirstBytes; ++i) bytes[i] = 0xFF;
    return bytes;
}();

/// All ones in the bytes of word `i` that are within a row.
template <class V>
CHANFAST_INLINE V within(const ByteRows& rows, std::size_t i) {
    return V(load_as<Word>(&kFirstBytes[kMostFirstBytes - rows.width + (4 * i)]));
}

/// Counts cards four at a time with carry-save adders, on all 25 kinds at once.
template <class V>
class Tally {
public:
    CHANFAST_INLINE void add(const std::array<V, 4>& cards) {
        const V first = add_two(sum_.ones, cards[0], cards[1]);
        const V second = add_two(sum_.ones, cards[2], cards[3]);
        const V four = add_two(sum_.twos, first, second);
        eights_ = eights_ | (sum_.fours & four);
        sum_.fours = sum_.fours | four;
    }

    CHANFAST_INLINE BasicCounts<V> counts() const {
        return {sum_.ones & V(kAllCards), sum_.twos & V(kAllCards), sum_.fours & V(kAllCards)};
    }
    CHANFAST_INLINE V too_many() const { return (eights_ | over_four(sum_)) & V(kAllCards); }

private:
    /// Returns the carry.
    CHANFAST_INLINE static V add_two(V& digit, V a, V b) {
        const V carry = majority(a, b, digit);
        digit = digit ^ (a ^ b);
        return carry;
    }

    BasicCounts<V> sum_;
    V eights_ = V(0);
};

// What the readers give. `lacking` is how many cards a hand has fewer than 20, and `bad` is not
// zero in a row whose cards cannot be, whatever its size.

template <class V>
struct Shapes {
    BasicShape<V> shape;
    V lacking;
    V bad;
};

template <class V>
struct Rows {
    BasicHand<V> hand;
    V exhausted;  ///< That of the hand, which checking it has worked out already.
    V lacking;
    V bad;

    CHANFAST_INLINE Shapes<V> shapes() const { return {shape_of(hand, exhausted), lacking, bad}; }
};

/// A tile is some registers of rows that all go through one step before any goes through the next.
/// As one loop, the steps would have too many values for the registers. A tile is short enough for
/// memory to stay busy all along.
inline constexpr std::size_t kTileRows = 128;

/// A value for each register of a tile, which is not cleared first.
template <class V, class T>
union Tile {
    Tile() {}  // NOLINT(*-use-equals-default)

    CHANFAST_INLINE T& at(std::size_t row) { return values[row % kTileRows / V::kLanes]; }

    std::array<T, kTileRows / V::kLanes> values;
};

}  // namespace chanfast::batch
