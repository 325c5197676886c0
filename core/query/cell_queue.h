#pragma once

#include "core/table/edit_builder.h"

#include <future>

namespace rowsmith {

/// Sets cells in the order given, on another core if there are many. Until `finish`, nothing else may use the builder.
/// A call may throw the Error of any earlier cell.
class CellQueue {
public:
    explicit CellQueue(EditBuilder& edit) : edit_(edit) {}

    /// See EditBuilder::setUnlessSame.
    void set(Cell cell, Value value);
    /// The same for the text of a string column, which the other core also encodes.
    void setText(Cell cell, std::string_view text);
    void finish();

private:
    struct Batch {
        /// A cell with a size takes that much of `texts` in place of a value.
        std::vector<std::pair<Cell, std::variant<Value, std::size_t>>> cells;
        std::string texts;
    };

    void passOnIfFull();
    void takeWaiting();
    void setTaken();

    EditBuilder& edit_;
    Batch waiting_;
    Batch taken_;
    /// Last, so that it ends before what it uses.
    std::future<void> work_;
};

} // namespace rowsmith
