#include "core/formats/wildstar/grid_section.h"

#include "core/terrain/map_row.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith::wildstar {
namespace {

constexpr std::size_t headerSize = 12;

/// A cell in file order, as stretches of its row: X, Y and flags, then the blocks. Those that it lacks are empty.
std::array<Range, 4> partsOf(const Table& table, std::size_t row)
{
    const MapRow cell = mapRowAt(table, row);
    const std::vector<Block>& blocks = table.layout().blocks();
    return {Range{offsetof(MapRow, cellX), headerSize},
            cell.has(MapRow::Zone) ? Range{offsetof(MapRow, zones), sizeof cell.zones} : Range(),
            cell.has(MapRow::Height) ? blocks[MapRow::Heights].range() : Range(),
            cell.has(MapRow::ZoneBound) ? blocks[MapRow::Bounds].range() : Range()};
}

/// The rest of the part that holds a cell's byte at `offset`.
Range restOfPart(const Table& table, std::size_t row, std::size_t offset)
{
    for (const Range& part : partsOf(table, row)) {
        if (offset < part.size) {
            return {part.start + offset, part.size - offset};
        }
        offset -= part.size;
    }
    return {};
}

} // namespace

GridSection::GridSection(const Table& table, GridPoint grid, Range rows)
    : Section(fmt::format("grid {},{}", grid.x, grid.y)),
      header_{grid.x, grid.y, static_cast<std::uint32_t>(rows.size)}, rows_(rows), starts_{0, headerSize}
{
    starts_.reserve(rows.size + 2);
    for (std::size_t row = rows.start; row < rows.end(); ++row) {
        std::size_t end = starts_.back();
        for (const Range& part : partsOf(table, row)) {
            end += part.size;
        }
        starts_.push_back(static_cast<std::uint32_t>(end));
    }
}

Bytes GridSection::read(const Table& table, Range range, std::string& /*scratch*/) const
{
    const std::size_t item = itemAt(range.start);
    if (item == 0) {
        return Bytes(reinterpret_cast<const char*>(header_.data()), headerSize).substr(range.start, range.size);
    }
    // Cells that no edit came near lie in the file as opened, around their heights.
    const RowId id = table.idAt(rowOf(item));
    if (const MapRow cell = mapRowAt(table, rowOf(item)); !table.mayBeEdited(id) && cell.has(MapRow::Height)) {
        const std::size_t count = table.adjacentRows(rowOf(item), itemCount() - item).size() / table.stride();
        const std::size_t start = cell.heights - headerSize - (cell.has(MapRow::Zone) ? sizeof cell.zones : 0);
        return table.strings()
            .from(start)
            .substr(0, starts_[item + count] - starts_[item])
            .substr(range.start - starts_[item], range.size);
    }
    return table.bytesIn(table.row(rowOf(item)), restOfPart(table, rowOf(item), range.start - starts_[item]))
        .substr(0, range.size);
}

Place GridSection::locate(const Table& table, std::size_t offset) const
{
    const std::size_t item = itemAt(offset);
    if (item == 0) {
        return {.part = Part::Header, .range = {offset / 4 * 4, 4}, .detail = offset / 4};
    }
    const std::size_t rowOffset = restOfPart(table, rowOf(item), offset - starts_[item]).start;
    const Block* const block = table.layout().blockAt(rowOffset);
    const std::size_t size = block ? block->element.size : 4;
    const std::size_t into = (rowOffset - (block ? block->offset : 0)) % size;
    return {.part = block ? Part::Sample : Part::Cell,
            .range = {offset - into, size},
            .item = item,
            .detail = block ? (rowOffset - block->offset) / size : 0,
            .row = rowOf(item),
            .column = block ? std::nullopt : table.layout().columnAt(rowOffset),
            .rowOffset = rowOffset - into};
}

std::string GridSection::describe(const Table& table, const Place& place) const
{
    if (place.item == 0) {
        return fmt::format("{}: {}", name(), std::array{"X", "Y", "cell count"}[place.detail]);
    }
    if (place.column) {
        return table.nameOf({rowOf(place.item), *place.column});
    }
    return fmt::format("row {}, {}", rowOf(place.item),
                       table.layout().blockAt(place.rowOffset.value_or(0))->nameOf(place.detail));
}

std::optional<Range> GridSection::findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const
{
    if (!rows_.contains(row)) {
        return std::nullopt;
    }
    std::size_t start = starts_[row - rows_.start + 1];
    if (!column) {
        return Range{start, starts_[row - rows_.start + 2] - start};
    }
    const Range wanted = table.column(*column).range();
    for (const Range& part : partsOf(table, row)) {
        if (part.contains(wanted.start)) {
            return Range{start + wanted.start - part.start, wanted.size};
        }
        start += part.size;
    }
    return std::nullopt;
}

std::vector<std::size_t> GridSection::itemParts(const Table& table, std::size_t item) const
{
    std::vector<std::size_t> sizes;
    if (item != 0) {
        std::ranges::transform(partsOf(table, rowOf(item)), std::back_inserter(sizes), &Range::size);
    }
    return sizes;
}

std::uint64_t GridSection::itemIdentity(const Table& table, std::size_t item, RowIdentity identity) const
{
    return item == 0 ? noRow : identityOfRow(table, rowOf(item), identity);
}

std::string GridSection::describeItem(const Table& /*table*/, std::size_t item) const
{
    return item == 0 ? name() : fmt::format("row {}", rowOf(item));
}

std::size_t GridSection::itemAt(std::size_t offset) const
{
    return static_cast<std::size_t>(std::ranges::upper_bound(starts_, offset) - starts_.begin()) - 1;
}

} // namespace rowsmith::wildstar
