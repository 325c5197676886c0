#pragma once

#include "core/bytes/bytes.h"

#include <optional>
#include <vector>

namespace rowsmith {

/// A bit for each position, with memory spent only near those that are set.
/// Threads may write at once to different blocks.
class Marks {
public:
    static constexpr std::size_t blockSize = 32'768;

    explicit Marks(std::size_t size = 0) : blocks_(alignUp(size, blockSize) / blockSize) {}

    bool has(std::size_t position) const;
    std::size_t count() const;
    std::optional<std::size_t> firstIn(Range range) const;
    std::optional<std::size_t> lastIn(Range range) const;

    void set(Range range);
    void clear(Range range);
    /// Sets those of the positions from `start` on at which two byte strings of one length differ.
    void setWhereDifferent(std::size_t start, Bytes one, Bytes other);

private:
    /// The bits of the word at `index` that lie in `range`.
    static std::uint64_t within(Range range, std::size_t index);
    std::uint64_t word(std::size_t index) const;
    std::uint64_t& writableWord(std::size_t index);

    std::vector<std::vector<std::uint64_t>> blocks_;
};

} // namespace rowsmith
