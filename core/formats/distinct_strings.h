#pragma once

#include "core/formats/pool_plan.h"

namespace rowsmith {

/// For a format whose strings lie in the rows behind their lengths: its distinct strings in order of first use, in the
/// shape that the pool inspector reads. The offsets in it are those of no file.
PoolPlan distinctStrings(const Table& table);

} // namespace rowsmith
