#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace rowsmith {

/// `count` items that are equal in both sequences, from these indexes on.
struct Match {
    std::size_t left;
    std::size_t right;
    std::size_t count;

    bool operator==(const Match&) const = default;
};

/// Runs of equal items, ascending in both sequences. Close to the longest common subsequence, in O(n log n).
std::vector<Match> alignSequences(std::span<const std::uint64_t> left, std::span<const std::uint64_t> right);

} // namespace rowsmith
