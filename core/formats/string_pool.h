#pragma once

#include "core/bytes/lazy.h"
#include "core/formats/pool_index.h"
#include "core/formats/pool_plan.h"

namespace rowsmith {

/// A file's pool of NUL-terminated strings, and the rule that every format follows on saving one:
/// a pool in canonical order is rebuilt from the values; any other is kept, and new strings are appended.
class StringPool {
public:
    /// `addresses` is the pool's place in the table's StringStore, and ends in a NUL. `rowsOffset` is where the rows
    /// lie in the file. Throws Error if a cell points anywhere but into the pool, or text is past its limits.
    StringPool(Table original, Range addresses, Sharing sharing, std::size_t rowsOffset);

    const Table& original() const { return original_; }

    PoolPlan plan(const Table& table) const;

private:
    Table original_;
    Range addresses_;
    Sharing sharing_;
    /// Reading and exporting never need it.
    Lazy<PoolIndex> index_;
};

} // namespace rowsmith
