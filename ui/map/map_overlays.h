#pragma once

#include "ui/map/map_camera.h"

class QPainter;
class QPalette;

/// What a map view draws over the terrain.
namespace rowsmith::overlays {

/// Grid lines, and cell lines once they are far enough apart.
void paintLines(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const QPalette& palette);
/// From afar, an outline round each grid that has no neighbour and would be a mere speck.
void paintLoneGrids(QPainter& painter, const MapCamera& camera, const Terrain& terrain);
/// A dot for each sample once they are far enough apart, and nearer still its height.
void paintSamples(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const QPalette& palette);
/// Legible on any ground, and never too small to see.
void paintOutline(QPainter& painter, QRectF box, Qt::PenStyle style);
/// What the colours mean, a scale bar and the axes, at the bottom left.
void paintLegend(QPainter& painter, const MapCamera& camera, const Terrain& terrain, const MapStyle& style,
                 const QPalette& palette);

} // namespace rowsmith::overlays
