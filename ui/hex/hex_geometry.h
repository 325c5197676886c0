#pragma once

#include <QRectF>

namespace rowsmith {

/// Where things lie in a hex dump: a line is an address, bytes in groups of eight, and the same bytes as characters.
/// Painting and hit testing share it, so they agree at any scale. Lines count from the first one shown.
class HexGeometry {
public:
    enum class Area : quint8 { Hex, Text };

    static constexpr int groupSize = 8;

    struct Hit {
        int line;
        int column;
        Area area;
    };

    HexGeometry(QSizeF character, int bytesPerLine, bool withText)
        : character_(character), bytesPerLine_(bytesPerLine), withText_(withText)
    {
    }

    /// The richest layout that fits a width.
    static HexGeometry fitting(QSizeF character, qreal width);

    int bytesPerLine() const { return bytesPerLine_; }
    bool hasText() const { return withText_; }
    qreal width() const;
    qreal lineHeight() const { return character_.height(); }

    QRectF addressRect(int line) const;
    /// Neighbours in a group touch, so that a field's background is one piece.
    QRectF byteRect(int line, int column, Area area) const;
    /// The nearest byte; the line is negative above the first.
    Hit hit(QPointF point) const;

    bool operator==(const HexGeometry&) const = default;

private:
    qreal left(int column, Area area) const;

    QSizeF character_;
    int bytesPerLine_;
    bool withText_;
};

} // namespace rowsmith
