#pragma once

#include "core/formats/image.h"

namespace rowsmith {

/// Bytes of two files that are shown side by side, from one position on. Either side may be shorter, or empty.
struct Segment {
    std::size_t position = 0;
    Range left;
    Range right;

    std::size_t size() const { return std::max(left.size, right.size); }
    std::size_t commonSize() const { return std::min(left.size, right.size); }
};

/// For two sections that are entries of packs.
bool sameEntryBytes(const Section& left, const Section& right);

/// The surest way that these two have to tell which rows are the same.
RowIdentity rowIdentityFor(const Table& left, const Table& right);

/// Pairs the sections of two files by name, and their rows and strings by identity. The segments cover both in order.
std::vector<Segment> alignByStructure(const Image& left, const Image& right, const std::stop_token& stop);

} // namespace rowsmith
