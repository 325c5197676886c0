#pragma once

#include "core/query/cell_matcher.h"
#include "core/workspace/hits.h"
#include "core/workspace/workspace.h"

namespace rowsmith {

/// Takes one table's hits. It is called from any thread, one call at a time, in the order of the folder's files.
using HitSink = std::function<void(Hits)>;

/// Finds the strings that match, and the text ids whose text in the workspace's language does. Unless the pattern is a
/// regular expression, it also finds the numbers that equal it.
///
/// It looks in every file, or `only` in one file or entry. Returns the damaged files, which it passes over.
/// Throws Error for an empty or malformed pattern, or Cancelled.
std::vector<Error> searchFolder(const Workspace& workspace, const TextPattern& pattern, const HitSink& found,
                                const std::optional<TableId>& only = {}, const std::stop_token& stop = {});

} // namespace rowsmith
