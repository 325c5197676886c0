#pragma once

#include "ui/common/cell_view.h"
#include "ui/models/table_model.h"

#include <set>

namespace rowsmith {

/// The spreadsheet: a TableModel with its columns arranged as the document's choices say.
class GridView : public CellView {
    Q_OBJECT

public:
    explicit GridView(TableModel& model, QWidget* parent = nullptr);

    TableModel& tableModel() const { return model_; }
    /// The view's rows that have a selected cell, ascending.
    std::vector<int> selectedRows() const;
    /// Makes a cell current and the only one selected, and scrolls to it. A shown column stands in for a hidden one.
    void goTo(const QModelIndex& index);

    /// Sorts off the UI thread. Column -1 is the file's order.
    void sortBy(int column, Qt::SortOrder order);
    /// Shows other rows, and stays on the current one if it is among them.
    void showRows(RowOrder order);
    /// The bytes of a row that the selected columns cover, if they lie together.
    std::optional<Range> selectedSpan() const;
    /// Whether the current cell is moving only because rows are being sorted or filtered.
    bool isRearrangingRows() const { return rearrangingRows_; }
    /// 0 if there is no current cell.
    int currentColumn() const { return std::max(currentIndex().column(), 0); }

    /// What the grid shows, and the selection and the current cell in that.
    Sheet sheet() const;
    Areas selectedAreas() const;
    std::optional<Cell> currentSheetCell() const;
    bool selectsSeveralCells() const;
    /// The areas are of an earlier sheet, whose rows may have moved since. Rows past its end are those added since.
    void selectAreas(const Sheet& earlier, const Areas& areas);
    void copy() override;

    /// Names from left to right, hidden ones too.
    QStringList columnOrder() const;
    void fitColumn(int column);

signals:
    /// `goTo` was given the current cell, for which the selection model signals nothing.
    void revisited();

protected:
    void keyPressEvent(QKeyEvent* event) override;

    int sizeHintForColumn(int column) const override;

private:
    /// Widens each reference column, once.
    void showLabels();
    void layOutColumns();
    void arrangeColumns();
    void noteMovedColumn();
    void explainEmptiness();
    void rememberPlace();
    void returnToPlace();
    void cycleSort(int column);

    TableModel& model_;
    /// Where the user was when the columns changed.
    struct {
        int row = 0;
        std::size_t offset = 0;
        QPoint scroll;
        /// By name and type.
        std::map<std::pair<std::string, std::string>, int> widths;
    } place_;
    /// Kept while a filter leaves no cell to be current.
    int lastColumn_ = 0;
    std::set<std::string> labelled_;
    bool arranging_ = false;
    bool rearrangingRows_ = false;
    int sortColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

} // namespace rowsmith
