#pragma once

#include "core/table/table.h"

#include <stop_token>

namespace rowsmith {

/// Which of a table's rows a view shows, and in what order. Cheap to copy.
///
/// As in a spreadsheet, edits do not sort or filter again. A row that is deleted and restored comes back to its place,
/// and one that is added is shown.
class RowOrder {
public:
    explicit RowOrder(Table table) : table_(std::move(table)) {}

    /// With no column, it is the file's order.
    RowOrder sortedBy(const std::optional<Column>& column, Qt::SortOrder order, const std::stop_token& stop = {}) const;
    RowOrder showingOnly(std::span<const RowId> ids) const;
    RowOrder showingAll() const;

    const Table& table() const { return table_; }
    bool isSorted() const { return sorted_; }
    bool isFiltered() const { return passing_ != nullptr; }
    const QList<RowId>& idList() const { return isFileOrder() ? table_.orderList() : shown_; }
    std::span<const RowId> ids() const { return {idList().constData(), static_cast<std::size_t>(idList().size())}; }
    /// The table's row that a view's row shows.
    std::size_t tableRow(std::size_t viewRow) const
    {
        if (isFileOrder()) {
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
    bool isFileOrder() const { return !sorted_ && !passing_; }
    void rankArrivals(std::optional<RowId> before);
    void showPresentRows();

    Table table_;
    bool sorted_ = false;
    /// With deleted rows.
    QList<RowId> ranked_;
    /// By id. Ids past its end pass.
    std::shared_ptr<const std::vector<bool>> passing_;
    QList<RowId> shown_;
    std::shared_ptr<const std::vector<std::uint32_t>> rowsById_;
};

} // namespace rowsmith
