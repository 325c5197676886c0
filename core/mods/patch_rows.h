#pragma once

#include "core/compare/row_writing.h"
#include "core/mods/patch.h"

#include <deque>

namespace rowsmith {

/// A `set` or `where` line, read for one table.
struct PatchCell {
    const PatchLine* line;
    const Slot* slot;
    std::optional<Value> before;
    /// For `where`: what the patch leaves in the cell.
    Value after;
};

/// All that a patch says of one row, and where the table has it.
struct PatchRow {
    RowName name;
    /// The first that mentions it.
    const PatchLine* line = nullptr;
    /// Its `add`, `remove` or `move`, if any.
    const PatchLine* action = nullptr;
    std::vector<PatchCell> cells;
    std::vector<PatchCell> landmarks;
    /// For a name by key.
    std::optional<Value> key;

    /// `noRow` if the table lacks it. For a row to add, this is one that is there already.
    std::uint32_t row = noRow;
    /// Several rows could be meant.
    bool isAmbiguous = false;

    bool does(PatchLine::Verb verb) const { return action != nullptr && action->verb == verb; }
};

/// A patch's lines gathered by row, with each row looked up in one table. The patch must outlive it.
class PatchRows {
public:
    /// Throws an Error that names the line for a value that does not fit its column, or rows named in another way than
    /// the table's.
    PatchRows(const TablePatch& patch, Table table, const std::stop_token& stop);
    PatchRows(const PatchRows&) = delete;

    const Table& table() const { return table_; }
    /// In the order of their first lines.
    const std::deque<PatchRow>& all() const { return rows_; }
    /// Lines whose column the table lacks.
    const std::vector<const PatchLine*>& withoutColumn() const { return withoutColumn_; }
    /// The table has no key, and is what the patch leads to, so that its positions no longer mean the patch's.
    bool isApplied() const { return isApplied_; }

    /// Whether a row of the table is the one that an `add` would make.
    bool isAsAdded(const PatchRow& added, std::size_t row) const;
    /// The patch's adds, moves and removals, given each row's number or `noRow`.
    Rearrangement rearrangement(const std::function<std::uint32_t(const PatchRow&, bool asAnchor)>& rowOf) const;

private:
    PatchRow& rowNamed(const RowName& name, const PatchLine& line);
    const Slot* slotNamed(const std::string& name);
    void gather(const PatchLine& line);
    void requireSameNaming(const RowName& name) const;
    void findByKey();

    // In patch_rows_keyless.cpp:
    bool holds(const PatchRow& wanted, std::size_t row, bool patched) const;
    bool isBase() const;
    bool isResult() const;
    void search();
    void findAddedRows(std::vector<bool> taken);

    const TablePatch& patch_;
    Table table_;
    RowSlots slots_;
    std::map<std::string, std::optional<Slot>> unnamed_;
    std::deque<PatchRow> rows_;
    std::map<RowName, PatchRow*> byName_;
    std::vector<const PatchLine*> withoutColumn_;
    bool isApplied_ = false;
};

} // namespace rowsmith
