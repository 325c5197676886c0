#include "core/bytes/system.h"

#include "core/bytes/bytes.h"

#include <QtGlobal>

#include <condition_variable>
#include <csignal>
#include <mutex>
#include <new>
#include <thread>

#ifdef __linux__
#include <fcntl.h>
#include <linux/magic.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#endif
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rowsmith::system {
namespace {

constexpr std::size_t hugePage = std::size_t{2} << 20;
/// A smaller block is quicker from the heap, where it is likely to have been used before.
constexpr std::size_t largeBlock = 4 * hugePage;

#ifdef __linux__
/// A file that is mapped under a read lease.
class BorrowedFile {
public:
    BorrowedFile(int fileHandle, std::size_t size) : handle_(fcntl(fileHandle, F_DUPFD_CLOEXEC, 0)), size_(size) {}
    BorrowedFile(const BorrowedFile&) = delete;
    BorrowedFile& operator=(const BorrowedFile&) = delete;

    ~BorrowedFile()
    {
        keeper_ = {};
        if (bytes_ != MAP_FAILED) {
            munmap(bytes_, size_);
        }
        close(handle_);
    }

    /// Null if the file is another user's, is open for writing, or cannot be read.
    const char* borrow(const std::stop_token& stop)
    {
        // The lease's signal is one that does nothing, as the keeper asks for itself.
        if (!isLocal() || fcntl(handle_, F_SETSIG, SIGURG) != 0 || fcntl(handle_, F_SETLEASE, F_RDLCK) != 0) {
            return nullptr;
        }
        leased_ = state();
        bytes_ = static_cast<char*>(mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, handle_, 0));
        if (bytes_ == MAP_FAILED || std::cmp_not_equal(std::get<0>(leased_), size_)) {
            return nullptr;
        }
        madvise(bytes_, size_, MADV_HUGEPAGE);
        // So that no later read waits for the disk or fails.
        for (std::size_t at = 0; at < size_; at += largeBlock) {
            if (stop.stop_requested() || isWanted() ||
                madvise(bytes_ + at, std::min(largeBlock, size_ - at), MADV_POPULATE_READ) != 0) {
                return nullptr;
            }
        }
        keeper_ = std::jthread([this](const std::stop_token& unused) { keep(unused); });
        return bytes_;
    }

private:
    using State = std::tuple<off_t, time_t, long>;

    /// A lease does not hold up a writer on another machine.
    bool isLocal() const
    {
        struct statfs about{};
        return fstatfs(handle_, &about) == 0 && (about.f_type == EXT4_SUPER_MAGIC || about.f_type == XFS_SUPER_MAGIC ||
                                                 about.f_type == BTRFS_SUPER_MAGIC || about.f_type == TMPFS_MAGIC);
    }

    bool isWanted() const { return fcntl(handle_, F_GETLEASE) != F_RDLCK; }

    State state() const
    {
        struct stat about{};
        fstat(handle_, &about);
        return {about.st_size, about.st_mtim.tv_sec, about.st_mtim.tv_nsec};
    }

    void keep(const std::stop_token& unused) const
    {
        using namespace std::chrono_literals;
        const auto due = std::chrono::steady_clock::now() + 2s;
        std::mutex mutex;
        std::unique_lock lock(mutex);
        std::condition_variable_any pause;
        while (!unused.stop_requested() && !isWanted() && std::chrono::steady_clock::now() < due) {
            pause.wait_for(lock, unused, 20ms, [] { return false; });
        }
        for (std::size_t at = 0; at < size_ && !unused.stop_requested(); at += hugePage) {
            // The system takes a lease away from a process that is suspended for long.
            if (state() != leased_ || !copyInPlace({at, std::min(hugePage, size_ - at)})) {
                qFatal("A file that was being read has changed, or there is not enough memory for it.");
            }
        }
        fcntl(handle_, F_SETLEASE, F_UNLCK);
    }

    /// Other threads may read the bytes meanwhile.
    bool copyInPlace(Range piece) const
    {
        void* const copy = mmap(nullptr, piece.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (copy == MAP_FAILED) {
            return false;
        }
        madvise(copy, piece.size, MADV_HUGEPAGE);
        std::memcpy(copy, bytes_ + piece.start, piece.size);
        return mremap(copy, piece.size, piece.size, MREMAP_MAYMOVE | MREMAP_FIXED, bytes_ + piece.start) != MAP_FAILED;
    }

    int handle_;
    std::size_t size_;
    State leased_;
    char* bytes_ = static_cast<char*>(MAP_FAILED);
    std::jthread keeper_;
};
#endif

} // namespace

std::shared_ptr<const char> borrowFile([[maybe_unused]] int fileHandle, [[maybe_unused]] std::size_t size,
                                       [[maybe_unused]] const std::stop_token& stop)
{
#ifdef __linux__
    if (size >= largeBlock) {
        const auto file = std::make_shared<BorrowedFile>(fileHandle, size);
        if (const char* const bytes = file->borrow(stop)) {
            return {file, bytes};
        }
    }
#endif
    return nullptr;
}

std::shared_ptr<char> allocate(std::size_t size)
{
    const bool large = size >= largeBlock;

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
