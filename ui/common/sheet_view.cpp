#include "ui/common/sheet_view.h"

#include "ui/common/colours.h"
#include "ui/common/drag_repeater.h"
#include "ui/common/flat_scroll_bar.h"
#include "ui/common/text_painter.h"

#include <QAccessible>
#include <QPaintEvent>
#include <QPainter>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rowsmith {

SheetView::SheetView(QWidget* parent)
    : QAbstractItemView(parent), header_(new CellHeader(this)), pinnedHeader_(new CellHeader(this)),
      gutter_(new RowGutter(*this))
{
    FlatScrollBar::installIn(*this);
    new DragRepeater(*viewport());
    new DragRepeater(*gutter_);
    setSelectionMode(ExtendedSelection);
    setTabKeyNavigation(true);
    setVerticalScrollMode(ScrollPerItem);
    setHorizontalScrollMode(ScrollPerPixel);
    mirror(*header_, *pinnedHeader_);
    mirror(*pinnedHeader_, *header_);
    connect(header_, &QHeaderView::sectionCountChanged, this, &SheetView::layOutAgain);
}

void SheetView::mirror(CellHeader& from, CellHeader& to)
{
    const auto once = [this](const std::function<void()>& follow) {
        if (!mirroring_) {
            const QScopedValueRollback mirroring(mirroring_, true);
            follow();
            layOutAgain();
        }
    };
    connect(&from, &QHeaderView::sectionResized, this, [once, &to](int column, int, int width) {
        once([&] {
            to.setSectionHidden(column, width == 0);
            if (width != 0) {
                to.resizeSection(column, width);
            }
        });
    });
    connect(&from, &QHeaderView::sectionMoved, this,
            [once, &to](int, int was, int now) { once([&] { to.moveSection(was, now); }); });
    connect(&from, &QHeaderView::sectionHandleDoubleClicked, this, [this](int column) {
        setColumnWidth(column, std::max(header_->widthFor(column), sizeHintForColumn(column)));
    });
}

void SheetView::setModel(QAbstractItemModel* model)
{
    QAbstractItemView::setModel(model);
    for (CellHeader* header : {pinnedHeader_, header_}) {
        header->setModel(model);
        header->setSelectionModel(selectionModel());
    }
    connect(model, &QAbstractItemModel::rowsInserted, this, &SheetView::layOutAgain);
    connect(model, &QAbstractItemModel::rowsRemoved, this, &SheetView::layOutAgain);
    connect(model, &QAbstractItemModel::modelReset, this, &SheetView::layOutAgain);
    connect(model, &QAbstractItemModel::layoutChanged, gutter_, qOverload<>(&QWidget::update));
    layOutAgain();
}

void SheetView::pinColumns(int count)
{
    pinnedCount_ = count;
    layOutAgain();
}

void SheetView::setBand(QWidget* band)
{
    band_ = band;
    layOutAgain();
}

void SheetView::setRuled(bool ruled)
{
    gutter_->setHidden(!ruled);
    layOutAgain();
}

/// Geometry waits while the view is out of sight, since a wide table sets thousands of widths before it is shown.
void SheetView::layOutAgain()
{
    if (isVisible()) {
        updateGeometries();
        viewport()->update();
        gutter_->update();
    } else {
        scheduleDelayedItemsLayout();
    }
}

void SheetView::layOutOnceAfter(const std::function<void()>& change)
{
    {
        const QScopedValueRollback layingOut(layingOut_, true);
        change();
    }
    layOutAgain();
}

void SheetView::updateGeometries()
{
    if (layingOut_ || model() == nullptr) {
        return;
    }
    const QScopedValueRollback layingOut(layingOut_, true);
    const int left = gutter_->isHidden() ? 0 : gutter_->sizeHint().width();
    const int headerHeight = header_->sizeHint().height();
    const int top = headerHeight + (band_ != nullptr ? band_->sizeHint().height() : 0);
    setViewportMargins(left, top, 0, 0);
    verticalScrollBar()->setPageStep(wholeRowsInSight());
    verticalScrollBar()->setRange(0, std::max(0, rowCount() - wholeRowsInSight()));

    const QRect cells = viewport()->geometry();
    gutter_->setGeometry(cells.adjusted(-left, -top, -cells.width(), 0));
    header_->setGeometry(cells.left(), cells.top() - top, cells.width(), headerHeight);
    if (band_ != nullptr) {
        band_->setGeometry(cells.left(), header_->geometry().bottom() + 1, cells.width(), top - headerHeight);
    }
    pinnedWidth_ = 0;
    for (int visual = 0; visual < std::min(pinnedCount_, header_->count()); ++visual) {
        pinnedWidth_ += columnWidth(header_->logicalIndex(visual));
    }
    if (pinnedWidth_ + 8 * fontMetrics().averageCharWidth() > cells.width()) {
        pinnedWidth_ = 0;
    }
    pinnedHeader_->setGeometry(cells.left(), cells.top() - top, pinnedWidth_, headerHeight);
    horizontalScrollBar()->setSingleStep(3 * fontMetrics().height());
    horizontalScrollBar()->setPageStep(cells.width() - pinnedWidth_);
    horizontalScrollBar()->setRange(0, std::max(0, header_->length() - cells.width()));
    QAbstractItemView::updateGeometries();
    emit columnsShifted();
}

