#pragma once

#include "core/query/sql.h"
#include "core/workspace/folder_change.h"

namespace rowsmith {

struct FolderSqlOutcome {
    std::optional<QueryResult> rows;
    /// For each table that a statement is aimed at. An edit may be empty.
    FolderChange changes;
};

/// As `runSql`, on the tables that `TableNames` names. A file loads only if a statement uses it, or if it is a pack.
FolderSqlOutcome runFolderSql(const Workspace& workspace, std::string_view sql, const std::stop_token& stop = {});

} // namespace rowsmith
