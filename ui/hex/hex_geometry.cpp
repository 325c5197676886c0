#include "ui/hex/hex_geometry.h"

#include <cmath>

namespace rowsmith {
namespace {

// In characters.
constexpr qreal addressWidth = 10;
constexpr qreal byteWidth = 2.75;
constexpr qreal groupGap = 0.75;

} // namespace

HexGeometry HexGeometry::fitting(QSizeF character, qreal width)
{
    for (const auto& [count, withText] : {std::pair{32, true}, {16, true}, {16, false}, {8, true}}) {
        if (const HexGeometry geometry(character, count, withText); geometry.width() <= width) {
            return geometry;
        }
    }
    return {character, groupSize, false};
}

qreal HexGeometry::width() const
{
    return left(bytesPerLine_, withText_ ? Area::Text : Area::Hex);
}

QRectF HexGeometry::addressRect(int line) const
{
    return {0, line * lineHeight(), left(0, Area::Hex), lineHeight()};
}

QRectF HexGeometry::byteRect(int line, int column, Area area) const
{
    return {left(column, area), line * lineHeight(), (area == Area::Hex ? byteWidth : 1) * character_.width(),
            lineHeight()};
}

HexGeometry::Hit HexGeometry::hit(QPointF point) const
{
    const Area area = withText_ && point.x() >= left(bytesPerLine_, Area::Hex) ? Area::Text : Area::Hex;
    int column = 0;
    while (column + 1 < bytesPerLine_ && left(column + 1, area) <= point.x()) {
        ++column;
    }
    return {static_cast<int>(std::floor(point.y() / lineHeight())), column, area};
}

qreal HexGeometry::left(int column, Area area) const
{
    if (area == Area::Text) {
        return left(bytesPerLine_, Area::Hex) + (column + 0.5) * character_.width();
    }
    const int groupsBefore = column / groupSize;
    return (addressWidth + column * byteWidth + groupsBefore * groupGap) * character_.width();
}

} // namespace rowsmith
