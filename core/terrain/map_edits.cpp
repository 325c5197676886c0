#include "core/terrain/map_edits.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

bool isOnEdge(std::size_t index)
{
    return index % samplesInCell % stepsInCell == 0 || index / samplesInCell % stepsInCell == 0;
}

class MapEditCompleter {
public:
    explicit MapEditCompleter(EditBuilder& edit)
        : edit_(edit), draft_(edit.draft()), heights_(draft_.layout().blocks()[MapRow::Heights])
    {
    }

    void run()
    {
        const std::vector<RowId> ids = edit_.touchedIds();
        const std::vector<std::uint32_t> rowsById = ids.size() > 8 ? draft_.rowsById() : std::vector<std::uint32_t>();
        std::vector<std::size_t> rows;
        for (const RowId id : ids) {
            if (const std::size_t row = rowsById.empty() ? draft_.rowOf(id).value_or(noRow) : rowsById[id];
                row != noRow) {
                rows.push_back(row);
            }
        }
        // Heights go before others come, so that no cell takes its edges from one that is losing them.
        std::ranges::stable_partition(rows,
                                      [&](std::size_t row) { return !mapRowAt(draft_, row).has(MapRow::Height); });
        for (const std::size_t row : rows) {
            requirePlace(row);
            followFlags(row);
        }
        for (const std::size_t row : rows) {
            shareChangedEdges(row);
        }
        for (const auto& [row, block] : neighbours_) {
            edit_.setBlock(row, heights_, block);
            rows.push_back(row);
        }
        for (const std::size_t row : rows) {
            MapRow cell = mapRowAt(draft_, row);
            cell.measure(heightsOf(row));
            edit_.setDerived({row, MapRow::MinHeight}, std::bit_cast<std::uint32_t>(cell.minHeight));
            edit_.setDerived({row, MapRow::MaxHeight}, std::bit_cast<std::uint32_t>(cell.maxHeight));
        }
    }

private:
    /// Null for a row that this edit adds.
    const char* before(std::size_t row) const
    {
        return draft_.idAt(row) < edit_.before().idCount() ? edit_.before().rowWithId(draft_.idAt(row)) : nullptr;
    }
    bool isChanged(Cell cell) const
    {
        const Column& column = draft_.column(cell.column);
        return before(cell.row) == nullptr || column.bitsIn(before(cell.row)) != column.bitsIn(draft_.row(cell.row));
    }
    Bytes heightsOf(std::size_t row) const { return draft_.blockIn(draft_.row(row), heights_); }
    Bytes heightsBefore(std::size_t row) const { return before(row) ? draft_.blockIn(before(row), heights_) : Bytes(); }

    const Terrain& terrain()
    {
        if (!terrain_) {
            terrain_.emplace(draft_);
        }
        return *terrain_;
    }

    void requirePlace(std::size_t row) const
    {
        for (std::size_t column = MapRow::GridX; column <= MapRow::CellY; ++column) {
            const std::uint64_t limit = column <= MapRow::GridY ? gridsAcross : cellsInGrid;
            const std::uint64_t value = draft_.column(column).bitsIn(draft_.row(row));
            if (value >= limit && isChanged({row, column})) {
                throw Error(
                    fmt::format("{} is out of range: {} is 0 to {}", value, draft_.column(column).name, limit - 1))
                    .at(draft_.nameOf({row, column}));
            }
        }
    }

    void followFlags(std::size_t row)
    {
        const MapRow cell = mapRowAt(draft_, row);
        const auto refusal = [&](const char* cause) { return Error(cause).at(draft_.nameOf({row, MapRow::Flags})); };
        for (std::size_t column = MapRow::Zone0; column < MapRow::MinHeight && !cell.has(MapRow::Zone); ++column) {
            if (cell.zones[column - MapRow::Zone0] != 0 && isChanged({row, column})) {
                throw Error("this cell has no Zone block to hold a zone; add 1 to its flags first")
                    .at(draft_.nameOf({row, column}));
            }
            edit_.set({row, column}, std::uint64_t{0});
        }
        followFlag(row, MapRow::Heights, cell.has(MapRow::Height));
        followFlag(row, MapRow::Bounds, cell.has(MapRow::ZoneBound));
        if (!isChanged({row, MapRow::Flags})) {
            return;
        }
        if ((cell.flags & ~std::uint32_t{MapRow::Zone | MapRow::Height | MapRow::ZoneBound}) != 0) {
            throw refusal(
                "flags can only be a sum of 1 (Zone), 2 (Height) and 16 (ZoneBound); the server throws on others");
        }
        if (cell.has(MapRow::Zone) && !cell.has(MapRow::Height)) {
            throw refusal("the server throws on a cell that has Zone (1) without Height (2)");
        }
        edit_.noteReshaping();
        if (!edit_.isLiteral() && before(row) != nullptr && !load<MapRow>(before(row)).has(MapRow::Zone) &&
            cell.has(MapRow::Zone) && cell.zones == std::array<std::uint32_t, 4>()) {
            for (std::size_t column = MapRow::Zone0; column < MapRow::MinHeight; ++column) {
                edit_.revert({row, column});
            }
        }
    }

