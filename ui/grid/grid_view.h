#pragma once

#include "ui/common/cell_view.h"
#include "ui/models/table_model.h"

namespace rowsmith {

/// The spreadsheet: a TableModel with its key column frozen at the left.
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

    bool finishEditing() override;
    bool isEditing() const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;
    using CellView::edit;

signals:
    /// `goTo` was given the current cell, for which the selection model signals nothing.
    void revisited();

protected:
    bool edit(const QModelIndex& index, EditTrigger trigger, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void updateGeometries() override;
    int sizeHintForColumn(int column) const override;

private:
    class FrozenColumn;

    bool isFrozen(int column) const { return column >= keyColumn_ && column < keyColumn_ + keyWidth_; }
    void freezeKey();
    /// A key that would cover all the other columns scrolls with them instead.
    bool keyIsPinned() const;
    void adopt(CellView& view) const;
    void cycleSort(int column);

    void keepWidthsThroughResets();

    TableModel& model_;
    /// Lies over the key column; null if there is none.
    FrozenColumn* frozen_ = nullptr;
    int keyColumn_ = 0;
    int keyWidth_ = 0;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
    QByteArray headerState_;
};

} // namespace rowsmith
