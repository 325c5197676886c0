#pragma once

#include "core/mods/patch_applying.h"

namespace rowsmith {

/// The path of a file that a patch names. Throws Error if it would lie outside `folder`, also by a symbolic link.
QString pathWithin(const QString& folder, const std::string& name);

/// Makes a patch for one file a patch for `file`, whatever either is called. A patch for one table also serves that
/// table in or out of its pack. Throws Error if it is for several files, or for other entries than the one given.
Patch aimedAt(Patch patch, const TableFile& file);

/// Each file by name, with its patched table, or for a pack with its patched entries.
std::map<std::string, TableFile> patchedFiles(std::span<const PatchedTable> tables,
                                              const std::function<TableFile(const std::string&)>& fileNamed);

/// Saves files under their names in a folder, which is made if need be. None replaces an old file before all have been
/// written and read back. Throws Error.
void saveWithin(const QString& folder, const std::map<std::string, TableFile>& files, const std::stop_token& stop = {});

} // namespace rowsmith
