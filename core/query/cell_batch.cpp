#include "core/query/cell_batch.h"

namespace rowsmith {

void CellBatch::setIn(EditBuilder& edit)
{
    const Table& before = edit.before();
    std::size_t nextText = 0;
    for (const auto& [cell, value] : cells_) {
        if (value) {
            edit.setUnlessSame(cell, *value);
            continue;
        }
        before.prefetchStrings(before.order(), cell.row);
        try {
            edit.setString(cell, texts_.stored(nextText++));
        } catch (const Error& error) {
            throw error.at(before.nameOf(cell));
        }
    }
}

} // namespace rowsmith
