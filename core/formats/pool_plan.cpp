#include "core/formats/pool_plan.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"

#include <algorithm>

namespace rowsmith {

void PoolPlan::countUses(std::size_t count)
{
    fewUses.resize(count);
    firstCells.resize(count, none);
    const std::span entries(std::as_const(cellEntries));
    std::uint8_t* const uses = fewUses.data();
    std::uint32_t* const first = firstCells.data();
    for (std::size_t number = entries.size(); number-- > 0;) {
        if (const std::uint32_t entry = entries[number]; entry != none) {
            first[entry] = static_cast<std::uint32_t>(number);
            if (++uses[entry] == 0) {
                uses[entry] = carriedUses;
                ++carries[entry];
            }
        }
    }
}

void PoolPlan::requireSizeWithinLimit() const
{
    if (size > limits::fileSize) {
        throw Error("the strings would pass the limit of " + counted(limits::fileSize, "byte"));
    }
}

Range PoolPlan::rangeOf(std::size_t entry) const
{
    return {startOf(entry), startOf(entry + 1) - startOf(entry)};
}

std::size_t PoolPlan::usesOf(std::size_t entry) const
{
    const auto carried = fewUses[entry] < carriedUses ? carries.end() : carries.find(static_cast<std::uint32_t>(entry));
    return fewUses[entry] + (carried == carries.end() ? 0 : std::size_t{carried->second} * carriedUses);
}

std::size_t PoolPlan::entryAt(std::size_t offset) const
{
    return pieceAt(starts, offset);
}

Bytes PoolPlan::stored(std::size_t entry) const
{
    const Run& run = *std::prev(std::ranges::upper_bound(runs, startOf(entry), {}, &Run::offset));
    return strings.at(run.address + startOf(entry) - run.offset);
}

bool PoolPlan::isTail(std::size_t entry) const
{
    const std::size_t unit = strings.encoding().unit();
    return entry > 0 && !strings.isPrefixed() && !allZero(read({startOf(entry) - unit, unit}));
}

Bytes PoolPlan::read(Range range) const
{
    const auto next = std::ranges::upper_bound(runs, range.start, {}, &Run::offset);
    const Run& run = *std::prev(next);
    const std::size_t end = std::min(range.end(), next == runs.end() ? size : next->offset);
    return strings.from(run.address + range.start - run.offset).substr(0, end - range.start);
}

bool PoolPlan::holds(Bytes bytes) const
{
    if (bytes.size() != size) {
        return false;
    }
    for (std::size_t offset = 0; offset < size;) {
        const Bytes piece = read({offset, size - offset});
        if (piece != bytes.substr(offset, piece.size())) {
            return false;
        }
        offset += piece.size();
    }
    return true;
}

std::vector<Cell> PoolPlan::usersOf(const Table& table, std::size_t entry, std::size_t most) const
{
    std::vector<Cell> cells;
    for (std::size_t number = firstCells[entry], count = std::min(usesOf(entry), most); cells.size() < count;
         ++number) {
        if (entryOfCell(number) == entry) {
            cells.push_back(cellNumbered(table, number));
        }
    }
    return cells;
}

std::optional<std::size_t> PoolPlan::entryOf(const Table& table, Cell cell) const
{
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    const auto column = std::ranges::lower_bound(columns, cell.column);
    if (column == columns.end() || *column != cell.column) {
        return std::nullopt;
    }
    const std::uint32_t entry =
        entryOfCell(cell.row * columns.size() + static_cast<std::size_t>(column - columns.begin()));
    return entry == none ? std::nullopt : std::optional(entry);
}

Cell PoolPlan::cellNumbered(const Table& table, std::size_t number)
{
    const std::vector<std::size_t>& columns = table.layout().stringColumns();
    return {number / columns.size(), columns[number % columns.size()]};
}

} // namespace rowsmith
