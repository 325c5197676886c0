#pragma once

#include "core/workspace/row_labels.h"

namespace rowsmith {

struct Label {
    QString text;
    /// The target has no such row.
    bool dangles = false;
};

/// A row of the state of a table that a workspace held.
struct TargetRow {
    TableId table;
    RowId id = 0;
    std::size_t row = 0;
};

struct Completion {
    /// What the cell would hold, as text.
    QString value;
    QString label;
};

/// Says what one table's references mean. Making it loads their targets; after that it reads no file and takes no lock.
///
/// A cell is given by its column and its bits, so it stays right through the table's own edits. Make a new one after
/// an edit of a table that it `dependsOn`, or a change of language or schema.
class Labeller {
public:
    /// Throws Error if the table cannot be opened, or Cancelled.
    Labeller(const Workspace& workspace, const TableId& table, const std::stop_token& stop = {});

    /// Null unless the column refers to a table that is present and sound.
    const Reference* reference(std::size_t column) const;
    /// That table.
    TablePtr targetTable(std::size_t column) const;
    bool dependsOn(const TableId& table) const;

    /// Empty for a column that is no reference.
    Label label(std::size_t column, std::uint64_t bits) const;
    std::optional<TargetRow> target(std::size_t column, std::uint64_t bits) const;

    /// The row whose number is `typed`, then those whose number starts with it or whose label holds it in any letter
    /// case, `most` in all. It may read every label, so call it off the UI thread.
    std::vector<Completion> complete(std::size_t column, const QString& typed, std::size_t most,
                                     const std::stop_token& stop = {}) const;

private:
    struct Link {
        Reference reference;
        Column source;
        std::shared_ptr<const RowLabels> labels;

        std::optional<std::uint32_t> rowFor(std::uint64_t bits) const;
    };

    const Link* linkOf(std::size_t column) const;

    /// By column.
    std::vector<std::optional<Link>> links_;
};

} // namespace rowsmith
