#pragma once

#include "core/workspace/held_table.h"

namespace rowsmith {

/// Cells that were found in one table.
struct Hits {
    /// The state in which they were found; `idAt` gives a row's lasting id.
    TablePtr table;
    /// Row by row, and never none.
    std::vector<Cell> cells;
    /// For a search: the file behind the table's text ids, and their columns.
    TablePtr texts;
    std::vector<std::size_t> textColumns;

    /// A cell's text. That of a text id is followed by a space and the text behind it.
    std::string valueOf(Cell cell) const;
    /// A row's key, or its position if the table has none.
    std::string rowName(std::size_t row) const;
};

} // namespace rowsmith
