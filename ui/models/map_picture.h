#pragma once

#include "core/terrain/raster.h"
#include "ui/models/latest_job.h"

#include <QImage>

namespace rowsmith {

/// A rendering of a map that catches up, off the UI thread, with whatever it was last asked to show.
/// Until it has, the previous one stays, with the place in the world that it shows.
class MapPicture : public QObject {
    Q_OBJECT

public:
    using QObject::QObject;

    /// `revision` tells one state of the terrain from another.
    void request(const Terrain& terrain, unsigned revision, const MapStyle& style, const MapWindow& window);

    /// Null until the first is done.
    const QImage& image() const { return image_; }
    const MapWindow& window() const { return shown_.window; }
    bool isCurrent() const { return shown_ == wanted_; }
    bool shows(unsigned revision, const MapStyle& style, const MapWindow& window) const
    {
        return shown_ == Request{revision, style, window};
    }

signals:
    void changed();

private:
    struct Request {
        unsigned revision = 0;
        MapStyle style;
        MapWindow window;

        bool operator==(const Request&) const = default;
    };

    void catchUp();

    std::optional<Terrain> terrain_;
    Request wanted_;
    Request shown_;
    QImage image_;
    QImage spare_;
    LatestJob job_;
};

} // namespace rowsmith
