#include "ui/common/cell_header.h"

#include "ui/common/cell_delegate.h"
#include "ui/common/colours.h"
#include "ui/common/text_painter.h"

#include <QPainter>

namespace rowsmith {
namespace {

constexpr int padding = CellDelegate::padding;

} // namespace

CellHeader::CellHeader(QWidget* parent) : QHeaderView(Qt::Horizontal, parent), typeFont_(font())
{
    typeFont_.setPointSizeF(0.85 * fontInfo().pointSizeF());
    setSectionsClickable(true);
    setMinimumSectionSize(fontMetrics().height());
}

QSize CellHeader::sizeHint() const
{
    if (model() == nullptr) {
        return {};
    }
    const QFontMetrics metrics = fontMetrics();
    const bool typed = model()->headerData(0, Qt::Horizontal, TypeNameRole).isValid();
    return {0, metrics.height() + 8 + (typed ? QFontMetrics(typeFont_).height() : 0)};
}

int CellHeader::widthFor(int section) const
{
    const auto text = [&](int role) { return model()->headerData(section, Qt::Horizontal, role).toString(); };
    const int sortArrow = fontMetrics().ascent();
    return 2 * padding + 5 +
           std::max(fontMetrics().horizontalAdvance(text(Qt::DisplayRole)),
                    QFontMetrics(typeFont_).horizontalAdvance(text(TypeNameRole)) + sortArrow);
}

QSize CellHeader::sectionSizeFromContents(int section) const
{
    return {widthFor(section), sizeHint().height()};
}

void CellHeader::paintGround(QPainter& painter, const QRect& rect, const QPalette& palette, bool isCurrent)
{
    const QColor background = palette.color(QPalette::Window);
    painter.fillRect(rect, colours::mix(background, palette.color(QPalette::Text), 0.16F));
    painter.fillRect(rect.adjusted(0, 0, -1, -1), isCurrent ? colours::selected(palette, background) : background);
}

void CellHeader::paintSection(QPainter* painter, const QRect& rect, int section) const
{
    paintGround(*painter, rect, palette(), highlightSections() && selectionModel()->currentIndex().column() == section);
    paintColumn(*painter, rect.adjusted(padding, 3, -padding - 1, -4), section);
}

void CellHeader::paintColumn(QPainter& painter, QRect room, int section) const
{
    const auto text = [&](int role) { return model()->headerData(section, Qt::Horizontal, role).toString(); };
    const QColor ink = palette().color(QPalette::WindowText);
    const int nameHeight = fontMetrics().height();
    TextPainter::of(font()).draw(painter, {room.topLeft(), QSize(room.width(), nameHeight)}, text(Qt::DisplayRole),
                                 ink.rgb());
    if (isSortIndicatorShown() && sortIndicatorSection() == section) {
        const int half = nameHeight / 4;
        const QPoint centre = room.bottomRight() - QPoint(half, half + 1);
        const int tip = sortIndicatorOrder() == Qt::AscendingOrder ? -half : half;
        painter.setPen(ink);
        painter.setBrush(ink);
        painter.drawPolygon(
            QPolygon({centre + QPoint(-half, -tip / 2), centre + QPoint(half, -tip / 2), centre + QPoint(0, tip / 2)}));
    }

    TextPainter::of(typeFont_).draw(painter, room.adjusted(0, nameHeight, 0, 0), text(TypeNameRole),
                                    colours::quietText(palette()).rgb());
}

} // namespace rowsmith
