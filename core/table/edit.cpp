#include "core/table/edit.h"

#include <algorithm>

namespace rowsmith {
namespace {

void splice(QList<RowId>& order, std::span<const Edit::Placement> leaving, std::span<const Edit::Placement> arriving)
{
    if (leaving.empty() && arriving.empty()) {
        return;
    }
    QList<RowId> result(order.size() - std::ssize(leaving) + std::ssize(arriving));
    const std::span<RowId> after(result.data(), static_cast<std::size_t>(result.size()));
    const RowId* const before = order.constData();
    std::size_t from = 0;
    for (std::size_t to = 0; to < after.size(); ++to) {
        if (!arriving.empty() && arriving.front().row == to) {
            after[to] = arriving.front().id;
            arriving = arriving.subspan(1);
            continue;
        }
        for (; !leaving.empty() && leaving.front().row == from; ++from) {
            leaving = leaving.subspan(1);
        }
        after[to] = before[from++];
    }
    order = std::move(result);
}

} // namespace

void Edit::apply(Table& table) const
{
    table.strings_.restore(addedStrings_);
    for (const Flip& change : flips_) {
        flip(table, change);
    }
    if (addedIds_ != 0) {
        table.pages_.resize(static_cast<qsizetype>(table.idCount_ >> table.pageShift_));
        table.pages_.append(addedPages_);
        table.idCount_ += addedIds_;
    }
    splice(table.order_, removed_, inserted_);
    table.rebuildsIndex_ = table.rebuildsIndex_ != togglesIndexRebuild_;
}

void Edit::revert(Table& table) const
{
    table.rebuildsIndex_ = table.rebuildsIndex_ != togglesIndexRebuild_;
    splice(table.order_, inserted_, removed_);
    for (const Flip& change : flips_) {
        flip(table, change);
    }
    table.strings_.dropFrom(table.strings_.end() - addedStrings_.size());
    table.resizeIds(table.idCount() - addedIds_);
}

void Edit::flip(Table& table, const Flip& change)
{
    char* const at = table.writableRow(change.id) + change.offset;
    const std::size_t size = std::min(sizeof change.mask, table.stride() - change.offset);
    storeNumber(at, size, loadNumber(at, size) ^ change.mask);
}

} // namespace rowsmith
