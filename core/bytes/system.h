#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory>

/// The only calls to the operating system or the processor. Each is a hint that may do nothing.
namespace rowsmith::system {

/// Uninitialised memory. A large block asks for huge pages, which take far fewer faults to fill.
std::shared_ptr<char> allocate(std::size_t size);

/// Has the system supply fresh memory now. That costs as much as filling it, and unlike that, any core can do it.
void touchPages(char* memory, std::size_t size);

/// Gives the heap's unused pages back, after work that needed much memory for a moment.
void releaseFreedMemory();

/// Lets the UI thread go first, for this thread and those that it starts.
void lowerThreadPriority();

/// Starts bringing memory into the cache. Any address will do.
inline void prefetch([[maybe_unused]] const void* address, [[maybe_unused]] std::size_t size = 1,
                     [[maybe_unused]] std::size_t offset = 0)
{
#ifdef __GNUC__
    constexpr std::size_t cacheLine = 64;
    for (std::size_t line = 0; line < size; line += cacheLine) {
        __builtin_prefetch(std::bit_cast<const void*>(std::bit_cast<std::uintptr_t>(address) + offset + line));
    }
#endif
}

/// For a walk through memory that has come to `at`, and takes steps of about `step` bytes. The processor's own
/// prefetching stops at the end of each page.
inline void prefetchAhead(const char* at, std::size_t step = 1)
{
    prefetch(at, step, 4'096);
}

bool outputIsTerminal();
/// Whether standard output is a terminal that takes colour codes.
bool outputTakesColour();

/// Starts sending written bytes to the disk, so that the final sync has less to wait for.
void startWriteback(int fileHandle, std::size_t offset, std::size_t size);

} // namespace rowsmith::system
