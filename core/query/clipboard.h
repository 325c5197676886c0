#pragma once

#include "core/query/sheet.h"
#include "core/table/edit_builder.h"

namespace rowsmith {

/// TSV in UTF-8, as a spreadsheet takes it. A single cell has no line ending.
/// Throws Error unless the areas close up into one rectangle.
std::string copyCells(const Sheet& sheet, const Areas& areas, const std::stop_token& stop = {});

/// Pastes TSV at the top left of each area, repeated down or across where it fits the area a whole number of times.
/// Rows past the sheet's end are added to the table, and an empty cell clears. `edit` is new, and on the sheet's table.
/// Returns the areas written. With no area, it adds rows from the first column on.
Areas pasteCopiedCells(EditBuilder& edit, const Sheet& sheet, Areas areas, std::string_view text,
                       const std::stop_token& stop = {});
/// The same for text that another program copied, where quotes that a cell did not need are part of it.
Areas pasteCells(EditBuilder& edit, const Sheet& sheet, Areas areas, std::string_view text,
                 const std::stop_token& stop = {});

/// The same for the numbers of a block, such as a map cell's heights, which cannot grow. Returns its new bytes.
std::string pasteIntoBlock(const Block& block, Bytes bytes, Areas areas, std::string_view text);

} // namespace rowsmith
