#pragma once

#include "core/table/table.h"

#include <atomic>

namespace rowsmith {

/// Whether two rows of tables with the same layout hold the same values, and the same bytes between them.
bool sameRow(const Table& one, const char* oneRow, const Table& other, const char* otherRow);

/// The same test, for many rows. Two pools tend to hold long stretches of the same bytes, so it compares each stretch
/// once, and then knows its strings by their addresses. Threads may share it.
class RowComparer {
public:
    RowComparer(Table one, Table other);

    bool same(const char* oneRow, const char* otherRow) const;

private:
    bool isInEqualStretch(std::size_t oneAddress, std::size_t otherAddress) const;
    bool stretchesEqual(std::size_t oneAddress, std::size_t otherAddress) const;

    Table one_;
    Table other_;
    /// For each stretch of the other's pool, where the first's has the same bytes; or a mark that it is unknown.
    mutable std::vector<std::atomic<std::uint64_t>> shifts_;
};

} // namespace rowsmith
