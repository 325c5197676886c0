#include "ui/common/text_painter.h"

#include <QCoreApplication>
#include <QPainter>
#include <QTextLayout>

#include <cmath>
#include <map>

namespace rowsmith {

TextPainter& TextPainter::of(const QFont& font)
{
    static std::map<QFont, TextPainter> painters;
    if (painters.empty()) {
        // Fonts must go before the application does.
        qAddPostRoutine([] { painters.clear(); });
    }
    return painters.try_emplace(font, font).first->second;
}

TextPainter::TextPainter(const QFont& font) : font_(font), metrics_(font)
{
    const QRawFont raw = QRawFont::fromFont(font);
    run_.setRawFont(raw);
    QString characters;
    for (char16_t code = u' '; code < latin1Count; ++code) {
        if (QChar::isPrint(code)) {
            characters += code;
        }
    }
    const QList<quint32> glyphs = raw.glyphIndexesForString(characters);
    const QList<QPointF> advances = raw.advancesForGlyphIndexes(glyphs);
    for (qsizetype index = 0; index < advances.size(); ++index) {
        glyphs_[characters[index].unicode()] = glyphs[index];
        advances_[characters[index].unicode()] = advances[index].x();
    }
}

void TextPainter::draw(QPainter& painter, const QRect& room, const QString& text, QRgb ink, bool toRight)
{
    const int baseline = room.top() + (room.height() - metrics_.height() + 1) / 2 + metrics_.ascent();
    // How much of it fits, with and without an ellipsis.
    qreal width = 0;
    qsizetype beforeEllipsis = 0;
    qsizetype count = 0;
    for (; count < text.size() && isSimple(text[count]) && width <= room.width(); ++count) {
        width += advances_[text[count].unicode()];
        beforeEllipsis = width + 3 * advances_['.'] <= room.width() ? count + 1 : beforeEllipsis;
    }
    if (count < text.size() && width <= room.width()) {
        const Shaped& shown = shaped(text, room.width());
        const QPointF origin(toRight ? std::round(room.right() + 1 - shown.width) : room.left(), baseline);
        painter.setPen(QColor(ink));
        for (const QGlyphRun& run : shown.runs) {
            painter.drawGlyphRun(origin + shown.offset, run);
        }
        return;
    }
    const bool fits = width <= room.width();
    QPointF origin(fits && toRight ? std::round(room.right() + 1 - width) : room.left(), baseline);
    for (const QChar character : fits ? text : text.left(beforeEllipsis) + "...") {
        queue(origin, character, ink);
        origin.rx() += advances_[character.unicode()];
    }
    if (!batching_) {
        flush(painter);
    }
}

const TextPainter::Shaped& TextPainter::shaped(const QString& text, int room)
{
    const std::pair key(text, room);
    if (!shaped_.contains(key)) {
        QTextLayout layout(metrics_.elidedText(text, Qt::ElideRight, room), font_);
        layout.beginLayout();
        const QTextLine line = layout.createLine();
        layout.endLayout();
        shaped_.insert(
            key,
            new Shaped{layout.glyphRuns(), {-line.naturalTextRect().left(), -line.ascent()}, line.naturalTextWidth()});
    }
    return *shaped_[key];
}

void TextPainter::queue(QPointF origin, QChar character, QRgb ink)
{
    auto queue = std::ranges::find(queues_, ink, &Queue::ink);
    if (queue == queues_.end()) {
        queue = queues_.insert(queue, {ink});
    }
    queue->glyphs.push_back(glyphs_[character.cell()]);
    queue->origins.push_back(origin);
}

void TextPainter::flush(QPainter& painter)
{
    for (const auto& [ink, glyphs, origins] : queues_) {
        painter.setPen(QColor(ink));
        run_.setRawData(glyphs.data(), origins.data(), static_cast<int>(glyphs.size()));
        painter.drawGlyphRun({}, run_);
    }
    queues_.clear();
}

TextPainter::Batch::Batch(TextPainter& text, QPainter& painter) : text_(text), painter_(painter)
{
    text_.batching_ = true;
}

TextPainter::Batch::~Batch()
{
    text_.batching_ = false;
    text_.flush(painter_);
}

} // namespace rowsmith
