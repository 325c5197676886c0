#include "core/exchange/pending_change.h"

#include "core/bytes/parallel.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <mutex>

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

/// Finds what an edit changes. Threads may share it.
class PendingChange::ChangedRows {
public:
    ChangedRows(Table before, const Edit& edit, Table after)
        : before_(std::move(before)), after_(std::move(after)), suspects_(flippedColumns(after_, edit)),
          flipped_(after_.idCount()), readsStrings_(std::ranges::any_of(suspects_, [&](std::size_t index) {
              return after_.column(index).kind == Kind::String;
          }))
    {
        for (const Edit::Flip& flip : edit.flips()) {
            flipped_[flip.id] = true;
        }
    }

    /// Gives each of `rows` that is added or has changed cells, with their columns, for as long as `visit` returns
    /// true.
    template <typename Visit>
    void forEach(Range rows, Visit visit) const
    {
        std::vector<std::size_t> columns;
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            const RowId id = after_.idAt(row);
            columns.clear();
            if (flipped_[id]) {
                if (readsStrings_) {
                    before_.prefetchStrings(before_.order(), row);
                }
                std::ranges::copy_if(suspects_, std::back_inserter(columns),
                                     [&](std::size_t index) { return differs(id, after_.column(index)); });
            }
            if ((id >= before_.idCount() || !columns.empty()) && !visit(row, std::as_const(columns))) {
                return;
            }
        }
    }

private:
    bool differs(RowId id, const Column& column) const
    {
        const char* const was = before_.rowWithId(id);
        const char* const now = after_.rowWithId(id);
        if (column.kind == Kind::Raw) {
            return before_.bytesIn(was, column.range()) != after_.bytesIn(now, column.range());
        }
        return column.bitsIn(was) != column.bitsIn(now) &&
               (column.isNumeric() || !before_.holdsString(was, column, after_.stringIn(now, column)));
    }

    Table before_;
    Table after_;
    std::vector<std::size_t> suspects_;
    std::vector<bool> flipped_;
    bool readsStrings_;
};

PendingChange::PendingChange(const TableFile& file, const Change& change)
    : before_(file.table()), edit_(file.prepare(change)), after_(file)
{
    after_.apply(edit_);
    if (edit_.changesRows()) {
        followRows();
    }
    changed_ = std::make_shared<const ChangedRows>(before_, edit_, after_.table());
    std::mutex mutex;
    forEachPiece(after_.table().rowCount(), 16'384, [&](Range rows) {
        ChangeCount count;
        std::size_t changedRows = 0;
        changed_->forEach(rows, [&](std::size_t /*row*/, std::span<const std::size_t> columns) {
            ++(columns.empty() ? count.addedRows : changedRows);
            count.changedCells += columns.size();
            return true;
        });
        const std::scoped_lock lock(mutex);
        addedRows_ += count.addedRows;
        changedRows_ += changedRows;
        changedCells_ += count.changedCells;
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
    changed_->forEach({0, after.rowCount()}, [&](std::size_t row, std::span<const std::size_t> columns) {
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
    const std::vector<std::uint32_t> rowsAfter =
        edit_.removed().empty() ? std::vector<std::uint32_t>() : after.rowsById();
    for (const auto& [row, id] : edit_.removed()) {
        if (rowsAfter[id] == noRow && changes.size() < most) {
            changes.push_back({ListedChange::What::RemovedRow, id, row});
        }
    }
    changes.resize(std::min(changes.size(), most));
    return changes;
}

} // namespace rowsmith
