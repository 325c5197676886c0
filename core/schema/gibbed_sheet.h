#pragma once

#include "core/schema/schema.h"

namespace rowsmith {

/// One of Gibbed's `.sheet.toml` files as a schema, whose `text` is YAML for the same layout.
/// Throws an Error that names `path` and the sheet's line.
Schema parseSheet(std::string_view toml, const std::string& path);

} // namespace rowsmith
