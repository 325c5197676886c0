#pragma once

#include "core/bytes/bytes.h"

#include <functional>

namespace rowsmith {

/// Calls `work` on consecutive pieces of [0, count), `grain` long, from every core. Pieces start in ascending order.
/// If any throw, the exception of the earliest one is thrown again here.
void forEachPiece(std::size_t count, std::size_t grain, const std::function<void(Range)>& work);

} // namespace rowsmith
