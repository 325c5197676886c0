#pragma once

#include "core/table/table.h"

namespace rowsmith {

/// Display forms that a user chose, by column, over those of the schema.
using ShownForms = std::map<std::size_t, Show>;

/// A column in the form that it is shown in. If that is signed, and only then, it takes negative numbers.
Column shownColumn(const Table& table, std::size_t column, const ShownForms& forms);

/// A table as a grid lays it out: sorted, filtered, and with columns hidden or moved. A copy is a snapshot.
struct Sheet {
    Table table;
    QList<RowId> rows;
    std::vector<std::size_t> columns;
    ShownForms forms;

    /// Every row and column, in the file's order.
    static Sheet whole(const Table& table);

    std::span<const RowId> ids() const { return {rows.constData(), static_cast<std::size_t>(rows.size())}; }
};

/// A rectangle of a sheet, in the sheet's own rows and columns.
struct Area {
    Range rows;
    Range columns;
};

/// A selection. Its areas lie within the sheet, are not empty and do not overlap.
using Areas = std::vector<Area>;

/// The whole sheet; no area at all if it has no cells.
Areas allCells(const Sheet& sheet);

/// Turns a sheet's cells into the table's, which an EditBuilder takes.
class TableCells {
public:
    explicit TableCells(const Sheet& sheet) : sheet_(sheet), rowsById_(sheet.table.rowsById()) {}

    /// Rows past the sheet's end are those past the table's.
    Cell at(std::size_t row, std::size_t column) const
    {
        const std::span<const RowId> ids = sheet_.ids();
        return {row < ids.size() ? rowsById_[ids[row]] : sheet_.table.rowCount() + row - ids.size(),
                sheet_.columns[column]};
    }

private:
    const Sheet& sheet_;
    std::vector<std::uint32_t> rowsById_;
};

} // namespace rowsmith
