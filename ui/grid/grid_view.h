#pragma once

#include "ui/common/cell_view.h"
#include "ui/models/table_model.h"

namespace rowsmith {

/// The spreadsheet: a TableModel with its key column pinned at the left.
class GridView : public CellView {
    Q_OBJECT

public:
    explicit GridView(TableModel& model, QWidget* parent = nullptr);

    TableModel& tableModel() const { return model_; }
    /// The view's rows that have a selected cell, ascending.
    std::vector<int> selectedRows() const;
    /// Makes a cell current and the only one selected, and scrolls to it.
    void goTo(const QModelIndex& index);

    /// Sorts off the UI thread. Column -1 is the file's order.
    void sortBy(int column, Qt::SortOrder order);

signals:
    /// `goTo` was given the current cell, for which the selection model signals nothing.
    void revisited();

protected:
    void keyPressEvent(QKeyEvent* event) override;

    int sizeHintForColumn(int column) const override;

private:
    void pinKey();
    void cycleSort(int column);

    TableModel& model_;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

} // namespace rowsmith
