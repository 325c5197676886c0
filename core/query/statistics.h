#pragma once

#include "core/query/sheet.h"

#include <stop_token>

namespace rowsmith {

struct Statistics {
    std::size_t cells = 0;
    /// Integers and floats, as they are shown. NaNs do not count.
    std::size_t numbers = 0;
    /// Empty if there are no numbers. A sum that is not exact has 15 digits.
    std::string sum;
    std::string minimum;
    std::string maximum;
};

Statistics statisticsOf(const Sheet& sheet, const Areas& areas, const std::stop_token& stop = {});

/// For each column, whether it is 0 or empty in every row.
std::vector<bool> blankColumns(const Table& table, const std::stop_token& stop = {});

} // namespace rowsmith
