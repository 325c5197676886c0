#include "core/workspace/hits.h"

#include "core/table/value_text.h"
#include "core/workspace/row_labels.h"

namespace rowsmith {

std::string Hits::valueOf(Cell cell) const
{
    std::string text = cellText(table->table(), cell);
    if (std::ranges::count(textColumns, cell.column) != 0) {
        const Column& column = table->table().column(cell.column);
        const std::uint64_t bits = column.bitsIn(table->table().row(cell.row));
        if (const auto row = Reference::isBlank(column, bits) ? std::nullopt : texts->rows()->find(bits)) {
            text += ' ' + labelAt(texts->table(), {*row, textColumn}).toStdString();
        }
    }
    return text;
}

std::string Hits::rowName(std::size_t row) const
{
    return table->table().layout().key() != nullptr ? keyText(table->table(), row) : std::to_string(row);
}

} // namespace rowsmith
