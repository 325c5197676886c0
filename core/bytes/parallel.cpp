#include "core/bytes/parallel.h"

#include <QScopeGuard>
#include <QScopedValueRollback>

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace rowsmith {

void forEachPiece(std::size_t count, std::size_t grain, const std::function<void(Range)>& work)
{
    std::atomic<std::size_t> next = 0;
    std::mutex mutex;
    std::exception_ptr failure;
    std::size_t failedAt = count;

    static const std::size_t cores = std::thread::hardware_concurrency();
    // A loop within one that already has every core stays on its own thread.
    thread_local bool coresAreTaken = false;
    const std::size_t threads = coresAreTaken ? 1 : std::min(cores, (count + grain - 1) / grain);

    const auto takePieces = [&] {
        const QScopedValueRollback taken(coresAreTaken, coresAreTaken || threads == cores);
        for (std::size_t start = next.fetch_add(grain); start < count; start = next.fetch_add(grain)) {
            try {
                work({start, std::min(grain, count - start)});
            } catch (...) {
                next = count;
                const std::scoped_lock lock(mutex);
                if (start < failedAt) {
                    failedAt = start;
                    failure = std::current_exception();
                }
            }
        }
    };

    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < threads) {
        helpers.emplace_back(takePieces);
    }
    takePieces();
    helpers.clear();
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void forEachPieceInTurn(std::size_t count, std::size_t grain, const std::function<std::function<void()>(Range)>& work,
                        const std::function<void(Range)>& afterwards)
{
    std::mutex mutex;
    std::condition_variable turnChanged;
    std::size_t next = 0;
    bool failed = false;
    const auto takeTurn = [&](Range piece, const std::function<void()>& step) {
        std::unique_lock lock(mutex);
        turnChanged.wait(lock, [&] { return next == piece.start; });
        const QScopeGuard passTurn([&] {
            next = piece.end();
            lock.unlock();
            turnChanged.notify_all();
        });
        if (!std::exchange(failed, true)) {
            step();
            failed = false;
        }
        return !failed;
    };
    forEachPiece(count, grain, [&](Range piece) {
        std::function<void()> step;
        try {
            step = work(piece);
        } catch (...) {
            step = [failure = std::current_exception()] { std::rethrow_exception(failure); };
        }
        if (takeTurn(piece, step) && afterwards) {
            afterwards(piece);
        }
    });
}

} // namespace rowsmith
