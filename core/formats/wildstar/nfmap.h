#pragma once

#include "core/formats/codec.h"

namespace rowsmith::wildstar {

/// NexusForever's maps, versions 4 and 3: a header, then grids of cells, each with the blocks that its flags name.
Format nfmapFormat();

} // namespace rowsmith::wildstar
