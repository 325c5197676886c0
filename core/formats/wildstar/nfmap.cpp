#include "core/formats/wildstar/nfmap.h"

#include "core/bytes/error.h"
#include "core/formats/wildstar/nfmap_reader.h"
#include "core/table/keys.h"
#include "core/terrain/map_edits.h"
#include "core/terrain/seams.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace rowsmith::wildstar {
namespace {

constexpr std::uint32_t serverVersion = 4;
constexpr std::uint32_t serverBuild = 16042;

GridPoint gridOf(const Table& table, RowId id)
{
    return load<GridPoint>(table.rowWithId(id));
}

void addCellProblems(const Table& table, std::vector<Problem>& problems)
{
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        const MapRow cell = mapRowAt(table, row);
        if (!cell.point()) {
            problems.push_back(
                {.cell = Cell{row, std::max(cell.gridX, cell.gridY) >= gridsAcross ? MapRow::GridX : MapRow::CellX},
                 .cause = fmt::format("cell {} is outside the world: grids are 0 to 127, and cells 0 to 15",
                                      keyText(table, row))});
        }
        if (cell.has(MapRow::Zone) && !cell.has(MapRow::Height)) {
            problems.push_back({.cell = Cell{row, MapRow::Flags},
                                .cause = "the server throws on a cell that has Zone without Height"});
        }
        if (!std::isfinite(cell.minHeight) || !std::isfinite(cell.maxHeight)) {
            problems.push_back({.severity = Problem::Severity::Warning,
                                .cell = Cell{row, MapRow::MaxHeight},
                                .cause = "a height is infinite or not a number"});
        }
    }
}

void addSeams(const Table& table, std::vector<Problem>& problems)
{
    const Block& heights = table.layout().blocks()[MapRow::Heights];
    for (const Seam& seam : findSeams(Terrain(table))) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .cell = Cell{seam.row, MapRow::GridX},
             .cause = fmt::format("a seam of {} between cells {} and {} (row {}): {} is {} here and {} there",
                                  counted(seam.sampleCount, "sample"), keyText(table, seam.row),
                                  keyText(table, seam.otherRow), seam.otherRow, heights.nameOf(seam.index), seam.height,
                                  seam.otherHeight),
             .fixLabel = "Close the seam",
             .fix = [seam](EditBuilder& edit) { closeSeam(edit, seam.row, seam.otherRow); }});
    }
}

class NfmapCodec final : public Codec {
public:
    explicit NfmapCodec(const Source& source) : file_(source.content), map_(readMapFile(source))
    {
        for (std::size_t index = 0; index < map_.grids.size(); ++index) {
            firstGridAt_.try_emplace(map_.grids[index].point, index);
        }
    }

    const Table& original() const override { return map_.table; }

    std::vector<Fact> facts() const override
    {
        const auto range = Terrain(original()).heightRange();
        return {{"Asset", std::string(file_.bytes.substr(map_.asset.start, map_.asset.size))},
                {"Version", map_.version == serverVersion ? "4 (heights are f16)"
                                                          : "3 (heights are f32; the newest server wants version 4)"},
                {"Client build", std::to_string(map_.build)},
                {"Grids", withThousands(map_.grids.size())},
                {"Heights", range ? fmt::format("{} to {}", range->first, range->second) : "none"}};
    }

    Image encode(const Table& table) const override
    {
        const std::vector<MapFile::Grid> grids = gridsOf(table);
        ImageBuilder out;
        out.addBytes(Part::Header, "header: magic", Blob::holding("NFMP"));
        out.addNumber(Part::Header, "header: version", 4, map_.version);
        out.addNumber(Part::Header, "header: client build", 4, map_.build);
        out.addBytes(Part::Descriptor, "asset: length", file_.slice(map_.assetLength.start, map_.assetLength.size));
        out.addBytes(Part::Name, "asset", file_.slice(map_.asset.start, map_.asset.size));
        out.addNumber(Part::Header, "header: grid count", 4, grids.size());
        for (const MapFile::Grid& grid : grids) {
            out.add(std::make_shared<GridSection>(table, grid.point, grid.rows));
        }
        out.addBytes(Part::Unknown, "trailing bytes", file_.slice(map_.end));
        return out.finish(table, nullptr);
    }