void SheetView::scrollContentsBy(int dx, int dy)
{
    if (dx != 0) {
        header_->setOffset(horizontalScrollBar()->value());
        emit columnsShifted();
    }
    if (dy != 0) {
        gutter_->update();
    }
    updateEditorGeometries();
    viewport()->update();
}

int SheetView::verticalOffset() const
{
    return verticalScrollBar()->value() * rowHeight();
}

int SheetView::rowNear(int y) const
{
    return std::min(std::max(0, (verticalOffset() + y) / rowHeight()), rowCount() - 1);
}

std::pair<int, int> SheetView::rowsInSight() const
{
    return {std::max(0, rowNear(0)), rowNear(viewport()->height() - 1) + 1};
}

int SheetView::columnAt(int x) const
{
    if (x < 0) {
        return header_->logicalIndexAt(std::max(x + pinnedWidth_, pinnedWidth_ - horizontalOffset()));
    }
    return header_->logicalIndexAt(x < pinnedWidth_ ? x - horizontalOffset() : x);
}

int SheetView::columnNear(int x) const
{
    const int column = columnAt(x);
    return column >= 0 ? column : header_->logicalIndexAt(header_->length() - 1 - horizontalOffset());
}

QList<int> SheetView::shownColumns() const
{
    QList<int> columns;
    for (int visual = 0; visual < header_->count(); ++visual) {
        if (const int column = header_->logicalIndex(visual); !header_->isSectionHidden(column)) {
            columns.append(column);
        }
    }
    return columns;
}

std::pair<int, int> SheetView::edgesOf(int column) const
{
    const int left = header_->sectionPosition(column) - (isPinned(column) ? 0 : horizontalOffset());
    const int right = left + columnWidth(column) - (gutter_->isHidden() ? 1 : 2);
    if (isPinned(column)) {
        return {left, right};
    }
    return right + 1 < pinnedWidth_ ? std::pair(left - pinnedWidth_, right - pinnedWidth_)
                                    : std::pair(std::max(left, pinnedWidth_), right);
}

QRect SheetView::visualRect(const QModelIndex& index) const
{
    if (!index.isValid() || isIndexHidden(index)) {
        return {};
    }
    const auto [left, right] = edgesOf(index.column());
    return {left, index.row() * rowHeight() - verticalOffset(), std::max(1, right + 1 - left),
            rowHeight() - (gutter_->isHidden() ? 0 : 1)};
}

QModelIndex SheetView::indexAt(const QPoint& point) const
{
    const int y = verticalOffset() + point.y();
    return model() == nullptr || y < 0 ? QModelIndex() : model()->index(y / rowHeight(), columnAt(point.x()));
}

void SheetView::scrollTo(const QModelIndex& index, ScrollHint hint)
{
    if (!index.isValid()) {
        return;
    }
    executeDelayedItemsLayout();
    const int shown = wholeRowsInSight();
    const std::array tops{std::clamp(verticalScrollBar()->value(), index.row() - shown + 1, index.row()), index.row(),
                          index.row() - shown + 1, index.row() - shown / 2};
    verticalScrollBar()->setValue(tops.at(hint));
    scrollToColumn(index.column());
}

void SheetView::scrollToColumn(int column)
{
    if (!isPinned(column) && !header_->isSectionHidden(column)) {
        const int left = header_->sectionPosition(column);
        const int showsRightEdge = left + columnWidth(column) - viewport()->width();
        horizontalScrollBar()->setValue(std::min(std::max(horizontalOffset(), showsRightEdge), left - pinnedWidth_));
    }
}

