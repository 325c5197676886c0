#pragma once

#include "core/schema/schema.h"

namespace rowsmith {

/// The layout of rows that carry no description of their own. Throws an Error that names the schema's line.
Layout layOut(const Schema& schema, std::size_t stride, RowTraits traits);

/// Adds a schema's enums, display forms, references and notes to a format's own columns, matched by name.
Layout annotate(const Schema& schema, const Layout& layout);

} // namespace rowsmith
