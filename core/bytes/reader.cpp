#include "core/bytes/reader.h"

#include "core/bytes/error.h"

#include <fmt/format.h>

namespace rowsmith {

Range Reader::range(std::size_t base, std::uint64_t offset, std::uint64_t count, std::uint64_t itemSize,
                    std::string_view what) const
{
    if (base > file_.size() || offset > file_.size() - base) {
        throw Error::atOffset(file_.size(), fmt::format("the file ends before the start of {} ({:#x} + {:#x}); it is "
                                                        "cut short or damaged",
                                                        what, base, offset));
    }
    const std::size_t start = base + offset;
    const std::size_t left = file_.size() - start;
    if (itemSize != 0 && count > left / itemSize) {
        const std::string needed = count == 1 || itemSize == 1
                                       ? counted(count * itemSize, "byte")
                                       : fmt::format("{} × {}", withThousands(count), counted(itemSize, "byte"));
        throw Error::atOffset(start, fmt::format("the file has {} left for {}, not {}; it is cut short or damaged",
                                                 counted(left, "byte"), what, needed));
    }
    return {start, count * itemSize};
}

void requireMagic(Bytes file, Bytes magic, std::string_view format)
{
    if (const Bytes start = file.substr(0, magic.size()); !magic.starts_with(start)) {
        throw Error::atOffset(
            0, fmt::format("the file starts with {}, not with the signature {}; it is damaged or is no {}",
                           toHex(start, ' '), magic, format));
    }
}

void requireAtMost(std::uint64_t count, std::size_t limit, std::size_t offset, std::string_view what)
{
    if (count > limit) {
        throw Error::atOffset(
            offset, fmt::format("{} is {}, past the limit of {}", what, withThousands(count), withThousands(limit)));
    }
}

} // namespace rowsmith
