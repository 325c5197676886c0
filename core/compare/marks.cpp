#include "core/compare/marks.h"

#include <algorithm>

namespace rowsmith {
namespace {

constexpr std::size_t wordsInBlock = Marks::blockSize / 64;

/// A bit for each of up to 64 bytes, set where they differ.
std::uint64_t differingBytes(const char* one, const char* other, std::size_t size)
{
    constexpr std::uint64_t low7 = 0x7f7f'7f7f'7f7f'7f7f;
    std::uint64_t bits = 0;
    for (std::size_t at = 0; at < size; at += 8) {
        const std::size_t count = std::min<std::size_t>(8, size - at);
        const std::uint64_t change = loadNumber(one + at, count) ^ loadNumber(other + at, count);
        // The top bit of each byte that is not zero, then those eight gathered into one byte.
        const std::uint64_t tops = (((change & low7) + low7) | change) & ~low7;
        bits |= ((tops >> 7) * 0x0102'0408'1020'4080 >> 56) << at;
    }
    return bits;
}

} // namespace

bool Marks::has(std::size_t position) const
{
    return (word(position / 64) >> position % 64 & 1) != 0;
}

std::size_t Marks::count() const
{
    std::size_t total = 0;
    for (const std::vector<std::uint64_t>& block : blocks_) {
        for (const std::uint64_t bits : block) {
            total += static_cast<std::size_t>(std::popcount(bits));
        }
    }
    return total;
}

std::optional<std::size_t> Marks::firstIn(Range range) const
{
    for (std::size_t index = range.start / 64; range.size != 0 && 64 * index < range.end(); ++index) {
        if (blocks_[index / wordsInBlock].empty()) {
            index |= wordsInBlock - 1;
        } else if (const std::uint64_t bits = word(index) & within(range, index); bits != 0) {
            return 64 * index + static_cast<std::size_t>(std::countr_zero(bits));
        }
    }
    return std::nullopt;
}

std::optional<std::size_t> Marks::lastIn(Range range) const
{
    for (std::size_t index = alignUp(range.end(), 64) / 64; range.size != 0 && index-- > range.start / 64;) {
        if (blocks_[index / wordsInBlock].empty()) {
            index &= ~(wordsInBlock - 1);
        } else if (const std::uint64_t bits = word(index) & within(range, index); bits != 0) {
            return 64 * index + 63 - static_cast<std::size_t>(std::countl_zero(bits));
        }
    }
    return std::nullopt;
}

void Marks::set(Range range)
{
    for (std::size_t index = range.start / 64; range.size != 0 && 64 * index < range.end(); ++index) {
        writableWord(index) |= within(range, index);
    }
}

void Marks::clear(Range range)
{
    for (std::size_t index = range.start / 64; range.size != 0 && 64 * index < range.end(); ++index) {
        writableWord(index) &= ~within(range, index);
    }
}

void Marks::setWhereDifferent(std::size_t start, Bytes one, Bytes other)
{
    if (one.data() == other.data() || one == other) {
        return;
    }
    for (std::size_t done = 0; done < one.size();) {
        const std::size_t position = start + done;
        const std::size_t size = std::min(64 - position % 64, one.size() - done);
        if (const std::uint64_t bits = differingBytes(one.data() + done, other.data() + done, size); bits != 0) {
            writableWord(position / 64) |= bits << position % 64;
        }
        done += size;
    }
}

std::uint64_t Marks::within(Range range, std::size_t index)
{
    const std::size_t first = std::max(range.start, 64 * index);
    const std::size_t count = std::min(range.end(), 64 * index + 64) - first;
    return ~std::uint64_t{0} >> (64 - count) << first % 64;
}

std::uint64_t Marks::word(std::size_t index) const
{
    const std::vector<std::uint64_t>& block = blocks_[index / wordsInBlock];
    return block.empty() ? 0 : block[index % wordsInBlock];
}

std::uint64_t& Marks::writableWord(std::size_t index)
{
    std::vector<std::uint64_t>& block = blocks_[index / wordsInBlock];
    if (block.empty()) {
        block.resize(wordsInBlock);
    }
    return block[index % wordsInBlock];
}

} // namespace rowsmith
