#include "tests/support/map_model.h"

#include "core/terrain/map_row.h"
#include "tests/support/property.h"

namespace rowsmith::test {
namespace {

/// An edge sample that the user left alone may follow a neighbour's copy.
void followEdges(std::string& heights, Bytes before, Bytes actual)
{
    const std::size_t size = heights.size() / sampleCount;
    for (std::size_t index = 0; heights != actual && index < sampleCount; ++index) {
        const std::size_t at = index * size;
        const bool onEdge = index % 17 % 16 == 0 || index / 17 % 16 == 0;
        if (onEdge && (before.empty() || before.substr(at, size) == Bytes(heights).substr(at, size))) {
            heights.replace(at, size, actual.substr(at, size));
        }
    }
}

} // namespace

std::uint64_t drawMapValue(std::size_t column)
{
    if (column <= MapRow::GridY) {
        return 62 + drawBelow(4);
    }
    if (column <= MapRow::CellY) {
        return drawFrom(std::array{0U, 1U, 2U, 14U, 15U});
    }
    return column == MapRow::Flags ? drawFrom(std::array{0U, 2U, 3U, 16U, 18U, 19U}) : drawBits() & 0xffff'ffff;
}

void followMapRules(ModelRow& row, const ModelRow& before, const ModelRow& actual)
{
    auto cell = load<MapRow>(row.bytes.data());
    const auto result = load<MapRow>(actual.bytes.data());
    if (!cell.has(MapRow::Zone)) {
        cell.zones = {};
    } else if (!load<MapRow>(before.bytes.data()).has(MapRow::Zone) && cell.zones == decltype(cell.zones)()) {
        cell.zones = result.zones;
    }
    cell.minHeight = result.minHeight;
    cell.maxHeight = result.maxHeight;
    std::memcpy(row.bytes.data(), &cell, sizeof cell);

    for (const auto& [index, flag] :
         {std::pair{MapRow::Heights, MapRow::Height}, {MapRow::Bounds, MapRow::ZoneBound}}) {
        require(cell.has(flag) != actual.blocks[index].empty(), "a cell has the blocks that its flags name");
        if (row.blocks[index].empty() || !cell.has(flag)) {
            row.blocks[index] = actual.blocks[index];
        }
    }
    followEdges(row.blocks[MapRow::Heights], before.blocks[MapRow::Heights], actual.blocks[MapRow::Heights]);
}

} // namespace rowsmith::test
