#pragma once

#include "core/table/edit_builder.h"
#include "core/terrain/terrain.h"

#include <stop_token>

namespace rowsmith {

/// Makes a change to a map whole: blocks come and go with their flags, every copy of a changed edge sample follows,
/// and minHeight and maxHeight are worked out again. Throws Error for what the server would trip over.
void completeMapEdit(EditBuilder& edit);

/// Gives new rows the free cells nearest to their source, or for blank ones to the row before.
void placeNewCells(EditBuilder& edit, Range rows);

/// Replaces each height in a region of samples by what `newHeight` makes of it, rounded as the file stores it.
/// `terrain` is that of the draft. Returns the most that a height was rounded by.
/// Throws Error for a height that the file cannot hold.
double changeHeights(EditBuilder& edit, const Terrain& terrain, QRect samples,
                     const std::function<double(float)>& newHeight, const std::stop_token& stop = {});

} // namespace rowsmith
