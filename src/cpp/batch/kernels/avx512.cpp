// Sixteen hands a register, with AVX-512 F, BW, VBMI2 and VPOPCNTDQ: Ice Lake, Zen 4 and later.
#if defined(__GNUC__) && !defined(__clang__)
// GCC 12 warns about the deliberately undefined operands inside its own intrinsics.
#pragma GCC diagnostic ignored "-Wmaybe-uninitialized"
#pragma GCC diagnostic ignored "-Wuninitialized"
#endif
#include <immintrin.h>

#include "batch/kernels/kernel.hpp"
#include "batch/kernels/read_shapes.hpp"
#include "batch/kernels/read_text.hpp"

namespace chanfast::batch {
namespace {

struct V {
    using ShapeReader = RowShapeReader<V>;

    static constexpr std::size_t kLanes = 16;
    __m512i v;

    explicit V(__m512i lanes) : v(lanes) {}
    // Spelled out, since GCC would copy a struct of many trivial ones with `rep movs`.
    // NOLINTBEGIN(*-use-equals-default, *-self-assignment)
    V(const V& other) : v(other.v) {}
    V& operator=(const V& other) {
        v = other.v;
        return *this;
    }
    // NOLINTEND(*-use-equals-default, *-self-assignment)
    explicit V(Word each) : v(_mm512_set1_epi32(static_cast<int>(each))) {}

    static __m128i load_16(const std::uint8_t* bytes) {
        return _mm_loadu_si128(reinterpret_cast<const __m128i*>(bytes));
    }
    static V load(const void* words) { return V(_mm512_loadu_si512(words)); }
    static V load_bytes(const std::uint8_t* bytes) {
        return V(_mm512_cvtepu8_epi32(load_16(bytes)));
    }

    static std::array<V, 4> load_rows(const std::uint8_t* bytes, std::size_t stride) {
        const auto rows = [&](std::size_t i) {
            __m512i four = _mm512_castsi128_si512(load_16(bytes + (i * stride)));
            four = _mm512_inserti32x4(four, load_16(bytes + ((i + 4) * stride)), 1);
            four = _mm512_inserti32x4(four, load_16(bytes + ((i + 8) * stride)), 2);
            return _mm512_inserti32x4(four, load_16(bytes + ((i + 12) * stride)), 3);
        };
        const __m512i low01 = _mm512_unpacklo_epi32(rows(0), rows(1));
        const __m512i low23 = _mm512_unpacklo_epi32(rows(2), rows(3));
        const __m512i high01 = _mm512_unpackhi_epi32(rows(0), rows(1));
        const __m512i high23 = _mm512_unpackhi_epi32(rows(2), rows(3));
        return {V(_mm512_unpacklo_epi64(low01, low23)), V(_mm512_unpackhi_epi64(low01, low23)),
                V(_mm512_unpacklo_epi64(high01, high23)), V(_mm512_unpackhi_epi64(high01, high23))};
    }

    template <std::size_t Bytes, bool Apart>
    static std::size_t squeeze(const std::uint8_t* bytes, std::uint8_t* out) {
        __m512i all = _mm512_loadu_si512(bytes);
        if constexpr (Bytes > 64) {
            static_assert(Apart);
            const auto pairs = [](V some) {
                return _mm512_cvtusepi16_epi8(_mm512_maddubs_epi16(some.v, V(kEachByte).v));
            };
            all = _mm512_inserti64x4(_mm512_castsi256_si512(pairs(V(all))), pairs(load(bytes + 64)),
                                     1);
        }
        constexpr __mmask64 kWithin = ~0ULL >> (64 - (Bytes > 64 ? Bytes / 2 : Bytes));
        const __mmask64 kept = _mm512_mask_test_epi8_mask(kWithin, all, all);
        const __m512i found = _mm512_maskz_compress_epi8(kept, all);
        _mm256_storeu_si256(reinterpret_cast<__m256i*>(out), _mm512_castsi512_si256(found));
        return static_cast<std::size_t>(_mm_popcnt_u64(kept));
    }
};

V operator&(V a, V b) { return V(_mm512_and_si512(a.v, b.v)); }
V operator|(V a, V b) { return V(_mm512_or_si512(a.v, b.v)); }
V operator^(V a, V b) { return V(_mm512_xor_si512(a.v, b.v)); }
V operator~(V a) { return a ^ V(~Word{0}); }
V operator+(V a, V b) { return V(_mm512_add_epi32(a.v, b.v)); }
V operator-(V a, V b) { return V(_mm512_sub_epi32(a.v, b.v)); }
V operator*(V a, V b) { return V(_mm512_mullo_epi32(a.v, b.v)); }
V operator<<(V a, int n) { return n == 0 ? a : V(_mm512_sll_epi32(a.v, _mm_cvtsi32_si128(n))); }
V operator>>(V a, int n) { return n == 0 ? a : V(_mm512_srl_epi32(a.v, _mm_cvtsi32_si128(n))); }

/// The instruction waits for the register that it overwrites. Left to itself GCC may pick one that
/// the last hands are still busy with, so it is given a value that is `ready`.
V truths(__mmask16 mask, V ready) {
    return V(_mm512_maskz_ternarylogic_epi32(mask, ready.v, ready.v, ready.v, 0xFF));
}
V equal(V a, V b) { return truths(_mm512_cmpeq_epi32_mask(a.v, b.v), a); }
V greater(V a, V b) { return truths(_mm512_cmpgt_epi32_mask(a.v, b.v), a); }
V least(V a, V b) { return V(_mm512_min_epi32(a.v, b.v)); }
V most(V a, V b) { return V(_mm512_max_epi32(a.v, b.v)); }
V equal_bytes(V a, V b) { return V(_mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a.v, b.v))); }
V most_bytes(V a, V b) { return V(_mm512_max_epu8(a.v, b.v)); }
bool any(V a) { return _mm512_test_epi32_mask(a.v, a.v) != 0; }
V power_of_two(V n) { return V(_mm512_sllv_epi32(V(1).v, n.v)); }
V popcount(V a) { return V(_mm512_popcnt_epi32(a.v)); }
V majority(V a, V b, V c) { return V(_mm512_ternarylogic_epi32(a.v, b.v, c.v, 0xE8)); }

V look_up(const OctalTable& table, V digit) {
    const __m256i eight = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(table.data()));
    return V(_mm512_permutexvar_epi32(digit.v, _mm512_broadcast_i64x4(eight)));
}

V look_up(const NibbleTable& table, V bytes) {
    return V(_mm512_shuffle_epi8(_mm512_broadcast_i32x4(V::load_16(table.data())), bytes.v));
}

V weigh_bytes(V bytes, Word weights) {
    return V(_mm512_madd_epi16(_mm512_maddubs_epi16(bytes.v, V(weights).v), V(0x00010001).v));
}

template <int Index>
V card_in_byte(V a) {
    constexpr int kPick = static_cast<int>(0x80808000) + Index;
    const __m512i picks = _mm512_set4_epi32(kPick + 12, kPick + 8, kPick + 4, kPick);
    return power_of_two(V(_mm512_shuffle_epi8(a.v, picks)));
}

void store(V a, void* words) { _mm512_storeu_si512(words, a.v); }

void store_bytes(V a, std::uint8_t* bytes) {
    _mm_storeu_si128(reinterpret_cast<__m128i*>(bytes), _mm512_cvtepi32_epi8(a.v));
}

}  // namespace

constinit const Kernel kAvx512 = KernelFor<V>::named(
    "avx512", {ShortFormReader<V, false>::read, ShortFormReader<V, true>::read});

}  // namespace chanfast::batch
