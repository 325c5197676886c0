#pragma once

#include <QCache>
#include <QFontMetrics>
#include <QGlyphRun>

#include <array>

class QPainter;

namespace rowsmith {

/// Draws short single lines in one font. Shaping text is most of what a frame costs, and Latin-1 data needs none, so
/// that is drawn glyph by glyph; anything else goes through Qt's layout.
class TextPainter {
public:
    /// Kept for each font that is asked for.
    static TextPainter& of(const QFont& font);

    explicit TextPainter(const QFont& font);

    /// Centred from top to bottom, and cut short with an ellipsis if too wide.
    void draw(QPainter& painter, const QRect& room, const QString& text, QRgb ink, bool toRight = false);

    /// While one lives, `draw` only gathers what it can, to be drawn at the end with one call for each colour.
    class Batch {
    public:
        Batch(TextPainter& text, QPainter& painter);
        Batch(const Batch&) = delete;
        Batch& operator=(const Batch&) = delete;
        ~Batch();

    private:
        TextPainter& text_;
        QPainter& painter_;
    };

    /// Queues an ASCII character or a middle dot, by the left end of its baseline, for `flush` to draw with the rest.
    void queue(QPointF origin, QChar character, QRgb ink);
    void flush(QPainter& painter);
    int ascent() const { return metrics_.ascent(); }

private:
    static constexpr std::size_t latin1Count = 256;

    struct Queue {
        QRgb ink;
        std::vector<quint32> glyphs;
        std::vector<QPointF> origins;
    };

    /// Text as Qt laid it out, about the left end of its baseline.
    struct Shaped {
        QList<QGlyphRun> runs;
        QPointF offset;
        qreal width;
    };

    const Shaped& shaped(const QString& text, int room);
    bool isSimple(QChar character) const
    {
        return character.unicode() < latin1Count && glyphs_[character.unicode()] != 0;
    }

    QFont font_;
    QFontMetrics metrics_;
    QGlyphRun run_;
    /// 0 for a character that is left to Qt.
    std::array<quint32, latin1Count> glyphs_{};
    std::array<qreal, latin1Count> advances_{};
    std::vector<Queue> queues_;
    /// By the text and its room. Most of a frame was in the one before.
    QCache<std::pair<QString, int>, Shaped> shaped_{2'048};
    bool batching_ = false;
};

} // namespace rowsmith
