#pragma once

#include "core/compare/marks.h"
#include "core/compare/segments.h"

namespace rowsmith {

enum class CompareMode : std::uint8_t {
    /// Each byte against the one at the same offset, as `cmp -l` does.
    ByOffset,
    /// Each part, row and string against its counterpart. A pointer that leads to the same thing is no difference.
    ByStructure,
};

enum class Side : std::uint8_t { Left, Right };

/// The differing bytes of one named thing, from the first to the last.
struct Difference {
    Range positions;
    /// Empty on the side that lacks them.
    Range left;
    Range right;
    /// "row 12, cost", "row 13 added"
    std::string name;
};

/// Two files laid side by side on one line of positions, with a mark wherever they differ or one has no byte.
/// Differences are named when asked for, so that millions of them cost nothing until they are seen.
class ByteComparison {
public:
    ByteComparison(Image left, Image right, CompareMode mode, const std::stop_token& stop = {});

    const Image& image(Side side) const { return side == Side::Left ? left_ : right_; }
    CompareMode mode() const { return mode_; }
    std::size_t size() const { return segments_.empty() ? 0 : segments_.back().position + segments_.back().size(); }

    bool isMarked(std::size_t position) const { return marks_.has(position); }
    std::optional<std::size_t> offsetAt(Side side, std::size_t position) const;
    std::size_t positionOf(Side side, std::size_t offset) const;

    bool isIdentical() const
    {
        return changedBytes_ == 0 && oneSidedBytes(Side::Left) + oneSidedBytes(Side::Right) == 0;
    }
    /// Bytes that both files have and that differ.
    std::size_t changedBytes() const { return changedBytes_; }
    std::size_t oneSidedBytes(Side side) const { return image(side).size() - commonBytes_; }
    /// "3 bytes differ, 40 added", and for packs ", in entries 11, 15"
    std::string summary() const;

    /// The difference that holds the first mark at or after a position, or the last one before it.
    std::optional<Difference> nextDifference(std::size_t position) const;
    std::optional<Difference> previousDifference(std::size_t position) const;

private:
    std::vector<Segment>::const_iterator segmentAt(std::size_t position) const;
    void markPiece(Range positions);
    void markDifferingBytes(const Segment& segment, Range positions);
    void unmarkMovedPointers(const Segment& segment, Range positions);
    Difference differenceAt(std::size_t position) const;

    Image left_;
    Image right_;
    CompareMode mode_;
    std::vector<Segment> segments_;
    Marks marks_;
    /// Of two packs: the entries whose own bytes differ or that only one has, whatever the mode.
    std::vector<std::string> differingEntries_;
    std::size_t commonBytes_ = 0;
    std::size_t changedBytes_ = 0;
};

} // namespace rowsmith
