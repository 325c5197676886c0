#pragma once

#include "core/formats/codec.h"
#include "core/formats/wildstar/grid_section.h"

namespace rowsmith::wildstar {

/// A map file as opened. Its blocks stay where they are, and the rows point at them.
struct MapFile {
    struct Grid {
        GridPoint point;
        Range rows;
        std::size_t offset;
    };

    std::uint32_t version;
    std::uint32_t build;
    Range assetLength;
    Range asset;
    std::vector<Grid> grids;
    /// Where the last grid ends.
    std::size_t end;
    Table table;
};

/// Throws an Error that names the offset.
MapFile readMapFile(const Source& source);

} // namespace rowsmith::wildstar
