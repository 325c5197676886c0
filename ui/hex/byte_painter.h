#pragma once

#include "core/formats/image.h"
#include "ui/common/text_painter.h"
#include "ui/hex/hex_geometry.h"

#include <QFont>
#include <QPalette>

#include <functional>

class QPainter;

namespace rowsmith {

/// What a byte view shows: an image's bytes on a line of positions, which may have gaps.
struct ByteContent {
    Image image;
    std::size_t size;
    std::function<std::optional<std::size_t>(std::size_t position)> offsetAt;
    std::function<bool(std::size_t position, const Place& place)> isMarked;
};

/// An image's bytes with no gaps.
inline ByteContent wholeImage(const Image& image, std::function<bool(std::size_t, const Place&)> isMarked)
{
    return {image, image.size(), [](std::size_t position) { return position; }, std::move(isMarked)};
}

/// Draws the lines of a hex dump, coloured by structure.
class BytePainter {
public:
    struct Frame {
        HexGeometry geometry;
        QPalette palette;
        /// Starts a line.
        Range positions;
        Range selected;
    };

    explicit BytePainter(const QFont& font);

    QSizeF characterSize() const { return character_; }
    void paint(QPainter& painter, const ByteContent& content, const Frame& frame) const;
    void paintText(QPainter& painter, const QRectF& cell, const QString& text) const;

private:
    struct Glyph {
        std::optional<std::size_t> offset;
        std::uint8_t value = 0;
        QRgb background = 0;
        QRgb ink = 0;
        bool marked = false;
    };

    static std::vector<Glyph> layOut(const ByteContent& content, const Frame& frame);
    /// For bytes of one line that look alike.
    static void paintBackground(QPainter& painter, const Glyph& glyph, const Frame& frame, int line, int first,
                                int last);
    void queueByte(const Glyph& glyph, const HexGeometry& geometry, int line, int column) const;
    void queueText(const QRectF& cell, QStringView text, QRgb ink) const;

    TextPainter& text_;
    QSizeF character_;
};

/// A byte as the text column shows it.
inline QChar characterOf(std::uint8_t byte)
{
    return byte >= ' ' && byte < 0x7f ? QChar(byte) : QChar(u'·');
}

} // namespace rowsmith
