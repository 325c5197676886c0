#include "ui/common/input_hold.h"

#include <QApplication>
#include <QDeadlineTimer>
#include <QKeyEvent>
#include <QTimer>
#include <QWindow>

#include <deque>

namespace rowsmith {

/// Filters the application's events from the first hold until the last kept key has arrived.
class HeldInput : public QObject {
public:
    static HeldInput& instance()
    {
        static HeldInput held;
        return held;
    }

    void passOnSoon()
    {
        if (innermost == nullptr && keys.empty()) {
            QCoreApplication::instance()->removeEventFilter(this);
        } else if (innermost == nullptr) {
            QTimer::singleShot(0, this, &HeldInput::passOnKey);
        }
    }

    InputHold* innermost = nullptr;
    QDeadlineTimer focusWait;
    std::deque<std::unique_ptr<QKeyEvent>> keys;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override
    {
        if (innermost == nullptr && (keys.empty() || !event->spontaneous() || isPassingOn_)) {
            return false;
        }
        switch (event->type()) {
        case QEvent::ShortcutOverride:
            event->accept();
            return true;
        case QEvent::KeyPress:
            keep(dynamic_cast<QKeyEvent&>(*event));
            return true;
        case QEvent::MouseButtonPress:
        case QEvent::MouseButtonDblClick:
        case QEvent::MouseMove:
        case QEvent::Wheel:
        case QEvent::ContextMenu:
        case QEvent::InputMethod:
        case QEvent::DragEnter:
        case QEvent::Drop:
            return turnsAway(qobject_cast<QWidget*>(watched), *event);
        case QEvent::Close:
            return turnsAway(QWidget::find(watched->isWindowType() ? qobject_cast<QWindow*>(watched)->winId() : 0),
                             *event);
        default:
            return false;
        }
    }

private:
    void keep(const QKeyEvent& key)
    {
        const bool isModifier = key.key() >= Qt::Key_Shift && key.key() <= Qt::Key_ScrollLock;
        if (key.key() == Qt::Key_Escape && innermost != nullptr) {
            innermost->cancel();
        } else if (!isModifier) {
            keys.push_back(std::make_unique<QKeyEvent>(QEvent::KeyPress, key.key(), key.modifiers(), key.text()));
        }
    }

    bool turnsAway(const QWidget* widget, QEvent& event) const
    {
        if (innermost == nullptr || widget == nullptr || !event.spontaneous() ||
            widget->window() == innermost->spared_) {
            return false;
        }
        event.ignore();
        return true;
    }

    void passOnKey()
    {
        // Where the progress dialog took the focus after all, it is on its way back.
        if (innermost == nullptr && QApplication::focusWidget() == nullptr && !focusWait.hasExpired()) {
            QTimer::singleShot(5, this, &HeldInput::passOnKey);
            return;
        }
        // What was typed ahead is no answer to a question that came up since.
        if (innermost == nullptr && (QApplication::activeModalWidget() != nullptr || !QApplication::focusWidget())) {
            keys.clear();
        }
        if (innermost == nullptr && !keys.empty()) {
            const std::unique_ptr<QKeyEvent> key = std::move(keys.front());
            keys.pop_front();
            // Asked for first, as this key may open a dialog.
            passOnSoon();
            isPassingOn_ = true;
            QCoreApplication::sendEvent(QApplication::focusWidget(), key.get());
            isPassingOn_ = false;
        } else {
            passOnSoon();
        }
    }

    /// Qt offers a key that is sent to it to the shortcuts by way of an event that looks like the user's.
    bool isPassingOn_ = false;
};

InputHold::InputHold(std::function<void()> cancel)
    : cancel_(std::move(cancel)), outer_(std::exchange(HeldInput::instance().innermost, this))
{
    QCoreApplication::instance()->installEventFilter(&HeldInput::instance());
}

InputHold::~InputHold()
{
    HeldInput::instance().innermost = outer_;
    HeldInput::instance().focusWait.setRemainingTime(1'000);
    HeldInput::instance().passOnSoon();
}

void InputHold::cancel()
{
    HeldInput::instance().keys.clear();
    cancel_();
}

bool userIsOccupied()
{
    return HeldInput::instance().innermost != nullptr || QApplication::activeModalWidget() != nullptr;
}

} // namespace rowsmith
