#include "core/compare/common_ends.h"

namespace rowsmith {
namespace {

/// `left` and `right` are items. Views of the same memory need no reading.
bool haveSameBytes(const SectionOfTable& left, Range leftItems, const SectionOfTable& right, Range rightItems)
{
    const auto bytesOf = [](const Section& section, Range items) {
        return Range{section.itemStart(items.start), section.itemStart(items.end()) - section.itemStart(items.start)};
    };
    const Range one = bytesOf(left.section, leftItems);
    const Range other = bytesOf(right.section, rightItems);
    std::string leftScratch;
    std::string rightScratch;
    for (std::size_t done = 0; done < one.size && one.size == other.size;) {
        const Bytes front = left.section.read(left.table, {one.start + done, one.size - done}, leftScratch);
        const Bytes same = right.section.read(right.table, {other.start + done, front.size()}, rightScratch);
        if (front.data() != same.data() && !front.starts_with(same)) {
            return false;
        }
        done += same.size();
    }
    return one.size == other.size;
}

/// Takes a stretch of items at a time from each end, for as long as `match` says that they do.
template <typename Match>
CommonEnds trimEnds(std::size_t leftCount, std::size_t rightCount, Match match)
{
    constexpr std::size_t stretch = 512;
    CommonEnds ends;
    const auto nextSize = [&] { return std::min(stretch, std::min(leftCount, rightCount) - ends.front - ends.back); };
    for (std::size_t size = nextSize(); size != 0 && match(Range{ends.front, size}, Range{ends.front, size});
         size = nextSize()) {
        ends.front += size;
    }
    for (std::size_t size = nextSize();
         size != 0 && match(Range{leftCount - ends.back - size, size}, Range{rightCount - ends.back - size, size});
         size = nextSize()) {
        ends.back += size;
    }
    return ends;
}

} // namespace

CommonEnds commonEnds(const SectionOfTable& left, const SectionOfTable& right)
{
    const std::size_t leftCount = left.section.itemCount();
    const std::size_t rightCount = right.section.itemCount();
    if (left.section.itemsAreTheirBytes() && right.section.itemsAreTheirBytes()) {
        return trimEnds(leftCount, rightCount,
                        [&](Range one, Range other) { return haveSameBytes(left, one, right, other); });
    }
    if (left.section.itemsAreAllRows() && right.section.itemsAreAllRows() && left.table.sharesOriginWith(right.table)) {
        return trimEnds(leftCount, rightCount, [&](Range one, Range other) {
            const RowId* const ids = &left.table.order()[one.start];
            const RowId* const otherIds = &right.table.order()[other.start];
            return ids == otherIds || std::equal(ids, ids + one.size, otherIds);
        });
    }
    return {};
}

} // namespace rowsmith
