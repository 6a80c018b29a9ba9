// Keeping memory busy while the processor computes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/word.hpp"

#if defined(_MSC_VER) && defined(_M_X64)
#include <xmmintrin.h>
#endif

namespace chanfast {

/// Asks for the bytes that will be needed a while after these. The processor's own prefetcher stops
/// at each page, which would leave memory idle while a kernel computes.
template <std::size_t Bytes>
CHANFAST_INLINE void prefetch_after(const void* data, std::uintptr_t ahead = 4096) {
    for (std::uintptr_t offset = 0; offset < Bytes; offset += 64) {
        // The address may lie past the array, where pointer arithmetic may not go.
        const std::uintptr_t address = reinterpret_cast<std::uintptr_t>(data) + ahead + offset;
        const auto* line = reinterpret_cast<const char*>(address);  // NOLINT(*-no-int-to-ptr)
#ifdef __GNUC__
        __builtin_prefetch(line);
#elif defined(_M_X64)
        _mm_prefetch(line, _MM_HINT_T0);
#endif
    }
}

}  // namespace chanfast
