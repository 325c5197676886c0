#pragma once

#include "core/exchange/pending_change.h"
#include "core/exchange/sql_values.h"
#include "core/query/query_result.h"
#include "core/query/sheet.h"

namespace rowsmith {

struct SqlTable {
    TableFile file;
    ShownForms forms;
};

/// The tables that statements may name.
struct SqlCatalog {
    /// They differ by more than letter case. See `sqlTableName`, and for a table's columns `sqlColumnNames`.
    std::vector<std::string> names;
    /// Called only for a table that a statement uses, once, on the thread that runs it. It may throw.
    std::function<SqlTable(const std::string& name)> open;
};

struct SqlOutcome {
    /// Of the last statement that gives rows.
    std::optional<QueryResult> rows;
    /// By name, for each table that an UPDATE, INSERT or DELETE is aimed at. An edit may be empty.
    std::map<std::string, PendingChange> changes;
};

/// Runs statements, parted by semicolons, on snapshots. Nothing changes until the caller applies the edits.
/// Throws Error or Cancelled.
SqlOutcome runSql(const SqlCatalog& catalog, std::string_view sql, const std::stop_token& stop = {});

/// A table's or column's name as a user would type it: in quotes only if it needs them.
std::string nameForTyping(const std::string& name);

} // namespace rowsmith
