#include "ui/common/cell_delegate.h"

#include "core/workspace/labeller.h"
#include "ui/common/colours.h"
#include "ui/common/flags_editor.h"
#include "ui/common/highlighting.h"
#include "ui/common/reference_editor.h"
#include "ui/common/text_editor.h"
#include "ui/common/text_painter.h"
#include "ui/models/qt_text.h"

#include <QAbstractItemView>
#include <QApplication>
#include <QComboBox>
#include <QCompleter>
#include <QKeyEvent>
#include <QLineEdit>
#include <QPainter>

namespace rowsmith {
namespace {

/// Where a check box or a colour swatch goes.
QRect badgeRect(const QStyleOptionViewItem& option)
{
    const int side = option.fontMetrics.ascent();
    return {option.rect.left() + CellDelegate::padding, option.rect.top() + (option.rect.height() - side) / 2, side,
            side};
}

/// The last one is kept, since the style takes far longer over a check box than the rest of a cell takes.
const QImage& checkBoxImage(const QPalette& palette, QSize size, qreal scale, bool checked)
{
    static std::array<std::pair<std::tuple<qint64, QSize, qreal>, QImage>, 2> known;
    auto& [madeFor, image] = known[checked ? 1 : 0];
    if (const std::tuple wanted(palette.cacheKey(), size, scale); std::exchange(madeFor, wanted) != wanted) {
        image = QImage(size * scale, QImage::Format_ARGB32_Premultiplied);
        image.setDevicePixelRatio(scale);
        image.fill(Qt::transparent);
        QStyleOptionButton box;
        box.rect = {{}, size};
        box.palette = palette;
        box.state = QStyle::State_Enabled | (checked ? QStyle::State_On : QStyle::State_Off);
        // The style draws the frame from the window's colour, which in a dark palette would hide it.
        box.palette.setColor(QPalette::Window, colours::mix(palette.color(QPalette::Window), Qt::white, 0.6F));
        QPainter painter(&image);
        QApplication::style()->drawPrimitive(QStyle::PE_IndicatorCheckBox, &box, &painter);
    }
    return image;
}

/// Returns whether the cell has one.
bool paintBadge(QPainter& painter, const QStyleOptionViewItem& option, const QModelIndex& index)
{
    if (const QVariant checked = index.data(Qt::CheckStateRole); checked.isValid()) {
        const QRect box = badgeRect(option);
        painter.drawImage(box.topLeft(), checkBoxImage(option.palette, box.size(), painter.device()->devicePixelRatio(),
                                                       checked.toInt() == Qt::Checked));
        return true;
    }
    const auto colour = index.data(Qt::DecorationRole).value<QColor>();
    if (colour.isValid()) {
        painter.fillRect(badgeRect(option), colours::quietText(option.palette));
        painter.fillRect(badgeRect(option).adjusted(1, 1, -1, -1), colour);
    }
    return colour.isValid();
}

/// A corner flag, so that a change does not show by colour alone.
void paintChangedFlag(QPainter& painter, const QRect& cell)
{
    const int side = cell.height() / 3 + 1;
    painter.setPen(Qt::NoPen);
    painter.setBrush(colours::markInk(CellMark::Changed));
    painter.drawPolygon(QPolygon({cell.topLeft(), cell.topLeft() + QPoint(side, 0), cell.topLeft() + QPoint(0, side)}));
}

void paintFrame(QPainter& painter, const QRect& cell, const QColor& colour)
{
    for (const QRect& edge :
         {QRect(cell.left(), cell.top(), cell.width(), 2), QRect(cell.left(), cell.bottom() - 1, cell.width(), 2),
          QRect(cell.left(), cell.top(), 2, cell.height()), QRect(cell.right() - 1, cell.top(), 2, cell.height())}) {
        painter.fillRect(edge, colour);
    }
}

/// A reference's label, in the room that its number leaves.
void paintLabel(QPainter& painter, const QStyleOptionViewItem& option, QRect room, qsizetype digits, bool numberAtRight,
                const Label& label)
{
    const int taken = static_cast<int>(digits + 1) * option.fontMetrics.horizontalAdvance(u'0');
    room.adjust(numberAtRight ? 0 : taken, 0, numberAtRight ? -taken : 0, 0);
    if (room.width() > 0) {
        const QColor hue = label.dangles ? colours::markInk(CellMark::Changed) : option.palette.color(QPalette::Link);
        const QColor ink = colours::mix(hue, option.palette.color(QPalette::Text), 0.4F);
        TextPainter::of(option.font)
            .draw(painter, room,
                  label.dangles ? CellDelegate::tr("(no such row)") : oneLine(label.text.left(200).toStdString()),
                  ink.rgb());
    }
}

/// Never turns a whole name or a number into a longer name: the shortest match comes first, and numbers match nothing.
QCompleter* completerOf(QStringList names, QObject* parent)
{
    names.removeIf(
        [](const QString& name) { return name.isEmpty() || name.front().isDigit() || name.front() == u'-'; });
    std::ranges::stable_sort(names, {}, [](const QString& name) { return name.size(); });
    auto* const completer = new QCompleter(names, parent);
    completer->setCompletionMode(QCompleter::InlineCompletion);
    return completer;
}

QString textOf(QWidget* editor)
{
    if (auto* const listing = qobject_cast<ListEditor*>(editor)) {
        return listing->value();
    }
    if (const auto* text = qobject_cast<const TextEditor*>(editor)) {
        return text->exactText();
    }
    if (const auto* choice = qobject_cast<const QComboBox*>(editor)) {
        return choice->currentText();
    }
    return qobject_cast<const QLineEdit*>(editor)->text();
}

} // namespace

void CellDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    const QPalette& palette = option.palette;
    const auto mark = static_cast<CellMark>(index.data(MarkRole).toInt());
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (selected || mark != CellMark::None) {
        const QColor background =
            mark == CellMark::None ? palette.color(QPalette::Base) : colours::markBackground(palette, mark);
        painter->fillRect(option.rect, selected ? colours::selected(palette, background) : background);
    }
    QRect room = option.rect.adjusted(padding, 0, -padding, 0);
    if (paintBadge(*painter, option, index)) {
        room.setLeft(badgeRect(option).right() + padding);
    }

