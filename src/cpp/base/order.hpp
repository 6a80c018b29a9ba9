// Shuffling and sorting a few things, with the same result on every platform.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <utility>

#include "base/random.hpp"

namespace chanfast {

template <class T>
constexpr void shuffle(std::span<T> items, SplitMix64& random) {
    for (auto left = static_cast<std::uint32_t>(items.size()); left > 1; --left)
        std::swap(items[left - 1], items[below(random, left)]);
}

/// Least key first, and stable. Each use of std::sort would add 4 KB to the WebAssembly module.
template <class Items, class Key = std::identity>
constexpr void sort_few(Items&& items, Key key = {}) {
    for (auto next = items.begin(); next != items.end(); ++next) {
        for (auto at = next; at != items.begin() && key(*at) < key(at[-1]); --at)
            std::iter_swap(at, at - 1);
    }
}

}  // namespace chanfast
