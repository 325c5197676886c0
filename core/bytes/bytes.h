#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <memory>
#include <string>
#include <string_view>

namespace rowsmith {

static_assert(std::endian::native == std::endian::little, "Rows are read in place, and every format is little-endian");

/// Binary data that someone else owns.
using Bytes = std::string_view;

/// Immutable bytes, and what keeps them alive. Cheap to copy.
struct Blob {
    std::shared_ptr<const void> owner;
    Bytes bytes;

    static Blob holding(std::string content);
    Blob slice(std::size_t offset, std::size_t size = Bytes::npos) const { return {owner, bytes.substr(offset, size)}; }
};

struct Range {
    std::size_t start = 0;
    std::size_t size = 0;

    std::size_t end() const { return start + size; }
    bool contains(std::size_t offset) const { return offset >= start && offset < end(); }
    bool operator==(const Range&) const = default;
};

constexpr std::size_t alignUp(std::size_t size, std::size_t alignment)
{
    return (size + alignment - 1) / alignment * alignment;
}

/// Of pieces that start at these ascending offsets, the one that holds `offset`.
template <typename Starts>
std::size_t pieceAt(const Starts& starts, std::size_t offset)
{
    return static_cast<std::size_t>(std::ranges::upper_bound(starts, offset) - starts.begin()) - 1;
}

template <typename T>
T load(const char* at)
{
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
}

/// An unsigned number of at most 8 bytes.
inline std::uint64_t loadNumber(const char* at, std::size_t size)
{
    switch (size) {
    case 1:
        return load<std::uint8_t>(at);
    case 2:
        return load<std::uint16_t>(at);
    case 4:
        return load<std::uint32_t>(at);
    case 8:
        return load<std::uint64_t>(at);
    default:
        std::uint64_t value = 0;
        std::memcpy(&value, at, size);
        return value;
    }
}

inline void storeNumber(char* at, std::size_t size, std::uint64_t value)
{
    // A size that the compiler knows needs no call.
    if (size == 4) {
        std::memcpy(at, &value, 4);
    } else if (size == 8) {
        std::memcpy(at, &value, 8);
    } else {
        std::memcpy(at, &value, size);
    }
}

/// Returns the copy's end. With GCC 12, `std::ranges::copy` would take a byte at a time.
inline char* copyBytes(Bytes bytes, char* out)
{
    return out + bytes.copy(out, bytes.size());
}

inline bool allZero(Bytes bytes)
{
    return bytes.find_first_not_of('\0') == Bytes::npos;
}

/// As `any_of` on a short text, in a shape that the compiler tests many units at a time. It reads them all.
template <typename Unit, typename Test>
bool anyUnit(std::basic_string_view<Unit> units, Test test)
{
    constexpr std::size_t block = 16;
    if (units.size() < block) {
        return std::ranges::any_of(units, test);
    }
    std::array<Unit, block> found{};
    for (std::size_t at = 0; at < units.size(); at += block) {
        // The last block overlaps the one before.
        const Unit* const first = units.data() + std::min(at, units.size() - block);
#pragma GCC unroll 1
        for (std::size_t index = 0; index < block; ++index) {
            found[index] |= static_cast<Unit>(test(first[index]));
        }
    }
    using Words = std::array<std::uint64_t, sizeof found / 8>;
    return std::bit_cast<Words>(found) != Words{};
}

/// Lower-case hex, two digits a byte.
std::string toHex(Bytes bytes, char separator = '\0');

std::uint64_t hashBytes(Bytes bytes, std::uint64_t seed = 0);

} // namespace rowsmith
