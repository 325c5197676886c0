#include "core/terrain/map_row.h"

#include "core/terrain/map_edits.h"

#include <algorithm>

namespace rowsmith {
namespace {

/// Compares floats by their bits as signed integers, which the compiler can do many at a time.
template <typename Float, typename Bits>
std::pair<float, float> extremes(const char* samples)
{
    const auto ordered = [](Bits bits) {
        return static_cast<Bits>(bits ^ ((bits >> (8 * sizeof(Bits) - 1)) & std::numeric_limits<Bits>::max()));
    };
    Bits lowest = ordered(load<Bits>(samples));
    Bits highest = lowest;
    for (std::size_t index = 1; index < sampleCount; ++index) {
        const Bits sample = ordered(load<Bits>(samples + index * sizeof(Bits)));
        lowest = sample < lowest ? sample : lowest;
        highest = sample > highest ? sample : highest;
    }
    return {std::bit_cast<Float>(ordered(lowest)), std::bit_cast<Float>(ordered(highest))};
}

} // namespace

std::optional<CellPoint> MapRow::point() const
{
    if (std::max(gridX, gridY) >= gridsAcross || std::max(cellX, cellY) >= cellsInGrid) {
        return std::nullopt;
    }
    return CellPoint{static_cast<int>(gridY * cellsInGrid + cellX), static_cast<int>(gridX * cellsInGrid + cellY)};
}

void MapRow::moveTo(CellPoint point)
{
    gridX = static_cast<std::uint32_t>(point.z / cellsInGrid);
    gridY = static_cast<std::uint32_t>(point.x / cellsInGrid);
    cellX = static_cast<std::uint32_t>(point.x % cellsInGrid);
    cellY = static_cast<std::uint32_t>(point.z % cellsInGrid);
}

void MapRow::measure(Bytes heightBlock)
{
    if (heightBlock.empty()) {
        minHeight = maxHeight = 0;
    } else {
        std::tie(minHeight, maxHeight) = holdsHalves(heightBlock) ? extremes<qfloat16, std::int16_t>(heightBlock.data())
                                                                  : extremes<float, std::int32_t>(heightBlock.data());
    }
}

Layout mapLayout(std::size_t sampleSize)
{
    std::vector<Column> columns;
    for (const char* name :
         {"gridX", "gridY", "cellX", "cellY", "flags", "zone0", "zone1", "zone2", "zone3", "minHeight", "maxHeight"}) {
        const bool derived = columns.size() >= MapRow::MinHeight;
        columns.push_back({.name = name,
                           .kind = derived ? Kind::Float : Kind::Unsigned,
                           .offset = 4 * columns.size(),
                           .size = 4,
                           .derived = derived});
    }
    columns[MapRow::GridX].doc = "Runs along world Z";
    columns[MapRow::GridY].doc = "Runs along world X";
    columns[MapRow::Flags].doc = "The blocks that the cell has: 1 Zone, 2 Height, 16 ZoneBound";
    return {std::move(columns),
            sizeof(MapRow),
            {.key = MapRow::GridX, .keyWidth = 4, .giveFreeKeys = placeNewCells, .variableRows = true, .terrain = true},
            {{"height", "Heights", {.kind = Kind::Float, .size = sampleSize}, samplesInCell, offsetof(MapRow, heights)},
             {"bound", "Zone bytes", {.size = 1}, boundsInCell, offsetof(MapRow, bounds)}}};
}

} // namespace rowsmith