    /// A block that comes back is the one that the file had; a new one is zeros.
    void followFlag(std::size_t row, MapRow::BlockIndex index, bool wanted)
    {
        const Block& block = draft_.layout().blocks()[index];
        if (wanted != draft_.blockIn(draft_.row(row), block).empty()) {
            return;
        }
        const char* const original = draft_.originalRow(draft_.idAt(row));
        std::string bytes(wanted && original ? draft_.blockIn(original, block) : Bytes());
        bytes.resize(wanted ? block.range().size : 0);
        if (wanted && index == MapRow::Heights) {
            takeNeighboursEdges(row, bytes);
        }
        edit_.setBlock(row, block, bytes);
        terrain_ = terrain_ ? std::optional(terrain_->withTable(draft_)) : std::nullopt;
    }

    void takeNeighboursEdges(std::size_t row, std::string& block)
    {
        const std::size_t size = heights_.element.size;
        const std::optional<CellPoint> cell = mapRowAt(draft_, row).point();
        for (std::size_t index = 0; cell && index < heights_.count(); ++index) {
            for (const Terrain::Copy& copy : terrain().copiesOf(sampleOf(*cell, index))) {
                storeNumber(&block[index * size], size, heights_.bitsIn(heightsOf(copy.row), copy.index));
            }
        }
    }

    void shareChangedEdges(std::size_t row)
    {
        const Bytes was = heightsBefore(row);
        const Bytes now = heightsOf(row);
        const std::optional<CellPoint> cell = mapRowAt(draft_, row).point();
        if (was.data() == now.data() || was.size() != now.size()) {
            return;
        }
        for (std::size_t index = 0; index < heights_.count(); ++index) {
            const std::uint64_t bits = heights_.bitsIn(now, index);
            if (bits == heights_.bitsIn(was, index)) {
                continue;
            }
            const auto place = [&] { return fmt::format("row {}, {}", row, heights_.nameOf(index)); };
            if (!isFinite(heights_.element, bits)) {
                throw Error("a height must be a finite number").at(place());
            }
            if (cell && isOnEdge(index) && !edit_.isLiteral()) {
                for (const Terrain::Copy& copy : terrain().copiesOf(sampleOf(*cell, index))) {
                    if (isPulledApart(copy, heightIn(was, index), heightIn(now, index))) {
                        throw Error(fmt::format("row {} shares this sample, and the same edit gives it another "
                                                "height there, which would open a seam",
                                                copy.row))
                            .at(place());
                    }
                    share(copy, bits);
                }
            }
        }
    }

    /// Whether a copy that agreed with a sample going from `was` to `now` has been given a third height.
    bool isPulledApart(const Terrain::Copy& copy, float was, float now) const
    {
        const Bytes theirs = heightsBefore(copy.row);
        return !theirs.empty() && heightIn(theirs, copy.index) == was && copy.height != was && copy.height != now;
    }

    /// A copy that this edit has itself changed is left as it is.
    void share(const Terrain::Copy& copy, std::uint64_t bits)
    {
        const Bytes was = heightsBefore(copy.row);
        const std::uint64_t held = heights_.bitsIn(heightsOf(copy.row), copy.index);
        if (held != bits && (was.empty() || held == heights_.bitsIn(was, copy.index))) {
            std::string& block = neighbours_.try_emplace(copy.row, heightsOf(copy.row)).first->second;
            storeNumber(&block[copy.index * heights_.element.size], heights_.element.size, bits);
        }
    }