    const QString text = index.data(Qt::DisplayRole).toString();
    const bool quiet = text == u"0" || index.data(IsPlaceholderRole).toBool();
    const bool toRight = (index.data(Qt::TextAlignmentRole).toInt() & Qt::AlignRight) != 0;
    const QColor ink =
        quiet && !selected && mark == CellMark::None ? colours::quietText(palette) : palette.color(QPalette::Text);
    TextPainter::of(option.font).draw(*painter, room, text, ink.rgb(), toRight);
    if (const auto label = index.data(LabelRole).value<Label>(); label.dangles || !label.text.isEmpty()) {
        paintLabel(*painter, option, room, text.size(), toRight, label);
    }

    const auto* const view = qobject_cast<const QAbstractItemView*>(option.widget);
    if (view && view->selectionBehavior() == QAbstractItemView::SelectItems && view->currentIndex() == index) {
        paintFrame(*painter, option.rect, palette.color(QPalette::Active, QPalette::Highlight));
    }
    if (mark == CellMark::Changed) {
        paintChangedFlag(*painter, option.rect);
    }
}

QWidget* CellDelegate::createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                                    const QModelIndex& index) const
{
    const QStringList choices = index.data(ChoicesRole).toStringList();
    if (index.data(IsTextRole).toBool()) {
        auto* const multiLine = new TextEditor(parent);
        if (const QString markup = index.data(MarkupRole).toString(); !markup.isEmpty()) {
            highlight(*multiLine, markup);
        }
        editor_ = multiLine;
    } else if (const QVariant bits = index.data(BitsRole); bits.isValid()) {
        editor_ = new FlagsEditor(bits.value<Column>(), parent);
    } else if (!choices.isEmpty()) {
        auto* const box = new QComboBox(parent);
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        box->addItems(choices);
        box->setCompleter(completerOf(choices, box));
        editor_ = box;
    } else if (const QVariant completing = index.data(CompletingRole); completing.isValid()) {
        editor_ = new ReferenceEditor(completing.value<Completing>(), parent);
    } else {
        auto* const line = new QLineEdit(parent);
        line->setMaxLength(std::numeric_limits<int>::max());
        line->setAlignment(Qt::Alignment::fromInt(index.data(Qt::TextAlignmentRole).toUInt()));
        editor_ = line;
    }
    editor_->setAccessibleName(tr("Cell editor"));
    openedWith_ = QString();
    return editor_;
}

void CellDelegate::setEditorData(QWidget* editor, const QModelIndex& index) const
{
    const QString text = index.data(Qt::EditRole).toString();
    if (auto* const multiLine = qobject_cast<TextEditor*>(editor)) {
        multiLine->setExactText(text);
        multiLine->selectAll();
    } else if (auto* const box = qobject_cast<QComboBox*>(editor)) {
        const QString shown = index.data(Qt::DisplayRole).toString();
        box->setCurrentIndex(box->findText(shown));
        box->setEditText(box->currentIndex() < 0 ? text : shown);
        box->lineEdit()->selectAll();
    } else {
        qobject_cast<QLineEdit*>(editor)->setText(text);
    }
    openedWith_ = textOf(editor);
}

