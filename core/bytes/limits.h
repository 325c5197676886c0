#pragma once

#include <cstddef>

/// Bounds on what is opened or saved, far above any real file. docs/limits.md states them.
namespace rowsmith::limits {

/// Offsets within a file fit 32 bits, signed or not.
constexpr std::size_t fileSize = 0x7fff'ffff;
/// Of the usual 255 bytes, the rest are for the ending of the file that is written beside it.
constexpr std::size_t fileName = 247;
constexpr std::size_t rows = 50'000'000;
constexpr std::size_t rowSize = 65'536;
constexpr std::size_t columns = 65'536;
/// SQLite's own limit.
constexpr std::size_t sqlColumns = 2'000;

/// In code units: one name, and those of all a table's columns, which may lie on top of each other in the file.
constexpr std::size_t nameLength = 1'024;
constexpr std::size_t allNamesLength = 262'144;
/// In bytes as stored.
constexpr std::size_t stringSize = 1'048'576;
/// A key or a label is shown again for each cell that it stands for. A longer key is refused, and a label cut.
constexpr std::size_t keySize = 1'024;
constexpr std::size_t labelSize = 4'096;
/// The strings of all cells together, each counted as often as it is used, in rows and a pool of this size.
constexpr std::size_t textSize(std::size_t storedSize)
{
    return 134'217'728 + 32 * storedSize;
}

constexpr std::size_t entries = 65'536;
constexpr std::size_t packDepth = 16;
/// One row of each table in a pack, together. Each byte may become a column, even in a table with no rows.
constexpr std::size_t packRowSizes = 1'048'576;

/// Four and two times what the world has room for, since a faulty map may repeat some.
constexpr std::size_t mapGrids = 65'536;
constexpr std::size_t mapCells = 8'388'608;

/// The file, and what its counts and aliases expand to.
constexpr std::size_t schemaSize = 4'194'304;
/// toml++ recurses once for each part of a dotted key, with no bound of its own.
constexpr std::size_t sheetDots = 10'000;
constexpr std::size_t patchSize = 268'435'456;

} // namespace rowsmith::limits
