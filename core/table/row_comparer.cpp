#include "core/table/row_comparer.h"

namespace rowsmith {
namespace {

constexpr std::size_t poolStretch = 16'384;
constexpr std::uint64_t notCompared = 0;
constexpr std::uint64_t unequal = 1;

/// `knownSame` may vouch for a string column's cells.
template <typename KnownSame>
bool rowsMatch(const Table& one, const char* oneRow, const Table& other, const char* otherRow, KnownSame knownSame)
{
    const auto sameBytes = [&](const Range& range) {
        return std::memcmp(oneRow + range.start, otherRow + range.start, range.size) == 0;
    };
    const auto sameString = [&](std::size_t index) {
        const Column& column = one.column(index);
        return knownSame(column) || other.holdsString(otherRow, other.column(index), one.stringIn(oneRow, column));
    };
    const auto sameBlock = [&](const Block& block) {
        return one.blockIn(oneRow, block) == other.blockIn(otherRow, block);
    };
    return std::ranges::all_of(one.layout().plainRanges(), sameBytes) &&
           std::ranges::all_of(one.layout().stringColumns(), sameString) &&
           std::ranges::all_of(one.layout().blocks(), sameBlock);
}

} // namespace

bool sameRow(const Table& one, const char* oneRow, const Table& other, const char* otherRow)
{
    return rowsMatch(one, oneRow, other, otherRow, [](const Column&) { return false; });
}

RowComparer::RowComparer(Table one, Table other)
    : one_(std::move(one)), other_(std::move(other)),
      shifts_(other_.strings().isPrefixed() ? 0 : other_.strings().original().size() / poolStretch + 1)
{
}

bool RowComparer::same(const char* oneRow, const char* otherRow) const
{
    return rowsMatch(one_, oneRow, other_, otherRow, [&](const Column& column) {
        const std::size_t oneAddress = one_.strings().addressOf(column.bitsIn(oneRow));
        const std::size_t otherAddress = other_.strings().addressOf(column.bitsIn(otherRow));
        // Address 0 may mean null.
        return oneAddress != 0 && otherAddress != 0 && isInEqualStretch(oneAddress, otherAddress);
    });
}

inline bool RowComparer::isInEqualStretch(std::size_t oneAddress, std::size_t otherAddress) const
{
    if (shifts_.empty() || !one_.strings().isOriginal(oneAddress) || !other_.strings().isOriginal(otherAddress)) {
        return false;
    }
    // Where a string ends depends on whether its address is odd.
    const std::uint64_t shift = (oneAddress - otherAddress) << 2 | 2 | (otherAddress & 1);
    std::atomic<std::uint64_t>& known = shifts_[otherAddress / poolStretch];
    if (known.load(std::memory_order_relaxed) == notCompared) {
        known.store(stretchesEqual(oneAddress, otherAddress) ? shift : unequal, std::memory_order_relaxed);
    }
    return known.load(std::memory_order_relaxed) == shift;
}

/// From the start of the stretch to the end of the last string that starts in it.
bool RowComparer::stretchesEqual(std::size_t oneAddress, std::size_t otherAddress) const
{
    const std::size_t unit = other_.strings().encoding().unit();
    const std::size_t back = otherAddress % poolStretch / unit * unit;
    const Bytes rest = other_.strings().original().substr(otherAddress - back);
    const std::size_t size =
        poolStretch + beforeNul(rest.substr(std::min(poolStretch, rest.size())), unit).size() + unit;
    return back <= oneAddress && one_.strings().original().substr(oneAddress - back).starts_with(rest.substr(0, size));
}

} // namespace rowsmith