    void completeEdit(EditBuilder& edit) const override
    {
        completeMapEdit(edit);
        if (edit.changesKeys()) {
            edit.orderRows([&](RowId id) { return gridRank(edit.draft(), id); }, EditBuilder::Moving::RowsWithNewKeys);
        }
    }

    std::vector<Problem> findProblems(const Table& table) const override
    {
        std::vector<Problem> problems;
        if (map_.version != serverVersion) {
            problems.push_back({.severity = Problem::Severity::Warning,
                                .offset = 4,
                                .cause = "this is a version 3 map; the newest server wants version 4"});
        }
        if (map_.build != serverBuild) {
            problems.push_back(
                {.offset = 8,
                 .cause = fmt::format("the client build is {}, and the server will not start unless it is {}",
                                      map_.build, serverBuild)});
        }
        std::map<GridPoint, int> seen;
        for (const MapFile::Grid& grid : gridsOf(table)) {
            const bool outside = grid.rows.size == 0 && std::max(grid.point.x, grid.point.y) >= gridsAcross;
            if (++seen[grid.point] > 1 || outside) {
                problems.push_back({.offset = grid.offset,
                                    .cause = fmt::format("grid {},{} is {}; the server throws on it", grid.point.x,
                                                         grid.point.y, outside ? "outside the world" : "repeated")});
            }
        }
        addCellProblems(table, problems);
        if (map_.end != file_.bytes.size()) {
            problems.push_back({.offset = map_.end,
                                .cause = counted(file_.bytes.size() - map_.end, "trailing byte") +
                                         "; the server wants the file to end after the last grid"});
        }
        addSeams(table, problems);
        return problems;
    }

private:
    /// Where a row's grid goes in the file: in the place of the grid that the row came from or has joined, or else
    /// after all of those. Edits keep the rows in this order.
    std::uint64_t gridRank(const Table& table, RowId id) const
    {
        const GridPoint point = gridOf(table, id);
        const auto home =
            std::ranges::upper_bound(map_.grids, id, {}, [](const MapFile::Grid& grid) { return grid.rows.end(); });
        if (home != map_.grids.end() && home->point == point) {
            return static_cast<std::uint64_t>(home - map_.grids.begin());
        }
        const auto joined = firstGridAt_.find(point);
        return joined != firstGridAt_.end() ? joined->second
                                            : map_.grids.size() + (std::uint64_t{point.x} << 31 ^ point.y);
    }

    /// A grid goes with its last cell, but one that never had any stays.
    std::vector<MapFile::Grid> gridsOf(const Table& table) const
    {
        std::vector<MapFile::Grid> grids;
        std::size_t passed = 0;
        const auto keepEmptyGridsBefore = [&](std::uint64_t rank, std::size_t row) {
            for (; passed < std::min<std::uint64_t>(rank, map_.grids.size()); ++passed) {
                if (map_.grids[passed].rows.size == 0) {
                    grids.push_back({map_.grids[passed].point, {row, 0}, map_.grids[passed].offset});
                }
            }
        };
        const auto rankOf = [&](RowId id) { return gridRank(table, id); };
        for (std::size_t row = 0; row < table.rowCount(); row = grids.back().rows.end()) {
            const std::span<const RowId> rest = table.order().subspan(row);
            const std::uint64_t rank = rankOf(rest.front());
            keepEmptyGridsBefore(rank, row);
            ++passed;
            const auto count =
                static_cast<std::size_t>(std::ranges::upper_bound(rest, rank, {}, rankOf) - rest.begin());
            grids.push_back({gridOf(table, rest.front()),
                             {row, count},
                             rank < map_.grids.size() ? map_.grids[rank].offset : map_.end});
        }
        keepEmptyGridsBefore(map_.grids.size(), table.rowCount());
        return grids;
    }

    Blob file_;
    MapFile map_;
    std::map<GridPoint, std::size_t> firstGridAt_;
};

} // namespace

Format nfmapFormat()
{
    return {.name = "NexusForever map",
            .magic = "NFMP",
            .extensions = {"nfmap"},
            .holdsTerrain = true,
            .decode = decodeWith<NfmapCodec>};
}

} // namespace rowsmith::wildstar
