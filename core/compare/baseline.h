#pragma once

#include "core/compare/row_pairing.h"

namespace rowsmith {

/// An untouched version of a table, against which the cells of a later one are looked up as they are painted.
///
/// It follows edits to cells by itself. Make it again after rows come or go or keys change.
class Baseline {
public:
    Baseline(Table untouched, const Table& table, const std::stop_token& stop = {});

    /// Whether the untouched version lacks the row.
    bool isAdded(RowId id) const { return id >= oldRows_.size() || oldRows_[id] == noRow; }
    /// `table` is any state of the table that it was made for. False for a row or column that only that has.
    bool differs(const Table& table, RowId id, std::size_t column) const;
    /// The same for anything in the row, samples and unnamed bytes too.
    bool rowDiffers(const Table& table, RowId id) const;
    /// Nothing if the untouched version lacks the cell.
    std::optional<std::string> oldText(RowId id, std::size_t column) const;

private:
    SlotPairs tables_;
    /// By id.
    std::vector<std::uint32_t> oldRows_;
    /// By column; null for one with no counterpart.
    std::vector<const SlotPair*> columns_;
};

} // namespace rowsmith
