#include "ui/grid/grid_view.h"

#include "core/table/value_text.h"
#include "ui/common/colours.h"
#include "ui/common/task.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

namespace rowsmith {

/// A second view of the same model and selection that shows the key alone, and leaves the keyboard to the grid.
class GridView::FrozenColumn : public CellView {
public:
    explicit FrozenColumn(GridView& grid) : CellView(&grid), grid_(grid)
    {
        setModel(grid.model());
        setSelectionModel(grid.selectionModel());
        // With NoFocus, a closing editor would leave the keyboard nowhere.
        setFocusPolicy(Qt::ClickFocus);
        setFocusProxy(&grid);
        setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        setAutoScroll(false);
        verticalHeader()->hide();
    }

    using CellView::edit;

    void showKeyAlone()
    {
        for (int column = 0; column < grid_.keyColumn_; ++column) {
            hideColumn(column);
        }
        for (int column = grid_.keyColumn_; grid_.isFrozen(column); ++column) {
            setColumnWidth(column, grid_.columnWidth(column));
        }
    }

protected:
    void moveOn(int key) override { grid_.moveOn(key); }
    void wheelEvent(QWheelEvent* event) override { grid_.wheelEvent(event); }
    void contextMenuEvent(QContextMenuEvent* event) override { emit grid_.customContextMenuRequested(event->pos()); }

    /// A drag that starts here goes on over the grid's own columns.
    void mouseMoveEvent(QMouseEvent* event) override
    {
        const QModelIndex pressed = indexAt(pressedAt_);
        if (event->buttons() == Qt::LeftButton && event->pos().x() >= width() && pressed.isValid()) {
            const QPoint start = grid_.visualRect(pressed).center();
            grid_.setSelection(QRect(start, event->pos()), QItemSelectionModel::ClearAndSelect);
        } else if (event->pos().x() < width()) {
            CellView::mouseMoveEvent(event);
        }
    }

    void mousePressEvent(QMouseEvent* event) override
    {
        pressedAt_ = event->pos();
        if (grid_.finishEditing()) {
            grid_.setFocus();
            CellView::mousePressEvent(event);
        }
    }

    void paintEvent(QPaintEvent* event) override
    {
        CellView::paintEvent(event);
        QPainter(viewport())
            .fillRect(width() - 1, 0, 1, rowViewportPosition(model()->rowCount() - 1) + rowHeight(0),
                      colours::mix(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.4F));
    }

private:
    GridView& grid_;
    QPoint pressedAt_;
};

GridView::GridView(TableModel& model, QWidget* parent) : CellView(parent), model_(model)
{
    setModel(&model);
    setAccessibleName(tr("Table"));
    setPlaceholder(tr("This table has no rows. Add one with Table ▸ Insert Row Below."));
    verticalHeader()->setHighlightSections(true);
    adopt(*this);
    for (int column = 0; column < model.columnCount(); ++column) {
        setColumnWidth(column, std::max(columnHeader().widthFor(column), GridView::sizeHintForColumn(column)));
    }
    freezeKey();
    keepWidthsThroughResets();
    goTo(model.index(0, columnHeader().logicalIndex(0)));
}

void GridView::adopt(CellView& view) const
{
    CellHeader& header = view.columnHeader();
    header.setHighlightSections(true);
    header.setSortIndicator(-1, Qt::AscendingOrder);
    header.setSortIndicatorShown(true);
    // A click on a header sorts. Ctrl+Space selects the column.
    disconnect(&header, SIGNAL(sectionPressed(int)), &view, nullptr);
    disconnect(&header, SIGNAL(sectionEntered(int)), &view, nullptr);
    connect(&header, &QHeaderView::sectionClicked, this, &GridView::cycleSort);
}

void GridView::freezeKey()
{
    const std::optional<std::size_t> key = model_.table().layout().traits().key;
    if (!key) {
        return;
    }
    keyColumn_ = static_cast<int>(*key);
    keyWidth_ = static_cast<int>(model_.table().layout().traits().keyWidth);
    for (int column = keyColumn_; isFrozen(column); ++column) {
        columnHeader().moveSection(column, column - keyColumn_);
    }
    frozen_ = new FrozenColumn(*this);
    frozen_->showKeyAlone();
    adopt(*frozen_);
    connect(&frozen_->columnHeader(), &QHeaderView::sectionResized, this, [this](int column, int, int width) {
        if (isFrozen(column)) {
            setColumnWidth(column, width);
            updateGeometries();
        }
    });
    connect(verticalScrollBar(), &QScrollBar::valueChanged, frozen_->verticalScrollBar(), &QScrollBar::setValue);
    connect(frozen_->verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this] { frozen_->verticalScrollBar()->setValue(verticalScrollBar()->value()); });
}

void GridView::keepWidthsThroughResets()
{
    connect(&model_, &QAbstractItemModel::modelAboutToBeReset, this,
            [this] { headerState_ = columnHeader().saveState(); });
    connect(&model_, &QAbstractItemModel::modelReset, this, [this] {
        columnHeader().restoreState(headerState_);
        if (frozen_) {
            frozen_->showKeyAlone();
        }
    });
}

std::vector<int> GridView::selectedRows() const
{
    std::vector<std::pair<int, int>> spans;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        spans.emplace_back(range.top(), range.bottom());
    }
    std::ranges::sort(spans);
    std::vector<int> rows;
    for (const auto& [top, bottom] : spans) {
        for (int row = rows.empty() ? top : std::max(top, rows.back() + 1); row <= bottom; ++row) {
            rows.push_back(row);
        }
    }
    if (rows.empty() && currentIndex().isValid()) {
        rows.push_back(currentIndex().row());
    }
    return rows;
}

