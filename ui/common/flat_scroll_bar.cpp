#include "ui/common/flat_scroll_bar.h"

#include "ui/common/colours.h"

#include <QAbstractScrollArea>
#include <QPainter>
#include <QStyleOptionSlider>

namespace rowsmith {

void FlatScrollBar::installIn(QAbstractScrollArea& area)
{
    area.setVerticalScrollBar(new FlatScrollBar(Qt::Vertical));
    area.setHorizontalScrollBar(new FlatScrollBar(Qt::Horizontal));
}

void FlatScrollBar::paintEvent(QPaintEvent* /*event*/)
{
    QStyleOptionSlider option;
    initStyleOption(&option);
    const auto rectOf = [&](QStyle::SubControl part) {
        return style()->subControlRect(QStyle::CC_ScrollBar, &option, part, this);
    };
    const QColor ground = palette().color(QPalette::Window);
    const QColor ink =
        colours::mix(ground, palette().color(QPalette::Text), underMouse() || isSliderDown() ? 0.6F : 0.4F);
    QPainter painter(this);
    painter.fillRect(rect(), ground);
    if (maximum() == minimum()) {
        return;
    }
    const bool upright = orientation() == Qt::Vertical;
    painter.fillRect(
        rectOf(QStyle::SC_ScrollBarSlider).marginsRemoved(upright ? QMargins(3, 0, 3, 0) : QMargins(0, 3, 0, 3)), ink);
    for (const auto& [part, way] : {std::pair{QStyle::SC_ScrollBarSubLine, -1}, {QStyle::SC_ScrollBarAddLine, 1}}) {
        const QPoint centre = rectOf(part).center();
        for (int step = 0; step < 4; ++step) {
            const QRect line(step - 3, way * (step - 1), 8 - 2 * step, 1);
            painter.fillRect(
                (upright ? line : QRect(line.topLeft().transposed(), line.size().transposed())).translated(centre),
                ink);
        }
    }
}

} // namespace rowsmith
