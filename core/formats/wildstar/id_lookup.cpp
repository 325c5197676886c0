#include "core/formats/wildstar/id_lookup.h"

#include "core/bytes/parallel.h"
#include "core/bytes/radix_sort.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::wildstar {

namespace {

/// Keeps only the ids that are in use, so that a high one costs no memory.
class MadeLookup final : public LookupSection {
public:
    MadeLookup(const Table& table, std::uint64_t limit) : entries_(table.rowCount())
    {
        forEachPiece(entries_.size(), 65'536, [&](Range rows) {
            for (auto row = static_cast<std::uint32_t>(rows.start); row < rows.end(); ++row) {
                entries_[row] = {idOf(table, row), row};
            }
        });
        if (!std::ranges::is_sorted(entries_, {}, &Entry::id)) {
            radixSort(std::span(entries_), [](const Entry& entry) { return entry.id; });
        }
        entries_.erase(std::ranges::lower_bound(entries_, limit, {}, &Entry::id), entries_.end());
    }

    std::size_t size() const override { return entries_.empty() ? 0 : 4 * (entries_.back().id + std::size_t{1}); }

    Bytes read(const Table& /*table*/, Range range, std::string& scratch) const override
    {
        constexpr std::size_t batch = 16'384;
        const Range ids{range.start / 4, std::min(batch, alignUp(range.end(), 4) / 4 - range.start / 4)};
        scratch.assign(4 * ids.size, '\xff');
        for (auto entry = std::ranges::lower_bound(entries_, ids.start, {}, &Entry::id);
             entry != entries_.end() && entry->id < ids.end(); ++entry) {
            storeNumber(&scratch[4 * (entry->id - ids.start)], 4, entry->row);
        }
        return Bytes(scratch).substr(range.start % 4, range.size);
    }

private:
    struct Entry {
        std::uint32_t id;
        std::uint32_t row;
    };

    /// By id. Of rows that share one, the last counts.
    std::vector<Entry> entries_;
};

} // namespace

std::shared_ptr<const LookupSection> IdLookup::of(const Table& table, std::uint64_t limit)
{
    return std::make_shared<const MadeLookup>(table, limit);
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

Place LookupSection::locate(const Table& table, std::size_t offset) const
{
    Place place{.part = Part::Index, .range = {offset / 4 * 4, 4}};
    std::string scratch;
    if (const auto row = load<std::uint32_t>(read(table, place.range, scratch).data()); row < table.rowCount()) {
        place.row = row;
    }
    place.detail = offset / 4;
    return place;
}

std::string LookupSection::describe(const Table& /*table*/, const Place& place) const
{
    return fmt::format("lookup: id {}", place.detail);
}

std::optional<std::uint64_t> LookupSection::target(const Table& table, const Place& place) const
{
    return place.row ? std::optional(idOf(table, *place.row)) : std::nullopt;
}

} // namespace rowsmith::wildstar
