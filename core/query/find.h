#pragma once

#include "core/query/cell_matcher.h"
#include "core/query/sheet.h"
#include "core/table/edit_builder.h"

namespace rowsmith {

enum class FindDirection : std::uint8_t { Next, Previous };

/// The nearest matching cell of the areas after or before `from`, row by row and round the end, so that `from` itself
/// comes last. Both cells are the sheet's own. Names and display forms match too. Empty text matches nothing, unless it
/// is the whole cell.
std::optional<Cell> findCell(const Sheet& sheet, const Areas& areas, const TextPattern& pattern,
                             std::optional<Cell> from, FindDirection direction = FindDirection::Next,
                             const std::stop_token& stop = {});

/// Replaces every match in the areas, but for derived columns, and returns in how many cells. To replace one, give its
/// cell as the area. `edit` is new, and on the sheet's table.
std::size_t replaceInCells(EditBuilder& edit, const Sheet& sheet, const Areas& areas, const TextPattern& pattern,
                           const QString& replacement, const std::stop_token& stop = {});

} // namespace rowsmith
