// Eight hands a register, with AVX2.
#include <immintrin.h>

#include "batch/kernels/kernel.hpp"
#include "batch/kernels/read_shapes.hpp"
#include "batch/kernels/read_text.hpp"

namespace chanfast::batch {
namespace {

CHANFAST_INLINE __m256i broadcast(int each) {
#if defined(__GNUC__) && !defined(__clang__)
    // GCC builds a constant that it has no register for in three instructions, each time. Put this
    // way it takes one load. No bits and all bits stay plain, so that they still fold away.
    if (__builtin_constant_p(each) && each != 0 && each != -1) {
        return _mm256_broadcastd_epi32(_mm_cvtsi32_si128(each));
    }
#endif
    return _mm256_set1_epi32(each);
}

/// For each mask of eight bytes, the places of those whose bit is clear. Around them lie bytes that
/// a shuffle turns to 0, so a load from n bytes earlier puts them n places further on.
constexpr std::size_t kPlacesStride = 32;
constexpr std::size_t kPlacesStart = 64;
alignas(64) constexpr auto kClearPlaces = [] {
    std::array<std::uint8_t, kPlacesStart + (256 * kPlacesStride)> table{};
    table.fill(0x80);
    for (std::size_t mask = 0; mask < 256; ++mask) {
        for (std::uint8_t place = 0, count = 0; place < 8; ++place) {
            if (((mask >> place) & 1) == 0)
                table[kPlacesStart + (mask * kPlacesStride) + count++] = place;
        }
    }
    return table;
}();

struct V {
    using ShapeReader = RowShapeReader<V>;

    static constexpr std::size_t kLanes = 8;
    __m256i v;

    explicit V(__m256i lanes) : v(lanes) {}
    // Spelled out, since GCC would copy a struct of many trivial ones with `rep movs`.
    // NOLINTBEGIN(*-use-equals-default, *-self-assignment)
    V(const V& other) : v(other.v) {}
    V& operator=(const V& other) {
        v = other.v;
        return *this;
    }
    // NOLINTEND(*-use-equals-default, *-self-assignment)
    explicit V(Word each) : v(broadcast(static_cast<int>(each))) {}

    static V load(const void* words) {
        return V(_mm256_loadu_si256(static_cast<const __m256i*>(words)));
    }
    static V load_bytes(const std::uint8_t* bytes) {
        return V(_mm256_cvtepu8_epi32(_mm_loadl_epi64(reinterpret_cast<const __m128i*>(bytes))));
    }

    static std::array<V, 4> load_rows(const std::uint8_t* bytes, std::size_t stride) {
        const auto rows = [&](std::size_t i) {
            return _mm256_loadu2_m128i(reinterpret_cast<const __m128i*>(bytes + ((i + 4) * stride)),
                                       reinterpret_cast<const __m128i*>(bytes + (i * stride)));
        };
        const __m256i low01 = _mm256_unpacklo_epi32(rows(0), rows(1));
        const __m256i low23 = _mm256_unpacklo_epi32(rows(2), rows(3));
        const __m256i high01 = _mm256_unpackhi_epi32(rows(0), rows(1));
        const __m256i high23 = _mm256_unpackhi_epi32(rows(2), rows(3));
        return {V(_mm256_unpacklo_epi64(low01, low23)), V(_mm256_unpackhi_epi64(low01, low23)),
                V(_mm256_unpacklo_epi64(high01, high23)), V(_mm256_unpackhi_epi64(high01, high23))};
    }

    template <std::size_t Bytes, bool Apart>
    static std::size_t squeeze(const std::uint8_t* bytes, std::uint8_t* out) {
        constexpr std::size_t kSize = Apart ? Bytes / 2 : Bytes;
        static_assert(kSize <= kPlacesStart);
        alignas(32) std::array<std::uint8_t, 64> dense;  // NOLINT(*-member-init)
        std::uint64_t zeros = ~std::uint64_t{1} << (kSize - 1);
        for (std::size_t i = 0; i < kSize; i += sizeof(V)) {
            const auto pairs = [&](std::size_t at) {
                return _mm256_maddubs_epi16(load(bytes + (2 * i) + at).v, V(kEachByte).v);
            };
            const __m256i some =
                Apart ? _mm256_permute4x64_epi64(_mm256_packus_epi16(pairs(0), pairs(32)), 0xD8)
                      : load(bytes + i).v;
            _mm256_store_si256(reinterpret_cast<__m256i*>(&dense[i]), some);
            const int mask = _mm256_movemask_epi8(_mm256_cmpeq_epi8(some, V(0).v));
            zeros |= std::uint64_t{static_cast<Word>(mask)} << i;
        }

        __m256i found = _mm256_setzero_si256();
        std::size_t skipped = 0;
        for (std::size_t i = 0; i < kSize; i += 8, zeros >>= 8) {
            const std::size_t mask = zeros & 0xFF;
            const V places =
                load(&kClearPlaces[kPlacesStart - i] + skipped + (mask * kPlacesStride));
            const __m256i eight = _mm256_set1_epi64x(load_as<std::int64_t>(&dense[i]));
            found = _mm256_or_si256(found, _mm256_shuffle_epi8(eight, places.v));
            skipped += chanfast::popcount(static_cast<Word>(mask));
        }
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), found);
        return ((kSize + 7) / 8 * 8) - skipped;
    }
};

