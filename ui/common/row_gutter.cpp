#include "ui/common/row_gutter.h"

#include "ui/common/cell_delegate.h"
#include "ui/common/colours.h"
#include "ui/common/sheet_view.h"
#include "ui/common/text_painter.h"

#include <QCoreApplication>
#include <QMouseEvent>
#include <QPainter>

namespace rowsmith {

RowGutter::RowGutter(SheetView& view) : QWidget(&view), view_(view) {}

/// A view that hides rows may show a higher number than it has rows.
QSize RowGutter::sizeHint() const
{
    const QAbstractItemModel& model = *view_.model();
    const int highest = std::max(model.rowCount(), model.headerData(0, Qt::Vertical, HighestNumberRole).toInt());
    const auto digits = static_cast<int>(QString::number(highest).size());
    return {(digits + 1) * fontMetrics().horizontalAdvance(u'0') + 2 * CellDelegate::padding + 2, 0};
}

int RowGutter::cornerHeight() const
{
    return view_.viewport()->y() - y();
}

void RowGutter::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    TextPainter& text = TextPainter::of(font());
    CellHeader::paintGround(painter, {0, 0, width(), cornerHeight()}, palette(), false);
    const TextPainter::Batch batch(text, painter);
    const auto [first, end] = view_.rowsInSight();
    for (int row = first; row < end; ++row) {
        const QRect rect(0, cornerHeight() + (row - first) * view_.rowHeight(), width(), view_.rowHeight());
        CellHeader::paintGround(painter, rect, palette(), row == view_.currentIndex().row());
        const QRect room = rect.adjusted(CellDelegate::padding / 2, 0, -CellDelegate::padding - 1, -1);

        text.draw(painter, room, view_.model()->headerData(row, Qt::Vertical).toString(),
                  colours::quietText(palette()).rgb(), true);
        const auto mark = static_cast<CellMark>(view_.model()->headerData(row, Qt::Vertical, MarkRole).toInt());
        if (mark != CellMark::None) {
            painter.setPen(colours::markInk(mark));
            painter.drawText(room, Qt::AlignVCenter | Qt::AlignLeft, mark == CellMark::Added ? "+" : "•");
        }
    }
}

void RowGutter::mousePressEvent(QMouseEvent* event)
{
    dragging_ = false;
    view_.setFocus();
    // An editor that is still open holds text that was refused.
    if (event->button() != Qt::LeftButton || view_.indexWidget(view_.currentIndex()) != nullptr) {
        return;
    }
    const int y = event->pos().y() - cornerHeight();
    if (y < 0) {
        view_.selectAll();
    } else if (view_.indexAt({0, y}).isValid()) {
        dragging_ = true;
        view_.selectRow(view_.rowNear(y), event->modifiers().testFlag(Qt::ShiftModifier),
                        event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void RowGutter::mouseMoveEvent(QMouseEvent* event)
{
    if (dragging_ && event->buttons() == Qt::LeftButton) {
        view_.selectRow(view_.rowNear(event->pos().y() - cornerHeight()), true,
                        event->modifiers().testFlag(Qt::ControlModifier));
    }
}

void RowGutter::wheelEvent(QWheelEvent* event)
{
    QCoreApplication::sendEvent(view_.viewport(), event);
}

} // namespace rowsmith
