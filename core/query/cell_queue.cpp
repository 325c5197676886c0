#include "core/query/cell_queue.h"

#include "core/table/value_text.h"

namespace rowsmith {

void CellQueue::set(Cell cell, Value value)
{
    waiting_.cells.emplace_back(cell, std::move(value));
    passOnIfFull();
}

void CellQueue::setText(Cell cell, std::string_view text)
{
    waiting_.cells.emplace_back(cell, text.size());
    waiting_.texts += text;
    passOnIfFull();
}

void CellQueue::finish()
{
    takeWaiting();
    setTaken();
}

void CellQueue::passOnIfFull()
{
    if (waiting_.cells.size() == 8'192 || waiting_.texts.size() > 4'194'304) {
        takeWaiting();
        work_ = std::async(std::launch::async, [this] { setTaken(); });
    }
}

void CellQueue::takeWaiting()
{
    // Taken first, so that no cell is left to be set after one that failed.
    Batch next = std::exchange(waiting_, {});
    if (work_.valid()) {
        work_.get();
    }
    waiting_ = std::exchange(taken_, std::move(next));
    waiting_.cells.clear();
    waiting_.texts.clear();
}

void CellQueue::setTaken()
{
    const Table& before = edit_.before();
    std::string_view texts = taken_.texts;
    std::string stored;
    for (const auto& [cell, content] : taken_.cells) {
        const Column& column = before.column(cell.column);
        if (column.kind == Kind::String) {
            before.prefetchStrings(before.order(), cell.row);
        }
        if (const auto* const value = std::get_if<Value>(&content)) {
            edit_.setUnlessSame(cell, *value);
            continue;
        }
        const std::string_view text = texts.substr(0, std::get<std::size_t>(content));
        texts.remove_prefix(text.size());
        stored.clear();
        try {
            edit_.setString(cell, appendStored(before, column, text, stored));
        } catch (const Error& error) {
            throw error.at(before.nameOf(cell));
        }
    }
}

} // namespace rowsmith
