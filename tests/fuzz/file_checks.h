#pragma once

#include "core/formats/table_file.h"

namespace rowsmith::fuzz {

/// A file that has opened encodes to its own bytes, and all that `info`, `check` and the hex pane ask of it works.
void requireFaithful(const TableFile& file);

/// Its table, with any edits, saves to bytes that read back as that table.
void requireSaves(const TableFile& file);

/// The file with a change, or nothing if it refuses the change.
std::optional<TableFile> changed(TableFile file, const Change& change);

/// A few changes that depend only on `salt`: a number, a string, a new row and a deleted one.
std::vector<Change> someChanges(const Table& table, std::uint64_t salt);

} // namespace rowsmith::fuzz
