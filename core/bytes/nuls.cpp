#include "core/bytes/nuls.h"

#include "core/bytes/system.h"

#include <array>

namespace rowsmith {
namespace {

/// A bit for each of 64 units that is NUL, in a shape that the compiler tests many units at a time.
template <typename Unit>
std::uint64_t nulsAmong(const char* units)
{
    std::array<char, 64> isNul{};
    for (std::size_t index = 0; index < isNul.size(); ++index) {
        isNul[index] = load<Unit>(units + index * sizeof(Unit)) == 0 ? 1 : 0;
    }
    std::uint64_t bits = 0;
#pragma GCC unroll 8
    for (std::size_t index = 0; index < isNul.size(); index += 8) {
        bits |= load<std::uint64_t>(&isNul[index]) * 0x0102'0408'1020'4080 >> 56 << index;
    }
    return bits;
}

template <typename Unit>
void appendEnds(Bytes bytes, Range range, std::vector<std::uint32_t>& ends)
{
    constexpr std::size_t block = 64 * sizeof(Unit);
    std::size_t count = ends.size();
    const auto note = [&](std::uint64_t nuls, std::size_t at) {
        // The last three may all be written.
        if (constexpr std::size_t room = alignUp(64, 3); ends.size() < count + room) {
            ends.resize(2 * count + room);
        }
        // Three at a time, whether there are so many or not, since their count cannot be predicted.
        do {
#pragma GCC unroll 3
            for (int nth = 0; nth < 3; ++nth) {
                const auto index = static_cast<std::size_t>(std::countr_zero(nuls | std::uint64_t{1} << 63));
                ends[count] = static_cast<std::uint32_t>(at + (index + 1) * sizeof(Unit));
                count += nuls != 0 ? 1 : 0;
                nuls &= nuls - 1;
            }
        } while (nuls != 0);
    };
    std::size_t at = range.start;
    for (; at + block <= range.end(); at += block) {
        system::prefetchAhead(bytes.data() + at, block);
        note(nulsAmong<Unit>(bytes.data() + at), at);
    }
    note(nulsAmong<Unit>(std::string(bytes.substr(at, range.end() - at)).append(block, '-').data()), at);
    ends.resize(count);
}

} // namespace

Bytes beforeNul(Bytes bytes, std::size_t unit)
{
    if (unit == 1) {
        return bytes.substr(0, bytes.find('\0'));
    }
    std::size_t at = 0;
    for (; at + 8 <= bytes.size(); at += 8) {
        // The top bit of the first zero unit among four is the lowest one set.
        const auto units = load<std::uint64_t>(bytes.data() + at);
        if (const std::uint64_t zeros = (units - 0x0001'0001'0001'0001) & ~units & 0x8000'8000'8000'8000; zeros != 0) {
            return bytes.substr(0, at + static_cast<std::size_t>(std::countr_zero(zeros) / 16 * 2));
        }
    }
    while (at + 2 <= bytes.size() && load<std::uint16_t>(bytes.data() + at) != 0) {
        at += 2;
    }
    return bytes.substr(0, at);
}

Bytes throughLastNul(Bytes bytes, std::size_t unit)
{
    std::size_t end = bytes.size() / unit * unit;
    while (end > 0 && !allZero(bytes.substr(end - unit, unit))) {
        end -= unit;
    }
    return bytes.substr(0, end);
}

void appendStringEnds(Bytes bytes, Range range, std::size_t unit, std::vector<std::uint32_t>& ends)
{
    (unit == 1 ? appendEnds<std::uint8_t> : appendEnds<std::uint16_t>)(bytes, range, ends);
}

} // namespace rowsmith
