#include "core/query/cell_queue.h"

namespace rowsmith {

void CellQueue::set(Cell cell, Value value)
{
    constexpr std::size_t batch = 8'192;
    waiting_.emplace_back(cell, std::move(value));
    if (waiting_.size() == batch) {
        takeWaiting();
        work_ = std::async(std::launch::async, [this] { setTaken(); });
    }
}

void CellQueue::finish()
{
    takeWaiting();
    setTaken();
}

void CellQueue::takeWaiting()
{
    // Taken first, so that no cell is left to be set after one that failed.
    std::vector<std::pair<Cell, Value>> next = std::exchange(waiting_, {});
    if (work_.valid()) {
        work_.get();
    }
    waiting_ = std::exchange(taken_, std::move(next));
    waiting_.clear();
}

void CellQueue::setTaken()
{
    const Table& before = edit_.before();
    for (const auto& [cell, value] : taken_) {
        if (before.column(cell.column).kind == Kind::String) {
            before.prefetchStrings(before.order(), cell.row);
        }
        edit_.setUnlessSame(cell, value);
    }
}

} // namespace rowsmith
