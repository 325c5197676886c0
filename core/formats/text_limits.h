#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// Throws Error if a cell's string, or those of all cells together, are past their limits. Cells may share a string, so
/// a small file can stand for more text than any command could work through.
///
/// The table is as opened. Every string cell is null or points into `pool`, a range of the table's addresses that ends
/// in a NUL. `rowsOffset` is where the rows lie in the file. It reads only a small part of an ordinary pool.
void requireTextWithinLimits(const Table& table, Range pool, std::size_t rowsOffset);

/// Throws Error if the table's key is a string, and one of them is past the limit.
void requireShortKeys(const Table& table);

} // namespace rowsmith
