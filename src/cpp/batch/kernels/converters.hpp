// Turning wide or column-major numbers into the bytes that the readers take.
//
// Most are plain loops, which the compiler vectorises. There the lane type only makes each kernel's
// copy its own, compiled for its instruction set.
#pragma once

#include <cstdint>

#include "batch/kernels/lanes.hpp"

namespace chanfast::batch {

/// Writes the low byte of each item, and returns all the bits that any of them has.
template <class V, class Item>
Item low_bytes(const std::uint8_t* __restrict items, std::size_t count,
               std::uint8_t* __restrict out) {
    Item seen = 0;
    const auto copy = [&](std::size_t begin, std::size_t size) {
        for (std::size_t i = begin; i < begin + size; ++i) {
            const Item item = load_as<Item>(items + (i * sizeof(Item)));
            seen |= item;
            out[i] = static_cast<std::uint8_t>(item);
        }
    };
    constexpr std::size_t kStep = 128;
    std::size_t done = 0;
    for (; done + kStep <= count; done += kStep) {
        prefetch_after<kStep * sizeof(Item)>(items + (done * sizeof(Item)));
        copy(done, kStep);
    }
    copy(done, count - done);
    return seen;
}

/// Copies contiguous integers of an array's type as bytes, and returns whether they all fit.
template <class V>
bool narrow(const Array& type, const std::uint8_t* items, std::size_t count, std::uint8_t* out) {
    const unsigned most = type.kind == Array::Kind::Signed ? 127 : 255;
    switch (type.item_size) {
        case 1: return low_bytes<V, std::uint8_t>(items, count, out) <= most;
        case 2: return low_bytes<V, std::uint16_t>(items, count, out) <= 255;
        case 4: return low_bytes<V, std::uint32_t>(items, count, out) <= 255;
        default: return low_bytes<V, std::uint64_t>(items, count, out) <= 255;
    }
}

/// Makes a column of words from four columns of bytes. More columns at
/// once would be slower, as they often lie a power of two apart and so share one set of the cache.
template <class V>
CHANFAST_FLATTEN void interleave(const std::uint8_t* const* columns, std::size_t rows,
                                 std::uint8_t* __restrict out) {
    const std::uint8_t* a = columns[0];
    const std::uint8_t* b = columns[1];
    const std::uint8_t* c = columns[2];
    const std::uint8_t* d = columns[3];
    for (std::size_t i = 0; i < rows; ++i) {
        out[4 * i] = a[i];
        out[(4 * i) + 1] = b[i];
        out[(4 * i) + 2] = c[i];
        out[(4 * i) + 3] = d[i];
    }
}

/// Makes the digits of ByteRows from 25 columns of counts, each of whole registers. A register
/// holds one count of many hands, so eight of them make a byte of each digit where they lie.
template <class V>
CHANFAST_FLATTEN void to_digits(const std::uint8_t* const* counts, std::size_t rows,
                                std::uint8_t* out, std::size_t word_stride) {
    using Bytes = std::array<std::uint8_t, kBlockRows>;
    // NOLINTBEGIN(*-member-init)
    alignas(64) std::array<std::array<Bytes, sizeof(Word)>, 3> digits;
    alignas(64) Bytes sizes;
    alignas(64) Bytes largest;
    // NOLINTEND(*-member-init)
    const auto bit = [](V bytes, int from, int to, Word each) {
        return (from < to ? bytes << (to - from) : bytes >> (from - to)) &
               V((each * kEachByte) << to);
    };
    const std::uint8_t* const chi = counts[kKinds - 1];
    for (std::size_t byte = 0; byte < 3; ++byte) {
        const auto eight = load_as<std::array<const std::uint8_t*, 8>>(
            static_cast<const void*>(counts + (8 * byte)));
        for (std::size_t row = 0; row < rows; row += sizeof(V)) {
            V size = V::load(byte == 0 ? chi + row : &sizes[row]);
            V top = V::load(byte == 0 ? chi + row : &largest[row]);
            std::array<V, 3> found{V(0), V(0), V(0)};
            for (std::size_t i = 0; i < 4; ++i) {
                const V low = V::load(eight[i] + row);
                const V high = V::load(eight[i + 4] + row);
                size = size + (low + high);
                top = most_bytes(top, most_bytes(low, high));
                for (int digit = 0; V& each : found)
                    each = each | bit(low | (high << 4), digit++, static_cast<int>(i), 0x11);
            }
            for (std::size_t digit = 0; digit < 3; ++digit)
                store(found[digit], &digits[digit][byte][row]);
            store(size, &sizes[row]);
            store(top, &largest[row]);
        }
    }
    for (std::size_t row = 0; row < rows; row += sizeof(V)) {
        // A count that is too large may spill into the other hands of its word, so all four are
        // bad.
        const V bad = ~is_zero(bytes_over(V::load(&largest[row]), kCopies)) & V(2 * kEachByte);
        const V last = V::load(chi + row);
        store(bit(last, 0, 0, 1) | (V::load(&sizes[row]) << 1), &digits[0][3][row]);
        store(bit(last, 1, 0, 1) | bad, &digits[1][3][row]);
        store(bit(last, 2, 0, 1), &digits[2][3][row]);
    }
    for (const auto& [a, b, c, d] : digits) {
        const std::array columns{a.data(), b.data(), c.data(), d.data()};
        interleave<V>(columns.data(), rows, out);
        out += word_stride;
    }
}

}  // namespace chanfast::batch
