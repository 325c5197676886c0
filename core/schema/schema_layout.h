#pragma once

#include "core/schema/schema.h"

namespace rowsmith {

/// The layout of rows that carry no description of their own, with a column for each byte that no field names.
/// Throws an Error that names the schema's line.
Layout layOut(const Schema& schema, std::size_t stride, RowTraits traits);

/// Adds a schema's enums, display forms, references and notes to a format's own columns, matched by name.
Layout annotate(const Schema& schema, const Layout& layout);

/// For a format whose columns have types but no names: names them in order, and may pick a key and mark integers
/// unsigned.
Layout nameColumns(const Schema& schema, const Layout& layout);

} // namespace rowsmith
