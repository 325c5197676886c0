#pragma once

#include "core/mods/patch.h"

namespace rowsmith {

/// A line of a patch that does not fit the table.
struct Mismatch {
    enum class What : std::uint8_t {
        /// The cell holds neither the old value nor the new. Only such a line can still be carried out.
        OldValue,
        RowMissing,
        ColumnMissing,
        /// Another row has the key of one to add, or a row would not get or keep its position.
        RowInTheWay,
    };

    What what;
    TableName table;
    std::string patchPath;
    std::size_t line = 0;
    /// As the patch names them.
    std::string row;
    std::string column;
    std::string cause;

    /// "mod.rowpatch: line 5: Item2.tbl, row 42, cost: holds 3, not 2; set to 99"
    std::string text() const;
};

struct PatchOptions {
    /// Leaves a cell whose old value does not match as it is. Otherwise the patch's value replaces it.
    bool keepsChangedCells = false;
};

/// What patches do to one table.
struct PatchedTable {
    TableName name;
    /// As it was provided.
    TableFile before;
    /// All the patches as one change to that, which has been checked. Lines that have no place are left out.
    Change change;
    TableFile after;
    std::vector<Mismatch> mismatches;
};

/// Gives the table that a patch names, with any unsaved edits. Throws Error.
using TableProvider = std::function<TableFile(const TableName&)>;

/// Applies the patches in order to snapshots, and asks for each table once. Throws an Error that names the patch and
/// the line for a table that cannot be had, a value that does not fit, or a change that the format refuses.
std::vector<PatchedTable> applyPatches(std::span<const Patch> patches, const TableProvider& provide,
                                       const PatchOptions& options = {}, const std::stop_token& stop = {});

} // namespace rowsmith
