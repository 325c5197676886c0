#pragma once

#include "core/formats/table_file.h"

namespace rowsmith {

/// One line of a preview.
struct ListedChange {
    enum class What : std::uint8_t { ChangedCell, AddedRow, RemovedRow };

    What what;
    RowId id;
    /// Where the row is afterwards, or where a removed one was.
    std::size_t row;
    /// These three are for a changed cell.
    std::size_t column = 0;
    std::string oldText;
    std::string newText;
};

/// A change that has been checked whole but not made, with what it would do.
class PendingChange {
public:
    /// Throws as `TableFile::prepare` does.
    PendingChange(const TableFile& file, const Change& change);

    /// It applies only to the state that it was made from.
    const Edit& edit() const { return edit_; }
    const Table& before() const { return before_; }
    const TableFile& after() const { return after_; }

    /// In rows that are there both before and after.
    std::size_t changedCells() const { return changedCells_; }
    std::size_t changedRows() const { return changedRows_; }
    std::size_t addedRows() const { return addedRows_; }
    std::size_t removedRows() const { return before_.rowCount() + addedRows_ - after_.table().rowCount(); }

    /// "3 cells changed in 2 rows, 1 row added", or "no change". It warns of rows that other tables would lose.
    std::string summary() const;
    /// The first `most` changes: cells and added rows in row order, then removed rows.
    std::vector<ListedChange> list(std::size_t most) const;

private:
    class ChangedRows;

    void followRows();

    Table before_;
    Edit edit_;
    TableFile after_;
    /// Kept so that `list` is quick enough for the UI thread.
    std::shared_ptr<const ChangedRows> changed_;
    std::size_t changedCells_ = 0;
    std::size_t changedRows_ = 0;
    std::size_t addedRows_ = 0;
    std::size_t shiftedRows_ = 0;
    /// The rows that stay are in another order.
    bool reordersRows_ = false;
};

} // namespace rowsmith
