#include "ui/map/map_camera.h"

#include <algorithm>
#include <cmath>

namespace rowsmith {
namespace {

constexpr double worldSamples = cellsAcross * stepsInCell;
constexpr double farthest = 100 / worldSamples;
constexpr double nearest = 160;

} // namespace

MapWindow MapCamera::window(double devicePixelRatio) const
{
    const double step = 1 / (scale_ * devicePixelRatio);
    return {origin_ + QPointF(step, step) / 2, step,
            QSize(static_cast<int>(std::ceil(view_.width() * devicePixelRatio)),
                  static_cast<int>(std::ceil(view_.height() * devicePixelRatio)))};
}

void MapCamera::resize(QSizeF view)
{
    const QPointF middle = visibleSamples().center();
    view_ = view.expandedTo({1, 1});
    centreOn(middle);
}

void MapCamera::fit(const QRectF& samples)
{
    constexpr double filled = 0.94;
    if (!samples.isEmpty()) {
        scale_ = std::clamp(filled * std::min(view_.width() / samples.width(), view_.height() / samples.height()),
                            farthest, nearest);
        centreOn(samples.center());
    }
}

void MapCamera::centreOn(QPointF sample)
{
    origin_ = QPointF(std::clamp(sample.x(), 0.0, worldSamples), std::clamp(sample.y(), 0.0, worldSamples)) -
              QPointF(view_.width(), view_.height()) / (2 * scale_);
}

void MapCamera::panBy(QPointF pixels)
{
    centreOn(visibleSamples().center() - pixels / scale_);
}

void MapCamera::zoomBy(double factor, QPointF point)
{
    const QPointF held = toSample(point);
    scale_ = std::clamp(scale_ * factor, farthest, nearest);
    panBy(point - toView(held));
}

} // namespace rowsmith
