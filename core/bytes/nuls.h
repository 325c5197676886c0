#pragma once

#include "core/bytes/bytes.h"

#include <vector>

/// Finding the NULs that end strings. A `unit` is the bytes in a code unit, 1 or 2.
namespace rowsmith {

/// The bytes before the first NUL code unit; all whole units if there is none.
Bytes beforeNul(Bytes bytes, std::size_t unit);

/// The bytes up to and including the last NUL code unit.
Bytes throughLastNul(Bytes bytes, std::size_t unit);

/// Appends the offset after each NUL code unit in a range of `bytes`.
void appendStringEnds(Bytes bytes, Range range, std::size_t unit, std::vector<std::uint32_t>& ends);

} // namespace rowsmith
