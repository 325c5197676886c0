#include "core/schema/evidence.h"

#include "core/table/number_text.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>

namespace rowsmith {

PoolView::PoolView(Bytes bytes, std::size_t address) : address_(address)
{
    // Most characters of UTF-16 text in a game have a zero for their second byte.
    const Bytes text = bytes.substr(0, std::min<std::size_t>(bytes.find_last_not_of('\0') + 1, 65'536));
    std::size_t wide = 0;
    std::size_t characters = 0;
    for (std::size_t at = 0; at + 1 < text.size(); at += 2) {
        characters += allZero(text.substr(at, 2)) ? 0U : 1U;
        wide += text[at] != 0 && text[at + 1] == 0 ? 1U : 0U;
    }
    const bool isWide = 4 * wide > 3 * characters && text.find(Bytes("\0\0", 2)) != Bytes::npos;
    unit_ = isWide ? 2 : 1;
    bytes_ = throughLastNul(bytes, unit_);
}

PoolView PoolView::of(const Table& table)
{
    if (table.originalRowCount() == 0 || !table.strings().isOriginal(0)) {
        return {};
    }
    const Bytes addressed = table.strings().from(0);
    const char* const rowsEnd = table.originalRow(0) + table.originalRowCount() * table.stride();
    if (std::less()(table.originalRow(0), addressed.data()) ||
        std::less()(addressed.data() + addressed.size(), rowsEnd)) {
        return {};
    }
    const auto address = static_cast<std::size_t>(rowsEnd - addressed.data());
    return {addressed.substr(address), address};
}

bool PoolView::startsString(std::uint64_t offset) const
{
    if (!Range{address_, bytes_.size()}.contains(offset)) {
        return false;
    }
    const std::size_t at = offset - address_;
    return at == 0 || (at % unit_ == 0 && allZero(bytes_.substr(at - unit_, unit_)));
}

double numberOf(const Column& column, std::uint64_t bits)
{
    if (column.kind != Kind::Float) {
        return column.orderBit() != 0 ? static_cast<double>(column.signExtend(bits)) : static_cast<double>(bits);
    }
    return storedFloat(column, bits);
}

bool arePlausiblySigned(const Column& column, std::span<const std::uint64_t> values)
{
    const auto isNear = [&](std::uint64_t bits) {
        return ((bits + column.orderBit() / 2) & column.mask()) < column.orderBit();
    };
    return std::ranges::any_of(values, [&](std::uint64_t bits) { return column.signExtend(bits) < 0; }) &&
           std::ranges::all_of(values, isNear);
}

bool arePlausibleFloats(const Column& column, std::span<const std::uint64_t> values)
{
    const double least = column.size == 2 ? 1e-3 : 1e-7;
    std::size_t nonZero = 0;
    std::size_t plausible = 0;
    for (const std::uint64_t bits : values) {
        const double size = std::abs(numberOf(column, bits));
        nonZero += size != 0 ? 1U : 0U;
        plausible += (size >= least && size <= 1e10) || size == std::numeric_limits<float>::max() ? 1U : 0U;
    }
    return nonZero != 0 && 10 * plausible >= 9 * nonZero;
}

} // namespace rowsmith
