#pragma once

#include <cstddef>
#include <memory>

/// The only calls to the operating system or the processor. Each is a hint that may do nothing.
namespace rowsmith::system {

/// Uninitialised memory. A large block asks for huge pages, which take far fewer faults to fill.
std::shared_ptr<char> allocate(std::size_t size);

/// Gives the heap's unused pages back, after work that needed much memory for a moment.
void releaseFreedMemory();

/// Lets the UI thread go first, for this thread and those that it starts.
void lowerThreadPriority();

/// Starts bringing memory into the cache.
inline void prefetch([[maybe_unused]] const void* address)
{
#ifdef __GNUC__
    __builtin_prefetch(address);
#endif
}

bool outputIsTerminal();
/// Whether standard output is a terminal that takes colour codes.
bool outputTakesColour();

/// Starts sending written bytes to the disk, so that the final sync has less to wait for.
void startWriteback(int fileHandle, std::size_t offset, std::size_t size);

} // namespace rowsmith::system
