#include "core/compare/segments.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/compare/sequence_alignment.h"

namespace rowsmith {
namespace {

/// Calls `unmatched(left, right)` with the items between matches, and `matched(left, right)` for each equal pair.
template <typename Unmatched, typename Matched>
void walkAlignment(std::span<const std::uint64_t> left, std::span<const std::uint64_t> right, Unmatched unmatched,
                   Matched matched)
{
    std::vector<Match> matches = alignSequences(left, right);
    matches.push_back({left.size(), right.size(), 0});
    std::size_t leftAt = 0;
    std::size_t rightAt = 0;
    for (const Match& match : matches) {
        unmatched(Range{leftAt, match.left - leftAt}, Range{rightAt, match.right - rightAt});
        for (std::size_t nth = 0; nth < match.count; ++nth) {
            matched(match.left + nth, match.right + nth);
        }
        leftAt = match.left + match.count;
        rightAt = match.right + match.count;
    }
}

std::vector<std::uint64_t> sectionNames(const Image& image)
{
    std::vector<std::uint64_t> hashes(image.sectionCount());
    for (std::size_t index = 0; index < hashes.size(); ++index) {
        hashes[index] = hashBytes(image.section(index).name());
    }
    return hashes;
}

std::size_t sizeOf(const Section& section, Range items)
{
    return section.itemStart(items.end()) - section.itemStart(items.start);
}

class StructureAligner {
public:
    StructureAligner(const Image& left, const Image& right, const std::stop_token& stop)
        : left_(left), right_(right), stop_(stop), identity_(rowIdentityFor(left.table(), right.table()))
    {
    }

    std::vector<Segment> run()
    {
        walkAlignment(
            sectionNames(left_), sectionNames(right_),
            [&](Range left, Range right) {
                add(left_.sectionStart(left.end()) - left_.sectionStart(left.start), 0);
                add(0, right_.sectionStart(right.end()) - right_.sectionStart(right.start));
            },
            [&](std::size_t left, std::size_t right) { alignItems(left_.section(left), right_.section(right)); });
        return std::move(segments_);
    }

private:
    std::vector<std::uint64_t> identities(const Section& section, const Table& table) const
    {
        std::vector<std::uint64_t> result(section.itemCount());
        forEachPiece(result.size(), 32'768, [&](Range items) {
            throwIfCancelled(stop_);
            for (std::size_t item = items.start; item < items.end(); ++item) {
                result[item] = section.itemIdentity(table, item, identity_);
            }
        });
        return result;
    }

    void alignItems(const Section& left, const Section& right)
    {
        // Edits that do not reshape a file leave it the very same sections.
        if (&left == &right) {
            add(left.size(), right.size());
            return;
        }
        const auto pair = [&](std::size_t leftItem, std::size_t rightItem) {
            const std::size_t leftSize = sizeOf(left, {leftItem, 1});
            const std::size_t rightSize = sizeOf(right, {rightItem, 1});
            if (leftSize == rightSize ||
                !addParts(left.itemParts(left_.table(), leftItem), right.itemParts(right_.table(), rightItem))) {
                add(leftSize, rightSize);
            }
        };
        // Unmatched items that face each other are taken as changed, unless ids prove them to be different rows.
        const bool proven = identity_ == RowIdentity::Id && left.itemsAreRows();
        const auto unmatched = [&](Range leftItems, Range rightItems) {
            const std::size_t paired = proven ? 0 : std::min(leftItems.size, rightItems.size);
            for (std::size_t nth = 0; nth < paired; ++nth) {
                pair(leftItems.start + nth, rightItems.start + nth);
            }
            add(sizeOf(left, {leftItems.start + paired, leftItems.size - paired}), 0);
            add(0, sizeOf(right, {rightItems.start + paired, rightItems.size - paired}));
        };
        walkAlignment(identities(left, left_.table()), identities(right, right_.table()), unmatched, pair);
    }

    /// Adds nothing unless the parts correspond.
    bool addParts(const std::vector<std::size_t>& left, const std::vector<std::size_t>& right)
    {
        for (std::size_t part = 0; part < left.size() && left.size() == right.size(); ++part) {
            add(left[part], right[part]);
        }
        return !left.empty() && left.size() == right.size();
    }

    void add(std::size_t leftSize, std::size_t rightSize)
    {
        const Segment last = segments_.empty() ? Segment() : segments_.back();
        if (leftSize == rightSize && last.left.size == last.right.size && !segments_.empty()) {
            segments_.back().left.size += leftSize;
            segments_.back().right.size += rightSize;
        } else if (leftSize != 0 || rightSize != 0) {
            segments_.push_back(
                {last.position + last.size(), {last.left.end(), leftSize}, {last.right.end(), rightSize}});
        }
    }

    const Image& left_;
    const Image& right_;
    const std::stop_token& stop_;
    RowIdentity identity_;
    std::vector<Segment> segments_;
};

} // namespace

RowIdentity rowIdentityFor(const Table& left, const Table& right)
{
    if (left.sharesOriginWith(right)) {
        return RowIdentity::Id;
    }
    return left.layout().traits().key && right.layout().traits().key ? RowIdentity::Key : RowIdentity::Content;
}

std::vector<Segment> alignByStructure(const Image& left, const Image& right, const std::stop_token& stop)
{
    return StructureAligner(left, right, stop).run();
}

} // namespace rowsmith
