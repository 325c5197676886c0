#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace rowsmith {

/// A stable sort by the unsigned number that `keyOf` gives. Bits that all keys share cost no pass.
template <typename Item, typename KeyOf>
void radixSort(std::span<Item> items, KeyOf keyOf)
{
    constexpr unsigned digitBits = 11;
    constexpr std::uint64_t digitMask = (1U << digitBits) - 1;
    if (items.size() <= digitMask / 8) {
        std::ranges::stable_sort(items, {}, keyOf);
        return;
    }
    std::uint64_t varying = 0;
    for (const Item& item : items) {
        varying |= keyOf(item) ^ keyOf(items.front());
    }
    std::vector<Item> spare(varying == 0 ? 0 : items.size());
    std::span<Item> from = items;
    std::span<Item> to = spare;
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        varying &= ~(digitMask << shift);
        std::array<std::uint32_t, digitMask + 1> starts{};
        for (const Item& item : from) {
            ++starts[(keyOf(item) >> shift) & digitMask];
        }
        std::uint32_t total = 0;
        for (std::uint32_t& start : starts) {
            start = std::exchange(total, total + start);
        }
        for (const Item& item : from) {
            to[starts[(keyOf(item) >> shift) & digitMask]++] = item;
        }
        std::swap(from, to);
    }
    if (from.data() != items.data()) {
        std::ranges::copy(from, items.begin());
    }
}

/// An index with the number that it sorts by.
struct Ranked {
    std::uint64_t key;
    std::uint32_t index;
};

inline void sortByKey(std::span<Ranked> items)
{
    radixSort(items, [](const Ranked& item) { return item.key; });
}

/// Calls `visit` with each run of equal keys in sorted items.
template <typename Visit>
void forEachTie(std::span<Ranked> items, Visit visit)
{
    for (std::size_t start = 0, end = 0; start < items.size(); start = end) {
        while (end < items.size() && items[end].key == items[start].key) {
            ++end;
        }
        visit(items.subspan(start, end - start));
    }
}

} // namespace rowsmith
