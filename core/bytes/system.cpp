#include "core/bytes/system.h"

#include "core/bytes/bytes.h"

#include <new>

#ifdef __linux__
#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#endif
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rowsmith::system {

std::shared_ptr<char> allocate(std::size_t size)
{
    constexpr std::size_t hugePage = std::size_t{2} << 20;
    // A smaller block is quicker from the heap, where it is likely to have been used before.
    const bool large = size >= 4 * hugePage;
    const std::align_val_t alignment{large ? hugePage : alignof(std::max_align_t)};
    const std::size_t capacity = large ? alignUp(size, hugePage) : size;
    void* memory = ::operator new(capacity, alignment);
#ifdef __linux__
    if (large) {
        madvise(memory, capacity, MADV_HUGEPAGE);
    }
#endif
    return {static_cast<char*>(memory), [alignment](char* block) { ::operator delete(block, alignment); }};
}

void touchPages(char* memory, std::size_t size)
{
    constexpr std::size_t pageSize = 4'096;
    for (std::size_t at = 0; at < size; at += pageSize) {
        memory[at] = 0;
    }
}

void releaseFreedMemory()
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

void lowerThreadPriority()
{
#ifdef __linux__
    const auto thread = static_cast<id_t>(gettid());
    setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + 8);
#endif
}

bool outputIsTerminal()
{
#ifdef _WIN32
    return _isatty(1) != 0;
#else
    return isatty(STDOUT_FILENO) != 0;
#endif
}

bool outputTakesColour()
{
#ifdef _WIN32
    return false;
#else
    return outputIsTerminal();
#endif
}

void startWriteback([[maybe_unused]] int fileHandle, [[maybe_unused]] std::size_t offset,
                    [[maybe_unused]] std::size_t size)
{
#ifdef __linux__
    sync_file_range(fileHandle, static_cast<off_t>(offset), static_cast<off_t>(size), SYNC_FILE_RANGE_WRITE);
#endif
}

} // namespace rowsmith::system