void GridView::goTo(const QModelIndex& index)
{
    if (!index.isValid()) {
        return;
    }
    const QRect cell = visualRect(index);
    if (isVisible() && (cell.bottom() < -cell.height() || cell.top() > viewport()->height() + cell.height())) {
        scrollTo(index, PositionAtCenter);
    }
    if (index == currentIndex()) {
        emit revisited();
    }
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    if (isVisible()) {
        scrollTo(index);
    }
}

void GridView::cycleSort(int column)
{
    if (column != sortColumn_) {
        sortBy(column, Qt::AscendingOrder);
    } else {
        sortBy(sortOrder_ == Qt::AscendingOrder ? column : -1, Qt::DescendingOrder);
    }
}

void GridView::sortBy(int column, Qt::SortOrder order)
{
    attempt(this, tr("The table was not sorted."), [&] {
        if (!finishEditing()) {
            return;
        }
        RowOrder sorted = Task<RowOrder>([table = model_.table(), column, order](const std::stop_token& stop) {
                              return RowOrder::sorted(table, column, order, stop);
                          }).await(this, tr("Sorting…"));
        // A large selection would be tracked through the sort cell by cell.
        selectionModel()->select(currentIndex(), QItemSelectionModel::ClearAndSelect);
        model_.setOrder(std::move(sorted));
        sortColumn_ = column;
        sortOrder_ = order;
        if (column < 0) {
            goTo(currentIndex());
        } else {
            goTo(model_.index(0, column));
        }
    });
    columnHeader().setSortIndicator(sortColumn_, sortOrder_);
    if (frozen_) {
        frozen_->columnHeader().setSortIndicator(sortColumn_, sortOrder_);
    }
}

bool GridView::finishEditing()
{
    return CellView::finishEditing() && (frozen_ == nullptr || frozen_->finishEditing());
}

bool GridView::isEditing() const
{
    return CellView::isEditing() || (frozen_ != nullptr && frozen_->isEditing());
}

bool GridView::keyIsPinned() const
{
    return frozen_ != nullptr && !frozen_->isHidden();
}

void GridView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    const int across = horizontalScrollBar()->value();
    const int frozenWidth = keyIsPinned() ? frozen_->width() : 0;
    CellView::scrollTo(index, hint);
    horizontalScrollBar()->setValue(across);
    if (!index.isValid() || (keyIsPinned() && isFrozen(index.column()))) {
        return;
    }
    const int left = columnHeader().sectionPosition(index.column());
    const int showsRightEdge = left + columnWidth(index.column()) - viewport()->width();
    horizontalScrollBar()->setValue(std::min(std::max(across, showsRightEdge), left - frozenWidth));
}

bool GridView::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event)
{
    return keyIsPinned() && isFrozen(index.column()) ? frozen_->edit(index, trigger, event)
                                                     : CellView::edit(index, trigger, event);
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        const int column = currentIndex().column();
        selectionModel()->select({model_.index(0, column), model_.index(model_.rowCount() - 1, column)},
                                 QItemSelectionModel::ClearAndSelect);
    } else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ShiftModifier) {
        selectionModel()->select(selectionModel()->selection(),
                                 QItemSelectionModel::Select | QItemSelectionModel::Rows);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        edit(currentIndex(), EditKeyPressed, nullptr);
    } else {
        CellView::keyPressEvent(event);
    }
}

void GridView::updateGeometries()
{
    CellView::updateGeometries();
    horizontalScrollBar()->setSingleStep(3 * fontMetrics().height());
    if (frozen_) {
        const QRect cells = viewport()->geometry();
        const int last = keyColumn_ + keyWidth_ - 1;
        frozen_->setGeometry(cells.left(), frameWidth(), columnHeader().sectionPosition(last) + columnWidth(last),
                             cells.bottom() + 1 - frameWidth());
        const bool leavesRoom = frozen_->width() + 8 * fontMetrics().averageCharWidth() <= cells.width();
        if (leavesRoom != keyIsPinned() && !isEditing()) {
            frozen_->setVisible(leavesRoom);
            frozen_->showKeyAlone();
        }
    }
}

/// Counts characters in rows spread over the table. Measuring their text would hold up the first paint.
int GridView::sizeHintForColumn(int column) const
{
    constexpr std::size_t samples = 64;
    const Table& table = model_.table();
    const std::size_t widest = table.columns().size() <= 3 ? 140 : 44;
    const Column& measured = table.column(static_cast<std::size_t>(column));
    std::size_t longest = measured.kind == Kind::String ? 12 : 3;
    for (std::size_t nth = 1; nth <= std::min(samples, table.rowCount()); ++nth) {
        const std::size_t row = nth * table.rowCount() / std::min(samples, table.rowCount()) - 1;
        longest = std::max(longest, displayText(table, measured, table.valueIn(table.row(row), measured)).size());
    }
    const bool badged = measured.kind == Kind::Boolean || measured.show == Show::Colour;
    const int digits = static_cast<int>(std::min(longest, widest)) * fontMetrics().horizontalAdvance(u'0');
    return (measured.kind == Kind::String ? digits * 9 / 10 : digits) + 2 * CellDelegate::padding + 6 +
           (badged ? fontMetrics().height() : 0);
}

} // namespace rowsmith
