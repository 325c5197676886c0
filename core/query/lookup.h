#pragma once

#include "core/query/virtual_table.h"

namespace rowsmith {

/// How a statement finds rows, as SQLite's `idxNum`.
enum Lookup : std::uint8_t { EveryRow, ByRowid, ByKey, ByJoinedFields };

/// SQLite's xBestIndex.
void chooseLookup(VirtualTable& source, sqlite3_index_info& plan);

/// Takes SQLite's xFilter arguments, and replaces `found` with places in `source.rows`, ascending. They may be too
/// many, because SQLite tests each again. Returns false if only a scan can tell which rows are wanted.
bool lookUp(VirtualTable& source, int lookup, const char* fields, std::span<sqlite3_value*> values,
            std::vector<std::uint32_t>& found);

} // namespace rowsmith
