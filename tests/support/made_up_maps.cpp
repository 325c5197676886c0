#include "tests/support/made_up_maps.h"

#include "tests/support/made_up_files.h"

#include <QFloat16>

#include <algorithm>
#include <bit>

namespace rowsmith::test {
namespace {

std::string words(std::initializer_list<std::size_t> numbers)
{
    std::string bytes;
    for (const std::size_t number : numbers) {
        bytes += littleEndian(number, 4);
    }
    return bytes;
}

std::string packed(const Nfmap::Cell& cell, std::uint32_t version)
{
    const std::uint32_t flags =
        (cell.zones ? 1U : 0) | (cell.heights.empty() ? 0 : 2U) | (cell.bounds.empty() ? 0 : 16U);
    std::string bytes = words({cell.x, cell.y, flags | cell.otherFlags});
    if (cell.zones) {
        const auto [first, second, third, fourth] = *cell.zones;
        bytes += words({first, second, third, fourth});
    }
    for (const float height : cell.heights) {
        bytes += version == 3 ? littleEndian(std::bit_cast<std::uint32_t>(height), 4)
                              : littleEndian(std::bit_cast<std::uint16_t>(qfloat16(height)), 2);
    }
    return bytes + cell.bounds;
}

} // namespace

Nfmap::Cell& Nfmap::add(int alongX, int alongZ)
{
    const auto x = static_cast<std::uint32_t>(alongX + 64 * 16);
    const auto z = static_cast<std::uint32_t>(alongZ + 64 * 16);
    auto grid = std::ranges::find_if(grids, [&](const Grid& other) { return other.x == z / 16 && other.y == x / 16; });
    if (grid == grids.end()) {
        grid = grids.insert(grid, {z / 16, x / 16});
    }
    Cell& added = grid->cells.emplace_back(Cell{x % 16, z % 16, std::array{10U, 11U, 12U, 13U}});
    for (int sample = 0; sample < 17 * 17; ++sample) {
        added.heights.push_back(slopeHeight(32 * alongX + 2 * (sample % 17), 32 * alongZ + 2 * (sample / 17)));
    }
    return added;
}

Nfmap::Cell& Nfmap::cell(std::size_t row)
{
    std::size_t grid = 0;
    for (; row >= grids.at(grid).cells.size(); ++grid) {
        row -= grids[grid].cells.size();
    }
    return grids[grid].cells[row];
}

std::string Nfmap::bytes() const
{
    std::string file = "NFMP" + words({version, build});
    std::size_t length = asset.size();
    for (; length >= 0x80; length >>= 7) {
        file += littleEndian(length | 0x80, 1);
    }
    file += littleEndian(length, 1) + asset + words({grids.size()});
    for (const Grid& grid : grids) {
        file += words({grid.x, grid.y, grid.cells.size()});
        for (const Cell& each : grid.cells) {
            file += packed(each, version);
        }
    }
    return file + trailing;
}

Nfmap island()
{
    Nfmap map;
    for (const auto& [alongX, alongZ] : {std::pair{-1, -1}, {0, -1}, {-1, 0}, {0, 0}, {1, 0}, {2, 1}}) {
        map.add(alongX, alongZ);
    }
    map.cell(3).bounds.assign(std::size_t{64} * 64, '\0');
    return map;
}

} // namespace rowsmith::test
