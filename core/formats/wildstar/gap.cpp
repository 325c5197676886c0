#include "core/formats/wildstar/gap.h"

#include "core/bytes/error.h"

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

void Gap::warnOfTrailingBytes(std::vector<Problem>& problems) const
{
    if (const std::size_t count = stray_.bytes.size(); count != 0) {
        problems.push_back(
            {.severity = Problem::Severity::Warning,
             .offset = end_ - count,
             .cause = counted(count, "trailing byte") + " after the table; the game ignores them, and they are kept"});
    }
}

} // namespace rowsmith::wildstar
