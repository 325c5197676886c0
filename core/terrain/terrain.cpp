#include "core/terrain/terrain.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {

Terrain::Terrain(Table table) : table_(std::move(table))
{

    Index index{.grids = std::vector(std::size_t{gridsAcross} * gridsAcross, noRow)};
    CellPoint lowest{cellsAcross, cellsAcross};
    CellPoint highest;
    for (std::uint32_t row = 0; row < table_.rowCount(); ++row) {
        const std::optional<CellPoint> cell = mapRowAt(table_, row).point();
        if (!cell) {
            continue;
        }
        std::uint32_t& grid = index.grids[gridSlot(*cell)];
        if (grid == noRow) {
            grid = static_cast<std::uint32_t>(index.cells.size());
            index.cells.emplace_back().fill(noRow);
        }
        std::uint32_t& first = index.cells[grid][cellSlot(*cell)];
        first = std::min(first, row);
        lowest = {std::min(lowest.x, cell->x), std::min(lowest.z, cell->z)};
        highest = {std::max(highest.x, cell->x), std::max(highest.z, cell->z)};
    }
    if (!index.cells.empty()) {
        constexpr int lastInGrid = cellsInGrid - 1;
        index.cellSamples = samplesOf(lowest) | samplesOf(highest);
        index.samples = samplesOf({lowest.x & ~lastInGrid, lowest.z & ~lastInGrid}) |
                        samplesOf({highest.x | lastInGrid, highest.z | lastInGrid});
    }
    index_ = std::make_shared<const Index>(std::move(index));
}

Terrain Terrain::withTable(Table table) const
{
    Terrain terrain = *this;
    terrain.table_ = std::move(table);
    return terrain;
}

std::optional<std::pair<float, float>> Terrain::heightRange() const
{
    std::pair range{std::numeric_limits<float>::max(), std::numeric_limits<float>::lowest()};
    const auto take = [&](float height) {
        if (std::isfinite(height)) {
            range = {std::min(range.first, height), std::max(range.second, height)};
        }
    };
    for (const RowId id : table_.order()) {
        const char* const row = table_.rowWithId(id);
        if (load<float>(row + offsetof(MapRow, minHeight)) >= range.first &&
            load<float>(row + offsetof(MapRow, maxHeight)) <= range.second) {
            continue;
        }
        const auto cell = load<MapRow>(row);
        if (!cell.has(MapRow::Height) || !cell.point()) {
            continue;
        }
        take(cell.minHeight);
        take(cell.maxHeight);
        for (std::size_t index = 0; !std::isfinite(cell.maxHeight - cell.minHeight) && index < sampleCount; ++index) {
            take(heightIn(table_.blockIn(row, table_.layout().blocks()[MapRow::Heights]), index));
        }
    }
    return range.first <= range.second ? std::optional(range) : std::nullopt;
}

Terrain::Probe Terrain::probe(double worldX, double worldZ) const
{
    // Just outside the world serves as well as far outside, and fits an int.
    const auto steps = [](double world) {
        return std::clamp(sampleAt(world), -1.0, double{cellsAcross * stepsInCell});
    };
    Probe probe{.cell = {static_cast<int>(std::floor(steps(worldX) / stepsInCell)),
                         static_cast<int>(std::floor(steps(worldZ) / stepsInCell))}};
    probe.row = rowAt(probe.cell);
    if (!probe.row) {
        return probe;
    }
    const MapRow cell = mapRowAt(table_, *probe.row);
    const double x = steps(worldX) - probe.cell.x * stepsInCell;
    const double z = steps(worldZ) - probe.cell.z * stepsInCell;
    if (const Bytes heights = blockAt(probe.cell, MapRow::Heights); !heights.empty()) {
        const int column = static_cast<int>(x);
        const int row = static_cast<int>(z);
        probe.height =
            facetOf(cornersIn(heights, row, column), static_cast<float>(x - column), static_cast<float>(z - row))
                .height;
        probe.serverFindsHeight = cell.has(MapRow::Zone);
    }
    constexpr double boundsInStep = double{boundsInCell} / stepsInCell;
    const Bytes bounds = blockAt(probe.cell, MapRow::Bounds);
    const char bound = bounds.empty() ? '\0'
                                      : bounds[static_cast<std::size_t>(z * boundsInStep) * boundsInCell +
                                               static_cast<std::size_t>(x * boundsInStep)];
    probe.road = isRoad(bound);
    probe.zone = cell.has(MapRow::Zone) ? std::optional(cell.zoneFor(bound)) : std::nullopt;
    return probe;
}

std::vector<Terrain::Copy> Terrain::copiesOf(QPoint sample) const
{
    std::vector<Copy> copies;
    for (int z = sample.y() / stepsInCell; z >= sample.y() / stepsInCell - 1; --z) {
        for (int x = sample.x() / stepsInCell; x >= sample.x() / stepsInCell - 1; --x) {
            const Bytes heights = samplesOf({x, z}).contains(sample) ? blockAt({x, z}, MapRow::Heights) : Bytes();
            if (!heights.empty()) {
                const std::size_t index = indexOfSample({x, z}, sample);
                copies.push_back({rowAt({x, z}).value_or(0), index, heightIn(heights, index)});
            }
        }
    }
    return copies;
}

} // namespace rowsmith
