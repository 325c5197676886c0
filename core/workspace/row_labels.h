#pragma once

#include "core/workspace/references.h"

namespace rowsmith {

/// The column of a text file that holds the text.
constexpr std::size_t textColumn = 1;

/// A string cell's text; empty for null.
QString stringAt(const Table& table, Cell cell);
/// The same, cut short if it is very long, for showing in place of the cells that refer to it.
QString labelAt(const Table& table, Cell cell);

/// Says what the rows of one table are called. Once made, it reads no file and takes no lock.
class RowLabels {
public:
    /// It loads the texts, if the table has text ids.
    RowLabels(const Workspace& workspace, TablePtr table);

    const TablePtr& table() const { return table_; }
    /// Whether labels come from that table, or from an entry of that pack.
    bool reads(const TableId& table) const;
    std::optional<std::uint32_t> find(std::uint64_t number) const { return rows_->find(number); }
    /// Its localized name, else a string of its own, else any text of it. It may be empty.
    QString of(std::size_t row) const;

private:
    struct Source {
        std::size_t column;
        /// Nothing for a string of the row's own.
        std::optional<Reference> textId;
    };

    TablePtr table_;
    std::shared_ptr<const RowFinder> rows_;
    TablePtr texts_;
    std::shared_ptr<const RowFinder> textRows_;
    /// The best first.
    std::vector<Source> sources_;
};

} // namespace rowsmith
