#include "ui/grid/filter_row.h"

#include "ui/common/cell_delegate.h"
#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/common/text_painter.h"
#include "ui/models/qt_text.h"

#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>
#include <QToolTip>

namespace rowsmith {

FilterRow::FilterRow(SheetView& view, RowFiltering& filtering)
    : QWidget(&view), view_(view), filtering_(filtering), editor_(new QLineEdit(this)), callout_(new Callout(this))
{
    editor_->setAccessibleName(tr("Filter box"));
    editor_->hide();
    editor_->installEventFilter(this);
    connect(editor_, &QLineEdit::textEdited, this, [this](const QString& text) {
        callout_->hide();
        filtering_.setBox(static_cast<std::size_t>(column_), text);
    });
    connect(&filtering, &RowFiltering::changed, this, qOverload<>(&QWidget::update));
    connect(editor_, &QLineEdit::textChanged, this, &FilterRow::placeEditor);
    connect(&view, &SheetView::columnsShifted, this, &FilterRow::placeEditor);
    connect(view.model(), &QAbstractItemModel::modelAboutToBeReset, editor_, &QWidget::hide);
}

QRect FilterRow::boxOf(int column) const
{
    const auto [left, right] = view_.edgesOf(column);
    return {QPoint(left, 0), QPoint(right, height() - 2)};
}

void FilterRow::edit(int column)
{
    column_ = column;
    view_.scrollToColumn(column);
    editor_->setText(filtering_.box(static_cast<std::size_t>(column)));
    editor_->show();
    placeEditor();
    editor_->setFocus();
    editor_->selectAll();
    explainFault();
}

/// In a narrow column it grows with its text, and so covers its neighbours only when it must.
void FilterRow::placeEditor()
{
    if (!editor_->isHidden()) {
        QRect box = boxOf(column_);
        box.setWidth(std::max(box.width(), fontMetrics().horizontalAdvance(editor_->text() + "MM")));
        editor_->setGeometry(box.translated(std::min(0, width() - box.right() - 1), 0));
    }
    update();
}

void FilterRow::explainFault()
{
    if (const QString fault = filtering_.faultOf(static_cast<std::size_t>(column_)); !fault.isEmpty()) {
        callout_->showBeside(*this, boxOf(column_), asSentence(fault));
    }
}

void FilterRow::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    const QColor base = palette().color(QPalette::Base);
    CellHeader::paintGround(painter, rect().adjusted(0, 0, 1, 0), palette(), false);
    for (int x = 0, column = 0; x < width() && (column = view_.columnAt(x)) >= 0;
         x = std::max(x + 1, boxOf(column).right() + 2)) {
        const QString text = filtering_.box(static_cast<std::size_t>(column));
        const bool faulty = !filtering_.faultOf(static_cast<std::size_t>(column)).isEmpty();
        const QRect box = boxOf(column).adjusted(1, 2, -1, -2);
        const QColor filled = faulty ? colours::faultBackground(palette()) : colours::selected(palette(), base);
        painter.fillRect(box, text.isEmpty() ? base : filled);
        const QColor ink = text.isEmpty() ? colours::quietText(palette()) : palette().color(QPalette::Text);
        const QString hint = x == 0 ? tr("Filter") : QString();
        TextPainter::of(font()).draw(painter, box.adjusted(CellDelegate::padding - 1, 0, -2, 0),
                                     text.isEmpty() ? hint : (faulty ? "! " : "") + text, ink.rgb());
    }
}

void FilterRow::mousePressEvent(QMouseEvent* event)
{
    if (const int column = view_.columnAt(event->pos().x()); column >= 0) {
        edit(column);
    }
}

bool FilterRow::event(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* const help = static_cast<QHelpEvent*>(event);
    const int column = view_.columnAt(help->pos().x());
    const QString fault = column < 0 ? QString() : filtering_.faultOf(static_cast<std::size_t>(column));
    QToolTip::showText(
        help->globalPos(),
        plainToolTip(fault.isEmpty() ? tr("Filter: >100, 3..9, !=0, text or /regex/") : asSentence(fault)), this);
    return true;
}

bool FilterRow::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::FocusOut && static_cast<QFocusEvent*>(event)->reason() != Qt::PopupFocusReason &&
        static_cast<QFocusEvent*>(event)->reason() != Qt::ActiveWindowFocusReason) {
        editor_->hide();
    }
    if (event->type() != QEvent::KeyPress) {
        return false;
    }
    // Keys that the editor has no use for must not go on to the grid.
    if (!handleKey(static_cast<QKeyEvent*>(event)->key())) {
        editor_->event(event);
    }
    event->accept();
    return true;
}

bool FilterRow::handleKey(int key)
{
    const auto column = static_cast<std::size_t>(column_);
    if (key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        const QList<int> shown = view_.shownColumns();
        edit(shown[(shown.indexOf(column_) + (key == Qt::Key_Tab ? 1 : shown.size() - 1)) % shown.size()]);
    } else if (key == Qt::Key_Escape) {
        callout_->hide();
        filtering_.setBox(column, {});
        view_.setFocus();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Down) {
        if (filtering_.faultOf(column).isEmpty()) {
            filtering_.apply();
            view_.setFocus();
        }
        explainFault();
    } else {
        return false;
    }
    return true;
}

} // namespace rowsmith
