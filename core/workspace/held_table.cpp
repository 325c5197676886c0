#include "core/workspace/held_table.h"

#include "core/bytes/file.h"
#include "core/exchange/sql_values.h"

namespace rowsmith {

TableId TableId::of(const QString& path, std::string entry)
{
    return {realPathOf(path), std::move(entry)};
}

HeldTable::HeldTable(TableId id, TableFile file, const TablePtr& earlier)
    : id_(std::move(id)), file_(std::move(file)), name_(sqlTableName(file_.source())),
      indexes_(earlier && earlier->table().sharesOriginWith(table()) ? earlier->indexes_ : std::make_shared<Indexes>())
{
}

const std::shared_ptr<const RowFinder>& HeldTable::rows() const
{
    return rows_.get([this] {
        if (RowFinder::haveSameKeys(file_.codec().original(), table())) {
            return openedRows();
        }
        const std::scoped_lock lock(indexes_->mutex);
        if (!indexes_->latest || !RowFinder::haveSameKeys(indexes_->latest->table(), table())) {
            indexes_->latest = std::make_shared<const RowFinder>(table());
        }
        return indexes_->latest;
    });
}

std::shared_ptr<const RowFinder> HeldTable::openedRows() const
{
    const std::scoped_lock lock(indexes_->mutex);
    if (!indexes_->opened) {
        indexes_->opened = std::make_shared<const RowFinder>(file_.codec().original());
    }
    return indexes_->opened;
}

const std::vector<TablePtr>& HeldTable::entries() const
{
    return entries_.get([this] {
        std::vector<TablePtr> tables;
        if (!file_.isPack()) {
            return tables;
        }
        for (const Entry& entry : file_.container().entries()) {
            if (entry.isPack) {
                continue;
            }
            if (TableFile part = file_.entry(entry.path); part.holdsTable() || part.damage() || part.schemaFailure()) {
                tables.push_back(std::make_shared<const HeldTable>(TableId{id_.path, entry.path}, std::move(part)));
            }
        }
        return tables;
    });
}

const std::vector<Problem>& HeldTable::problems() const
{
    return problems_.get([this] {
        if (!file_.isPack()) {
            return file_.findProblems();
        }
        std::vector<Problem> problems = file_.codec().findProblems(table());
        for (const Entry& entry : file_.container().entries()) {
            if (!entry.fault.empty()) {
                problems.push_back({.offset = entry.range.start, .cause = "entry " + entry.path + ": " + entry.fault});
            }
        }
        return problems;
    });
}

} // namespace rowsmith
