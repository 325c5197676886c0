#pragma once

#include "ui/grid/grid_view.h"

#include <QCoreApplication>

namespace rowsmith {

/// What the Columns menu does to the columns that are selected in a grid. It is remembered for the table.
class ColumnCommands {
    Q_DECLARE_TR_FUNCTIONS(ColumnCommands)

public:
    explicit ColumnCommands(GridView& grid) : grid_(grid), document_(grid.tableModel().document()) {}

    void hide();
    /// Returns how many it hid.
    qsizetype hideZeros();
    void show(int column);
    void showAll();
    /// Pins the current column, or unpins it.
    void togglePin();
    /// By one place: -1 to the left, 1 to the right.
    void move(int direction);
    /// Nothing for the schema's own form.
    void showAs(std::optional<Show> form);
    void reset();
    /// Offers the columns by name, hidden ones too.
    void askToJump();

private:
    QString nameOf(int column) const;
    QList<int> selectedColumns() const;
    void choose(const std::function<void(ColumnChoices&)>& change);
    void hide(const QList<int>& columns);

    GridView& grid_;
    Document& document_;
};

} // namespace rowsmith
