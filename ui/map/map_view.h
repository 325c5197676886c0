#pragma once

#include "ui/map/map_camera.h"
#include "ui/models/map_picture.h"

#include <QTimer>
#include <QVariantAnimation>
#include <QWidget>

namespace rowsmith {

/// A map to pan and zoom. A frame only moves the last picture; a sharp one follows from another thread.
class MapView : public QWidget {
    Q_OBJECT

public:
    explicit MapView(Terrain terrain, QWidget* parent = nullptr);

    const Terrain& terrain() const { return terrain_; }
    void setTerrain(Terrain terrain);
    const MapStyle& mapStyle() const { return style_; }
    void setMapStyle(const MapStyle& style);
    void setLinesShown(bool shown);
    /// Whether a plain drag selects a region. With Shift it always does.
    void setDragSelects(bool selects);

    /// The cell to outline, and perhaps one of its samples.
    void setCurrent(std::optional<CellPoint> cell, std::optional<QPoint> sample);
    /// In sample coordinates; null if there is none.
    QRect region() const { return region_; }
    void setRegion(QRect samples);

    const MapCamera& camera() const { return camera_; }
    void moveCamera(const std::function<void(MapCamera&)>& move);
    /// Until the user next moves the camera, it stays fitted as the view is resized.
    void fitAll();
    /// Pans only if the point is out of sight.
    void reveal(QPointF sample);
    /// Whether the picture has caught up.
    bool isSharp() const { return picture_.shows(revision_, style_, camera_.window(devicePixelRatioF())); }

signals:
    /// In sample coordinates. From the keyboard, the point is the middle of the view.
    void pointed(QPointF sample);
    void picked(QPointF sample);
    void regionChanged();

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    enum class Drag : std::uint8_t { None, Undecided, Pan, Region };

    void refresh();
    void zoomSmoothly(double factor, QPointF point);
    void paintPicture(QPainter& painter, const MapPicture& picture) const;
    void paintTerrain(QPainter& painter) const;
    QPointF middle() const { return QRectF(rect()).center(); }

    Terrain terrain_;
    unsigned revision_ = 1;
    MapStyle style_;
    MapCamera camera_;
    bool fitted_ = true;
    bool linesShown_ = true;
    bool dragSelects_ = false;
    bool usingKeyboard_ = false;
    std::optional<CellPoint> currentCell_;
    std::optional<QPoint> currentSample_;
    QRect region_;
    QPoint regionAnchor_;
    Drag drag_ = Drag::None;
    QPointF lastPoint_;
    QPointF zoomPoint_;
    QVariantAnimation zoom_;
    /// While it runs, the old picture is stretched, and the cores are left to whatever resized the view.
    QTimer resizing_;
    MapPicture picture_;
    /// All of the map, coarsely, for the edges that a move uncovers.
    MapPicture overview_;
};

} // namespace rowsmith
