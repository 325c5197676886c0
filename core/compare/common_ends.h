#pragma once

#include "core/formats/section.h"

namespace rowsmith {

struct SectionOfTable {
    const Section& section;
    const Table& table;
};

/// Counts of items, which do not overlap.
struct CommonEnds {
    std::size_t front = 0;
    std::size_t back = 0;
};

/// Items at the two ends that both versions of a section plainly share, found without a look at each. May be too few.
CommonEnds commonEnds(const SectionOfTable& left, const SectionOfTable& right);

} // namespace rowsmith
