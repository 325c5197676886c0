#pragma once

#include "core/schema/schema.h"

#include <span>

namespace rowsmith {

/// One of resources/schemas, with what its first lines say.
struct BundledSchema {
    std::string_view name;
    /// It is for `entry` of the packs whose names start so, or else for whatever starts with `magic`.
    std::string_view packPrefix;
    std::string_view entry;
    std::string_view magic;
    std::string_view yaml;
};

std::span<const BundledSchema> bundledSchemas();

/// One of `bundledSchemas()`, parsed on first use.
std::shared_ptr<const Schema> parsedSchema(const BundledSchema& bundled);

} // namespace rowsmith
