#include "core/formats/closers/packed_rows.h"

#include "core/bytes/parallel.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace rowsmith::closers {
namespace {

Bytes prefixedString(const Table& table, const char* handle)
{
    return table.strings().prefixedAt(load<std::uint32_t>(handle));
}

std::size_t packedSize(const Table& table, std::size_t row, const Column& column)
{
    return column.kind == Kind::String ? prefixedString(table, table.row(row) + column.offset).size() : column.size;
}

} // namespace

std::vector<Stretch> stretchesOf(const Layout& layout)
{
    std::vector<Stretch> stretches;
    std::size_t start = 0;
    for (const std::size_t index : layout.stringColumns()) {
        const Range handle = layout.columns()[index].range();
        stretches.push_back({{start, handle.start - start}, true});
        start = handle.end();
    }
    stretches.push_back({{start, layout.stride() - start}, false});
    return stretches;
}

PackedRows::PackedRows(const Table& table, Original original, std::shared_ptr<const PoolPlan> strings)
    : Section("rows"), original_(std::move(original)), stretches_(stretchesOf(table.layout())),
      starts_(table.rowCount() + 1), strings_(std::move(strings))
{
    forEachPiece(table.rowCount(), 2'048, [&](Range rows) {
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            if (const RowId id = table.idAt(row); !table.mayBeEdited(id)) {
                starts_[row + 1] = original_.startOf(id + 1) - original_.startOf(id);
                continue;
            }
            const char* const values = table.row(row);
            std::size_t size = 0;
            for (const auto& [numbers, stringFollows] : stretches_) {
                size += numbers.size + (stringFollows ? prefixedString(table, values + numbers.end()).size() : 0);
            }
            starts_[row + 1] = size;
        }
    });
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
}

Bytes PackedRows::read(const Table& table, Range range, std::string& scratch) const
{
    constexpr std::size_t batch = 32'768;
    const std::size_t first = rowAt(range.start);
    if (const RowId id = table.idAt(first); !table.mayBeEdited(id)) {
        const std::size_t count = table.adjacentRows(first, table.rowCount()).size() / table.stride();
        return original_.file.bytes.substr(original_.startOf(id), starts_[first + count] - starts_[first])
            .substr(range.start - starts_[first], range.size);
    }
    const std::size_t last = rowAt(std::min(range.end(), range.start + batch) - 1);
    scratch.resize(starts_[last + 1] - starts_[first]);
    char* out = scratch.data();
    for (std::size_t row = first; row <= last; ++row) {
        const char* const values = table.row(row);
        for (const auto& [numbers, stringFollows] : stretches_) {
            out = std::copy_n(values + numbers.start, numbers.size, out);
            out = copyBytes(stringFollows ? prefixedString(table, values + numbers.end()) : Bytes(), out);
        }
    }
    return Bytes(scratch).substr(range.start - starts_[first], range.size);
}

Place PackedRows::locate(const Table& table, std::size_t offset) const
{
    const std::size_t row = rowAt(offset);
    std::size_t column = 0;
    Range cell{starts_[row], packedSize(table, row, table.column(0))};
    while (!cell.contains(offset)) {
        cell = {cell.end(), packedSize(table, row, table.column(++column))};
    }
    Place place{.part = Part::Cell, .range = cell, .item = row, .row = row, .column = column};
    if (table.column(column).kind != Kind::String) {
        place.rowOffset = table.column(column).offset;
        return place;
    }
    const bool inLength = offset < cell.start + 4;
    place.part = inLength ? Part::Length : Part::String;
    place.range = inLength ? Range{cell.start, 4} : Range{cell.start + 4, cell.size - 4};
    place.string = strings_ ? strings_->entryOf(table, {row, column}) : std::nullopt;
    return place;
}

std::string PackedRows::describe(const Table& table, const Place& place) const
{
    return table.nameOf({place.item, place.column.value_or(0)}) + (place.part == Part::Length ? ": length prefix" : "");
}

std::optional<Range> PackedRows::findRow(const Table& table, std::size_t row, std::optional<std::size_t> column) const
{
    Range range{starts_[row], column ? 0 : starts_[row + 1] - starts_[row]};
    for (std::size_t index = 0; column && index <= *column; ++index) {
        range = {range.end(), packedSize(table, row, table.column(index))};
    }
    return range;
}

std::optional<Range> PackedRows::findString(const Table& table, std::size_t entry) const
{
    const Cell first = PoolPlan::cellNumbered(table, strings_->firstCells[entry]);
    return findRow(table, first.row, first.column);
}

std::vector<std::size_t> PackedRows::itemParts(const Table& table, std::size_t item) const
{
    std::vector<std::size_t> sizes;
    for (const auto& [numbers, stringFollows] : stretches_) {
        // A length prefix counts with the numbers, as every row has it.
        sizes.push_back(numbers.size + (stringFollows ? 4 : 0));
        sizes.push_back(stringFollows ? prefixedString(table, table.row(item) + numbers.end()).size() - 4 : 0);
    }
    return sizes;
}

std::string PackedRows::describeItem(const Table& /*table*/, std::size_t item) const
{
    return fmt::format("row {}", item);
}

std::size_t PackedRows::rowAt(std::size_t offset) const
{
    return pieceAt(starts_, offset);
}

Bytes Footer::read(const Table& /*table*/, Range range, std::string& scratch) const
{
    const std::size_t first = range.start / 4;
    scratch.resize(alignUp(range.end(), 4) - 4 * first);
    for (std::size_t at = 0; at < scratch.size(); at += 4) {
        storeNumber(&scratch[at], 4, rowsOffset_ + rows_->itemStart(first + at / 4 + 1));
    }
    return Bytes(scratch).substr(range.start % 4, range.size);
}

Place Footer::locate(const Table& /*table*/, std::size_t offset) const
{
    return {.part = Part::Index, .range = {offset / 4 * 4, 4}, .item = offset / 4, .row = offset / 4};
}

std::string Footer::describeItem(const Table& /*table*/, std::size_t item) const
{
    return fmt::format("footer: end of row {}", item);
}

/// Entries are paired as their rows are, so each leads to the end of the same row.
std::optional<std::uint64_t> Footer::target(const Table& /*table*/, const Place& /*place*/) const
{
    return 0;
}

} // namespace rowsmith::closers
