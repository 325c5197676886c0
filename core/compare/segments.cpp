#include "core/compare/segments.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/compare/common_ends.h"
#include "core/compare/sequence_alignment.h"

namespace rowsmith {
namespace {

/// Calls `unmatched(left, right)` with the items between matches, and `matched(match)` for each run of equal ones.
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
        matched(match);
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
            [&](const Match& match) {
                for (std::size_t nth = 0; nth < match.count; ++nth) {
                    alignItems(left_.section(match.left + nth), right_.section(match.right + nth));
                }
            });
        return std::move(segments_);
    }

private:
    std::vector<std::uint64_t> identities(const Section& section, const Table& table, Range items) const
    {
        std::vector<std::uint64_t> result(items.size);
        forEachPiece(result.size(), 32'768, [&](Range piece) {
            throwIfCancelled(stop_);
            for (std::size_t nth = piece.start; nth < piece.end(); ++nth) {
                result[nth] = section.itemIdentity(table, items.start + nth, identity_);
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
        if (!left.entry().empty() && !right.entry().empty() && !sameEntryBytes(left, right)) {
            for (const Segment& inner : StructureAligner(*left.innerImage(), *right.innerImage(), stop_).run()) {
                add(inner.left.size, inner.right.size);
            }
            return;
        }
        const CommonEnds ends = commonEnds({left, left_.table()}, {right, right_.table()});
        const auto middleOf = [&](const Section& section) {
            return Range{ends.front, section.itemCount() - ends.front - ends.back};
        };
        // Unmatched items that face each other are taken as changed, unless ids prove them to be different rows.
        const bool proven = identity_ == RowIdentity::Id && left.itemsAreRows();
        const auto unmatched = [&](Range leftItems, Range rightItems) {
            const Match paired{ends.front + leftItems.start, ends.front + rightItems.start,
                               proven ? 0 : std::min(leftItems.size, rightItems.size)};
            pairItems(left, right, paired);
            add(sizeOf(left, {paired.left + paired.count, leftItems.size - paired.count}), 0);
            add(0, sizeOf(right, {paired.right + paired.count, rightItems.size - paired.count}));
        };
        const auto pairEnd = [&](const Match& match) {
            if (left.itemsAreTheirBytes()) {
                add(sizeOf(left, {match.left, match.count}), sizeOf(right, {match.right, match.count}));
            } else {
                pairItems(left, right, match);
            }
        };
        pairEnd({0, 0, ends.front});
        walkAlignment(identities(left, left_.table(), middleOf(left)),
                      identities(right, right_.table(), middleOf(right)), unmatched, [&](const Match& match) {
                          pairItems(left, right, {ends.front + match.left, ends.front + match.right, match.count});
                      });
        pairEnd({middleOf(left).end(), middleOf(right).end(), ends.back});
    }

    void pairItems(const Section& left, const Section& right, const Match& match)
    {
        const std::size_t total = sizeOf(left, {match.left, match.count});
        if (left.itemsAreEven() && right.itemsAreEven() && total == sizeOf(right, {match.right, match.count})) {
            add(total, total);
            return;
        }
        for (std::size_t nth = 0; nth < match.count; ++nth) {
            const std::size_t leftSize = sizeOf(left, {match.left + nth, 1});
            const std::size_t rightSize = sizeOf(right, {match.right + nth, 1});
            if (leftSize == rightSize || !addParts(left.itemParts(left_.table(), match.left + nth),
                                                   right.itemParts(right_.table(), match.right + nth))) {
                add(leftSize, rightSize);
            }
        }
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

bool sameEntryBytes(const Section& left, const Section& right)
{
    const Table none(Layout({}, 0), {});
    std::string unused;
    return left.read(none, {0, left.size()}, unused) == right.read(none, {0, right.size()}, unused);
}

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
