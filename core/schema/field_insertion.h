#pragma once

#include "core/schema/yaml_text.h"

namespace rowsmith {

/// A schema's YAML with one more field, at the column's offset. All the other text stays as it is, and no other field
/// moves. `yaml` may be empty. `more` holds further keys of the field, such as `count` or `enum`.
///
/// Throws Error if `yaml` is faulty, or the field overlaps another, repeats a name or ends past `row_size`.
std::string withField(std::string_view yaml, const Column& field, const YamlPairs& more = {});

} // namespace rowsmith
