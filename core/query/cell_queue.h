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
    void finish();

private:
    void takeWaiting();
    void setTaken();

    EditBuilder& edit_;
    std::vector<std::pair<Cell, Value>> waiting_;
    std::vector<std::pair<Cell, Value>> taken_;
    /// Last, so that it ends before what it uses.
    std::future<void> work_;
};

} // namespace rowsmith
