#pragma once

#include "ui/common/cell_header.h"
#include "ui/common/row_gutter.h"

#include <QAbstractItemView>

namespace rowsmith {

/// A table view whose rows are all one height, so that unlike QTableView it spends no time or memory on each row.
///
/// Its first columns can be pinned. Those that have scrolled behind the pinned ones lie left of the viewport, so every
/// point belongs to one cell.
class SheetView : public QAbstractItemView {
    Q_OBJECT

public:
    explicit SheetView(QWidget* parent = nullptr);

    void setModel(QAbstractItemModel* model) override;
    CellHeader& columnHeader() const { return *header_; }
    /// Lies over the first and mirrors it, but never scrolls.
    CellHeader& pinnedHeader() const { return *pinnedHeader_; }
    int rowHeight() const { return fontMetrics().height() + 8; }
    int columnWidth(int column) const { return header_->sectionSize(column); }
    void setColumnWidth(int column, int width) { header_->resizeSection(column, width); }
    /// Keeps this many columns at the left in view, unless they would cover all the others.
    void pinColumns(int count);
    int pinnedCount() const { return pinnedCount_; }
    /// Takes a widget to lie between the header and the rows, as high as its size hint.
    void setBand(QWidget* band);
    /// Without them there are no row numbers and no lines between the cells.
    void setRuled(bool ruled);

    /// The columns that are not hidden, from left to right.
    QList<int> shownColumns() const;
    /// -1 past the last.
    int columnAt(int x) const;
    /// The first and last x of a column's cells in the viewport.
    std::pair<int, int> edgesOf(int column) const;
    void scrollToColumn(int column);
    /// The nearest row to a height in the viewport; -1 if there are none.
    int rowNear(int y) const;
    /// The rows that are at least partly in sight, as the first and the one after the last.
    std::pair<int, int> rowsInSight() const;
    /// From the row where the selection started, if `extending`.
    void selectRow(int row, bool extending, bool adding);

    QRect visualRect(const QModelIndex& index) const override;
    QModelIndex indexAt(const QPoint& point) const override;
    void scrollTo(const QModelIndex& index, ScrollHint hint = EnsureVisible) override;

signals:
    /// They have been scrolled, moved, resized or hidden.
    void columnsShifted();

protected:
    /// The cells between two places in the header. Columns that lie apart in the model need a range each.
    QItemSelection blockOf(int top, int bottom, int firstPlace, int lastPlace) const;

    /// For a change of the model that takes several steps.
    void layOutOnceAfter(const std::function<void()>& change);

    QModelIndex moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers) override;
    QItemSelectionModel::SelectionFlags selectionCommand(const QModelIndex& index, const QEvent* event) const override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    int horizontalOffset() const override { return header_->offset(); }
    int verticalOffset() const override;
    bool isIndexHidden(const QModelIndex& index) const override { return header_->isSectionHidden(index.column()); }
    void setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags command) override;
    QRegion visualRegionForSelection(const QItemSelection& selection) const override;
    void updateGeometries() override;
    void scrollContentsBy(int dx, int dy) override;
    void paintEvent(QPaintEvent* event) override;
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
    void dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles) override;

private:
    void mirror(CellHeader& from, CellHeader& to);
    void layOutAgain();
    int rowCount() const { return model() ? model()->rowCount() : 0; }
    int wholeRowsInSight() const { return std::max(1, viewport()->height() / rowHeight()); }
    bool isPinned(int column) const { return header_->sectionPosition(column) < pinnedWidth_; }

    int columnNear(int x) const;

    void paintColumns(QPainter& painter, const QRect& area);

    CellHeader* header_;
    CellHeader* pinnedHeader_;
    RowGutter* gutter_;
    QWidget* band_ = nullptr;
    int pinnedCount_ = 0;
    int pinnedWidth_ = 0;
    int anchorRow_ = 0;
    bool pressedOnPinned_ = false;
    bool mirroring_ = false;
    bool layingOut_ = false;
};

} // namespace rowsmith
