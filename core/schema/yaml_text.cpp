#include "core/schema/yaml_text.h"

#include <fmt/format.h>
#include <yaml-cpp/emitter.h>

namespace rowsmith {

std::string yamlScalar(const std::string& text)
{
    // Within brackets the rules for quoting are strictest, so what is written there holds anywhere.
    YAML::Emitter out;
    out << YAML::Flow << YAML::BeginSeq;
    // The emitter leaves a question mark bare, and its own parser then stops at it.
    if (text.find('?') != std::string::npos) {
        out << YAML::DoubleQuoted;
    }
    out << text << YAML::EndSeq;
    return {out.c_str() + 1, out.size() - 2};
}

std::string yamlMapping(const YamlPairs& pairs)
{
    std::string text;
    for (const auto& [key, value] : pairs) {
        text += fmt::format("{}{}: {}", text.empty() ? "" : ", ", key, yamlScalar(value));
    }
    return '{' + text + '}';
}

std::string fieldYaml(const Column& column, const YamlPairs& more)
{
    YamlPairs pairs{{"name", column.name},
                    {"type", column.kind == Kind::String ? "str_ofs64" : column.typeName()},
                    {"offset", fmt::format("0x{:02x}", column.offset)}};
    pairs.insert(pairs.end(), more.begin(), more.end());
    const std::string show(showNames.at(static_cast<std::size_t>(column.show)));
    for (const auto& pair : YamlPairs{{"show", show}, {"ref", column.ref}, {"doc", column.doc}}) {
        if (!pair.second.empty()) {
            pairs.push_back(pair);
        }
    }
    return yamlMapping(pairs);
}

} // namespace rowsmith