V operator&(V a, V b) { return V(_mm256_and_si256(a.v, b.v)); }
V operator|(V a, V b) { return V(_mm256_or_si256(a.v, b.v)); }
V operator^(V a, V b) { return V(_mm256_xor_si256(a.v, b.v)); }
V operator~(V a) { return a ^ V(~Word{0}); }
V operator+(V a, V b) { return V(_mm256_add_epi32(a.v, b.v)); }
V operator-(V a, V b) { return V(_mm256_sub_epi32(a.v, b.v)); }
V operator*(V a, V b) { return V(_mm256_mullo_epi32(a.v, b.v)); }
V operator<<(V a, int n) { return n == 0 ? a : V(_mm256_slli_epi32(a.v, n)); }
V operator>>(V a, int n) { return n == 0 ? a : V(_mm256_srli_epi32(a.v, n)); }

V equal(V a, V b) { return V(_mm256_cmpeq_epi32(a.v, b.v)); }
V greater(V a, V b) { return V(_mm256_cmpgt_epi32(a.v, b.v)); }
V least(V a, V b) { return V(_mm256_min_epi32(a.v, b.v)); }
V most(V a, V b) { return V(_mm256_max_epi32(a.v, b.v)); }
V equal_bytes(V a, V b) { return V(_mm256_cmpeq_epi8(a.v, b.v)); }
V most_bytes(V a, V b) { return V(_mm256_max_epu8(a.v, b.v)); }
bool any(V a) { return _mm256_testz_si256(a.v, a.v) == 0; }
V power_of_two(V n) { return V(_mm256_sllv_epi32(V(1).v, n.v)); }

V look_up(const OctalTable& table, V digit) {
    return V(_mm256_permutevar8x32_epi32(V::load(table.data()).v, digit.v));
}

V look_up(const NibbleTable& table, V bytes) {
    const __m128i sixteen = _mm_loadu_si128(reinterpret_cast<const __m128i*>(table.data()));
    return V(_mm256_shuffle_epi8(_mm256_broadcastsi128_si256(sixteen), bytes.v));
}

V weigh_bytes(V bytes, Word weights) {
    return V(_mm256_madd_epi16(_mm256_maddubs_epi16(bytes.v, V(weights).v), V(0x00010001).v));
}

V popcount(V a) {
    const __m256i table = _mm256_setr_epi8(0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4,  //
                                           0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4);
    const V nibble(0x0F0F0F0F);
    const V bytes = V(_mm256_shuffle_epi8(table, (a & nibble).v)) +
                    V(_mm256_shuffle_epi8(table, ((a >> 4) & nibble).v));
    return weigh_bytes(bytes, 0x01010101);
}

template <int Index>
V card_in_byte(V a) {
    if constexpr (Index == 0) return power_of_two(a & V(0xFF));
    if constexpr (Index == 3) return power_of_two(a >> 24);
    constexpr int kPick = static_cast<int>(0x80808000) + Index;
    const __m256i picks = _mm256_setr_epi32(kPick, kPick + 4, kPick + 8, kPick + 12, kPick,
                                            kPick + 4, kPick + 8, kPick + 12);
    return power_of_two(V(_mm256_shuffle_epi8(a.v, picks)));
}

void store(V a, void* words) { _mm256_storeu_si256(static_cast<__m256i*>(words), a.v); }

void store_bytes(V a, std::uint8_t* bytes) {
    const __m128i halves =
        _mm_packus_epi32(_mm256_castsi256_si128(a.v), _mm256_extracti128_si256(a.v, 1));
    _mm_storel_epi64(reinterpret_cast<__m128i*>(bytes), _mm_packus_epi16(halves, halves));
}

}  // namespace

constinit const Kernel kAvx2 =
    KernelFor<V>::named("avx2", {ShortFormReader<V, false>::read, ShortFormReader<V, true>::read});

}  // namespace chanfast::batch
