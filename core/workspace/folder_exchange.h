#pragma once

#include "core/exchange/export.h"
#include "core/exchange/import.h"
#include "core/workspace/folder_change.h"

namespace rowsmith {

/// Exports every table: into one database, or else below the folder `path`, laid out as the workspace is and with a
/// folder for each pack. Returns how many. Throws Error before it writes anything if a file is damaged.
std::size_t exportFolder(const Workspace& workspace, const QString& path, std::optional<ExportFormat> format = {},
                         const std::stop_token& stop = {});

/// Works out what importing each CSV, TSV and JSON Lines file below `path` would do to the table that exports under
/// its name. Throws Error, also for a file that fits no table and for two that fit the same.
FolderChange importFolder(const Workspace& workspace, const QString& path, const ImportOptions& options = {},
                          const std::stop_token& stop = {});

} // namespace rowsmith
