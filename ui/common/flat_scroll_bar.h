#pragma once

#include <QScrollBar>

class QAbstractScrollArea;

namespace rowsmith {

/// Works as the style's own, whose gradients take longer to paint than the cells beside them.
class FlatScrollBar : public QScrollBar {
    Q_OBJECT

public:
    using QScrollBar::QScrollBar;

    static void installIn(QAbstractScrollArea& area);

protected:
    void paintEvent(QPaintEvent* event) override;
};

} // namespace rowsmith
