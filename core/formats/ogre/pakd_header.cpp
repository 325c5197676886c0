#include "core/formats/ogre/pakd_header.h"

#include "core/bytes/error.h"
#include "core/bytes/limits.h"
#include "core/bytes/reader.h"

#include <fmt/format.h>

namespace rowsmith::ogre {

PakdHeader PakdHeader::read(Bytes pack)
{
    requireMagic(pack, pakdMagic, "Tactics Ogre pack");
    const Reader reader(pack);
    const auto count = reader.read<std::uint32_t>(4, "the count of entries");
    requireAtMost(count, limits::entries, 4, "the count of entries");
    const Range table = reader.range(offsetsStart, 0, count + 1, 4, "the entries' offsets");

    PakdHeader header;
    for (std::size_t at = table.start; at < table.end(); at += 4) {
        const auto offset = load<std::uint32_t>(pack.data() + at);
        if (offset < (header.offsets.empty() ? table.end() : header.offsets.back())) {
            throw Error::atOffset(at, fmt::format("the offset {:#x} lies before the end of {}", offset,
                                                  header.offsets.empty() ? "the header" : "the entry before it"));
        }
        if (offset > pack.size()) {
            throw Error::atOffset(at, fmt::format("the offset {:#x} is past the end at {:#x}; the pack is cut short "
                                                  "or damaged",
                                                  offset, pack.size()));
        }
        header.offsets.push_back(offset);
    }
    const Range ids{table.end(), std::size_t{4} * count};
    if (ids.end() <= header.offsets.front() && !allZero(reader.bytes(ids))) {
        for (std::size_t at = ids.start; at < ids.end(); at += 4) {
            header.ids.push_back(load<std::uint32_t>(pack.data() + at));
        }
    }
    return header;
}

} // namespace rowsmith::ogre
