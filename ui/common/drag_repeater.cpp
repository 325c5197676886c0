#include "ui/common/drag_repeater.h"

#include <QGuiApplication>
#include <QMouseEvent>
#include <QWidget>

namespace rowsmith {

DragRepeater::DragRepeater(QWidget& widget) : QObject(&widget)
{
    widget.installEventFilter(this);
    timer_.setSingleShot(true);
    timer_.setInterval(70);
    connect(&timer_, &QTimer::timeout, this, [this, &widget] {
        if (QGuiApplication::mouseButtons() == Qt::LeftButton) {
            QMouseEvent move(QEvent::MouseMove, point_, widget.mapToGlobal(point_), Qt::NoButton, Qt::LeftButton,
                             modifiers_);
            QCoreApplication::sendEvent(&widget, &move);
        }
    });
}

bool DragRepeater::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::MouseMove && static_cast<QMouseEvent*>(event)->buttons() == Qt::LeftButton) {
        point_ = static_cast<QMouseEvent*>(event)->position();
        modifiers_ = static_cast<QMouseEvent*>(event)->modifiers();
        timer_.start();
    } else if (event->type() == QEvent::MouseButtonRelease) {
        timer_.stop();
    }
    return false;
}

} // namespace rowsmith
