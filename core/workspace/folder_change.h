#pragma once

#include "core/exchange/pending_change.h"
#include "core/workspace/workspace.h"

namespace rowsmith {

struct TableChange {
    /// The state that it applies to. A table that is not open yet can be opened from this one's file.
    TablePtr table;
    PendingChange change;
};

/// Changes that belong together, at most one a table. All have been checked, and none has been made.
using FolderChange = std::vector<TableChange>;

/// Throws an Error that names the file.
TableChange prepareChange(const TablePtr& table, const Change& change);

/// Writes the files that change: over the old ones, or below the folder `output` by their paths from the workspace's.
/// All are written and read back before any takes its place. Returns each one's path and content. Throws Error.
std::vector<std::pair<QString, TableFile>> saveChange(const Workspace& workspace, const FolderChange& changes,
                                                      const std::optional<QString>& output = {},
                                                      const std::stop_token& stop = {});

/// With any folders above it. Throws Error.
void makeFolder(const QString& path);

/// `error`, naming the table's file and any entry unless it names a file already.
Error errorIn(const TableId& table, const Error& error);

} // namespace rowsmith
