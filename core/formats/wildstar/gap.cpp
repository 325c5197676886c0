#include "core/formats/wildstar/gap.h"

#include <fmt/format.h>

namespace rowsmith::wildstar {

Gap::Gap(const Blob& file, std::size_t start, std::size_t end) : end_(end)
{
    const std::size_t aligned = alignUp(start, partAlignment);
    padded_ = aligned <= end && allZero(file.bytes.substr(start, aligned - start));
    const std::size_t strayStart = padded_ ? aligned : start;
    stray_ = file.slice(strayStart, end - strayStart);
}

void Gap::addBetween(ImageBuilder& out, std::string_view previousPart) const
{
    const std::size_t padding = (end_ - stray_.bytes.size() - out.offset()) % partAlignment;
    out.addZeros(fmt::format("padding after {}", previousPart), padding);
    out.addBytes(Part::Unknown, fmt::format("unexplained bytes after {}", previousPart), stray_);
}

void Gap::addAtEnd(ImageBuilder& out, std::string_view previousPart) const
{
    if (padded_) {
        out.padTo(partAlignment, fmt::format("padding after {}", previousPart));
    }
    out.addBytes(Part::Unknown, "trailing bytes", stray_);
}

} // namespace rowsmith::wildstar
