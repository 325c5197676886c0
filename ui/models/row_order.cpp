#include "ui/models/row_order.h"

#include "core/query/sort.h"

namespace rowsmith {

RowOrder RowOrder::sortedBy(const std::optional<Column>& column, Qt::SortOrder order, const std::stop_token& stop) const
{
    RowOrder result = *this;
    result.sorted_ = column.has_value();
    result.ranked_ = column ? sortedIds(table_, *column, order == Qt::DescendingOrder, stop) : QList<RowId>();
    result.showPresentRows();
    return result;
}

RowOrder RowOrder::showingOnly(std::span<const RowId> ids) const
{
    std::vector<bool> passing(table_.idCount());
    for (const RowId id : ids) {
        if (id < passing.size()) {
            passing[id] = true;
        }
    }
    RowOrder result = *this;
    result.passing_ = std::make_shared<const std::vector<bool>>(std::move(passing));
    result.showPresentRows();
    return result;
}

RowOrder RowOrder::showingAll() const
{
    RowOrder result = *this;
    result.passing_ = nullptr;
    result.showPresentRows();
    return result;
}

std::optional<std::size_t> RowOrder::viewRow(RowId id) const
{
    if (isFileOrder()) {
        return table_.rowOf(id);
    }
    const qsizetype row = shown_.indexOf(id);
    return row < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(row));
}

RowOrder RowOrder::withRows(Table table, std::size_t newRowsAt) const
{
    RowOrder next = *this;
    next.table_ = std::move(table);
    // Ids that an undo gave up will be used again for other rows.
    if (const std::size_t idCount = next.table_.idCount(); passing_ && passing_->size() > idCount) {
        next.passing_ = std::make_shared<const std::vector<bool>>(
            passing_->begin(), passing_->begin() + static_cast<std::ptrdiff_t>(idCount));
    }
    if (sorted_) {
        next.rankArrivals(newRowsAt < ids().size() ? std::optional(ids()[newRowsAt]) : std::nullopt);
    }
    next.showPresentRows();
    return next;
}

void RowOrder::rankArrivals(std::optional<RowId> before)
{
    const std::size_t idCount = table_.idCount();
    std::vector<bool> ranked(idCount);
    for (const RowId id : std::as_const(ranked_)) {
        if (id < idCount) {
            ranked[id] = true;
        }
    }
    QList<RowId> arrivals;
    std::ranges::copy_if(table_.order(), std::back_inserter(arrivals), [&](RowId id) { return !ranked[id]; });
    const qsizetype at = before ? ranked_.indexOf(*before) : ranked_.size();
    ranked_.insert(at, arrivals.size(), 0);
    std::ranges::copy(arrivals, ranked_.begin() + at);
    ranked_.removeIf([&](RowId id) { return id >= idCount; });
}

void RowOrder::showPresentRows()
{
    rowsById_ = nullptr;
    shown_ = ranked_;
    if (isFileOrder()) {
        return;
    }
    // Until rows come, go or move, each one's id is its row.
    if (table_.idCount() != table_.rowCount() || !std::ranges::is_sorted(table_.order())) {
        rowsById_ = std::make_shared<const std::vector<std::uint32_t>>(table_.rowsById());
    } else if (!passing_) {
        return;
    }
    shown_ = {};
    for (const RowId id : sorted_ ? std::span(std::as_const(ranked_)) : table_.order()) {
        if ((!passing_ || id >= passing_->size() || (*passing_)[id]) && (!rowsById_ || (*rowsById_)[id] != noRow)) {
            shown_.append(id);
        }
    }
}

} // namespace rowsmith
