#pragma once

#include "core/table/table.h"

#include <QFloat16>

#include <array>

namespace rowsmith {

// The world is 128 × 128 grids of 16 × 16 cells. A cell is 16 steps of 2 world units across, so it has 17 × 17
// samples, and shares those on its edges with its neighbours. X runs right and Z down.
constexpr int gridsAcross = 128;
constexpr int cellsInGrid = 16;
constexpr int stepsInCell = 16;
constexpr int samplesInCell = stepsInCell + 1;
constexpr std::size_t sampleCount = std::size_t{samplesInCell} * samplesInCell;
constexpr int boundsInCell = 64;
constexpr int cellsAcross = gridsAcross * cellsInGrid;
constexpr double unitsInStep = 2;

/// World coordinates and sample coordinates, which count steps from the world's corner.
constexpr double sampleAt(double world)
{
    return world / unitsInStep + cellsAcross * stepsInCell / 2.0;
}
constexpr double worldAt(double sample)
{
    return (sample - sampleAt(0)) * unitsInStep;
}

/// A cell's place in the world, counted in cells from its corner.
struct CellPoint {
    int x = 0;
    int z = 0;

    bool isInWorld() const { return x >= 0 && z >= 0 && x < cellsAcross && z < cellsAcross; }
    bool operator==(const CellPoint&) const = default;
};

/// A row of a map's table. Its fields are the columns, in order, then the handles of its two blocks.
struct MapRow {
    enum Flag : std::uint8_t { Zone = 0x01, Height = 0x02, ZoneBound = 0x10 };
    enum ColumnIndex : std::uint8_t {
        GridX,
        GridY,
        CellX,
        CellY,
        Flags,
        Zone0,
        Zone1,
        Zone2,
        Zone3,
        MinHeight,
        MaxHeight
    };
    enum BlockIndex : std::uint8_t { Heights, Bounds };

    std::uint32_t gridX;
    std::uint32_t gridY;
    std::uint32_t cellX;
    std::uint32_t cellY;
    std::uint32_t flags;
    std::array<std::uint32_t, 4> zones;
    float minHeight;
    float maxHeight;
    std::uint32_t heights;
    std::uint32_t bounds;

    bool has(Flag flag) const { return (flags & flag) != 0; }
    /// Nothing if a coordinate is out of range. The grid's axes are swapped; the cell's are not.
    std::optional<CellPoint> point() const;
    void moveTo(CellPoint point);
    /// The zone that a ZoneBound byte selects.
    std::uint32_t zoneFor(char bound) const { return zones[(bound & 0x10) != 0 ? 2 : (bound >> 3) & 1]; }
    /// Sets minHeight and maxHeight; both are 0 if there are no heights.
    void measure(Bytes heightBlock);
};

inline MapRow mapRowAt(const Table& table, std::size_t row)
{
    return load<MapRow>(table.row(row));
}

inline bool isRoad(char bound)
{
    return (bound & 0x01) != 0;
}

/// `sampleSize` is 2 for heights that are halves, and 4 for floats.
Layout mapLayout(std::size_t sampleSize);

inline bool holdsHalves(Bytes heightBlock)
{
    return heightBlock.size() == 2 * sampleCount;
}

/// A sample of a height block of either size, by its index: 17 × row + column.
inline float heightIn(Bytes heightBlock, std::size_t index)
{
    return holdsHalves(heightBlock)
               ? float{std::bit_cast<qfloat16>(load<std::uint16_t>(heightBlock.data() + 2 * index))}
               : load<float>(heightBlock.data() + 4 * index);
}

constexpr std::size_t sampleIndex(int row, int column)
{
    return static_cast<std::size_t>(row) * samplesInCell + static_cast<std::size_t>(column);
}

/// The square that starts at a sample, row by row.
inline std::array<float, 4> cornersIn(Bytes heightBlock, int row, int column)
{
    const std::size_t first = sampleIndex(row, column);
    return {heightIn(heightBlock, first), heightIn(heightBlock, first + 1),
            heightIn(heightBlock, first + samplesInCell), heightIn(heightBlock, first + samplesInCell + 1)};
}

} // namespace rowsmith
