#include "core/formats/wildstar/nfmap_reader.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/parallel.h"
#include "core/bytes/reader.h"
#include "core/bytes/system.h"
#include "core/schema/schema_layout.h"
#include "core/terrain/map_row.h"

#include <fmt/format.h>

namespace rowsmith::wildstar {
namespace {

using Triple = std::array<std::uint32_t, 3>;

std::size_t sampleSizeOf(std::uint32_t version)
{
    if (version != 3 && version != 4) {
        throw Error::atOffset(4, fmt::format("this is a version {} map, and only versions 3 and 4 open; make it again "
                                             "with NexusForever's MapGenerator",
                                             version));
    }
    return version == 3 ? 4 : 2;
}

/// A .NET string's length: 7 bits a byte, the lowest first, while the top bit is set.
std::uint64_t readVarint(Cursor& cursor)
{
    const std::size_t start = cursor.offset();
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 35; shift += 7) {
        const auto byte = cursor.read<std::uint8_t>("the asset's length");
        value |= std::uint64_t{byte & 0x7fU} << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throw Error::atOffset(start, "the asset's length runs over more than 5 bytes");
}

void requireKnownFlags(std::uint32_t flags, std::size_t offset)
{
    const std::uint32_t unknown = flags & ~std::uint32_t{MapRow::Zone | MapRow::Height | MapRow::ZoneBound};
    if (unknown != 0) {
        const std::uint32_t flag = std::uint32_t{1} << std::countr_zero(unknown);
        const std::map<std::uint32_t, std::string> names{{0x04, " (Aura)"}, {0x08, " (Liquid)"}};
        throw Error::atOffset(offset,
                              fmt::format("a cell has the flag {:#04x}{}, which has no block; the server throws on it",
                                          flag, names.contains(flag) ? names.at(flag) : ""));
    }
}

MapRow readCell(Cursor& cursor, GridPoint grid, const std::vector<Block>& blocks)
{
    const auto [x, y, flags] = cursor.read<Triple>("a cell");
    requireKnownFlags(flags, cursor.offset() - 4);
    MapRow cell{grid.x, grid.y, x, y, flags};
    if (cell.has(MapRow::Zone)) {
        cell.zones = cursor.read<decltype(cell.zones)>("a cell's zones");
    }
    if (cell.has(MapRow::Height)) {
        cell.heights =
            static_cast<std::uint32_t>(cursor.take(blocks[MapRow::Heights].range().size, "a cell's heights").start);
    }
    if (cell.has(MapRow::ZoneBound)) {
        cell.bounds =
            static_cast<std::uint32_t>(cursor.take(blocks[MapRow::Bounds].range().size, "a cell's zone bytes").start);
    }
    return cell;
}

} // namespace

MapFile readMapFile(const Source& source)
{
    const Bytes file = source.content.bytes;
    requireMagic(file, "NFMP", "NexusForever map");
    Cursor cursor(file);
    const auto [magic, version, build] = cursor.read<Triple>("the header");
    const Layout layout = mapLayout(sampleSizeOf(version));
    const Range asset = cursor.take(readVarint(cursor), "the asset's path");
    const auto gridCount = cursor.read<std::uint32_t>("the count of grids");
    requireAtMost(gridCount, limits::mapGrids, cursor.offset() - 4, "the count of grids");

    std::vector<MapFile::Grid> grids;
    const auto rows = std::make_shared<std::vector<MapRow>>();
    rows->reserve(file.size() / layout.blocks()[MapRow::Heights].range().size);
    while (grids.size() < gridCount) {
        const std::size_t offset = cursor.offset();
        const auto [x, y, cellCount] = cursor.read<Triple>("a grid");
        requireAtMost(rows->size() + cellCount, limits::mapCells, offset + 8, "the count of cells");
        grids.push_back({{x, y}, {rows->size(), cellCount}, offset});
        while (rows->size() < grids.back().rows.end()) {
            rows->push_back(readCell(cursor, {x, y}, layout.blocks()));
        }
    }
    forEachPiece(rows->size(), 4'096, [&](Range piece) {
        constexpr std::size_t ahead = 4;
        const std::size_t size = layout.blocks()[MapRow::Heights].range().size;
        for (std::size_t row = piece.start; row < piece.end(); ++row) {
            system::prefetch(file.data() + (*rows)[std::min(row + ahead, piece.end() - 1)].heights, size);
            MapRow& cell = (*rows)[row];
            cell.measure(file.substr(cell.heights, cell.heights == 0 ? 0 : size));
        }
    });
    const Blob rowBytes{rows, {reinterpret_cast<const char*>(rows->data()), rows->size() * sizeof(MapRow)}};
    return {version,
            build,
            {sizeof(Triple), asset.start - sizeof(Triple)},
            asset,
            std::move(grids),
            cursor.offset(),
            Table(source.schema ? annotate(*source.schema, layout) : layout, rowBytes,
                  StringStore(source.content, utf16Encoding()))};
}

} // namespace rowsmith::wildstar
