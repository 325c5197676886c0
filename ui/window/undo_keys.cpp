#include "ui/window/undo_keys.h"

#include <QApplication>
#include <QKeyEvent>

namespace rowsmith {

UndoKeys::UndoKeys(QUndoGroup& group) : QObject(&group)
{
    connect(&group, &QUndoGroup::indexChanged, this,
            [this] { watch(qobject_cast<QLineEdit*>(QApplication::focusWidget())); });
}

void UndoKeys::watch(QLineEdit* box)
{
    if (box_) {
        box_->removeEventFilter(this);
        box_->disconnect(this);
    }
    box_ = box;
    if (box != nullptr) {
        box->installEventFilter(this);
        connect(box, &QLineEdit::textEdited, this, [this] { watch(nullptr); });
    }
}

bool UndoKeys::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress) {
        return false;
    }
    // The press itself comes only if the menu has nothing to undo or redo.
    const auto* const key = static_cast<QKeyEvent*>(event);
    return key->matches(QKeySequence::Undo) || key->matches(QKeySequence::Redo) ||
           key->keyCombination() == (Qt::ControlModifier | Qt::Key_Y);
}

} // namespace rowsmith
