#pragma once

#include "core/table/column.h"

#include <array>
#include <vector>

namespace rowsmith {

using YamlPairs = std::vector<std::pair<std::string, std::string>>;

/// Text as a YAML value on one line, in quotes if it needs them.
std::string yamlScalar(const std::string& text);

/// `{key: value, key: value}`
std::string yamlMapping(const YamlPairs& pairs);

/// A column as an item of `fields`: its name, type and offset, then `more`, then any `show`, `ref` and `doc`.
std::string fieldYaml(const Column& column, const YamlPairs& more = {});

/// The spelling of each Show, in their order.
constexpr std::array<std::string_view, 5> showNames{"", "hex", "bits", "signed", "colour"};

} // namespace rowsmith
