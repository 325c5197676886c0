#include "ui/hex/byte_painter.h"

#include "ui/common/colours.h"

#include <QFontMetricsF>
#include <QPainter>

#include <array>
#include <cmath>

namespace rowsmith {
namespace {

constexpr qreal leading = 4;

} // namespace

BytePainter::BytePainter(const QFont& font)
    : text_(TextPainter::of(font)), character_(std::ceil(QFontMetricsF(font).horizontalAdvance(u'0')),
                                               std::ceil(QFontMetricsF(font).height()) + leading)
{
}

std::vector<BytePainter::Glyph> BytePainter::layOut(const ByteContent& content, const Frame& frame)
{
    const Image& image = content.image;
    std::vector<Glyph> glyphs(frame.positions.size);
    std::string scratch;
    Bytes piece;
    Range pieceRange;
    Place place;
    QRgb background = 0;
    const QRgb plain = frame.palette.color(QPalette::Text).rgb();
    const QRgb quiet = colours::quietText(frame.palette).rgb();
    for (std::size_t index = 0; index < glyphs.size(); ++index) {
        Glyph& glyph = glyphs[index];
        const std::size_t position = frame.positions.start + index;
        glyph.offset = content.offsetAt(position);
        if (!glyph.offset) {
            continue;
        }
        const std::size_t offset = *glyph.offset;
        if (!pieceRange.contains(offset)) {
            piece = image.read({offset, std::min(glyphs.size(), image.size() - offset)}, scratch);
            pieceRange = {offset, piece.size()};
        }
        if (!place.range.contains(offset)) {
            place = image.locate(offset);
            const bool inRow = place.row && (place.part == Part::Cell || place.part == Part::Pointer);
            const std::size_t parity = inRow ? place.column.value_or(0) : place.section + place.item + place.detail;
            background = colours::partBackground(frame.palette, place.part, parity % 2 == 1).rgb();
        }
        glyph.value = static_cast<std::uint8_t>(piece[offset - pieceRange.start]);
        glyph.marked = content.isMarked(position, place);
        glyph.background = glyph.marked ? colours::differenceBackground(frame.palette).rgb() : background;
        glyph.ink = glyph.value == 0 && !glyph.marked ? quiet : plain;
        // A field stands out; a long run is only tinted, so that its structure and marks still show.
        if (frame.selected.contains(position) && frame.selected.size > 64) {
            glyph.background = colours::selected(frame.palette, QColor(glyph.background)).rgb();
            glyph.ink = plain;
        } else if (frame.selected.contains(position)) {
            glyph.background = colours::strongSelection(frame.palette).rgb();
            glyph.ink = qRgb(255, 255, 255);
        }
    }
    return glyphs;
}

void BytePainter::paint(QPainter& painter, const ByteContent& content, const Frame& frame) const
{
    const std::vector<Glyph> glyphs = layOut(content, frame);
    const int perLine = frame.geometry.bytesPerLine();
    const QBrush gap(colours::mix(frame.palette.color(QPalette::Base), frame.palette.color(QPalette::Text), 0.25F),
                     Qt::BDiagPattern);
    const QRgb quiet = colours::quietText(frame.palette).rgb();
    int addressed = -1;
    for (int index = 0, alikeFrom = 0; index < std::ssize(glyphs); ++index) {
        const Glyph& glyph = glyphs[static_cast<std::size_t>(index)];
        const int line = index / perLine;
        if (!glyph.offset) {
            painter.fillRect(frame.geometry.byteRect(line, index % perLine, HexGeometry::Area::Hex), gap);
            alikeFrom = index + 1;
            continue;
        }
        if (std::exchange(addressed, line) != line) {
            queueText(frame.geometry.addressRect(line), QString::number(*glyph.offset, 16).rightJustified(8, u'0'),
                      quiet);
        }
        queueByte(glyph, frame.geometry, line, index % perLine);
        // A run ends with its group of bytes, at the latest.
        const Glyph& next = glyphs[std::min(static_cast<std::size_t>(index) + 1, glyphs.size() - 1)];
        if (&next == &glyph || (index + 1) % HexGeometry::groupSize == 0 || !next.offset ||
            next.background != glyph.background || next.marked != glyph.marked) {
            paintBackground(painter, glyph, frame, line, alikeFrom % perLine, index % perLine);
            alikeFrom = index + 1;
        }
    }
    text_.flush(painter);
}

void BytePainter::paintText(QPainter& painter, const QRectF& cell, const QString& text) const
{
    queueText(cell, text, painter.pen().color().rgb());
    text_.flush(painter);
}

void BytePainter::queueText(const QRectF& cell, QStringView text, QRgb ink) const
{
    QPointF origin(std::round(cell.center().x() - static_cast<qreal>(text.size()) * character_.width() / 2),
                   cell.top() + leading / 2 + text_.ascent());
    for (const QChar character : text) {
        text_.queue(origin, character, ink);
        origin.rx() += character_.width();
    }
}

void BytePainter::queueByte(const Glyph& glyph, const HexGeometry& geometry, int line, int column) const
{
    constexpr std::u16string_view digits = u"0123456789abcdef";
    queueText(geometry.byteRect(line, column, HexGeometry::Area::Hex),
              std::array{digits[glyph.value >> 4], digits[glyph.value & 15U]}, glyph.ink);
    if (geometry.hasText()) {
        queueText(geometry.byteRect(line, column, HexGeometry::Area::Text), std::array{characterOf(glyph.value)},
                  glyph.ink);
    }
}

void BytePainter::paintBackground(QPainter& painter, const Glyph& glyph, const Frame& frame, int line, int first,
                                  int last)
{
    const auto runIn = [&](HexGeometry::Area area) {
        return frame.geometry.byteRect(line, first, area) | frame.geometry.byteRect(line, last, area);
    };
    const QRectF hex = runIn(HexGeometry::Area::Hex);
    painter.fillRect(hex, QColor(glyph.background));
    if (glyph.marked) {
        painter.fillRect(QRectF(hex.left(), hex.bottom() - 2, hex.width(), 2), colours::differenceInk(frame.palette));
    }
    if (frame.geometry.hasText()) {
        painter.fillRect(runIn(HexGeometry::Area::Text), QColor(glyph.background));
    }
}

} // namespace rowsmith
