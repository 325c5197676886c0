#pragma once

#include "core/terrain/raster.h"

#include <QRectF>

namespace rowsmith {

/// Which part of the world a view shows. Points are in the view's pixels, or in sample coordinates.
class MapCamera {
public:
    QSizeF viewSize() const { return view_; }
    /// Pixels from one sample to the next.
    double scale() const { return scale_; }

    QPointF toView(QPointF sample) const { return (sample - origin_) * scale_; }
    QRectF toView(const QRectF& samples) const { return {toView(samples.topLeft()), samples.size() * scale_}; }
    QPointF toSample(QPointF point) const { return origin_ + point / scale_; }
    QRectF visibleSamples() const { return {origin_, view_ / scale_}; }
    /// A pixel for each of the screen's, at its centre.
    MapWindow window(double devicePixelRatio) const;

    /// Keeps the middle where it is.
    void resize(QSizeF view);
    void fit(const QRectF& samples);
    void centreOn(QPointF sample);
    void panBy(QPointF pixels);
    /// Keeps what is at `point` there.
    void zoomBy(double factor, QPointF point);

private:
    QSizeF view_{1, 1};
    QPointF origin_{sampleAt(0), sampleAt(0)};
    double scale_ = 1;
};

/// The box whose corners are the first and last of some samples.
inline QRectF spanOf(const QRect& samples)
{
    return {QPointF(samples.topLeft()), QPointF(samples.bottomRight())};
}

} // namespace rowsmith
