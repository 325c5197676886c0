#include "ui/map/map_view.h"

#include "ui/common/colours.h"
#include "ui/map/map_overlays.h"

#include <QApplication>
#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace rowsmith {
namespace {

QRect boxBetween(QPoint one, QPoint other)
{
    return QRect(one, one) | QRect(other, other);
}

QRectF samplesShownBy(const MapWindow& window)
{
    return {window.origin - QPointF(window.step, window.step) / 2, QSizeF(window.size) * window.step};
}

} // namespace

MapView::MapView(Terrain terrain, QWidget* parent) : QWidget(parent), terrain_(std::move(terrain))
{
    setAccessibleName(tr("Map"));
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setAttribute(Qt::WA_OpaquePaintEvent);
    setMinimumSize(120, 80);
    resizing_.setSingleShot(true);
    resizing_.setInterval(30);
    connect(&resizing_, &QTimer::timeout, this, &MapView::refresh);
    zoom_.setDuration(120);
    zoom_.setEasingCurve(QEasingCurve::OutQuad);
    connect(&zoom_, &QVariantAnimation::valueChanged, this, [this](const QVariant& scale) {
        if (zoom_.state() == QAbstractAnimation::Running) {
            moveCamera([&](MapCamera& camera) { camera.zoomBy(scale.toDouble() / camera.scale(), zoomPoint_); });
        }
    });
    connect(&picture_, &MapPicture::changed, this, [this] {
        refresh();
        update();
    });
}

void MapView::setTerrain(Terrain terrain)
{
    terrain_ = std::move(terrain);
    ++revision_;
    // The picture is asked for once this has been painted, and so with any new style.
    update();
}

void MapView::setMapStyle(const MapStyle& style)
{
    style_ = style;
    update();
}

void MapView::setLinesShown(bool shown)
{
    linesShown_ = shown;
    update();
}

void MapView::setDragSelects(bool selects)
{
    dragSelects_ = selects;
    setCursor(selects ? Qt::CrossCursor : Qt::ArrowCursor);
}

void MapView::setCurrent(std::optional<CellPoint> cell, std::optional<QPoint> sample)
{
    constexpr int outlineRoom = 12;
    for (const std::optional<CellPoint>& outlined : {std::exchange(currentCell_, cell), cell}) {
        if (outlined) {
            const QRectF box = camera_.toView(spanOf(samplesOf(*outlined)));
            update(
                (box.adjusted(-outlineRoom, -outlineRoom, outlineRoom, outlineRoom) & QRectF(rect())).toAlignedRect());
        }
    }
    currentSample_ = sample;
}

void MapView::setRegion(QRect samples)
{
    region_ = samples & terrain_.sampleBounds();
    update();
    emit regionChanged();
}

void MapView::moveCamera(const std::function<void(MapCamera&)>& move)
{
    move(camera_);
    fitted_ = false;
    refresh();
    update();
}

void MapView::fitAll()
{
    zoom_.stop();
    moveCamera([this](MapCamera& camera) { camera.fit(spanOf(terrain_.cellBounds())); });
    fitted_ = true;
}

void MapView::reveal(QPointF sample)
{
    if (isVisible() && !QRectF(rect()).adjusted(6, 6, -6, -6).contains(camera_.toView(sample)) && !fitted_) {
        moveCamera([sample](MapCamera& camera) { camera.centreOn(sample); });
    }
}

void MapView::refresh()
{
    constexpr int overviewSize = 384;
    if (!isVisible() || resizing_.isActive()) {
        return;
    }
    picture_.request(terrain_, revision_, style_, camera_.window(devicePixelRatioF()));
    if (const QRectF all = spanOf(terrain_.cellBounds()); picture_.isCurrent() && !terrain_.sampleBounds().isEmpty()) {
        const double step = std::max(all.width(), all.height()) / overviewSize;
        overview_.request(terrain_, revision_, style_,
                          {all.topLeft() + QPointF(step, step) / 2, step, (all.size() / step).toSize()});
    }
}

void MapView::zoomSmoothly(double factor, QPointF point)
{
    const double from = zoom_.state() == QAbstractAnimation::Running ? zoom_.endValue().toDouble() : camera_.scale();
    zoom_.stop();
    zoomPoint_ = point;
    zoom_.setStartValue(camera_.scale());
    zoom_.setEndValue(from * factor);
    zoom_.start();
}

void MapView::paintPicture(QPainter& painter, const MapPicture& picture) const
{
    // Only the part in sight, since at a high zoom the rest lies millions of pixels away.
    const QRectF shown = samplesShownBy(picture.window());
    const QRectF part = shown & camera_.visibleSamples();
    if (!picture.image().isNull() && !part.isEmpty()) {
        const double step = picture.window().step;
        painter.drawImage(camera_.toView(part), picture.image(),
                          QRectF((part.topLeft() - shown.topLeft()) / step, part.size() / step));
    }
}

