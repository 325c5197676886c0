#pragma once

#include "core/query/sheet.h"
#include "core/table/edit_builder.h"

namespace rowsmith {

/// Applies one of `+ - * /` and a number, such as `* 1.1`, to every cell of the areas. Integers are rounded to the
/// nearest, halves away from zero, and NaNs stay. Returns how many were rounded. `edit` is new, and on the sheet's
/// table.
std::size_t applyQuickOperation(EditBuilder& edit, const Sheet& sheet, const Areas& areas, std::string_view operation,
                                const std::stop_token& stop = {});

} // namespace rowsmith
