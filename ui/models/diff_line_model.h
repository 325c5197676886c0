#pragma once

#include "core/compare/file_diff.h"
#include "ui/models/line_list_model.h"

namespace rowsmith {

/// A line for each cell and row that differs, and one for each difference that has none: table, row, column, old, new.
class DiffLineModel : public LineListModel {
    Q_OBJECT

public:
    enum Field : std::uint8_t { TableField, RowField, ColumnField, OldField, NewField };

    explicit DiffLineModel(QObject* parent = nullptr);

    void setDifferences(std::vector<FileDifference> differences);
    const std::vector<FileDifference>& differences() const { return differences_; }
    /// That of a single table, or a count of several.
    QString summary() const;

private:
    QString textAt(std::size_t row, int field) const;

    std::vector<FileDifference> differences_;
    /// By difference.
    std::vector<std::size_t> firstLines_;
};

} // namespace rowsmith
