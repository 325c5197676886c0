#include "ui/common/cell_view.h"

#include "core/exchange/quoting.h"
#include "ui/common/colours.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QPainter>
#include <QPlainTextEdit>
#include <QShortcut>

namespace rowsmith {

CellView::CellView(QWidget* parent) : SheetView(parent), delegate_(new CellDelegate(this)), callout_(new Callout(this))
{

    setItemDelegate(delegate_);
    setFrameShape(NoFrame);

    setEditTriggers(DoubleClicked | EditKeyPressed | AnyKeyPressed);
    connect(delegate_, &CellDelegate::movedOn, this, &CellView::moveOn);
    connect(delegate_, &CellDelegate::refused, this, &CellView::explainBeside);
}

void CellView::behaveAsList()
{
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(DoubleClicked | EditKeyPressed);
    setTabKeyNavigation(false);
    setRuled(false);
    columnHeader().setSectionsClickable(false);
    columnHeader().setStretchLastSection(true);
}

void CellView::takeArrowsFrom(QWidget& box)
{
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_Down, Qt::Key_PageUp, Qt::Key_PageDown}) {
        new QShortcut(
            key, &box, this,
            [this, key] {
                QKeyEvent press(QEvent::KeyPress, key, {});
                keyPressEvent(&press);
            },
            Qt::WidgetShortcut);
    }
}

void CellView::setColumnWidths(std::initializer_list<int> characters)
{
    int column = 0;
    for (const int count : characters) {
        setColumnWidth(column++, widthOf(count));
    }
}

int CellView::widthOf(int characters) const
{
    return characters * fontMetrics().horizontalAdvance(u'0') + 2 * CellDelegate::padding + 2;
}

void CellView::setPlaceholder(const QString& text)
{
    placeholder_ = text;
    viewport()->update();
}

void CellView::explainBeside(const QModelIndex& index, const QString& reason)
{
    callout_->showBeside(*viewport(), visualRect(index), asSentence(reason));
}

void CellView::copy()
{
    constexpr qint64 mostCells = 1'000'000;
    const QItemSelection selection = selectionModel()->selection();
    QRect bounds;
    for (const QItemSelectionRange& range : selection) {
        bounds |= QRect(range.left(), range.top(), range.width(), range.height());
    }
    if (qint64{bounds.width()} * bounds.height() > mostCells) {
        explainBeside(currentIndex(), tr("At most %L1 cells can be copied. Export them instead.").arg(mostCells));
        return;
    }
    std::string lines;
    std::string field;
    for (int row = bounds.top(); row <= bounds.bottom(); ++row) {
        std::string_view separator = row == bounds.top() ? "" : "\n";
        for (int visual = 0; visual < model()->columnCount(); ++visual) {
            const QModelIndex index = model()->index(row, columnHeader().logicalIndex(visual));
            if (!bounds.contains(index.column(), row)) {
                continue;
            }
            const std::string text = selection.contains(index) ? index.data(Qt::EditRole).toString().toStdString() : "";
            lines += std::exchange(separator, "\t");
            if (index.data(IsTextRole).toBool()) {
                field.resize(longestQuoted(text));
                lines.append(field.data(), writeField(field.data(), text, '\t'));
            } else {
                lines += text;
            }
        }
    }
    if (!bounds.isEmpty()) {
        QApplication::clipboard()->setText(exactString(lines));
    }
}

void CellView::moveOn(int key)
{
    const QMap<int, CursorAction> moves{{Qt::Key_Tab, MoveNext}, {Qt::Key_Backtab, MovePrevious}, {Qt::Key_Up, MoveUp}};
    setFocus();
    if (selectionBehavior() == SelectItems) {
        selectionModel()->setCurrentIndex(moveCursor(moves.value(key, MoveDown), {}),
                                          QItemSelectionModel::ClearAndSelect);
    }
}

/// As in a spreadsheet, typing replaces a text, and opening it any other way puts the cursor at its end.
bool CellView::edit(const QModelIndex& index, EditTrigger trigger, QEvent* event)
{
    const bool wasOpen = indexWidget(index) != nullptr;
    const bool editing = SheetView::edit(index, trigger, event);
    if (auto* const text = qobject_cast<QPlainTextEdit*>(indexWidget(index));
        text && !wasOpen && trigger != AnyKeyPressed) {
        text->moveCursor(QTextCursor::End);
    }
    return editing;
}

void CellView::paintEvent(QPaintEvent* event)
{
    SheetView::paintEvent(event);
    if (model() == nullptr || model()->rowCount() == 0) {
        QPainter painter(viewport());
        painter.setPen(colours::quietText(palette()));
        painter.drawText(viewport()->rect().adjusted(12, 0, -12, 0), Qt::AlignCenter | Qt::TextWordWrap, placeholder_);
    }
}

void CellView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else {
        SheetView::keyPressEvent(event);
    }
}

void CellView::mousePressEvent(QMouseEvent* event)
{
    if (finishEditing()) {
        SheetView::mousePressEvent(event);
    }
}

void CellView::mouseMoveEvent(QMouseEvent* event)
{
    if (!isEditing()) {
        SheetView::mouseMoveEvent(event);
    }
}

/// Qt would make the first row current, which the other panes would take for the user's choice.
void CellView::focusInEvent(QFocusEvent* event)
{
    if (currentIndex().isValid()) {
        SheetView::focusInEvent(event);
    }
}

void CellView::currentChanged(const QModelIndex& current, const QModelIndex& previous)
{
    SheetView::currentChanged(current, previous);
    callout_->hide();
}

/// An edit that was taken outdates the reason for refusing the one before.
void CellView::dataChanged(const QModelIndex& topLeft, const QModelIndex& bottomRight, const QList<int>& roles)
{
    SheetView::dataChanged(topLeft, bottomRight, roles);
    if (!isEditing()) {
        callout_->hide();
    }
}

void CellView::closeEditor(QWidget* editor, QAbstractItemDelegate::EndEditHint hint)
{
    SheetView::closeEditor(editor, hint);
    callout_->hide();
}

} // namespace rowsmith
