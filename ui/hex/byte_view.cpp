#include "ui/hex/byte_view.h"

#include "ui/common/dialogs.h"
#include "ui/common/flat_scroll_bar.h"
#include "ui/common/highlighting.h"
#include "ui/models/qt_text.h"

#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace rowsmith {

ByteView::ByteView(QWidget* parent)
    : QAbstractScrollArea(parent), painter_(fixedFont()), geometry_(painter_.characterSize(), 16, true)
{
    FlatScrollBar::installIn(*this);
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
}

void ByteView::setContent(std::optional<ByteContent> content)
{
    content_ = std::move(content);
    if (std::max({cursor_ + 1, anchor_ + 1, selected_.end()}) > size()) {
        select(size() == 0 ? 0 : std::min(cursor_, size() - 1), {});
    }
    layOutLines();
    viewport()->update();
}

void ByteView::stopTyping(bool untilMoved)
{
    halted_ = untilMoved;
    if (std::exchange(pendingDigit_, std::nullopt)) {
        viewport()->update();
    }
}

void ByteView::follow(ByteView& leader)
{
    leader_ = &leader;
    connect(&leader, &ByteView::lineLayoutChanged, this, &ByteView::layOutLines);
    connect(leader.verticalScrollBar(), &QScrollBar::valueChanged, verticalScrollBar(), &QScrollBar::setValue);
    connect(verticalScrollBar(), &QScrollBar::valueChanged, leader.verticalScrollBar(), &QScrollBar::setValue);
}

void ByteView::select(std::size_t cursor, Range selected)
{
    if (cursor != cursor_) {
        stopTyping(false);
    }
    cursor_ = anchor_ = cursor;
    selected_ = selected;
    viewport()->update();
}

void ByteView::reveal(std::size_t position)
{
    const auto line = static_cast<int>(position / perLine());
    const int top = verticalScrollBar()->value();
    const int shown = wholeLinesShown();
    if (line < top - 1 || line > top + shown) {
        verticalScrollBar()->setValue(line - shown / 3);
    } else {
        verticalScrollBar()->setValue(std::clamp(top, line - shown + 1, line));
    }
}

QRect ByteView::rectOf(std::size_t position) const
{
    return rectOf(position, area_).toRect();
}

QSize ByteView::sizeHint() const
{
    const HexGeometry usual(painter_.characterSize(), 16, true);
    return QSizeF(usual.width() + verticalScrollBar()->sizeHint().width(), 10 * usual.lineHeight()).toSize();
}

QSize ByteView::minimumSizeHint() const
{
    const HexGeometry least(painter_.characterSize(), 8, false);
    return QSizeF(least.width() + verticalScrollBar()->sizeHint().width(), 2 * least.lineHeight()).toSize();
}

void ByteView::copy()
{
    copyWith([](Bytes bytes) { return qString(toHex(bytes, ' ')); });
}

void ByteView::copyAsText()
{
    copyWith([](Bytes bytes) {
        QString text;
        for (const char byte : bytes) {
            text += characterOf(static_cast<std::uint8_t>(byte));
        }
        return text;
    });
}

void ByteView::copyWith(const std::function<QString(Bytes)>& asText)
{
    constexpr std::size_t mostBytes = 16'000'000;
    if (!content_ || size() == 0) {
        return;
    }
    const Range positions = selected_.size == 0 ? Range{cursor_, 1} : selected_;
    if (positions.size > mostBytes) {
        showError(this, tr("Nothing was copied."), tr("At most %L1 bytes can be copied at once.").arg(mostBytes));
        return;
    }
    // Gaps take positions but no offsets, so the bytes that are there lie together.
    Range offsets;
    for (std::size_t position = positions.start; position < positions.end(); ++position) {
        if (const std::optional<std::size_t> offset = content_->offsetAt(position)) {
            offsets = {offsets.size == 0 ? *offset : offsets.start, offsets.size + 1};
        }
    }
    QApplication::clipboard()->setText(asText(content_->image.bytes(offsets)));
}

void ByteView::moveCursor(std::size_t position, bool extending)
{
    if (size() == 0) {
        return;
    }
    stopTyping(false);
    position = std::min(position, size() - 1);
    const std::size_t anchor = extending ? anchor_ : position;
    select(position, {std::min(anchor, position), std::max(anchor, position) - std::min(anchor, position) + 1});
    anchor_ = anchor;
    reveal(position);
    emit cursorMoved(position, extending);
}

void ByteView::paintEvent(QPaintEvent* /*event*/)
{
    if (!content_ || firstShown() >= size()) {
        return;
    }
    const std::size_t count =
        std::min(size() - firstShown(), static_cast<std::size_t>(wholeLinesShown() + 1) * perLine());
    const Range positions{firstShown(), count};
    QPainter painter(viewport());
    painter_.paint(painter, *content_, {geometry_, palette(), positions, selected_});
    if (positions.contains(cursor_)) {
        paintCursor(painter);
    }
}

