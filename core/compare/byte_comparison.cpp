#include "core/compare/byte_comparison.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"

#include <QVersionNumber>

#include <fmt/format.h>

#include <algorithm>

namespace rowsmith {
namespace {

Range overlap(Range one, Range other)
{
    const std::size_t start = std::max(one.start, other.start);
    return {start, std::max(start, std::min(one.end(), other.end())) - start};
}

const Range& sideOf(const Segment& segment, Side side)
{
    return side == Side::Left ? segment.left : segment.right;
}

/// The positions of those `offsets` that lie in one side of a segment.
Range positionsOf(const Segment& segment, Side side, Range offsets)
{
    const Range inside = overlap(offsets, sideOf(segment, side));
    return {segment.position + inside.start - sideOf(segment, side).start, inside.size};
}

Range offsetsOf(const Segment& segment, Side side, Range positions)
{
    const Range& bytes = sideOf(segment, side);
    const Range inside = overlap(positions, {segment.position, bytes.size});
    return {std::min(bytes.start + inside.start - segment.position, bytes.end()), inside.size};
}

std::vector<std::string> findDifferingEntries(const Image& left, const Image& right)
{
    const auto entriesOf = [](const Image& image) {
        std::map<std::string_view, const Section*> entries;
        for (std::size_t index = 0; index < image.sectionCount(); ++index) {
            if (const Section& section = image.section(index); !section.entry().empty()) {
                entries.emplace(section.entry(), &section);
            }
        }
        return entries;
    };
    std::map<std::string_view, const Section*> unmatched = entriesOf(left);
    std::vector<std::string> paths;
    for (const auto& [path, section] : entriesOf(right)) {
        if (const auto twin = unmatched.extract(path); !twin || !sameEntryBytes(*twin.mapped(), *section)) {
            paths.emplace_back(path);
        }
    }
    for (const auto& [path, section] : unmatched) {
        paths.emplace_back(path);
    }
    std::ranges::sort(paths, {}, [](const std::string& path) {
        return QVersionNumber::fromString(QString::fromStdString(path).replace(u'/', u'.'));
    });
    return paths;
}

std::vector<Segment> alignByOffset(std::size_t left, std::size_t right)
{
    const std::size_t common = std::min(left, right);
    std::vector<Segment> segments{{0, {0, common}, {0, common}},
                                  {common, {common, left - common}, {common, right - common}}};
    std::erase_if(segments, [](const Segment& segment) { return segment.size() == 0; });
    return segments;
}

} // namespace

ByteComparison::ByteComparison(Image left, Image right, CompareMode mode, const std::stop_token& stop)
    : left_(std::move(left)), right_(std::move(right)), mode_(mode),
      segments_(mode == CompareMode::ByOffset ? alignByOffset(left_.size(), right_.size())
                                              : alignByStructure(left_, right_, stop)),
      marks_(size()), differingEntries_(findDifferingEntries(left_, right_))
{
    forEachPiece(size(), 64 * Marks::blockSize, [&](Range positions) {
        throwIfCancelled(stop);
        markPiece(positions);
    });
    for (const Segment& segment : segments_) {
        commonBytes_ += segment.commonSize();
    }
    changedBytes_ = marks_.count() - (size() - commonBytes_);
}

std::optional<std::size_t> ByteComparison::offsetAt(Side side, std::size_t position) const
{
    const Range offsets = offsetsOf(*segmentAt(position), side, {position, 1});
    return offsets.size == 0 ? std::nullopt : std::optional(offsets.start);
}

std::size_t ByteComparison::positionOf(Side side, std::size_t offset) const
{
    const auto end = [side](const Segment& segment) { return sideOf(segment, side).end(); };
    return positionsOf(*std::ranges::upper_bound(segments_, offset, {}, end), side, {offset, 1}).start;
}

std::string ByteComparison::summary() const
{
    if (isIdentical()) {
        return "No differences";
    }
    std::string text = counted(changedBytes_, "byte") + (changedBytes_ == 1 ? " differs" : " differ");
    for (const auto& [side, verb] : {std::pair{Side::Right, "added"}, std::pair{Side::Left, "removed"}}) {
        if (oneSidedBytes(side) != 0) {
            text += fmt::format(", {} {}", withThousands(oneSidedBytes(side)), verb);
        }
    }
    if (!differingEntries_.empty()) {
        text += fmt::format(", in {} {}", differingEntries_.size() == 1 ? "entry" : "entries",
                            fmt::join(differingEntries_, ", "));
    }
    return text;
}

std::optional<Difference> ByteComparison::nextDifference(std::size_t position) const
{
    const std::optional<std::size_t> mark = marks_.firstIn(overlap({position, size()}, {0, size()}));
    return mark ? std::optional(differenceAt(*mark)) : std::nullopt;
}

std::optional<Difference> ByteComparison::previousDifference(std::size_t position) const
{
    const std::optional<std::size_t> mark = marks_.lastIn({0, std::min(position, size())});
    return mark ? std::optional(differenceAt(*mark)) : std::nullopt;
}

std::vector<Segment>::const_iterator ByteComparison::segmentAt(std::size_t position) const
{
    return std::prev(std::ranges::upper_bound(segments_, position, {}, &Segment::position));
}

void ByteComparison::markPiece(Range positions)
{
    for (auto segment = segmentAt(positions.start); segment != segments_.end() && segment->position < positions.end();
         ++segment) {
        const std::size_t common = segment->commonSize();
        const Range paired = overlap(positions, {segment->position, common});
        markDifferingBytes(*segment, paired);
        if (mode_ == CompareMode::ByStructure) {
            unmarkMovedPointers(*segment, paired);
        }
        marks_.set(overlap(positions, {segment->position + common, segment->size() - common}));
    }
}

void ByteComparison::markDifferingBytes(const Segment& segment, Range positions)
{
    std::string leftScratch;
    std::string rightScratch;
    Bytes left;
    Bytes right;
    for (std::size_t at = positions.start; at < positions.end();) {
        const Range rest{at, positions.end() - at};
        left = left.empty() ? left_.read(offsetsOf(segment, Side::Left, rest), leftScratch) : left;
        right = right.empty() ? right_.read(offsetsOf(segment, Side::Right, rest), rightScratch) : right;
        const std::size_t size = std::min({left.size(), right.size(), Marks::blockSize});
        marks_.setWhereDifferent(at, left.substr(0, size), right.substr(0, size));
        left.remove_prefix(size);
        right.remove_prefix(size);
        at += size;
    }
}

void ByteComparison::unmarkMovedPointers(const Segment& segment, Range positions)
{
    const auto targetIn = [](const Image& image, const Place& place) {
        return image.section(place.section).target(image.table(), place);
    };
    while (const std::optional<std::size_t> mark = marks_.firstIn(positions)) {
        const Place right = right_.locate(segment.right.start + *mark - segment.position);
        const Range covered = overlap(positions, positionsOf(segment, Side::Right, right.range));
        if (const std::optional<std::uint64_t> target = targetIn(right_, right);
            target && target == targetIn(left_, left_.locate(segment.left.start + *mark - segment.position))) {
            marks_.clear(covered);
        }
        positions = {covered.end(), positions.end() - covered.end()};
    }
}

Difference ByteComparison::differenceAt(std::size_t position) const
{
    const Segment& segment = *segmentAt(position);
    // The longer side names the bytes, the right one if they are equal, unless it has no names to give.
    const bool rightIsBare = right_.isBare() && segment.right.size <= segment.left.size;
    const Side side = segment.left.size > segment.right.size || rightIsBare ? Side::Left : Side::Right;
    const Image& named = image(side);
    const Place place = named.locate(sideOf(segment, side).start + position - segment.position);
    const Section& section = named.section(place.section);

    Range extent = place.range;
    std::string name;
    const bool oneSided = position >= segment.position + segment.commonSize();
    if (oneSided && segment.commonSize() != 0 && place.part == Part::Index) {
        // One high id can add millions of entries.
        extent = offsetsOf(segment, side, {segment.position + segment.commonSize(), segment.size()});
        name = fmt::format("{} at the end of the {}", counted(extent.size, "byte"), section.name());
    } else if (segment.commonSize() != 0 || (mode_ == CompareMode::ByStructure && !section.entry().empty())) {
        name = named.describe(place);
    } else if (mode_ == CompareMode::ByOffset) {
        extent = sideOf(segment, side);
        name = counted(extent.size, "byte") + " at the end";
    } else {
        const std::size_t item = place.item;
        const std::size_t start = section.itemStart(item);
        extent = {named.sectionStart(place.section) + start, section.itemStart(item + 1) - start};
        name = (overlap(extent, sideOf(segment, side)) == extent ? "" : "part of ") +
               section.describeItem(named.table(), item);
    }
    Range positions = positionsOf(segment, side, extent);
    const std::size_t first = marks_.firstIn(positions).value_or(position);
    positions = {first, marks_.lastIn(positions).value_or(position) + 1 - first};
    if (segment.commonSize() == 0 || (oneSided && place.part == Part::Index)) {
        name += side == Side::Right ? " added" : " removed";
    }
    return {positions, offsetsOf(segment, Side::Left, positions), offsetsOf(segment, Side::Right, positions),
            std::move(name)};
}

} // namespace rowsmith
