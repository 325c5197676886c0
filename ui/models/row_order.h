#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace rowsmith {

/// The order in which a view shows a table's rows: the file's, or a sorted one. Cheap to copy.
///
/// As in a spreadsheet, edits do not sort again. A row that is deleted and restored comes back to its place.
class RowOrder {
public:
    explicit RowOrder(Table table) : table_(std::move(table)) {}
    /// Column -1 is the file's order.
    static RowOrder sorted(Table table, int column, Qt::SortOrder order, const std::stop_token& stop = {});

    const Table& table() const { return table_; }
    bool isSorted() const { return sorted_; }
    std::span<const RowId> ids() const
    {
        return sorted_ ? std::span(shown_.constData(), table_.rowCount()) : table_.order();
    }
    /// The table's row that a view's row shows.
    std::size_t tableRow(std::size_t viewRow) const
    {
        if (!sorted_) {
            return viewRow;
        }
        return rowsById_ ? rowsById_->at(ids()[viewRow]) : ids()[viewRow];
    }
    std::optional<std::size_t> viewRow(RowId id) const;

    /// For a table with the same rows.
    void setValues(Table table) { table_ = std::move(table); }
    /// For a table with other rows. If sorted, those that are new to it go before the view's row `newRowsAt`.
    RowOrder withRows(Table table, std::size_t newRowsAt) const;

private:
    void showPresentRows();

    Table table_;
    bool sorted_ = false;
    /// With deleted rows.
    QList<RowId> ranked_;
    QList<RowId> shown_;
    std::shared_ptr<const std::vector<std::uint32_t>> rowsById_;
};

} // namespace rowsmith
