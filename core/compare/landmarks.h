#pragma once

#include "core/compare/row_slots.h"

namespace rowsmith {

/// A few of the `candidates` whose values together tell a table's rows apart as well as any, to stand in for a key.
std::vector<const Slot*> chooseLandmarks(const Table& table, std::span<const Slot* const> candidates);

} // namespace rowsmith
