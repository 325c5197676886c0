#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// The bytes after a table's rows, as a place that offsets may point into. Nothing is assumed of their format.
class PoolView {
public:
    PoolView() = default;
    /// `address` is the offset that points at the first of `bytes`.
    PoolView(Bytes bytes, std::size_t address);
    /// Empty unless the table's offsets count from before its rows.
    static PoolView of(const Table& table);

    /// Whether an offset is that of the first byte of a NUL-terminated string.
    bool startsString(std::uint64_t offset) const;

private:
    Bytes bytes_;
    std::size_t address_ = 0;
    /// Bytes in a character, judged by the text.
    std::size_t unit_ = 1;
};

/// Whether at least one of `count` values is not 0, and each of those starts a string.
template <typename ValueAt>
bool areStringOffsets(const PoolView& pool, std::size_t count, ValueAt valueAt)
{
    bool any = false;
    for (std::size_t index = 0; index < count; ++index) {
        const std::uint64_t value = valueAt(index);
        if (value != 0 && !pool.startsString(value)) {
            return false;
        }
        any = any || value != 0;
    }
    return any;
}

/// The value of a numeric column's stored bits.
double numberOf(const Column& column, std::uint64_t bits);

/// Whether some values of a signed column are negative, and all are nearer to 0 than to its limits.
bool arePlausiblySigned(const Column& column, std::span<const std::uint64_t> values);

/// Whether at least one value is not 0, and nearly all of those are floats of a size that a game would use.
bool arePlausibleFloats(const Column& column, std::span<const std::uint64_t> values);

} // namespace rowsmith
