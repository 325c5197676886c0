#include "core/formats/pool_section.h"

#include "core/bytes/error.h"

#include <fmt/format.h>

namespace rowsmith {

Bytes PoolSection::read(const Table& /*table*/, Range range, std::string& /*scratch*/) const
{
    return pool_->read(range);
}

Place PoolSection::locate(const Table& table, std::size_t offset) const
{
    const std::size_t entry = pool_->entryAt(offset);
    Place place{.part = Part::String, .range = pool_->rangeOf(entry), .item = entry, .string = entry};
    if (pool_->usesOf(entry) != 0) {
        const Cell first = PoolPlan::cellNumbered(table, pool_->firstCells[entry]);
        place.row = first.row;
        place.column = first.column;
    }
    return place;
}

std::uint64_t PoolSection::itemIdentity(const Table& /*table*/, std::size_t item, RowIdentity /*identity*/) const
{
    return hashBytes(pool_->read(pool_->rangeOf(item)));
}

std::string PoolSection::describeItem(const Table& table, std::size_t item) const
{
    const std::size_t uses = pool_->usesOf(item);
    if (uses == 0) {
        return fmt::format("unused string at pool offset {:#x}", pool_->startOf(item));
    }
    return fmt::format("string of {}{}", table.nameOf(PoolPlan::cellNumbered(table, pool_->firstCells[item])),
                       uses == 1 ? "" : " and " + counted(uses - 1, "other cell"));
}

} // namespace rowsmith
