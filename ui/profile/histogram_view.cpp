#include "ui/profile/histogram_view.h"

#include "core/bytes/error.h"
#include "ui/common/colours.h"
#include "ui/common/text_painter.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QMouseEvent>
#include <QPainter>

#include <cmath>

namespace rowsmith {

HistogramView::HistogramView(QWidget* parent) : QWidget(parent)
{
    setAccessibleName(tr("Histogram"));
    setToolTip(tr("Bars grow with the square root of their rows, so that rare values still show."));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setFixedHeight(5 * fontMetrics().height());
}

void HistogramView::setBins(std::vector<Profile::Bin> bins)
{
    bins_ = std::move(bins);
    setHidden(bins_.empty());
    point(std::ranges::max_element(bins_, {}, &Profile::Bin::count) - bins_.begin());
}

QRect HistogramView::barRoom(std::size_t bin) const
{
    const auto edge = [&](std::size_t nth) { return static_cast<int>(nth) * width() / static_cast<int>(bins_.size()); };
    return {edge(bin), 0, edge(bin + 1) - edge(bin) - 1, height() - fontMetrics().height() - 2};
}

void HistogramView::paintEvent(QPaintEvent* /*event*/)
{
    if (bins_.empty()) {
        return;
    }
    QPainter painter(this);
    const QColor ink = palette().color(QPalette::Active, QPalette::Highlight);
    const auto most = static_cast<double>(std::ranges::max(bins_, {}, &Profile::Bin::count).count);
    for (std::size_t bin = 0; bin < bins_.size(); ++bin) {
        QRect bar = barRoom(bin);
        const QColor base = palette().color(QPalette::Base);
        painter.fillRect(bar, bin == current_ ? colours::selected(palette(), base) : base);
        bar.setTop(bar.bottom() + 1 -
                   static_cast<int>(std::ceil(bar.height() * std::sqrt(static_cast<double>(bins_[bin].count) / most))));
        painter.fillRect(bar, ink);
    }
    painter.setPen(palette().color(QPalette::WindowText));
    if (hasFocus()) {
        painter.drawRect(barRoom(current_).adjusted(0, 0, -1, -1));
    }
    TextPainter::of(font()).draw(painter, rect().adjusted(0, barRoom(0).height(), 0, 0),
                                 qString(bins_[current_].label) + ": " + countOf(bins_[current_].count, Noun::Row),
                                 palette().color(QPalette::WindowText).rgb());
}

void HistogramView::point(std::ptrdiff_t bin)
{
    current_ = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, std::min(bin, std::ssize(bins_) - 1)));
    update();
}

void HistogramView::mouseMoveEvent(QMouseEvent* event)
{
    point(event->pos().x() * std::ssize(bins_) / width());
}

void HistogramView::mousePressEvent(QMouseEvent* event)
{
    mouseMoveEvent(event);
    emit chosen(bins_.at(current_));
}

void HistogramView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Left || event->key() == Qt::Key_Right) {
        point(static_cast<std::ptrdiff_t>(current_) + (event->key() == Qt::Key_Left ? -1 : 1));
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter || event->key() == Qt::Key_Space) {
        emit chosen(bins_.at(current_));
    } else {
        event->ignore();
    }
}

} // namespace rowsmith
