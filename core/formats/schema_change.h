#pragma once

#include "core/formats/table_file.h"

namespace rowsmith {

/// The same file read by another schema, or by none, with the same edits made.
///
/// `history` is every edit that can be undone or redone, oldest first, and `applied` of them are in effect. All hold
/// for the result too. Throws Error if the schema does not fit, or if one of them would no longer mean the same.
TableFile withSchema(const TableFile& file, std::shared_ptr<const Schema> schema, std::span<const Edit* const> history,
                     std::size_t applied);

/// The YAML of a schema that matches just this table and names nothing yet.
std::string blankSchemaFor(const TableFile& file);

} // namespace rowsmith
