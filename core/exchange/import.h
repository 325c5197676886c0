#pragma once

#include "core/exchange/pending_change.h"

namespace rowsmith {

struct ImportOptions {
    /// Makes the rows exactly the data's, in its order. Otherwise other rows stay, and new ones go at the end.
    bool replace = false;
    /// Such as "windows-1252". It is UTF-8 if this is empty, and a BOM overrides both.
    std::string encoding;
};

/// Works out what importing a CSV, TSV or JSON Lines file would do. Rows are matched by key, or by position where the
/// table has none. Throws Cancelled, or an Error that names the file, the line and the column.
PendingChange importFile(const TableFile& file, const QString& path, const ImportOptions& options = {},
                         const std::stop_token& stop = {});

/// As `importFile`, on bytes already read from `path`.
PendingChange importBytes(const TableFile& file, const QString& path, Bytes data, const ImportOptions& options = {},
                          const std::stop_token& stop = {});

} // namespace rowsmith
