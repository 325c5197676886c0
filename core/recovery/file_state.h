#pragma once

#include "core/formats/table_file.h"

namespace rowsmith {

/// All that a save needs, for use on another thread.
struct FileState {
    TableFile file;
    /// For a pack, the entries that have been edited.
    std::vector<TableFile> tables;

    TableFile whole() const { return file.withTables(tables); }
};

} // namespace rowsmith
