#include "core/exchange/pending_change.h"

#include "core/table/value_text.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

/// The columns in which the edit flips any bit, in any row. Derived ones are left out.
std::vector<std::size_t> flippedColumns(const Table& table, const Edit& edit)
{
    std::string flipped(table.stride() + 8, '\0');
    for (const Edit::Flip& flip : edit.flips()) {
        storeNumber(&flipped[flip.offset], 8, load<std::uint64_t>(&flipped[flip.offset]) | flip.mask);
    }
    std::vector<std::size_t> columns;
    for (std::size_t index = 0; index < table.columns().size(); ++index) {
        const Column& column = table.column(index);
        if (!column.derived && !allZero(Bytes(flipped).substr(column.offset, column.size))) {
            columns.push_back(index);
        }
    }
    return columns;
}

} // namespace

PendingChange::PendingChange(const TableFile& file, const Change& change)
    : before_(file.table()), edit_(file.prepare(change)), after_(file)
{
    after_.apply(edit_);
    if (edit_.changesRows()) {
        followRows();
    }
    forEachChangedRow([&](std::size_t /*row*/, std::span<const std::size_t> columns) {
        ++(columns.empty() ? addedRows_ : changedRows_);
        changedCells_ += columns.size();
        return true;
    });
}

void PendingChange::followRows()
{
    const std::vector<std::uint32_t> rowsAfter = after_.table().rowsById();
    std::uint32_t previous = 0;
    for (std::size_t row = 0; row < before_.rowCount(); ++row) {
        if (const std::uint32_t now = rowsAfter[before_.idAt(row)]; now != noRow) {
            reordersRows_ |= now < std::exchange(previous, now);
            shiftedRows_ += now != row ? 1 : 0;
        }
    }
}

void PendingChange::forEachChangedRow(const std::function<bool(std::size_t, std::span<const std::size_t>)>& visit) const
{
    const Table& after = after_.table();
    const std::vector<std::size_t> suspects = flippedColumns(after, edit_);
    std::vector<bool> flipped(after.idCount());
    for (const Edit::Flip& flip : edit_.flips()) {
        flipped[flip.id] = true;
    }
    std::vector<std::size_t> columns;
    for (std::size_t row = 0; row < after.rowCount(); ++row) {
        const RowId id = after.idAt(row);
        columns.clear();
        if (flipped[id]) {
            const char* const was = before_.rowWithId(id);
            const char* const now = after.rowWithId(id);
            std::ranges::copy_if(suspects, std::back_inserter(columns), [&](std::size_t index) {
                const Column& column = after.column(index);
                if (column.kind == Kind::Raw) {
                    return before_.bytesIn(was, column.range()) != after.bytesIn(now, column.range());
                }
                return column.bitsIn(was) != column.bitsIn(now) &&
                       (column.isNumeric() || before_.stringIn(was, column) != after.stringIn(now, column));
            });
        }
        if ((id >= before_.idCount() || !columns.empty()) && !visit(row, columns)) {
            return;
        }
    }
}

std::string PendingChange::summary() const
{
    std::vector<std::string> parts;
    if (changedCells_ != 0) {
        parts.push_back(fmt::format("{} changed in {}", counted(changedCells_, "cell"), counted(changedRows_, "row")));
    }
    if (addedRows_ != 0) {
        parts.push_back(counted(addedRows_, "row") + " added");
    }
    if (removedRows() != 0) {
        parts.push_back(counted(removedRows(), "row") + " removed");
    }
    if (reordersRows_) {
        parts.emplace_back("rows reordered");
    }
    if (shiftedRows_ != 0 && before_.layout().traits().referencedByPosition) {
        parts.push_back(counted(shiftedRows_, "row") + " shifted, though other tables refer to rows by position");
    }
    return parts.empty() ? "no change" : fmt::format("{}", fmt::join(parts, ", "));
}

std::vector<ListedChange> PendingChange::list(std::size_t most) const
{
    const Table& after = after_.table();
    std::vector<ListedChange> changes;
    forEachChangedRow([&](std::size_t row, std::span<const std::size_t> columns) {
        const RowId id = after.idAt(row);
        if (columns.empty()) {
            changes.push_back({ListedChange::What::AddedRow, id, row});
        }
        for (const std::size_t index : columns) {
            const Column& column = after.column(index);
            changes.push_back({ListedChange::What::ChangedCell, id, row, index,
                               toText(before_, column, before_.valueIn(before_.rowWithId(id), column)),
                               cellText(after, {row, index})});
        }
        return changes.size() < most;
    });
    const std::vector<std::uint32_t> rowsAfter = after.rowsById();
    for (const auto& [row, id] : edit_.removed()) {
        if (rowsAfter[id] == noRow && changes.size() < most) {
            changes.push_back({ListedChange::What::RemovedRow, id, row});
        }
    }
    changes.resize(std::min(changes.size(), most));
    return changes;
}

} // namespace rowsmith
