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

/// The schemas' name for a file's entry; empty if they have none.
std::string nameOfEntry(const Source& pack, const Entry& entry);

} // namespace rowsmith
