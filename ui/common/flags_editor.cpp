#include "ui/common/flags_editor.h"

#include "core/bytes/error.h"
#include "core/table/number_text.h"
#include "core/table/value_text.h"
#include "ui/models/qt_text.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>

namespace rowsmith {

FlagsEditor::FlagsEditor(Column column, QWidget* parent)
    : QLineEdit(parent), column_(std::move(column)), list_(new QListWidget(parent->window()))
{
    list_->setAccessibleName(tr("Bits"));
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFocusProxy(this);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (unsigned bit = 0; bit < column_.width(); ++bit) {
        const bool named = column_.flagNames && column_.flagNames->contains(bit);
        auto* const item = new QListWidgetItem(
            named ? QString("%1  %2").arg(bit).arg(oneLine(column_.flagNames->at(bit))) : QString::number(bit), list_);
        item->setFlags(Qt::ItemIsEnabled | Qt::ItemIsSelectable);
    }
    list_->setCurrentRow(0);
    connect(list_, &QListWidget::pressed, this, [this](const QModelIndex& index) { toggle(index.row()); });
    connect(this, &QLineEdit::textChanged, this, &FlagsEditor::showBits);
}

FlagsEditor::~FlagsEditor()
{
    delete list_;
}

std::optional<std::uint64_t> FlagsEditor::bits() const
{
    try {
        return parseNumberOrFlags(column_, text().toStdString());
    } catch (const Error&) {
        return std::nullopt;
    }
}

void FlagsEditor::toggle(int bit)
{
    setText(qString(numberText(column_, bits().value_or(0) ^ std::uint64_t{1} << bit)));
}

void FlagsEditor::showBits()
{
    const std::uint64_t set = bits().value_or(0);
    for (int bit = 0; bit < list_->count(); ++bit) {
        list_->item(bit)->setCheckState((set >> bit & 1) != 0 ? Qt::Checked : Qt::Unchecked);
    }
}

void FlagsEditor::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        list_->setCurrentRow(
            std::clamp(list_->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1), 0, list_->count() - 1));
    } else if (event->key() == Qt::Key_Space && text().count(QRegularExpression("[^-0-9]")) == 0) {
        toggle(list_->currentRow());
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void FlagsEditor::showEvent(QShowEvent* /*event*/)
{
    placeList();
    list_->show();
    list_->raise();
}

void FlagsEditor::hideEvent(QHideEvent* /*event*/)
{
    if (list_) {
        list_->hide();
    }
}

void FlagsEditor::moveEvent(QMoveEvent* /*event*/)
{
    placeList();
}

void FlagsEditor::placeList()
{
    constexpr int mostShown = 16;
    const int frame = 2 * list_->frameWidth();
    const QSize size(
        std::max(width(), list_->sizeHintForColumn(0) + list_->verticalScrollBar()->sizeHint().width() + frame),
        std::min(list_->count(), mostShown) * list_->sizeHintForRow(0) + frame);
    const QRect cell(mapTo(window(), QPoint()), this->size());
    const bool fitsBelow = cell.bottom() + size.height() < window()->height();
    list_->setGeometry({QPoint(std::min(cell.left(), window()->width() - size.width()),
                               fitsBelow ? cell.bottom() + 1 : std::max(0, cell.top() - size.height())),
                        size});
}

} // namespace rowsmith
