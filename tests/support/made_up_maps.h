#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace rowsmith::test {

/// A NexusForever map, written with no code of the codec's. A cell's flags follow from the blocks that it has.
struct Nfmap {
    struct Cell {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        std::optional<std::array<std::uint32_t, 4>> zones;
        /// 17 × 17, row by row, or none.
        std::vector<float> heights;
        /// 64 × 64, row by row, or none.
        std::string bounds;
        std::uint32_t otherFlags = 0;
    };
    struct Grid {
        std::uint32_t x = 0;
        std::uint32_t y = 0;
        std::vector<Cell> cells;
    };

    /// Heights are floats in version 3, else halves.
    std::uint32_t version = 4;
    std::uint32_t build = 16042;
    std::string asset = "Map\\Island";
    std::vector<Grid> grids;
    std::string trailing;

    /// Adds the cell that starts at world (32 × `alongX`, 32 × `alongZ`), with zones 10 to 13 and `slopeHeight`.
    Cell& add(int alongX, int alongZ);
    /// The cell of a row of the table.
    Cell& cell(std::size_t row);

    std::string bytes() const;
};

/// Steeper along X than along Z. Near the world's middle, a half holds it exactly.
constexpr float slopeHeight(int worldX, int worldZ)
{
    return static_cast<float>(4 * worldX + worldZ) / 8;
}

/// Rows 0 to 3 meet at the world's middle, each in a grid of its own, and row 3 has zone bytes, all 0.
/// Row 5 touches row 4 at a corner only. +X is right and +Z down:
///
///     0 1
///     2 3 4
///           5
Nfmap island();

} // namespace rowsmith::test
