#pragma once

#include "core/table/column.h"

#include <algorithm>

namespace rowsmith {

/// The zeros after a table's data: `atLeast` so many, then more up to a multiple of `alignment`.
struct Padding {
    std::size_t alignment = 1;
    std::size_t atLeast = 0;

    std::size_t after(std::size_t dataSize) const { return alignUp(dataSize + atLeast, alignment) - dataSize; }
};

/// An integer at an offset from the table's start, or else a fixed value.
struct HeaderNumber {
    std::optional<Column> field;
    std::size_t fixed = 0;

    std::size_t end() const { return field ? field->range().end() : 0; }
};

/// How the rows of a flat table are found. The magic and the fields do not overlap.
struct HeaderLayout {
    std::string magic;
    HeaderNumber rowCount;
    HeaderNumber rowSize;
    HeaderNumber rowOffset;
    Padding padding;

    /// Up to the end of the last thing that it names.
    std::size_t size() const { return std::max({magic.size(), rowCount.end(), rowSize.end(), rowOffset.end()}); }
};

} // namespace rowsmith