void MapView::paintTerrain(QPainter& painter) const
{
    // Hatching shows where there is no cell, whatever the colours around it.
    const QColor ground = palette().color(QPalette::Base);
    QImage hatch(64, 64, QImage::Format_RGB32);
    hatch.fill(ground);
    QPainter(&hatch).fillRect(hatch.rect(),
                              QBrush(colours::mix(ground, palette().color(QPalette::Text), 0.14F), Qt::BDiagPattern));
    painter.fillRect(rect(), hatch);
    if (picture_.window() != camera_.window(devicePixelRatioF())) {
        painter.setClipRegion(QRegion(rect()) -
                              (camera_.toView(samplesShownBy(picture_.window())) & QRectF(rect())).toRect());
        paintPicture(painter, overview_);
        painter.setClipping(false);
    }
    paintPicture(painter, picture_);
}

void MapView::paintEvent(QPaintEvent* /*event*/)
{
    QMetaObject::invokeMethod(this, &MapView::refresh, Qt::QueuedConnection);
    QPainter painter(this);
    paintTerrain(painter);
    QFont small = font();
    small.setPointSizeF(0.9 * fontInfo().pointSizeF());
    painter.setFont(small);
    if (linesShown_) {
        overlays::paintLines(painter, camera_, terrain_, palette());
    }
    overlays::paintLoneGrids(painter, camera_, terrain_);
    if (currentCell_) {
        overlays::paintOutline(painter, camera_.toView(spanOf(samplesOf(*currentCell_))), Qt::SolidLine);
    }
    if (currentSample_ && camera_.scale() >= 2) {
        overlays::paintOutline(painter, {camera_.toView(QPointF(*currentSample_)) - QPointF(5, 5), QSizeF(10, 10)},
                               Qt::SolidLine);
    }
    if (!region_.isEmpty()) {
        overlays::paintOutline(painter, camera_.toView(spanOf(region_).adjusted(-0.5, -0.5, 0.5, 0.5)), Qt::DashLine);
    }
    overlays::paintSamples(painter, camera_, terrain_, palette());
    if (usingKeyboard_ && hasFocus()) {
        overlays::paintOutline(painter, {middle(), QSizeF()}, Qt::DotLine);
    }
    overlays::paintLegend(painter, camera_, terrain_, style_, palette());
}

void MapView::resizeEvent(QResizeEvent* /*event*/)
{
    if (!picture_.image().isNull()) {
        resizing_.start();
    }
    camera_.resize(size());
    if (fitted_) {
        fitAll();
    }
}

void MapView::wheelEvent(QWheelEvent* event)
{
    zoomSmoothly(std::exp2(event->angleDelta().y() / 240.0), event->position());
}

void MapView::mousePressEvent(QMouseEvent* event)
{
    usingKeyboard_ = false;
    lastPoint_ = event->position();
    regionAnchor_ = camera_.toSample(lastPoint_).toPoint();
    drag_ = event->button() == Qt::LeftButton ? Drag::Undecided : Drag::Pan;
}

void MapView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF point = event->position();
    if (drag_ == Drag::Undecided && (point - lastPoint_).manhattanLength() >= QApplication::startDragDistance() / 2.0) {
        drag_ = dragSelects_ || event->modifiers().testFlag(Qt::ShiftModifier) ? Drag::Region : Drag::Pan;
    }
    if (drag_ == Drag::Pan) {
        moveCamera([&](MapCamera& camera) { camera.panBy(point - std::exchange(lastPoint_, point)); });
    } else if (drag_ == Drag::Region) {
        setRegion(boxBetween(regionAnchor_, camera_.toSample(point).toPoint()));
    }
    emit pointed(camera_.toSample(point));
}

void MapView::mouseReleaseEvent(QMouseEvent* event)
{
    if (std::exchange(drag_, Drag::None) == Drag::Undecided) {
        setRegion({});
        emit picked(camera_.toSample(event->position()));
    }
}

void MapView::keyPressEvent(QKeyEvent* event)
{
    const QMap<int, QPointF> arrows{
        {Qt::Key_Left, {1, 0}}, {Qt::Key_Right, {-1, 0}}, {Qt::Key_Up, {0, 1}}, {Qt::Key_Down, {0, -1}}};
    const int key = event->key();
    if (arrows.contains(key)) {
        const bool selecting = event->modifiers().testFlag(Qt::ShiftModifier);
        if (selecting && region_.isEmpty()) {
            regionAnchor_ = camera_.toSample(middle()).toPoint();
        }
        moveCamera([&](MapCamera& camera) { camera.panBy(arrows[key] * std::max(24.0, std::floor(camera.scale()))); });
        if (selecting) {
            setRegion(boxBetween(regionAnchor_, camera_.toSample(middle()).toPoint()));
        }
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomSmoothly(key == Qt::Key_Minus ? 0.5 : 2, middle());
    } else if (key == Qt::Key_Home) {
        fitAll();
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter || key == Qt::Key_Space) {
        emit picked(camera_.toSample(middle()));
    } else if (key == Qt::Key_Escape) {
        setRegion({});
    } else {
        event->ignore();
        return;
    }
    usingKeyboard_ = true;
    update();
    emit pointed(camera_.toSample(middle()));
}

} // namespace rowsmith
