#pragma once

#include "core/terrain/map_colours.h"
#include "core/terrain/terrain.h"

#include <QPointF>

#include <stop_token>

namespace rowsmith {

enum class MapLayer : std::uint8_t { Heights, Zones, Change };

struct MapStyle {
    MapLayer layer = MapLayer::Heights;
    /// The heights at the two ends of the ramp.
    float low = 0;
    float high = 1;
    /// The change in height at either end of the change ramp.
    float largestChange = 1;
    bool shading = true;
    bool roads = false;

    bool operator==(const MapStyle&) const = default;
};

/// A picture's place in the world: pixel (x, y) shows the sample coordinates `origin + step × (x, y)`.
struct MapWindow {
    QPointF origin;
    double step = 1;
    QSize size;

    bool operator==(const MapWindow&) const = default;
};

/// A pixel a sample, +X right and +Z down, cropped to the grids present.
inline MapWindow wholeMap(const Terrain& terrain)
{
    return {terrain.sampleBounds().topLeft(), 1, terrain.sampleBounds().size()};
}

/// The heights layer from the lowest sample to the highest.
MapStyle defaultStyle(const Terrain& terrain);

/// The most that any sample differs from the file as opened.
float largestChange(const Table& table);

/// Fills `pixels` line by line. Missing cells are transparent. The cost follows the window's size, not the map's.
void paintMap(const Terrain& terrain, const MapStyle& style, const MapWindow& window, Pixel* pixels,
              const std::stop_token& stop = {});

/// Heights scaled so that the style's low is 0 and its high 65,535. Where there is none, 0.
void paintGrey(const Terrain& terrain, const MapStyle& style, const MapWindow& window, std::uint16_t* pixels,
               const std::stop_token& stop = {});

} // namespace rowsmith
