#pragma once

#include "core/terrain/map_row.h"

#include <QRect>

namespace rowsmith {

/// A map's table, seen by world position. It costs only as much as the grids that are present. Cheap to copy.
class Terrain {
public:
    /// The table's layout has the `terrain` trait. Cells out of range are left out, and of repeated ones all but the
    /// first.
    explicit Terrain(Table table);

    /// The terrain of a table whose cells are where this one's are.
    Terrain withTable(Table table) const;
    const Table& table() const { return table_; }

    std::optional<std::size_t> rowAt(CellPoint cell) const
    {
        const std::uint32_t grid = cell.isInWorld() ? index_->grids[gridSlot(cell)] : noRow;
        const std::uint32_t row = grid == noRow ? noRow : index_->cells[grid][cellSlot(cell)];
        return row == noRow ? std::nullopt : std::optional(row);
    }
    bool hasGridAt(CellPoint cell) const { return cell.isInWorld() && index_->grids[gridSlot(cell)] != noRow; }
    /// Empty if the cell is missing or lacks the block.
    Bytes blockAt(CellPoint cell, MapRow::BlockIndex block) const
    {
        const std::optional<std::size_t> row = rowAt(cell);
        return row ? table_.blockIn(table_.row(*row), table_.layout().blocks()[block]) : Bytes();
    }

    /// The samples of the smallest box of whole grids that holds every cell; empty if there are none.
    QRect sampleBounds() const { return index_->samples; }
    /// The same for whole cells.
    QRect cellBounds() const { return index_->cellSamples; }
    /// From the lowest finite sample to the highest; nothing if there is none.
    std::optional<std::pair<float, float>> heightRange() const;

    /// What the server finds at a world position.
    struct Probe {
        CellPoint cell;
        std::optional<std::size_t> row;
        /// Between the samples, on the server's two triangles.
        std::optional<float> height;
        /// The server finds no height in a cell that lacks Zone, even if it has samples.
        bool serverFindsHeight = false;
        std::optional<std::uint32_t> zone;
        bool road = false;
    };
    Probe probe(double worldX, double worldZ) const;

    /// One of the up to four places in which a sample is stored.
    struct Copy {
        std::size_t row;
        std::size_t index;
        float height;
    };
    std::vector<Copy> copiesOf(QPoint sample) const;

private:
    struct Index {
        std::vector<std::uint32_t> grids;
        std::vector<std::array<std::uint32_t, std::size_t{cellsInGrid} * cellsInGrid>> cells;
        QRect samples;
        QRect cellSamples;
    };

    static std::size_t gridSlot(CellPoint cell)
    {
        return static_cast<std::size_t>(cell.z) / cellsInGrid * gridsAcross +
               static_cast<std::size_t>(cell.x) / cellsInGrid;
    }
    static std::size_t cellSlot(CellPoint cell)
    {
        return static_cast<std::size_t>(cell.z) % cellsInGrid * cellsInGrid +
               static_cast<std::size_t>(cell.x) % cellsInGrid;
    }

    Table table_;
    std::shared_ptr<const Index> index_;
};

/// The triangle of the surface over a point: the height there, and how it rises in a step along each axis.
struct Facet {
    float height;
    float riseX;
    float riseZ;
};

/// `x` and `z` are from 0 to 1 within the square whose corners are given row by row.
/// The server splits it from (column + 1, row) to (column, row + 1).
inline Facet facetOf(const std::array<float, 4>& corners, float x, float z)
{
    const auto [origin, right, below, opposite] = corners;
    if (x + z <= 1) {
        return {origin + x * (right - origin) + z * (below - origin), right - origin, below - origin};
    }
    return {opposite + (1 - x) * (below - opposite) + (1 - z) * (right - opposite), opposite - below, opposite - right};
}

/// The samples of a cell, in sample coordinates.
inline QRect samplesOf(CellPoint cell)
{
    return {cell.x * stepsInCell, cell.z * stepsInCell, samplesInCell, samplesInCell};
}

/// The sample at an index of a cell's height block.
inline QPoint sampleOf(CellPoint cell, std::size_t index)
{
    return samplesOf(cell).topLeft() +
           QPoint(static_cast<int>(index % samplesInCell), static_cast<int>(index / samplesInCell));
}

/// The reverse, for a sample of that cell.
inline std::size_t indexOfSample(CellPoint cell, QPoint sample)
{
    const QPoint within = sample - samplesOf(cell).topLeft();
    return sampleIndex(within.y(), within.x());
}

} // namespace rowsmith
