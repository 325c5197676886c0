#pragma once

#include "core/formats/table_file.h"

namespace rowsmith {

/// What can be said of an entry without decoding it.
struct ListedEntry {
    Entry entry;
    /// Empty if no schema names it.
    std::string name;
    /// A format's name, "empty", or for other bytes their signature if they start with one.
    std::string kind;
    bool isTable = false;
};

std::vector<ListedEntry> listEntries(const TableFile& pack);

/// Every entry that is a table. Throws Error for one that is damaged, or whose schema does not fit.
std::vector<TableFile> tablesOf(const TableFile& pack);

/// The schemas' name for a file's entry; empty if they have none.
std::string nameOfEntry(const Source& pack, const Entry& entry);

/// "11.arms", or "0.1" for a nested entry with no name. Safe as part of a file's name.
std::string fileNameOfEntry(const TableFile& pack, std::string_view entry);

/// Writes an entry's bytes to `path`, which must not be the pack's own. Throws Error.
void extractEntry(const TableFile& pack, std::string_view entry, const QString& packPath, const QString& path);

} // namespace rowsmith
