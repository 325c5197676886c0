#include "core/schema/schema.h"

#include "core/bytes/file.h"
#include "core/table/number_text.h"
#include "core/table/text_encoding.h"

#include <fmt/format.h>
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <set>

namespace rowsmith {
namespace {

int lineOf(const YAML::Node& node)
{
    return std::max(node.Mark().line, 0) + 1;
}

class SchemaParser {
public:
    explicit SchemaParser(Schema& schema) : schema_(schema) {}

    void parse(const YAML::Node& root)
    {
        requireMap(root, "a schema", {"name", "match", "row_size", "key", "fields", "enums", "doc"});
        schema_.name = text(root, "name");
        if (const YAML::Node match = root["match"]) {
            requireMap(match, "match", {"file", "entry"});
            schema_.match = {text(match, "file"), text(match, "entry")};
        }
        if (const YAML::Node size = root["row_size"]) {
            schema_.rowSize = number(size, "row_size");
            schema_.rowSizeLine = lineOf(size);
        }
        if (const YAML::Node key = root["key"]) {
            schema_.key = text(root, "key");
            schema_.keyLine = lineOf(key);
        }
        if (const YAML::Node enums = root["enums"]) {
            requireMap(enums, "enums", {});
            for (const auto& entry : enums) {
                parseEnum(entry.first.Scalar(), entry.second);
            }
        }
        const YAML::Node fields = root["fields"];
        if (!fields && !schema_.key.empty()) {
            return;
        }
        if (!fields || !fields.IsSequence() || fields.size() == 0) {
            fail(fields ? fields : root, "a schema needs a list of fields");
        }
        for (const YAML::Node& field : fields) {
            parseField(field);
        }
    }

private:
    [[noreturn]] void fail(const YAML::Node& node, std::string cause) const
    {
        throw schema_.errorAt(lineOf(node), std::move(cause));
    }

    /// With no `keys`, any are allowed. None may be repeated.
    void requireMap(const YAML::Node& node, std::string_view what, std::initializer_list<std::string_view> keys) const
    {
        if (!node.IsMap()) {
            fail(node, fmt::format("{} must be a mapping of keys to values", what));
        }
        std::set<std::string> seen;
        for (const auto& entry : node) {
            const std::string key = entry.first.Scalar();
            if (keys.size() != 0 && std::ranges::find(keys, key) == keys.end()) {
                fail(entry.first,
                     fmt::format("unknown key {}; {} takes {}", inQuotes(key), what, fmt::join(keys, ", ")));
            }
            if (!seen.insert(key).second) {
                fail(entry.first, fmt::format("{} is given twice", inQuotes(key)));
            }
        }
    }

    std::string scalar(const YAML::Node& node, std::string_view what) const
    {
        if (!node.IsScalar()) {
            fail(node, fmt::format("{} must be a single value; put text such as null in quotes", what));
        }
        try {
            requireUtf8(node.Scalar());
        } catch (const Error& error) {
            fail(node, error.cause());
        }
        return node.Scalar();
    }

    std::string text(const YAML::Node& map, const std::string& key) const
    {
        return map[key] ? scalar(map[key], key) : "";
    }

    std::size_t number(const YAML::Node& node, std::string_view what) const
    {
        const std::string written = scalar(node, what);
        try {
            if (const std::uint64_t value = parseNumber({.size = 8}, written); value <= limits::rowSize) {
                return value;
            }
        } catch (const Error& error) {
            fail(node, fmt::format("{}: {}", what, error.cause()));
        }
        fail(node, fmt::format("{} is past the limit of {}", what, withThousands(limits::rowSize)));
    }

    void parseEnum(const std::string& name, const YAML::Node& node)
    {
        requireMap(node, "an enum", {});
        for (const auto& entry : node) {
            const std::string value = scalar(entry.first, "an enum's number");
            try {
                parseNumber({.size = 8, .takesNegative = true}, value);
            } catch (const Error& error) {
                fail(entry.first, error.cause());
            }
            if (++enumEntries_ > limits::schemaSize / 4) {
                fail(entry.first, "the enums have too many entries");
            }
            schema_.enums[name].emplace_back(value, scalar(entry.second, "an enum's name"));
        }
        schema_.enums.try_emplace(name);
    }

