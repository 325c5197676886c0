#pragma once

#include "core/bytes/scratch.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace rowsmith {
namespace radix {

constexpr int widestDigit = 11;
using Ends = std::array<std::uint32_t, 1U << widestDigit>;

/// Copies items in the order of one digit of their keys, and says where each digit's items end.
template <typename Item, typename KeyOf>
void distribute(std::span<const Item> from, Item* to, int shift, int bits, KeyOf keyOf, Ends& ends)
{
    const std::uint64_t mask = (1U << bits) - 1;
    std::fill_n(ends.begin(), mask + 1, 0);
    for (const Item& item : from) {
        ++ends[(keyOf(item) >> shift) & mask];
    }
    std::uint32_t total = 0;
    for (std::uint32_t& start : std::span(ends).first(mask + 1)) {
        start = std::exchange(total, total + start);
    }
    for (const Item& item : from) {
        to[ends[(keyOf(item) >> shift) & mask]++] = item;
    }
}

template <typename Item, typename KeyOf>
void insertionSort(std::span<Item> items, KeyOf keyOf)
{
    for (std::size_t next = 1; next < items.size(); ++next) {
        const Item item = items[next];
        std::size_t at = next;
        for (; at > 0 && keyOf(item) < keyOf(items[at - 1]); --at) {
            items[at] = items[at - 1];
        }
        items[at] = item;
    }
}

} // namespace radix

/// A stable sort by the unsigned number that `keyOf` gives. `spare` has room for as many items.
/// Bits that all keys share cost nothing, and wide keys are split from the top, so that few distinct ones cost little.
template <typename Item, typename KeyOf>
void radixSort(std::span<Item> items, Item* spare, KeyOf keyOf)
{
    if (items.size() <= 20) {
        radix::insertionSort(items, keyOf);
        return;
    }
    std::uint64_t varying = 0;
    for (const Item& item : items) {
        varying |= keyOf(item) ^ keyOf(items.front());
    }
    const int bits = std::min(radix::widestDigit, static_cast<int>(std::bit_width(items.size())));
    const auto top = static_cast<int>(std::bit_width(varying));
    radix::Ends ends;
    if (top - std::countr_zero(varying) > 3 * bits) {
        const int topBits = std::min(bits, 8);
        radix::distribute<Item>(items, spare, top - topBits, topBits, keyOf, ends);
        std::copy_n(spare, items.size(), items.begin());
        std::uint32_t start = 0;
        for (const std::uint32_t end : std::span(ends).first(1U << topBits)) {
            if (end - start > 1) {
                radixSort(items.subspan(start, end - start), spare + start, keyOf);
            }
            start = end;
        }
        return;
    }
    Item* from = items.data();
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        varying &= ~(((std::uint64_t{1} << bits) - 1) << shift);
        radix::distribute<Item>({from, items.size()}, spare, shift, bits, keyOf, ends);
        std::swap(from, spare);
    }
    if (from != items.data()) {
        std::copy_n(from, items.size(), items.begin());
    }
}

template <typename Item, typename KeyOf>
void radixSort(std::span<Item> items, KeyOf keyOf)
{
    radixSort(items, Scratch<Item>(items.size()).items().data(), keyOf);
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
template <typename Item, typename Visit>
void forEachTie(std::span<Item> items, Visit visit)
{
    for (std::size_t start = 0, end = 0; start < items.size(); start = end) {
        while (end < items.size() && items[end].key == items[start].key) {
            ++end;
        }
        visit(items.subspan(start, end - start));
    }
}

} // namespace rowsmith