    EditBuilder& edit_;
    const Table& draft_;
    const Block& heights_;
    /// Made only when an edge is at stake.
    std::optional<Terrain> terrain_;
    /// New height blocks, by row.
    std::map<std::size_t, std::string> neighbours_;
};

/// Searches squares of growing size, from `reach` on, and leaves `reach` at the one where it found a cell.
CellPoint nearestFreeCell(CellPoint centre, int& reach, const std::function<bool(CellPoint)>& take)
{
    for (; reach < cellsAcross; ++reach) {
        for (int z = -reach; z <= reach; ++z) {
            for (int x = -reach; x <= reach; x += std::abs(z) == reach ? 1 : 2 * reach) {
                if (const CellPoint cell{centre.x + x, centre.z + z}; cell.isInWorld() && take(cell)) {
                    return cell;
                }
            }
        }
    }
    throw Error("every cell of the world is taken");
}

} // namespace

void completeMapEdit(EditBuilder& edit)
{
    MapEditCompleter(edit).run();
}

void placeNewCells(EditBuilder& edit, Range rows)
{
    const Table& draft = edit.draft();
    std::vector<bool> taken(std::size_t{cellsAcross} * cellsAcross);
    const auto take = [&](CellPoint cell) {
        auto flag = taken[static_cast<std::size_t>(cell.z) * cellsAcross + static_cast<std::size_t>(cell.x)];
        const bool wasFree = !flag;
        flag = true;
        return wasFree;
    };
    for (std::size_t row = 0; row < draft.rowCount(); ++row) {
        if (const std::optional<CellPoint> cell = mapRowAt(draft, row).point(); cell && !rows.contains(row)) {
            take(*cell);
        }
    }
    const bool blank = allZero({draft.row(rows.start), draft.stride()});
    const std::size_t beside = rows.start == 0 ? rows.end() : rows.start - 1;
    const std::size_t model = blank ? beside : rows.start;
    const CellPoint middle{cellsAcross / 2, cellsAcross / 2};
    const CellPoint centre = model < draft.rowCount() ? mapRowAt(draft, model).point().value_or(middle) : middle;
    int reach = 0;
    for (std::size_t row = rows.start; row < rows.end(); ++row) {
        MapRow cell = mapRowAt(draft, row);
        cell.moveTo(nearestFreeCell(centre, reach, take));
        edit.setBytes(row, 0, {reinterpret_cast<const char*>(&cell), offsetof(MapRow, flags)});
    }
}

double changeHeights(EditBuilder& edit, const Terrain& terrain, QRect samples,
                     const std::function<double(float)>& newHeight, const std::stop_token& stop)
{
    double rounding = 0;
    const Block& heights = terrain.table().layout().blocks()[MapRow::Heights];
    const std::size_t size = heights.element.size;
    samples &= terrain.sampleBounds();
    for (int z = (samples.top() - 1) / stepsInCell; z <= samples.bottom() / stepsInCell; ++z) {
        throwIfCancelled(stop);
        for (int x = (samples.left() - 1) / stepsInCell; x <= samples.right() / stepsInCell; ++x) {
            const std::optional<std::size_t> row = terrain.rowAt({x, z});
            std::string block(terrain.blockAt({x, z}, MapRow::Heights));
            if (!row || block.empty()) {
                continue;
            }
            for (std::size_t index = 0; index < heights.count(); ++index) {
                if (!samples.contains(sampleOf({x, z}, index))) {
                    continue;
                }
                const float was = heightIn(block, index);
                const double height = newHeight(was);
                const std::uint64_t bits =
                    size == 2 ? halfBits(height) : std::bit_cast<std::uint32_t>(static_cast<float>(height));
                if (isFinite(heights.element, bits)) {
                    storeNumber(&block[index * size], size, height == was ? heights.bitsIn(block, index) : bits);
                    rounding = std::max(rounding, std::abs(heightIn(block, index) - height));
                } else if (std::isfinite(was)) {
                    throw Error(fmt::format("a height of {:g} is too large for {}", height, heights.element.typeName()))
                        .at(fmt::format("row {}, {}", *row, heights.nameOf(index)));
                }
            }
            edit.setBlock(*row, heights, block);
        }
    }
    return rounding;
}

} // namespace rowsmith
