#pragma once

#include "core/query/sheet.h"
#include "core/table/edit_builder.h"

namespace rowsmith {

/// Zero or the empty string, never null.
Value blankValue(const Column& column);

// In each of these, `edit` is new and on the sheet's table, and derived columns are passed over.

void clearCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop = {});

/// Gives cells the values that the file had. Rows added since are left alone.
void revertCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop = {});

/// Copies each area's first row to its others. An area of one row takes the row above.
void fillDown(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const std::stop_token& stop = {});

enum class SeriesStep : std::uint8_t { One, AsFirstTwoCells };

/// Counts on from the first number in each column of each area.
void fillSeries(EditBuilder& edit, const Sheet& sheet, const Areas& areas, SeriesStep step,
                const std::stop_token& stop = {});

} // namespace rowsmith
