#pragma once

#include "core/bytes/bytes.h"

#include <vector>

namespace rowsmith::ogre {

constexpr Bytes pakdMagic = "pakd";

/// The start of a pakd: its magic, a count, where each entry starts and the last one ends, and perhaps ids.
struct PakdHeader {
    static constexpr std::size_t offsetsStart = 8;

    /// From the pakd's own start; one more than there are entries.
    std::vector<std::uint32_t> offsets;
    /// Empty if it has none.
    std::vector<std::uint32_t> ids;

    /// Throws an Error that names the offset. Entries cannot overlap, since each runs to the next.
    static PakdHeader read(Bytes pack);

    std::size_t count() const { return offsets.size() - 1; }
    Range entry(std::size_t index) const { return {offsets[index], offsets[index + 1] - offsets[index]}; }
    std::size_t idsStart() const { return offsetsStart + 4 * offsets.size(); }
};

} // namespace rowsmith::ogre
