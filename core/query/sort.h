#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace rowsmith {

/// The table's row ids in the order of a column: numbers by value as shown, text without regard to letter case.
/// Equal rows keep their order in the file. The table itself is never reordered.
QList<RowId> sortedIds(const Table& table, const Column& column, bool descending, const std::stop_token& stop = {});

} // namespace rowsmith
