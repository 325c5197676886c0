#pragma once

#include "app/cli/command.h"
#include "core/workspace/hits.h"

namespace rowsmith::cli {

/// A line for each hit: the table, the row's key, the column and the value, with tabs between.
void printHits(const std::string& table, const Hits& hits);

/// Names the damaged files, if any, because of which the hits may not be all.
Status reportUnread(const std::vector<Error>& unread);

} // namespace rowsmith::cli
