#pragma once

#include "core/mods/patch.h"

namespace rowsmith {

/// The lines that turn one table into the other. Throws Error if their columns or keys differ.
TablePatch makeTablePatch(TableName name, const Table& before, const Table& after, const std::stop_token& stop = {});

struct MadePatch {
    Patch patch;
    /// A line for each table or pack of which the patch gives every cell but not every byte.
    std::vector<std::string> notices;
};

/// From what `compareFiles` or `compareFolders` found. Throws Error for a difference that no patch can carry: a file or
/// entry that comes or goes, one that is no table, or a change that the format would refuse.
MadePatch makePatch(std::span<const FileDifference> differences, const std::stop_token& stop = {});

} // namespace rowsmith
