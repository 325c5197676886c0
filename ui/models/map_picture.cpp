#include "ui/models/map_picture.h"

namespace rowsmith {

void MapPicture::request(const Terrain& terrain, unsigned revision, const MapStyle& style, const MapWindow& window)
{
    terrain_ = terrain;
    wanted_ = {revision, style, window};
    // One under way is let finish: during a drag, cancelling each for the next would never show any.
    if (!job_.isRunning()) {
        catchUp();
    }
}

void MapPicture::catchUp()
{
    if (isCurrent() || !terrain_) {
        return;
    }
    auto canvas = std::make_shared<QImage>(std::move(spare_));
    job_.start([this, terrain = *terrain_, request = wanted_, canvas](const std::stop_token& stop) {
        if (canvas->size() != request.window.size) {
            *canvas = QImage(request.window.size, QImage::Format_ARGB32_Premultiplied);
        }
        if (!canvas->isNull()) {
            paintMap(terrain, request.style, request.window, reinterpret_cast<Pixel*>(canvas->bits()), stop);
        }
        return [this, request, canvas] {
            spare_ = std::exchange(image_, std::move(*canvas));
            shown_ = request;
            catchUp();
            emit changed();
        };
    });
}

} // namespace rowsmith
