// Reads the shapes of hands from counts and meld codes, a row at a time, on both x86 kernels.
//
// A row of counts fits one register, a byte to a kind, and a table has such a register for the
// cards of each meld. Their sum is the whole hand, and one binary digit of every byte comes out in
// a single instruction. That is half the work of reading a row in each lane, but it does not tell
// the melds apart, which scores need.
#pragma once

#include <immintrin.h>

#include "batch/kernels/lanes.hpp"
#include "batch/kernels/meld_bytes.hpp"

namespace chanfast::batch {

template <class V>
class RowShapeReader {
public:
    RowShapeReader() {}  // NOLINT(*-member-init, *-use-equals-default): nothing needs clearing

    static bool takes(const Block& block) {
        const ByteRows& cards = block.cards;
        const ByteRows& melds = block.melds;
        return cards.width == kKinds && !cards.is_interleaved() && melds.width >= 4 &&
               melds.width <= 12 && !melds.is_interleaved();
    }

    /// Reads a tile, and returns whether no row has too many of a card, or a code that is no meld.
    CHANFAST_FLATTEN bool read(const Block& block, std::size_t begin, std::size_t end) {
        const std::size_t rows = (end - begin + V::kLanes - 1) / V::kLanes * V::kLanes;
        const std::uint8_t* counts = block.cards.data + (begin * block.cards.stride);
        const std::uint8_t* codes = block.melds.data + (begin * block.melds.stride);
        const std::size_t width = block.melds.width;
        const std::size_t stride = block.melds.stride;
        const __m256i kinds = load(&kFirstBytes[kMostFirstBytes - kKinds]);
        const auto later = load_as<std::uint64_t>(&kFirstBytes[kMostFirstBytes - width + 4]);
        __m256i largest = _mm256_setzero_si256();

        const auto read_row = [&](std::size_t i) {
            const __m256i concealed = _mm256_and_si256(load(counts), kinds);
            __m256i all = concealed;
            const auto add = [&](std::size_t code) {
                all = _mm256_adds_epu8(all, load(kMeldBytes[code].data()));
            };
            for (std::size_t column = 0; column < 4; ++column) add(codes[column]);
            if ((load_as<std::uint64_t>(codes + 4) & later) != 0) [[unlikely]] {
                for (std::size_t column = 4; column < width; ++column) add(codes[column]);
                all = _mm256_min_epu8(all, load(kMostBytes.data()));
            }
            largest = _mm256_max_epu8(largest, all);
            odd_[i] = digit<0>(concealed);
            fours_[i] = digit<2>(all);
            counts += kKinds;
            codes += stride;
            return _mm256_sad_epu8(all, _mm256_setzero_si256());
        };
        const auto read_four = [&](std::size_t i) {
            const __m256i a = read_row(i);
            const __m256i b = read_row(i + 1);
            const __m256i c = read_row(i + 2);
            const __m256i d = read_row(i + 3);
            return _mm256_packus_epi32(_mm256_packus_epi32(a, b), _mm256_packus_epi32(c, d));
        };
        for (std::size_t i = 0; i < rows; i += 4) {
            prefetch_after<4 * kKinds>(counts);
            prefetch_after<1>(codes);
            const __m256i halves = _mm256_madd_epi16(read_four(i), _mm256_set1_epi16(1));
            _mm_storeu_si128(
                reinterpret_cast<__m128i*>(&sums_[i]),
                _mm_add_epi32(_mm256_castsi256_si128(halves), _mm256_extracti128_si256(halves, 1)));
        }
        return _mm256_testz_si256(_mm256_subs_epu8(largest, _mm256_set1_epi8(kCopies)), kinds) != 0;
    }

    CHANFAST_INLINE Shapes<V> at(std::size_t row) const {
        const std::size_t i = row % kTileRows;
        return shapes_of_sums(V::load(&odd_[i]), V::load(&fours_[i]), V::load(&sums_[i]));
    }

private:
    CHANFAST_INLINE static __m256i load(const std::uint8_t* bytes) {
        return _mm256_loadu_si256(reinterpret_cast<const __m256i*>(bytes));
    }

    template <int Digit>
    CHANFAST_INLINE static Word digit(__m256i bytes) {
        return static_cast<Word>(_mm256_movemask_epi8(_mm256_slli_epi16(bytes, 7 - Digit)));
    }

    alignas(64) std::array<Word, kTileRows> odd_;
    alignas(64) std::array<Word, kTileRows> fours_;
    alignas(64) std::array<Word, kTileRows> sums_;
};

}  // namespace chanfast::batch
