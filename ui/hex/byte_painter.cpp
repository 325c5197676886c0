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
    QColor background;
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
            background = colours::partBackground(frame.palette, place.part, parity % 2 == 1);
        }
        glyph.value = static_cast<std::uint8_t>(piece[offset - pieceRange.start]);
        glyph.marked = content.isMarked(position, place);
        glyph.background = glyph.marked ? colours::differenceBackground(frame.palette) : background;
        glyph.ink = glyph.value == 0 && !glyph.marked ? quiet : plain;
        // A field stands out; a long run is only tinted, so that its structure and marks still show.
        if (frame.selected.contains(position) && frame.selected.size > 64) {
            glyph.background = colours::selected(frame.palette, glyph.background);
            glyph.ink = plain;
        } else if (frame.selected.contains(position)) {
            glyph.background = colours::strongSelection(frame.palette);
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
    QList<QRgb> inks;
    int addressed = -1;
    for (int index = 0; index < std::ssize(glyphs); ++index) {
        const Glyph& glyph = glyphs[static_cast<std::size_t>(index)];
        const int line = index / perLine;
        if (!glyph.offset) {
            painter.fillRect(frame.geometry.byteRect(line, index % perLine, HexGeometry::Area::Hex), gap);
            continue;
        }
        if (std::exchange(addressed, line) != line) {
            queueText(frame.geometry.addressRect(line), QString::number(*glyph.offset, 16).rightJustified(8, u'0'));
        }
        paintBackground(painter, glyph, frame, line, index % perLine);
        if (!inks.contains(glyph.ink)) {
            inks.append(glyph.ink);
        }
    }
    painter.setPen(colours::quietText(frame.palette));
    text_.flush(painter);
    for (const QRgb ink : inks) {
        for (int index = 0; index < std::ssize(glyphs); ++index) {
            if (const Glyph& glyph = glyphs[static_cast<std::size_t>(index)]; glyph.offset && glyph.ink == ink) {
                queueByte(glyph.value, frame.geometry, index / perLine, index % perLine);
            }
        }
        painter.setPen(QColor(ink));
        text_.flush(painter);
    }
}

void BytePainter::paintText(QPainter& painter, const QRectF& cell, const QString& text) const
{
    queueText(cell, text);
    text_.flush(painter);
}

void BytePainter::queueText(const QRectF& cell, QStringView text) const
{
    QPointF origin(std::round(cell.center().x() - static_cast<qreal>(text.size()) * character_.width() / 2),
                   cell.top() + leading / 2 + text_.ascent());
    for (const QChar character : text) {
        text_.queue(origin, character);
        origin.rx() += character_.width();
    }
}

void BytePainter::queueByte(std::uint8_t value, const HexGeometry& geometry, int line, int column) const
{
    constexpr std::u16string_view digits = u"0123456789abcdef";
    queueText(geometry.byteRect(line, column, HexGeometry::Area::Hex),
              std::array{digits[value >> 4], digits[value & 15U]});
    if (geometry.hasText()) {
        queueText(geometry.byteRect(line, column, HexGeometry::Area::Text), std::array{characterOf(value)});
    }
}

void BytePainter::paintBackground(QPainter& painter, const Glyph& glyph, const Frame& frame, int line, int column)
{
    const QRectF hex = frame.geometry.byteRect(line, column, HexGeometry::Area::Hex);
    painter.fillRect(hex, glyph.background);
    if (glyph.marked) {
        painter.fillRect(QRectF(hex.left(), hex.bottom() - 2, hex.width(), 2), colours::differenceInk(frame.palette));
    }
    if (frame.geometry.hasText()) {
        painter.fillRect(frame.geometry.byteRect(line, column, HexGeometry::Area::Text), glyph.background);
    }
}

} // namespace rowsmith
