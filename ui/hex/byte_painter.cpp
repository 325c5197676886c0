#include "ui/hex/byte_painter.h"

#include "ui/common/colours.h"

#include <QFontMetricsF>
#include <QPainter>

namespace rowsmith {
namespace {

constexpr qreal leading = 4;

} // namespace

BytePainter::BytePainter(const QFont& font)
    : font_(font), character_(std::ceil(QFontMetricsF(font).horizontalAdvance(u'0')),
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
    const QColor quiet = colours::quietText(frame.palette);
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
            const bool inRow = place.part == Part::Cell || place.part == Part::Pointer;
            const std::size_t parity = inRow ? place.column.value_or(0) : place.section + place.item + place.detail;
            background = colours::partBackground(frame.palette, place.part, parity % 2 == 1);
        }
        glyph.value = static_cast<std::uint8_t>(piece[offset - pieceRange.start]);
        glyph.marked = content.isMarked(position, place);
        glyph.background = glyph.marked ? colours::differenceBackground(frame.palette) : background;
        glyph.ink = glyph.value == 0 && !glyph.marked ? quiet : frame.palette.color(QPalette::Text);
        // A field stands out; a long run is only tinted, so that its structure and marks still show.
        if (frame.selected.contains(position) && frame.selected.size > 64) {
            glyph.background = colours::selected(frame.palette, glyph.background);
            glyph.ink = frame.palette.color(QPalette::Text);
        } else if (frame.selected.contains(position)) {
            glyph.background = colours::strongSelection(frame.palette);
            glyph.ink = Qt::white;
        }
    }
    return glyphs;
}

void BytePainter::paint(QPainter& painter, const ByteContent& content, const Frame& frame) const
{
    painter.setFont(font_);
    const std::vector<Glyph> glyphs = layOut(content, frame);
    const int perLine = frame.geometry.bytesPerLine();
    int addressed = -1;
    for (int index = 0; index < std::ssize(glyphs); ++index) {
        const Glyph& glyph = glyphs[static_cast<std::size_t>(index)];
        const int line = index / perLine;
        if (!glyph.offset) {
            painter.fillRect(
                frame.geometry.byteRect(line, index % perLine, HexGeometry::Area::Hex),
                QBrush(colours::mix(frame.palette.color(QPalette::Base), frame.palette.color(QPalette::Text), 0.25F),
                       Qt::BDiagPattern));
            continue;
        }
        if (std::exchange(addressed, line) != line) {
            painter.setPen(colours::quietText(frame.palette));
            paintText(painter, frame.geometry.addressRect(line),
                      QString::number(*glyph.offset, 16).rightJustified(8, u'0'));
        }
        paintByte(painter, glyph, frame, line, index % perLine);
    }
}

void BytePainter::paintText(QPainter& painter, const QRectF& cell, const QString& text) const
{
    painter.setFont(font_);
    painter.drawText(cell, Qt::AlignCenter, text);
}

void BytePainter::paintByte(QPainter& painter, const Glyph& glyph, const Frame& frame, int line, int column) const
{
    QStaticText& digits = digits_[glyph.value];
    QStaticText& character = characters_[glyph.value];
    if (digits.text().isEmpty()) {
        digits.setText(QString::number(glyph.value, 16).rightJustified(2, u'0'));
        character.setTextFormat(Qt::PlainText);
        character.setText(characterOf(glyph.value));
    }
    painter.setPen(glyph.ink);
    const QRectF hex = frame.geometry.byteRect(line, column, HexGeometry::Area::Hex);
    painter.fillRect(hex, glyph.background);
    painter.drawStaticText(hex.topLeft() + QPointF(hex.width() / 2 - character_.width(), leading / 2), digits);
    if (glyph.marked) {
        painter.fillRect(QRectF(hex.left(), hex.bottom() - 2, hex.width(), 2), colours::differenceInk(frame.palette));
    }
    if (frame.geometry.hasText()) {
        const QRectF text = frame.geometry.byteRect(line, column, HexGeometry::Area::Text);
        painter.fillRect(text, glyph.background);
        painter.drawStaticText(text.topLeft() + QPointF(0, leading / 2), character);
    }
}

} // namespace rowsmith
