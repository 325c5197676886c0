#include "ui/common/list_editor.h"

#include <QKeyEvent>
#include <QScrollBar>

namespace rowsmith {

ListEditor::ListEditor(const QString& listName, QWidget* parent)
    : QLineEdit(parent), list_(new QListWidget(parent->window()))
{
    list_->setAccessibleName(listName);
    list_->setFocusPolicy(Qt::NoFocus);
    list_->setFocusProxy(this);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
}

ListEditor::~ListEditor()
{
    delete list_;
}

void ListEditor::keyPressEvent(QKeyEvent* event)
{
    if (offersList() && (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down)) {
        list_->setCurrentRow(
            std::clamp(list_->currentRow() + (event->key() == Qt::Key_Up ? -1 : 1), 0, list_->count() - 1));
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void ListEditor::showEvent(QShowEvent* /*event*/)
{
    placeList();
}

void ListEditor::hideEvent(QHideEvent* /*event*/)
{
    if (list_) {
        list_->hide();
    }
}

void ListEditor::moveEvent(QMoveEvent* /*event*/)
{
    placeList();
}

void ListEditor::placeList()
{
    constexpr int mostShown = 16;
    const int frame = 2 * list_->frameWidth();
    const int wanted = list_->sizeHintForColumn(0) + list_->verticalScrollBar()->sizeHint().width() + frame;
    const QSize size(std::max(width(), std::min(wanted, window()->width() / 2)),
                     std::min(list_->count(), mostShown) * list_->sizeHintForRow(0) + frame);
    const QRect cell(mapTo(window(), QPoint()), this->size());
    const bool fitsBelow = cell.bottom() + size.height() < window()->height();
    list_->setGeometry({QPoint(std::min(cell.left(), window()->width() - size.width()),
                               fitsBelow ? cell.bottom() + 1 : std::max(0, cell.top() - size.height())),
                        size});
    list_->setVisible(isVisible() && offersList());
    list_->raise();
}

} // namespace rowsmith
