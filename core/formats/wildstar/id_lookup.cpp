#include "core/formats/wildstar/id_lookup.h"

#include "core/bytes/system.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::wildstar {

IdLookup IdLookup::of(const Table& table, std::uint64_t limit)
{
    // Gathered first, because a pass over wide rows misses the cache at every row.
    std::vector<std::uint32_t> ids(table.rowCount());
    std::size_t count = 0;
    for (std::size_t row = 0; row < ids.size(); ++row) {
        ids[row] = idOf(table, row);
        count = ids[row] < limit ? std::max(count, ids[row] + std::size_t{1}) : count;
    }
    const std::shared_ptr<char> entries = system::allocate(4 * count);
    std::memset(entries.get(), 0xff, 4 * count);
    for (std::size_t row = 0; row < ids.size(); ++row) {
        if (ids[row] < count) {
            storeNumber(entries.get() + std::size_t{4} * ids[row], 4, row);
        }
    }
    return IdLookup({entries, {entries.get(), 4 * count}});
}

IdLookup::Survey IdLookup::survey(const Table& table) const
{
    const auto leadsToItsRow = [&](std::uint32_t id) {
        return rowOf(id) < table.rowCount() && idOf(table, rowOf(id)) == id;
    };
    const auto misleading = [&](std::uint32_t id) {
        const std::string target =
            rowOf(id) == noRow ? "no row" : fmt::format("row {}, which does not have it", rowOf(id));
        return Survey{.fault = {{id, fmt::format("the id lookup sends id {} to {}", id, target)}}};
    };
    std::size_t found = 0;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const std::uint32_t id = idOf(table, row);
        if (id >= entryCount()) {
            return {.fault = {{id, fmt::format("the id lookup has {} entries (MaxId), so it lacks id {} of row {}",
                                               entryCount(), id, row)}}};
        }
        if (rowOf(id) == row) {
            ++found;
        } else if (!leadsToItsRow(id)) {
            return misleading(id);
        }
    }
    std::size_t filled = 0;
    for (std::size_t id = 0; id < entryCount(); ++id) {
        filled += rowOf(id) != noRow ? 1U : 0U;
    }
    for (std::uint32_t id = 0; filled != found && id < entryCount(); ++id) {
        if (rowOf(id) != noRow && !leadsToItsRow(id)) {
            return misleading(id);
        }
    }
    return {.canonical = found == table.rowCount() && (entryCount() == 0 || rowOf(entryCount() - 1) != noRow)};
}

Bytes IdLookup::read(const Table& /*table*/, Range range, std::string& /*scratch*/) const
{
    return entries_.bytes.substr(range.start, range.size);
}

Place IdLookup::locate(const Table& table, std::size_t offset) const
{
    Place place{.part = Part::Index, .range = {offset / 4 * 4, 4}};
    if (const std::uint32_t row = rowOf(offset / 4); row < table.rowCount()) {
        place.row = row;
    }
    place.detail = offset / 4;
    return place;
}

std::string IdLookup::describe(const Table& /*table*/, const Place& place) const
{
    return fmt::format("lookup: id {}", place.detail);
}

std::optional<std::uint64_t> IdLookup::target(const Table& table, const Place& place) const
{
    return place.row ? std::optional(idOf(table, *place.row)) : std::nullopt;
}

} // namespace rowsmith::wildstar
