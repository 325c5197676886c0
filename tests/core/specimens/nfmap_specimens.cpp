#include "tests/core/specimens/specimen.h"
#include "tests/support/made_up_maps.h"

namespace rowsmith::test {
namespace {

Nfmap sparseAndShuffled()
{
    Nfmap map{.asset = std::string(200, 'a'), .trailing = "stray"};
    map.add(1023, -1024);
    map.add(3, 2);
    map.grids.push_back({63, 64});
    map.add(-1024, 1023);
    map.add(2, 2);
    map.grids.push_back({5, 5});
    return map;
}

Nfmap lackingBlocks()
{
    Nfmap map;
    map.add(0, 0).zones.reset();
    map.add(1, 0);
    map.add(0, 1) = {.x = 0, .y = 1};
    map.add(1, 1) = {.x = 1, .y = 1, .bounds = std::string(std::size_t{64} * 64, '\x19')};
    return map;
}

/// A repeated cell, a repeated grid, Zone without Height, and a cell outside the world.
Nfmap faulty()
{
    Nfmap map{.build = 7};
    map.add(0, 0);
    map.add(0, 0).heights[0] = 9;
    map.add(-1, 0).heights.clear();
    map.add(-1, 1).x = 16;
    map.grids.push_back({64, 64, {{.x = 1}, map.cell(0)}});
    return map;
}

std::vector<Specimen> make()
{
    return {
        {"canonical.nfmap", island().bytes()},
        {"version 3.nfmap", Nfmap{.version = 3, .grids = island().grids}.bytes()},
        {"sparse, empty grids, long asset, trailing bytes.nfmap", sparseAndShuffled().bytes()},
        {"cells lacking blocks.nfmap", lackingBlocks().bytes()},
        {"no grids.nfmap", Nfmap{.asset = ""}.bytes()},
        {.name = "faulty.nfmap", .bytes = faulty().bytes(), .refusesSomeEdits = true},
    };
}

const bool registered = registerSpecimens({.format = "NexusForever map", .movesRows = true, .make = make});

} // namespace
} // namespace rowsmith::test
