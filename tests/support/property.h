#pragma once

#include <cstdint>
#include <functional>
#include <string>

namespace rowsmith::test {

/// Runs a property on many draws through RapidCheck, and prints the smallest draws that make it throw.
/// The seed is fixed; set RC_PARAMS, say to "max_success=5000", to search further.
/// A slow property runs on one draw in `thinning`.
bool holdsForAll(const std::function<void()>& property, int thinning = 1);

/// Throws unless the condition holds.
void require(bool condition, std::string_view what);

// Draws, for use inside a property:

std::size_t drawBelow(std::size_t limit);
std::uint64_t drawBits();
std::string drawBytes(std::size_t size);

template <typename Container>
auto drawFrom(const Container& choices)
{
    return choices[drawBelow(choices.size())];
}

} // namespace rowsmith::test