void ByteView::paintCursor(QPainter& painter) const
{
    using enum HexGeometry::Area;
    if (pendingDigit_) {
        painter.fillRect(rectOf(cursor_, Hex), palette().base());
        painter.setPen(palette().color(QPalette::Text));
        painter_.paintText(painter, rectOf(cursor_, Hex), QString::number(*pendingDigit_, 16) + u'_');
    }
    for (const HexGeometry::Area area : {Hex, Text}) {
        if (area == Hex || geometry_.hasText()) {
            const qreal thickness = area == area_ && hasFocus() ? 2 : 1;
            painter.setPen(
                QPen(palette().color(QPalette::Text), thickness, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter.drawRect(
                rectOf(cursor_, area).adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2));
        }
    }
}

void ByteView::resizeEvent(QResizeEvent* /*event*/)
{
    layOutLines();
}

void ByteView::layOutLines()
{
    const std::size_t top = firstShown();
    const HexGeometry before = std::exchange(
        geometry_, leader_ ? leader_->geometry_ : HexGeometry::fitting(painter_.characterSize(), viewport()->width()));
    area_ = geometry_.hasText() ? area_ : HexGeometry::Area::Hex;
    const auto lines = static_cast<int>(alignUp(size(), perLine()) / perLine());
    verticalScrollBar()->setPageStep(wholeLinesShown());
    verticalScrollBar()->setRange(0, std::max(0, lines - wholeLinesShown()));
    if (geometry_ != before) {
        emit lineLayoutChanged();
        if (leader_ == nullptr) {
            verticalScrollBar()->setValue(static_cast<int>(top / perLine()));
        }
        viewport()->update();
    }
}

std::optional<std::ptrdiff_t> ByteView::stepFor(const QKeyEvent& event) const
{
    const std::ptrdiff_t line = geometry_.bytesPerLine();
    const auto column = static_cast<std::ptrdiff_t>(cursor_ % perLine());
    const auto all = static_cast<std::ptrdiff_t>(size());
    const bool control = event.modifiers().testFlag(Qt::ControlModifier);
    const std::map<int, std::ptrdiff_t> steps{
        {Qt::Key_Left, -1},
        {Qt::Key_Right, 1},
        {Qt::Key_Up, cursor_ < perLine() ? 0 : -line},
        {Qt::Key_Down, line},
        {Qt::Key_PageUp, -line * wholeLinesShown()},
        {Qt::Key_PageDown, line * wholeLinesShown()},
        {Qt::Key_Home, control ? -all : -column},
        {Qt::Key_End, control ? all : line - 1 - column},
    };
    const auto step = steps.find(event.key());
    return step == steps.end() ? std::nullopt : std::optional(step->second);
}

void ByteView::keyPressEvent(QKeyEvent* event)
{
    if (const std::optional<std::ptrdiff_t> step = stepFor(*event)) {
        const std::ptrdiff_t target = std::max<std::ptrdiff_t>(0, static_cast<std::ptrdiff_t>(cursor_) + *step);
        moveCursor(static_cast<std::size_t>(target), event->modifiers().testFlag(Qt::ShiftModifier));
    } else if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::SelectAll)) {
        select(cursor_, {0, size()});
    } else if (event->key() == Qt::Key_Escape || event->key() == Qt::Key_Backspace) {
        stopTyping(false);
    } else if (event->text().size() == 1 && event->text().front().isPrint() && mayType_ && !halted_ && size() != 0) {
        type(event->text().front());
    } else {
        event->ignore();
    }
    viewport()->update();
}

void ByteView::type(QChar character)
{
    reveal(cursor_);
    bool isDigit = false;
    const int digit = QString(character).toInt(&isDigit, 16);
    if (!(area_ == HexGeometry::Area::Hex ? isDigit : character.unicode() < 0x7f) || !mayType_(cursor_)) {
        return;
    }
    if (area_ == HexGeometry::Area::Text) {
        emit typed(cursor_, character.toLatin1());
    } else if (const std::optional<int> high = std::exchange(pendingDigit_, std::nullopt)) {
        emit typed(cursor_, static_cast<char>(*high << 4 | digit));
    } else {
        pendingDigit_ = digit;
    }
}

void ByteView::mousePressEvent(QMouseEvent* event)
{
    const std::size_t position = positionAt(event->position());
    if (event->button() == Qt::LeftButton || !selected_.contains(position)) {
        area_ = geometry_.hit(event->position()).area;
        moveCursor(position, event->modifiers().testFlag(Qt::ShiftModifier));
    }
}

void ByteView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons() == Qt::LeftButton && positionAt(event->position()) != cursor_) {
        moveCursor(positionAt(event->position()), true);
    }
}

void ByteView::contextMenuEvent(QContextMenuEvent* event)
{
    QMenu menu(this);
    menu.addAction(tr("&Copy as Hex"), QKeySequence::Copy, this, &ByteView::copy);
    menu.addAction(tr("Copy as &Text"), this, &ByteView::copyAsText);
    menu.exec(event->globalPos());
}

bool ByteView::viewportEvent(QEvent* event)
{
    if (event->type() != QEvent::ToolTip) {
        return QAbstractScrollArea::viewportEvent(event);
    }
    const auto* const help = static_cast<QHelpEvent*>(event);
    const std::size_t position = positionAt(help->pos());
    QString name;
    if (const auto offset = content_ && position < size() ? content_->offsetAt(position) : std::nullopt;
        offset && content_) {
        name = plainToolTip(hexOffset(*offset) + " · " +
                            oneLine(content_->image.describe(content_->image.locate(*offset))));
    }
    QToolTip::showText(help->globalPos(), name, viewport());
    return true;
}

std::size_t ByteView::firstShown() const
{
    return static_cast<std::size_t>(verticalScrollBar()->value()) * perLine();
}

int ByteView::wholeLinesShown() const
{
    return std::max(1, static_cast<int>(viewport()->height() / geometry_.lineHeight()));
}

std::size_t ByteView::positionAt(QPointF point) const
{
    const HexGeometry::Hit hit = geometry_.hit(point);
    return static_cast<std::size_t>(std::max(0, verticalScrollBar()->value() + hit.line)) * perLine() +
           static_cast<std::size_t>(hit.column);
}

QRectF ByteView::rectOf(std::size_t position, HexGeometry::Area area) const
{
    return geometry_.byteRect(static_cast<int>(position / perLine()) - verticalScrollBar()->value(),
                              static_cast<int>(position % perLine()), area);
}

} // namespace rowsmith
