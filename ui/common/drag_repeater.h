#pragma once

#include <QPointF>
#include <QTimer>

class QWidget;

namespace rowsmith {

/// Repeats a widget's last mouse move while the left button is held, so that a drag past its edge keeps scrolling.
class DragRepeater : public QObject {
    Q_OBJECT

public:
    explicit DragRepeater(QWidget& widget);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QTimer timer_;
    QPointF point_;
    Qt::KeyboardModifiers modifiers_;
};

} // namespace rowsmith
