#pragma once

#include "core/table/table.h"

#include <algorithm>

namespace rowsmith {

/// The stretches of neighbouring rows whose ids pass the test, in order.
template <typename Test>
std::vector<Range> runsOfRows(std::span<const RowId> ids, Test passes)
{
    std::vector<Range> runs;
    for (auto first = std::ranges::find_if(ids, passes), end = first; first != ids.end();
         first = std::find_if(end, ids.end(), passes)) {
        end = std::find_if_not(first, ids.end(), passes);
        runs.push_back({static_cast<std::size_t>(first - ids.begin()), static_cast<std::size_t>(end - first)});
    }
    return runs;
}

} // namespace rowsmith