void CellDelegate::setModelData(QWidget* editor, QAbstractItemModel* model, const QModelIndex& index) const
{
    const QString text = textOf(editor);
    wasRefused_ = text != openedWith_ && !model->setData(index, text, Qt::EditRole);
    if (wasRefused_) {
        emit refused(index, index.data(RefusalRole).toString());
    }
}

void CellDelegate::updateEditorGeometry(QWidget* editor, const QStyleOptionViewItem& option,
                                        const QModelIndex& /*index*/) const
{
    if (auto* const multiLine = qobject_cast<TextEditor*>(editor)) {
        multiLine->cover(option.rect);
        return;
    }
    QRect rect = option.rect;
    rect.setWidth(std::max(rect.width(), qobject_cast<QComboBox*>(editor) ? editor->sizeHint().width() : 0));
    editor->setGeometry(rect);
}

bool CellDelegate::commit()
{
    wasRefused_ = false;
    if (isEditing()) {
        emit commitData(editor_);
    }
    if (!wasRefused_ && isEditing()) {
        emit closeEditor(editor_);
    }
    return !wasRefused_;
}

bool CellDelegate::finishEditing()
{
    const bool taken = commit();
    if (!taken) {
        editor_->setFocus();
    }
    return taken;
}

bool CellDelegate::eventFilter(QObject* watched, QEvent* event)
{
    if (watched == editor_ && event->type() == QEvent::KeyPress &&
        handleKey(editor_, *static_cast<QKeyEvent*>(event))) {
        return true;
    }
    // Alt+Down opens a drop-down, and must not be taken for the menu's sort.
    if (event->type() == QEvent::ShortcutOverride && qobject_cast<QComboBox*>(watched) != nullptr &&
        static_cast<QKeyEvent*>(event)->key() == Qt::Key_Down) {
        event->accept();
        return true;
    }
    if (event->type() != QEvent::FocusOut) {
        return QStyledItemDelegate::eventFilter(watched, event);
    }
    // Switching to another window, say to copy a value, is not the end of an edit. Nor is a refusal: the text stays.
    const Qt::FocusReason reason = static_cast<QFocusEvent*>(event)->reason();
    if (watched == editor_ && reason != Qt::ActiveWindowFocusReason && reason != Qt::PopupFocusReason &&
        reason != Qt::MenuBarFocusReason && !editor_->isAncestorOf(QApplication::focusWidget())) {
        commit();
    }
    return false;
}

bool CellDelegate::handleKey(QWidget* editor, const QKeyEvent& event)
{
    const int key = event.key() == Qt::Key_Enter ? Qt::Key_Return : event.key();
    auto* const multiLine = qobject_cast<TextEditor*>(editor);
    if (multiLine && key == Qt::Key_Return && event.modifiers().testAnyFlags(Qt::ShiftModifier | Qt::AltModifier)) {
        multiLine->insertPlainText("\n");
        return true;
    }
    const auto* const listing = qobject_cast<ListEditor*>(editor);
    const bool vertical = (key == Qt::Key_Up || key == Qt::Key_Down) && qobject_cast<QLineEdit*>(editor) != nullptr &&
                          (listing == nullptr || !listing->offersList());
    if (key != Qt::Key_Return && key != Qt::Key_Tab && key != Qt::Key_Backtab && !vertical) {
        return false;
    }
    if (finishEditing()) {
        emit movedOn(key);
    }
    return true;
}

bool CellDelegate::editorEvent(QEvent* event, QAbstractItemModel* model, const QStyleOptionViewItem& option,
                               const QModelIndex& index)
{
    const QVariant checked = index.data(Qt::CheckStateRole);
    if (!checked.isValid()) {
        return false;
    }
    const auto* const mouse = dynamic_cast<QMouseEvent*>(event);
    const bool onBox =
        mouse != nullptr && mouse->button() == Qt::LeftButton && badgeRect(option).contains(mouse->pos());
    const bool space = event->type() == QEvent::KeyPress && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space;
    if (space || (onBox && event->type() == QEvent::MouseButtonRelease)) {
        if (!model->setData(index, checked.toInt() == Qt::Checked ? Qt::Unchecked : Qt::Checked, Qt::CheckStateRole)) {
            emit refused(index, index.data(RefusalRole).toString());
        }
        return true;
    }
    return onBox && event->type() == QEvent::MouseButtonDblClick;
}

} // namespace rowsmith
