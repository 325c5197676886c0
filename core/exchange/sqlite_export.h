#pragma once

#include "core/exchange/sql_values.h"

#include <stop_token>

namespace rowsmith {

class Database;

/// Gathers tables in memory, then writes them as one SQLite database. Its calls throw Error or Cancelled.
class SqliteExport {
public:
    explicit SqliteExport(const std::stop_token& stop = {});
    ~SqliteExport();

    /// Values are as in queries, but plain whatever their display form, and a NaN is its text.
    void add(const std::string& name, const Table& table);
    /// Replaces `path` whole or not at all, and never a binary file of another kind.
    void save(const QString& path);

private:
    std::stop_token stop_;
    std::unique_ptr<Database> database_;
};

} // namespace rowsmith
