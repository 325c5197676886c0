#pragma once

#include "core/formats/codec.h"

namespace rowsmith::wildstar {

/// Every part of a WildStar file starts at a multiple of this.
constexpr std::size_t partAlignment = 16;

/// The bytes between two parts of a file, or after its last. The game's tools leave zeros up to the next multiple of
/// 16, which are worked out afresh; whatever else lies there is kept.
class Gap {
public:
    /// Padding alone, for a part that the file did not have.
    Gap() = default;
    Gap(const Blob& file, std::size_t start, std::size_t end);

    /// The bytes that are not padding.
    const Blob& stray() const { return stray_; }

    /// Leaves the next part aligned as it was.
    void addBetween(ImageBuilder& out, std::string_view previousPart) const;
    void addAtEnd(ImageBuilder& out, std::string_view previousPart) const;

    /// For the gap at a file's end.
    void warnOfTrailingBytes(std::vector<Problem>& problems) const;

private:
    bool padded_ = true;
    Blob stray_;
    std::size_t end_ = 0;
};

} // namespace rowsmith::wildstar
