#pragma once

#include "core/formats/codec.h"
#include "core/query/sheet.h"

#include <QMap>
#include <QStringList>

namespace rowsmith {

/// How the user likes to see one table's columns. They go by name, so that they outlast a change of schema.
struct ColumnChoices {
    /// From left to right; empty for the table's own order with its key in front.
    QStringList order;
    /// How many at the left stay in view; nothing for the key.
    std::optional<int> pinned;
    QStringList hidden;
    QMap<QString, Show> forms;

    /// Kept in `rowsmith/columns.ini` in the user's configuration folder, by the file's name and the entry.
    static ColumnChoices load(const Source& source);
    void store(const Source& source) const;

    /// Every column's index, from left to right. One that `order` lacks follows the column before it.
    std::vector<std::size_t> orderIn(const Layout& layout) const;
    ShownForms formsIn(const Layout& layout) const;
};

} // namespace rowsmith
