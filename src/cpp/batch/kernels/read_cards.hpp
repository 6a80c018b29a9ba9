// Reading a register's worth of concealed cards, as counts or as ids, and checking them on the way.
#pragma once

#include "batch/kernels/lanes.hpp"

namespace chanfast::batch {

template <class V>
CHANFAST_INLINE Rows<V> with_no_melds(const BasicCounts<V>& counts, V size, V bad) {
    return {{counts, {}}, counts.fours, V(kFullSize) - size, bad};
}

/// Counts that came column by column.
template <class V>
CHANFAST_INLINE Rows<V> read_digits(const ByteRows& rows, std::size_t row) {
    // Memory would be idle until the next block, so some rows each fetch a column of it.
    constexpr std::size_t kRows = kBlockRows / 32;
    if (const auto column = static_cast<std::ptrdiff_t>(row / kRows); column < kKinds) {
        prefetch_after<V::kLanes * 32>(rows.columns + (column * rows.column_stride),
                                       kBlockRows + (row % kRows * 32));
    }
    const auto digit = [&](std::size_t i) {
        return V::load(rows.data + (i * rows.word_stride) + (row * sizeof(Word)));
    };
    return with_no_melds<V>({digit(0) & V(kAllCards), digit(1) & V(kAllCards), digit(2)},
                            digit(0) >> kKinds, digit(1) >> kKinds);
}

template <class V>
CHANFAST_INLINE Rows<V> read_counts(const ByteRows& rows, std::size_t row) {
    if (rows.is_interleaved()) return read_digits<V>(rows, row);
    prefetch_after<V::kLanes * kKinds>(rows.data + (row * kKinds));
    const auto [a, b, c, d] = words_at<V>(rows, row);
    const auto [e, f, g, unused] = words_at<V>(rows, row, 16);
    const V chi = g & V(0xFF);

    const V largest = most_bytes(most_bytes(most_bytes(a, b), most_bytes(c, d)),
                                 most_bytes(most_bytes(e, f), chi));
    // Byte i of each of these has counts i and i + 4 of eight.
    const V low = a | (b << 4);
    const V middle = c | (d << 4);
    const V high = e | (f << 4);
    const auto digit = [&](int i) {
        const auto gather = [&](V nibbles) {
            return weigh_bytes((nibbles >> i) & V(0x11111111), 0x08040201);
        };
        return gather(low) | (gather(middle) << 8) | (gather(high) << 16) |
               ((chi << (24 - i)) & V(set_of(Card::Chi)));
    };
    return with_no_melds<V>({digit(0), digit(1), digit(2)},
                            weigh_bytes(a + b + c + d + e + f + chi, kEachByte),
                            bytes_over(largest, kCopies));
}

/// Rows of 19 or 20 ids, or where `Padded` of any number. Only `Narrow` ones have under 16.
template <class V, bool Padded, bool Narrow = false>
CHANFAST_INLINE Rows<V> read_ids(const ByteRows& rows, std::size_t row) {
    prefetch_after<V::kLanes * kFullSize>(rows.data + (row * rows.stride));
    const auto [a, b, c, d] = words_at<V>(rows, row);
    const V e = words_at<V>(rows, row, 16)[0];

    Tally<V> tally;
    V largest(0);
    V paddings(0);
    const auto add = [&](V word, std::size_t i) {
        const bool cut = i == 4 || Narrow;
        const V outside = cut ? ~within<V>(rows, i) : V(0);
        const V padding = Padded ? equal_bytes(word | outside, V(~Word{0})) : outside;
        tally.add(cards_in(word | outside));
        largest = most_bytes(largest, word & ~padding);
        paddings = paddings + padding;
    };
    add(a, 0);
    add(b, 1);
    add(c, 2);
    add(d, 3);
    add(e, 4);
    const V size =
        Padded ? V(kFullSize) - count_true_bytes(paddings) : V(static_cast<Word>(rows.width));
    return with_no_melds(tally.counts(), size, tally.too_many() | bytes_over(largest, kKinds - 1));
}

}  // namespace chanfast::batch