QModelIndex SheetView::moveCursor(CursorAction action, Qt::KeyboardModifiers modifiers)
{
    const QList<int> columns = shownColumns();
    if (rowCount() == 0 || columns.isEmpty()) {
        return {};
    }
    if (!currentIndex().isValid()) {
        return model()->index(0, columns.front());
    }
    const qint64 width = columns.size();
    qint64 row = currentIndex().row();
    qint64 place = std::max<qint64>(0, columns.indexOf(currentIndex().column()));
    const bool toEdge = modifiers.testFlag(Qt::ControlModifier);
    const bool toRowsToo = toEdge || selectionBehavior() == SelectRows;
    switch (action) {
    case MoveUp:
    case MoveDown:
        row += qint64{action == MoveDown ? 1 : -1} * (toEdge ? rowCount() : 1);
        break;
    case MovePageUp:
    case MovePageDown:
        row += action == MovePageDown ? wholeRowsInSight() : -wholeRowsInSight();
        break;
    case MoveLeft:
    case MoveRight:
        place += (action == MoveRight ? 1 : -1) * (toEdge ? width : 1);
        break;
    case MoveHome:
        row = toRowsToo ? 0 : row;
        place = 0;
        break;
    case MoveEnd:
        row = toRowsToo ? rowCount() : row;
        place = width;
        break;
    case MoveNext:
    case MovePrevious:
        const qint64 all = width * rowCount();
        const qint64 cell = (row * width + place + (action == MoveNext ? 1 : all - 1)) % all;
        row = cell / width;
        place = cell % width;
        break;
    }
    if (place <= 0 && action != MoveUp && action != MoveDown && action != MovePageUp && action != MovePageDown) {
        horizontalScrollBar()->setValue(0);
    }
    return model()->index(static_cast<int>(std::clamp<qint64>(row, 0, rowCount() - 1)),
                          columns[std::clamp<qint64>(place, 0, width - 1)]);
}

/// With Ctrl, Qt would move the current cell and leave the selection, on which commands act, out of sight.
QItemSelectionModel::SelectionFlags SheetView::selectionCommand(const QModelIndex& index, const QEvent* event) const
{
    if (event == nullptr || event->type() != QEvent::KeyPress) {
        return QAbstractItemView::selectionCommand(index, event);
    }
    const auto* const key = static_cast<const QKeyEvent*>(event);
    const QKeyEvent withoutControl(QEvent::KeyPress, key->key(), key->modifiers() & ~Qt::ControlModifier);
    return QAbstractItemView::selectionCommand(index, &withoutControl);
}

void SheetView::mousePressEvent(QMouseEvent* event)
{
    pressedOnPinned_ = event->pos().x() < pinnedWidth_;
    QAbstractItemView::mousePressEvent(event);
}

/// A drag reaches the cell nearest to the pointer, and comes to the pinned columns only by scrolling there.
void SheetView::mouseMoveEvent(QMouseEvent* event)
{
    QPoint point = event->pos();
    if (event->buttons() == Qt::LeftButton && rowCount() != 0) {
        point.rx() -= point.x() < pinnedWidth_ && horizontalOffset() != 0 && !pressedOnPinned_ ? pinnedWidth_ : 0;
        const int column = point.x() < 0 && horizontalOffset() == 0 ? columnAt(0) : columnNear(point.x());
        point = visualRect(model()->index(rowNear(point.y()), column)).center();
        if (state() != DragSelectingState && visualRect(currentIndex()).contains(point)) {
            return;
        }
    }
    QMouseEvent nearest(event->type(), point, event->globalPosition(), event->button(), event->buttons(),
                        event->modifiers());
    QAbstractItemView::mouseMoveEvent(&nearest);
    if (state() == DragSelectingState) {
        scrollTo(currentIndex());
    }
}

void SheetView::setSelection(const QRect& rect, QItemSelectionModel::SelectionFlags command)
{
    if (rowCount() == 0 || header_->length() == 0 ||
        (!indexAt(rect.topLeft()).isValid() && !indexAt(rect.bottomRight()).isValid())) {
        return;
    }
    const auto [top, bottom] = std::minmax({rowNear(rect.top()), rowNear(rect.bottom())});
    const auto [first, last] =
        std::minmax({header_->visualIndex(columnNear(rect.left())), header_->visualIndex(columnNear(rect.right()))});
    selectionModel()->select(blockOf(top, bottom, first, last), command);
}

QItemSelection SheetView::blockOf(int top, int bottom, int firstPlace, int lastPlace) const
{
    QItemSelection cells;
    for (int visual = firstPlace; visual <= lastPlace; ++visual) {
        const int start = header_->logicalIndex(visual);
        int end = start;
        for (; visual < lastPlace && header_->logicalIndex(visual + 1) == end + 1; ++visual) {
            ++end;
        }
        cells.select(model()->index(top, start), model()->index(bottom, end));
    }
    return cells;
}

