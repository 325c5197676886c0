#include "core/terrain/seams.h"

#include "core/bytes/parallel.h"

namespace rowsmith {
namespace {

std::optional<Seam> seamBetween(const Terrain& terrain, std::size_t row, Bytes own, CellPoint cell, CellPoint other)
{
    const Block& block = terrain.table().layout().blocks()[MapRow::Heights];
    const Bytes theirs = terrain.blockAt(other, MapRow::Heights);
    if (theirs.empty()) {
        return std::nullopt;
    }
    const QRect shared = samplesOf(cell) & samplesOf(other);
    const std::size_t step = shared.width() == 1 ? samplesInCell : 1;
    std::optional<Seam> seam;
    std::size_t index = indexOfSample(cell, shared.topLeft());
    std::size_t otherIndex = indexOfSample(other, shared.topLeft());
    for (int left = shared.width() * shared.height(); left > 0; --left, index += step, otherIndex += step) {
        if (block.bitsIn(own, index) == block.bitsIn(theirs, otherIndex)) {
            continue;
        }
        const float height = heightIn(own, index);
        const float otherHeight = heightIn(theirs, otherIndex);
        if (height != otherHeight) {
            seam = seam.value_or(Seam{row, terrain.rowAt(other).value_or(0), 0, index, height, otherHeight});
            ++seam->sampleCount;
        }
    }
    return seam;
}

void addSeamsOf(const Terrain& terrain, std::size_t row, std::vector<Seam>& seams)
{
    const std::optional<CellPoint> cell = mapRowAt(terrain.table(), row).point();
    const Bytes own = cell && terrain.rowAt(*cell) == row ? terrain.blockAt(*cell, MapRow::Heights) : Bytes();
    if (!cell || own.empty()) {
        return;
    }
    const auto compareWith = [&](int right, int down) {
        if (const std::optional<Seam> seam = seamBetween(terrain, row, own, *cell, {cell->x + right, cell->z + down})) {
            seams.push_back(*seam);
        }
    };
    const auto lacksHeights = [&](int right, int down) {
        return terrain.blockAt({cell->x + right, cell->z + down}, MapRow::Heights).empty();
    };
    compareWith(1, 0);
    compareWith(0, 1);
    for (const int side : {-1, 1}) {
        if (lacksHeights(0, 1) && lacksHeights(side, 0)) {
            compareWith(side, 1);
        }
    }
}

} // namespace

std::vector<Seam> findSeams(const Terrain& terrain)
{
    constexpr std::size_t grain = 4'096;
    std::vector<std::vector<Seam>> pieces(terrain.table().rowCount() / grain + 1);
    forEachPiece(terrain.table().rowCount(), grain, [&](Range rows) {
        for (std::size_t row = rows.start; row < rows.end(); ++row) {
            addSeamsOf(terrain, row, pieces[rows.start / grain]);
        }
    });
    std::vector<Seam> seams;
    for (const std::vector<Seam>& piece : pieces) {
        seams.insert(seams.end(), piece.begin(), piece.end());
    }
    return seams;
}

void closeSeam(EditBuilder& edit, std::size_t row, std::size_t otherRow)
{
    const Table& table = edit.draft();
    if (table.idAt(row) < table.idAt(otherRow)) {
        std::swap(row, otherRow);
    }
    const Block& block = table.layout().blocks()[MapRow::Heights];
    const CellPoint cell = mapRowAt(table, row).point().value_or(CellPoint());
    const CellPoint other = mapRowAt(table, otherRow).point().value_or(CellPoint());
    std::string heights(table.blockIn(table.row(row), block));
    for (std::size_t index = 0; index < sampleCount; ++index) {
        if (const QPoint sample = sampleOf(cell, index); samplesOf(other).contains(sample)) {
            storeNumber(&heights[index * block.element.size], block.element.size,
                        block.bitsIn(table.blockIn(table.row(otherRow), block), indexOfSample(other, sample)));
        }
    }
    edit.setBlock(row, block, heights);
}

} // namespace rowsmith
