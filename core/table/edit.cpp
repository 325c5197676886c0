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
    RowId* const after = result.data();
    std::size_t from = 0;
    for (std::size_t to = 0; std::cmp_less(to, result.size());) {
        if (!arriving.empty() && arriving.front().row == to) {
            after[to++] = arriving.front().id;
            arriving = arriving.subspan(1);
        } else if (!leaving.empty() && leaving.front().row == from) {
            ++from;
            leaving = leaving.subspan(1);
        } else {
            const std::size_t count =
                std::min((arriving.empty() ? static_cast<std::size_t>(result.size()) : arriving.front().row) - to,
                         (leaving.empty() ? static_cast<std::size_t>(order.size()) : leaving.front().row) - from);
            std::copy_n(order.constData() + from, count, after + to);
            from += count;
            to += count;
        }
    }
    order = std::move(result);
}

} // namespace

void Edit::apply(Table& table) const
{
    if (outcome_ && outcome_->sharesOriginWith(table)) {
        table = *outcome_;
        return;
    }
    table.strings_.restore(addedStrings_);
    for (const Flip& change : flips()) {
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
    for (const Flip& change : flips()) {
        flip(table, change);
    }
    std::size_t firstAdded = table.strings_.end();
    for (const QByteArray& added : addedStrings_) {
        firstAdded -= static_cast<std::size_t>(added.size());
    }
    table.strings_.dropFrom(firstAdded);
    table.resizeIds(table.idCount() - addedIds_);
}

void Edit::flip(Table& table, const Flip& change)
{
    char* const at = table.writableRow(change.id) + change.offset;
    const std::size_t size = std::min(sizeof change.mask, table.stride() - change.offset);
    storeNumber(at, size, loadNumber(at, size) ^ change.mask);
}

} // namespace rowsmith