void SheetView::selectRow(int row, bool extending, bool adding)
{
    using Model = QItemSelectionModel;
    anchorRow_ = extending ? std::min(anchorRow_, rowCount() - 1) : row;
    const int anchor = anchorRow_;
    selectionModel()->setCurrentIndex(model()->index(row, columnNear(pinnedWidth_)), Model::NoUpdate);
    anchorRow_ = anchor;
    Model::SelectionFlags command = adding ? Model::Select : Model::ClearAndSelect;
    command.setFlag(Model::Current, extending);
    selectionModel()->select(
        {model()->index(std::min(anchor, row), 0), model()->index(std::max(anchor, row), model()->columnCount() - 1)},
        command);
}

QRegion SheetView::visualRegionForSelection(const QItemSelection& selection) const
{
    QRect bounds;
    for (const QItemSelectionRange& range : selection) {
        if (range.isValid()) {
            const QRect rows(0, range.top() * rowHeight() - verticalOffset(), viewport()->width(),
                             range.height() * rowHeight());
            bounds |= range.width() == 1 ? visualRect(range.topLeft()) | visualRect(range.bottomRight()) : rows;
        }
    }
    return bounds & viewport()->rect();
}

void SheetView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    QAbstractItemView::currentChanged(current, previous);
    anchorRow_ = std::max(0, current.row());
    if (current.row() != previous.row()) {
        gutter_->update();
    }
    if (QAccessible::isActive()) {
        setAccessibleDescription(model()->headerData(current.column(), Qt::Horizontal).toString() + u' ' +
                                 current.data().toString());
    }
}

/// Qt would visit every cell of the range to find those in sight.
void SheetView::dataChanged(const QModelIndex& /*topLeft*/, const QModelIndex& /*bottomRight*/,
                            const QList<int>& /*roles*/)
{
    viewport()->update();
    gutter_->update();
}

void SheetView::paintEvent(QPaintEvent* event)
{
    QPainter painter(viewport());
    const QRect pinned(0, 0, pinnedWidth_, viewport()->height());
    paintColumns(painter, event->rect() & viewport()->rect().adjusted(pinnedWidth_, 0, 0, 0));
    paintColumns(painter, event->rect() & pinned);
    if (pinnedWidth_ != 0) {
        painter.fillRect(pinned.right(), 0, 1, rowsInSight().second * rowHeight() - verticalOffset(),
                         colours::mix(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.4F));
    }
}

void SheetView::paintColumns(QPainter& painter, const QRect& area)
{
    if (area.isEmpty() || rowCount() == 0 || columnAt(area.left()) < 0) {
        return;
    }
    painter.setClipRect(area);
    const QColor ruleColour = colours::mix(palette().color(QPalette::Base), palette().color(QPalette::Text), 0.14F);
    const int rule = gutter_->isHidden() ? 0 : 1;
    const int firstRow = rowNear(area.top());
    const int lastRow = rowNear(area.bottom());
    const auto topOf = [this, height = rowHeight()](int row) { return (row - verticalScrollBar()->value()) * height; };
    const QItemSelection selection = selectionModel()->selection();
    QStyleOptionViewItem option;
    initViewItemOption(&option);

    const TextPainter::Batch batch(TextPainter::of(option.font), painter);
    int right = area.left();
    for (int visual = header_->visualIndex(columnAt(area.left())); visual < header_->count() && right <= area.right();
         ++visual) {
        const int column = header_->logicalIndex(visual);
        if (header_->isSectionHidden(column)) {
            continue;
        }
        const int left = header_->sectionPosition(column) - (isPinned(column) ? 0 : horizontalOffset());
        right = left + columnWidth(column);
        for (int row = firstRow; row <= lastRow; ++row) {
            const QModelIndex index = model()->index(row, column);
            option.rect = QRect(QPoint(left, topOf(row)), QPoint(right - 1 - rule, topOf(row + 1) - 1 - rule));
            option.state.setFlag(QStyle::State_Selected, selection.contains(index));
            itemDelegate()->paint(&painter, option, index);
        }
        painter.fillRect(right - rule, 0, rule, topOf(lastRow + 1), ruleColour);
    }
    for (int row = firstRow; row <= lastRow; ++row) {
        painter.fillRect(0, topOf(row + 1) - rule, right, rule, ruleColour);
    }
}

} // namespace rowsmith
