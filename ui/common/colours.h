#pragma once

#include "core/formats/section.h"
#include "ui/models/cell_roles.h"

#include <QPalette>

/// Every colour that has a meaning. Backgrounds are faint tints of the palette's base, so its text stays legible.
namespace rowsmith::colours {

bool isDark(const QPalette& palette);
QColor mix(const QColor& base, const QColor& tint, float amount);

/// Text of less weight, still at a contrast of 4.5 to 1.
QColor quietText(const QPalette& palette);

QColor selected(const QPalette& palette, const QColor& background);

/// Dark enough for white text, whatever the palette.
QColor strongSelection(const QPalette& palette);

QColor markInk(CellMark mark);
QColor markBackground(const QPalette& palette, CellMark mark);
QColor faultBackground(const QPalette& palette);
QColor differenceInk(const QPalette& palette);
QColor differenceBackground(const QPalette& palette);

/// Neighbouring things of one kind alternate between two shades.
QColor partBackground(const QPalette& palette, Part part, bool alternate);

} // namespace rowsmith::colours
