#pragma once

#include "core/terrain/raster.h"

#include <QString>

namespace rowsmith {

enum class PngKind : std::uint8_t { Colour, Grey16 };

/// Writes `wholeMap` a strip at a time, so memory does not grow with the image. Replaces `path` whole or not at all,
/// and no binary file but a PNG. Throws Error if the map has no cells.
void exportMapImage(const Terrain& terrain, const MapStyle& style, PngKind kind, const QString& path,
                    const std::stop_token& stop = {});

} // namespace rowsmith
