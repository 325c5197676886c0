#pragma once

#include "ui/grid/grid_view.h"

#include <QCoreApplication>

namespace rowsmith {

/// What the Table menu does to the rows and cells that are selected in a grid. Each change is one undo step.
class GridCommands {
    Q_DECLARE_TR_FUNCTIONS(GridCommands)

public:
    GridCommands(Document& document, GridView& grid) : document_(document), grid_(grid), model_(grid.tableModel()) {}

    void insertAbove() { insert(0); }
    void insertBelow() { insert(1); }
    void duplicate();
    void remove();

private:
    void insert(int below);
    std::vector<std::size_t> tableRows(const std::vector<int>& viewRows) const;
    /// Tries `change`, says what it will shift if rows go by position, then makes it. Refusals show beside the cell.
    bool changeRows(const QString& label, int viewRow, std::size_t firstShifted, const Change& change);
    /// The last rows to be added, wherever the format has put them.
    void selectNewRows(std::size_t count);

    Document& document_;
    GridView& grid_;
    TableModel& model_;
};

} // namespace rowsmith