    Show parseShow(const YAML::Node& field) const
    {
        static const std::map<std::string, Show> forms{{"", Show::Plain},
                                                       {"hex", Show::Hex},
                                                       {"bits", Show::Bits},
                                                       {"signed", Show::Signed},
                                                       {"colour", Show::Colour}};
        const auto form = forms.find(text(field, "show"));
        if (form == forms.end()) {
            fail(field["show"], "show must be hex, bits, signed or colour");
        }
        return form->second;
    }

    /// Just after the last field, or in its byte if both are bit fields and this one's bits come later.
    std::size_t nextOffset(const Column& column) const
    {
        if (schema_.fields.empty()) {
            return 0;
        }
        const Column& last = schema_.fields.back().column;
        const bool sharesByte = column.bitCount != 0 && column.firstBit >= last.firstBit + last.width();
        return sharesByte ? last.offset : last.range().end();
    }

    void parseField(const YAML::Node& node)
    {
        requireMap(node, "a field", {"name", "type", "offset", "column", "count", "enum", "show", "ref", "doc"});
        Field field{.typed = node["type"].IsDefined(),
                    .placed = node["offset"].IsDefined(),
                    .enumName = text(node, "enum"),
                    .line = lineOf(node)};
        Column& column = field.column;
        if (field.typed) {
            const std::optional<Column> typed = columnOfType(text(node, "type"));
            if (!typed) {
                fail(node["type"], fmt::format("unknown type {}; the types are u8 to u64, i8 to i64, f16, f32, f64, "
                                               "bool8, bool32, raw[n], bits[a:b] within one byte, and str_ofs64",
                                               inQuotes(text(node, "type"))));
            }
            column = *typed;
        }
        const std::string name = text(node, "name");
        if (name.empty() || name.size() > limits::nameLength) {
            fail(node, fmt::format("a field needs a name of at most {}", counted(limits::nameLength, "byte")));
        }
        if (!field.enumName.empty() && !schema_.enums.contains(field.enumName)) {
            fail(node["enum"], fmt::format("there is no enum named {}", inQuotes(field.enumName)));
        }
        column.offset = node["offset"] ? number(node["offset"], "offset") : nextOffset(column);
        field.position = node["column"] ? std::optional(number(node["column"], "column")) : std::nullopt;
        column.show = parseShow(node);
        column.ref = text(node, "ref");
        column.doc = text(node, "doc");

        const bool repeated = node["count"].IsDefined();
        const std::size_t count = repeated ? number(node["count"], "count") : 1;
        textSize_ += count * (name.size() + column.ref.size() + column.doc.size());
        if (count == 0 || schema_.fields.size() + count > limits::columns || textSize_ > limits::schemaSize) {
            fail(node, fmt::format("a count is at least 1, and a schema expands to at most {} and {} of text",
                                   counted(limits::columns, "column"), counted(limits::schemaSize, "byte")));
        }
        for (std::size_t index = 0; index < count; ++index, column.offset += column.size) {
            column.name = repeated ? fmt::format("{}[{}]", name, index) : name;
            if (!names_.insert(column.name).second) {
                fail(node, fmt::format("there is already a field named {}", inQuotes(column.name)));
            }
            schema_.fields.push_back(field);
            field.position.reset();
        }
    }

    Schema& schema_;
    std::set<std::string> names_;
    // Counts and aliases let a small file expand without bound, so what it expands to is measured.
    std::size_t enumEntries_ = 0;
    std::size_t textSize_ = 0;
};

} // namespace

Error Schema::errorAt(int line, std::string cause) const
{
    return Error(std::move(cause)).at(fmt::format("line {}", line)).in(path);
}

Schema parseSchema(std::string_view yaml, std::string path)
{
    Schema schema{.path = std::move(path)};
    try {
        SchemaParser(schema).parse(YAML::Load(std::string(yaml)));
    } catch (const YAML::Exception& error) {
        throw schema.errorAt(std::max(error.mark.line, 0) + 1, "this is not valid YAML: " + error.msg);
    }
    return schema;
}

Schema readSchema(const QString& path)
{
    return parseSchema(readFile(path, limits::schemaSize).bytes, path.toStdString());
}

} // namespace rowsmith
