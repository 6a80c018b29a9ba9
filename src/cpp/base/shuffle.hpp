// A shuffle that is the same on every platform, as std::shuffle is not.
#pragma once

#include <span>
#include <utility>

#include "base/random.hpp"

namespace chanfast {

template <class T>
constexpr void shuffle(std::span<T> items, SplitMix64& random) {
    for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
        std::swap(items[left - 1], items[below(random, left)]);
}

}  // namespace chanfast
