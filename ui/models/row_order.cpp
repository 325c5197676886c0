#include "ui/models/row_order.h"

#include "core/query/sort.h"

#include <algorithm>

namespace rowsmith {

RowOrder RowOrder::sorted(Table table, int column, Qt::SortOrder order, const std::stop_token& stop)
{
    RowOrder result(std::move(table));
    if (column >= 0) {
        result.sorted_ = true;
        result.ranked_ = sortedIds(result.table_, static_cast<std::size_t>(column), order == Qt::DescendingOrder, stop);
        result.showPresentRows();
    }
    return result;
}

std::optional<std::size_t> RowOrder::viewRow(RowId id) const
{
    if (!sorted_) {
        return table_.rowOf(id);
    }
    const qsizetype row = shown_.indexOf(id);
    return row < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(row));
}

RowOrder RowOrder::withRows(Table table, std::size_t newRowsAt) const
{
    RowOrder next = *this;
    next.table_ = std::move(table);
    if (!sorted_) {
        return next;
    }
    // Ids that an undo gave up will be used again for other rows.
    const std::size_t idCount = next.table_.idCount();
    std::vector<bool> ranked(idCount);
    for (const RowId id : ranked_) {
        if (id < idCount) {
            ranked[id] = true;
        }
    }
    QList<RowId> arrivals;
    std::ranges::copy_if(next.table_.order(), std::back_inserter(arrivals), [&](RowId id) { return !ranked[id]; });
    const qsizetype at = newRowsAt < ids().size() ? ranked_.indexOf(ids()[newRowsAt]) : ranked_.size();
    next.ranked_.insert(at, arrivals.size(), 0);
    std::ranges::copy(arrivals, next.ranked_.begin() + at);
    next.ranked_.removeIf([&](RowId id) { return id >= idCount; });
    next.showPresentRows();
    return next;
}

void RowOrder::showPresentRows()
{
    shown_ = ranked_;
    // Until rows come, go or move, each one's id is its row.
    if (table_.idCount() == table_.rowCount() && ranked_.size() == std::ssize(table_.order()) &&
        std::ranges::is_sorted(table_.order())) {
        rowsById_ = nullptr;
        return;
    }
    rowsById_ = std::make_shared<const std::vector<std::uint32_t>>(table_.rowsById());
    shown_.removeIf([&](RowId id) { return (*rowsById_)[id] == noRow; });
}

} // namespace rowsmith
