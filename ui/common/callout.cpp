#include "ui/common/callout.h"

#include "ui/common/colours.h"

#include <QEvent>
#include <QPainter>

namespace rowsmith {

Callout::Callout(QWidget* owner) : QLabel(owner), owner_(owner)
{
    setTextFormat(Qt::PlainText);
    setWordWrap(true);
    setMargin(8);
    setForegroundRole(QPalette::Text);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    hide();
    timeout_.setSingleShot(true);
    connect(&timeout_, &QTimer::timeout, this, &QWidget::hide);
    connect(owner, &QObject::destroyed, this, &QObject::deleteLater);
    owner->installEventFilter(this);
}

void Callout::showBeside(const QWidget& widget, QRect target, const QString& text)
{
    QWidget* const window = owner_->window();
    setParent(window);
    setText(text);
    const int width = std::min(
        {fontMetrics().horizontalAdvance(text) + 3 * margin(), 64 * fontMetrics().averageCharWidth(), window->width()});
    resize(width, heightForWidth(width));
    target.moveTopLeft(widget.mapTo(window, target.topLeft()));
    const bool fitsBelow = target.bottom() + 3 + height() <= window->height();
    move(std::clamp(target.left(), 0, window->width() - width),
         fitsBelow ? target.bottom() + 3 : target.top() - 3 - height());
    show();
    raise();
    timeout_.start(std::chrono::seconds(10));
}

void Callout::paintEvent(QPaintEvent* event)
{
    const QColor red(0xd9, 0x3a, 0x3a);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(red);
    painter.setBrush(colours::faultBackground(palette()));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    painter.end();
    QLabel::paintEvent(event);
}

bool Callout::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Hide) {
        hide();
    }
    return false;
}

} // namespace rowsmith
