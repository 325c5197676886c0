#pragma once

#include "core/query/sheet.h"

#include <stop_token>

namespace rowsmith {

struct RowFilter {
    /// The text of each filter box, by column. docs/sql.md gives the forms; a blank one is no filter.
    std::map<std::size_t, std::string> boxes;
    /// Only rows that were added or differ from the file as opened.
    bool changedOnly = false;
    ShownForms forms;
};

/// The ids of the rows that pass, in the file's order. Throws Cancelled, or an Error that names a faulty box's column.
QList<RowId> filteredIds(const Table& table, const RowFilter& filter, const std::stop_token& stop = {});

/// Throws that Error for one box, without reading any rows.
void checkFilterBox(const Table& table, std::size_t column, std::string_view text, const ShownForms& forms = {});

/// Those of `ordered`, such as a sorted view's ids, that are among `passing`.
QList<RowId> keptInOrder(const Table& table, std::span<const RowId> ordered, const QList<RowId>& passing);

} // namespace rowsmith
