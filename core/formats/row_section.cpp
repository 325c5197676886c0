#include "core/formats/row_section.h"

#include "core/bytes/system.h"

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {

RowSection::RowSection(const Table& table, std::shared_ptr<const PoolPlan> pool, std::size_t poolAddress)
    : Section("rows"), count_(table.rowCount()), stride_(table.stride()), pool_(std::move(pool)),
      poolAddress_(poolAddress)
{
}

Bytes RowSection::read(const Table& table, Range range, std::string& scratch) const
{
    constexpr std::size_t ahead = 64;
    const std::size_t first = range.start / stride_;
    Bytes rows = table.adjacentRows(first, (range.end() - 1) / stride_ + 1 - first);
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    const int scaleShift = std::countr_zero(table.strings().handleScale());
    std::size_t cell = first * columns.size();
    const bool pointersHold =
        columns.empty() || (pool_->unmovedAt == poolAddress_ && !table.mayBeEdited(table.idAt(first)));
    for (std::size_t at = 0; at < rows.size() && !pointersHold; at += stride_) {
        for (const std::size_t index : columns) {
            const Column& column = table.column(index);
            if (cell + ahead < pool_->cellCount() && pool_->entryOfCell(cell + ahead) != PoolPlan::none) {
                system::prefetch(pool_->starts.constData() + pool_->entryOfCell(cell + ahead));
            }
            const std::uint32_t entry = pool_->entryOfCell(cell++);
            const std::uint64_t pointer =
                entry == PoolPlan::none ? 0 : (poolAddress_ + pool_->startOf(entry)) >> scaleShift;
            if (loadNumber(rows.data() + at + column.offset, column.size) != pointer) {
                if (rows.data() != scratch.data()) {
                    rows = scratch.assign(rows);
                }
                storeNumber(scratch.data() + at + column.offset, column.size, pointer);
            }
        }
    }
    return rows.substr(range.start - first * stride_, range.size);
}

Place RowSection::locate(const Table& table, std::size_t offset) const
{
    const std::size_t row = offset / stride_;
    const std::size_t within = offset % stride_;
    Place place{.item = row, .row = row, .column = table.layout().columnAt(within)};
    if (place.column) {
        const Column& column = table.column(*place.column);
        place.part = column.kind == Kind::String ? Part::Pointer : Part::Cell;
        place.range = column.range();
        place.string = column.kind == Kind::String ? pool_->entryOf(table, {row, *place.column}) : std::nullopt;
    } else {
        place.range = *std::prev(std::ranges::upper_bound(table.layout().unnamedRanges(), within, {}, &Range::start));
    }
    if (place.part != Part::Pointer) {
        place.rowOffset = place.range.start;
    }
    place.range.start += row * stride_;
    return place;
}

std::string RowSection::describe(const Table& table, const Place& place) const
{
    if (!place.column) {
        return fmt::format("row {}, unnamed bytes at +{:#x}", place.item, place.rowOffset.value_or(0));
    }
    std::string name = table.nameOf({place.item, *place.column});
    const Column& first = table.column(*place.column);
    for (const Column& other :
         std::span(table.columns()).subspan(first.bitCount == 0 ? table.columns().size() : *place.column + 1)) {
        if (other.offset == first.offset) {
            name += " / " + other.name;
        }
    }
    return name;
}

std::optional<Range> RowSection::findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const
{
    const Range within = column ? table.column(*column).range() : Range{0, stride_};
    return Range{row * stride_ + within.start, within.size};
}

std::string RowSection::describeItem(const Table& /*table*/, std::size_t item) const
{
    return fmt::format("row {}", item);
}

std::optional<std::uint64_t> RowSection::target(const Table& /*table*/, const Place& place) const
{
    return place.string ? std::optional(hashBytes(pool_->stored(*place.string))) : std::nullopt;
}

} // namespace rowsmith
