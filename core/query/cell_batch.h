#pragma once

#include "core/table/edit_builder.h"
#include "core/table/text_batch.h"

namespace rowsmith {

/// Values that wait to be put in cells. Any thread may gather them while another has the builder.
class CellBatch {
public:
    explicit CellBatch(const Table& table) : texts_(table.strings().encoding()) { cells_.reserve(enough); }

    /// See EditBuilder::setUnlessSame.
    void add(Cell cell, Value value) { cells_.emplace_back(cell, std::move(value)); }
    /// The same for the text of a string that is not null.
    void addText(Cell cell, std::string_view text)
    {
        cells_.emplace_back(cell, std::nullopt);
        texts_.add(text);
    }
    bool isFull() const { return cells_.size() >= enough || texts_.isFull(); }

    /// Does all that needs no builder. Nothing is added afterwards.
    void seal() { texts_.convert(); }
    /// Sets the cells of a sealed batch in the order given. Throws an Error that names the cell.
    void setIn(EditBuilder& edit);

private:
    static constexpr std::size_t enough = 512;

    /// A cell with no value takes the next of the texts.
    std::vector<std::pair<Cell, std::optional<Value>>> cells_;
    TextBatch texts_;
};

} // namespace rowsmith
