#include "core/schema/schema.h"

#include "core/bytes/file.h"
#include "core/schema/gibbed_sheet.h"
#include "core/schema/yaml_text.h"
#include "core/table/number_text.h"
#include "core/table/text_encoding.h"

#include <fmt/format.h>
#include <yaml-cpp/depthguard.h>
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
        requireMap(root, "a schema", {"name", "match", "row_size", "header", "key", "fields", "enums", "doc"});
        schema_.name = text(root, "name");
        if (const YAML::Node match = root["match"]) {
            requireMap(match, "match", {"file", "entry", "magic"});
            schema_.match = {text(match, "file"), text(match, "entry"), magic(match)};
            if (schema_.match->file.empty() && schema_.match->magic.empty()) {
                fail(match, "match needs a file or a magic");
            }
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
        if (const YAML::Node fields = root["fields"]; fields && !fields.IsNull()) {
            if (!fields.IsSequence()) {
                fail(fields, "fields must be a list");
            }
            for (const YAML::Node& field : fields) {
                parseField(field);
            }
        }
        if (const YAML::Node header = root["header"]) {
            schema_.header = parseHeader(header);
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

    /// Counts and aliases let a small file expand without bound, so what it expands to is measured.
    void noteText(const YAML::Node& node, std::size_t size) const
    {
        textSize_ += size;
        if (textSize_ > limits::schemaSize) {
            fail(node, fmt::format("the schema expands past the limit of {}", counted(limits::schemaSize, "byte")));
        }
    }

    std::string scalar(const YAML::Node& node, std::string_view what) const
    {
        if (!node.IsScalar()) {
            fail(node, fmt::format("{} must be a single value; put text such as null in quotes", what));
        }
        noteText(node, node.Scalar().size() + 1);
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

    std::size_t number(const YAML::Node& node, std::string_view what, std::size_t limit = limits::rowSize) const
    {
        const std::string written = scalar(node, what);
        try {
            if (const std::uint64_t value = parseNumber({.size = 8}, written); value <= limit) {
                return value;
            }
        } catch (const Error& error) {
            fail(node, fmt::format("{}: {}", what, error.cause()));
        }
        fail(node, fmt::format("{} is past the limit of {}", what, withThousands(limit)));
    }

    /// Text, or a list of byte values.
    std::string magic(const YAML::Node& map) const
    {
        const YAML::Node node = map["magic"];
        if (!node || !node.IsSequence()) {
            return text(map, "magic");
        }
        std::string bytes;
        for (const YAML::Node& byte : node) {
            bytes += static_cast<char>(number(byte, "a byte of the magic", 0xff));
        }
        return bytes;
    }

    /// `taken` holds the parts of the header that are already spoken for, and gains this one.
    HeaderNumber parseHeaderNumber(const YAML::Node& header, const std::string& key, std::size_t limit,
                                   std::vector<Range>& taken) const
    {
        const YAML::Node node = header[key];
        if (!node) {
            fail(header, fmt::format("header needs {}: a number, or a place such as {{offset: 4, type: u32}}", key));
        }
        if (!node.IsMap()) {
            return {.fixed = number(node, key, limit)};
        }
        requireMap(node, key, {"offset", "type"});
        std::optional<Column> field = columnOfType(text(node, "type"));
        if (!field || !field->isInteger() || field->bitCount != 0 || !node["offset"]) {
            fail(node, fmt::format("{} needs an offset, and a type from u8 to u64 or i8 to i64", key));
        }
        field->offset = number(node["offset"], "offset");
        for (const Range& other : taken) {
            if (field->offset < other.end() && other.start < field->range().end()) {
                fail(node, fmt::format("{} overlaps another part of the header", key));
            }
        }
        taken.push_back(field->range());
        return {.field = field};
    }

    Padding parsePadding(const YAML::Node& node) const
    {
        requireMap(node, "padding", {"align", "at_least"});
        const Padding padding{.alignment = node["align"] ? number(node["align"], "align") : 1,
                              .atLeast = node["at_least"] ? number(node["at_least"], "at_least") : 0};
        if (padding.alignment == 0) {
            fail(node, "align is at least 1");
        }
        return padding;
    }

    HeaderLayout parseHeader(const YAML::Node& node) const
    {
        requireMap(node, "header", {"magic", "row_count", "row_size", "row_offset", "padding"});
        HeaderLayout header{.magic = magic(node)};
        std::vector<Range> taken{{0, header.magic.size()}};
        header.rowCount = parseHeaderNumber(node, "row_count", limits::rows, taken);
        header.rowSize = !node["row_size"] && schema_.rowSize
                             ? HeaderNumber{.fixed = *schema_.rowSize}
                             : parseHeaderNumber(node, "row_size", limits::rowSize, taken);
        header.rowOffset = parseHeaderNumber(node, "row_offset", limits::fileSize, taken);
        if (!header.rowSize.field && header.rowSize.fixed == 0) {
            fail(node, "row_size is at least 1");
        }
        if (!header.rowOffset.field && header.rowOffset.fixed < header.size()) {
            fail(node["row_offset"], fmt::format("row_offset is {}, inside the header of {}", header.rowOffset.fixed,
                                                 counted(header.size(), "byte")));
        }
        if (const YAML::Node padding = node["padding"]) {
            header.padding = parsePadding(padding);
        }
        return header;
    }

    void parseEnum(const std::string& name, const YAML::Node& node)
    {
        requireMap(node, "an enum", {});
        Schema::EnumEntries& entries = schema_.enums[name];
        for (const auto& entry : node) {
            const std::string value = scalar(entry.first, "an enum's number");
            try {
                parseNumber({.size = 8, .takesNegative = true}, value);
            } catch (const Error& error) {
                fail(entry.first, error.cause());
            }
            entries.emplace_back(value, scalar(entry.second, "an enum's name"));
        }
    }

    Show parseShow(const YAML::Node& field) const
    {
        const auto form = std::ranges::find(showNames, text(field, "show")) - showNames.begin();
        if (form == std::ssize(showNames)) {
            fail(field["show"], "show must be hex, bits, signed or colour");
        }
        return static_cast<Show>(form);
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
        requireMap(node, "a field",
                   {"name", "type", "offset", "column", "count", "enum", "flags", "show", "ref", "doc"});
        const bool namesBits = node["flags"].IsDefined();
        if (namesBits && node["enum"]) {
            fail(node, "a field takes enum or flags, not both");
        }
        const std::string enumKey = namesBits ? "flags" : "enum";
        Field field{.typed = node["type"].IsDefined(),
                    .placed = node["offset"].IsDefined(),
                    .enumName = text(node, enumKey),
                    .namesBits = namesBits,
                    .item = schema_.fields.empty() ? 0 : schema_.fields.back().item + 1,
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
            fail(node[enumKey], fmt::format("there is no enum named {}", inQuotes(field.enumName)));
        }
        column.offset = node["offset"] ? number(node["offset"], "offset") : nextOffset(column);
        field.position = node["column"] ? std::optional(number(node["column"], "column")) : std::nullopt;
        column.show = parseShow(node);
        column.ref = text(node, "ref");
        column.doc = text(node, "doc");

        const bool repeated = node["count"].IsDefined();
        const std::size_t count = repeated ? number(node["count"], "count") : 1;
        if (count == 0 || schema_.fields.size() + count > limits::columns) {
            fail(node, fmt::format("a count is at least 1, and a schema expands to at most {}",
                                   counted(limits::columns, "column")));
        }
        noteText(node, (count - 1) * (name.size() + column.ref.size() + column.doc.size() + field.enumName.size()));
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
    mutable std::size_t textSize_ = 0;
};

} // namespace

Error Schema::errorAt(int line, std::string cause) const
{
    if (!sheetLines.empty()) {
        line = sheetLines[std::min(static_cast<std::size_t>(std::max(line, 1)), sheetLines.size()) - 1];
    }
    return Error(std::move(cause)).at(fmt::format("line {}", line)).in(path);
}

Schema parseSchema(std::string_view yaml, std::string path, std::vector<int> sheetLines)
{
    Schema schema{.path = std::move(path), .text = std::string(yaml), .sheetLines = std::move(sheetLines)};
    try {
        SchemaParser(schema).parse(YAML::Load(schema.text));
    } catch (const YAML::DeepRecursion& error) {
        throw schema.errorAt(std::max(error.mark.line, 0) + 1, "this YAML nests too deeply");
    } catch (const YAML::Exception& error) {
        throw schema.errorAt(std::max(error.mark.line, 0) + 1, "this is not valid YAML: " + error.msg);
    }
    return schema;
}

Schema readSchema(const QString& path)
{
    const Blob content = readFile(path, limits::schemaSize);
    return path.endsWith(".toml", Qt::CaseInsensitive) ? parseSheet(content.bytes, path.toStdString())
                                                       : parseSchema(content.bytes, path.toStdString());
}

} // namespace rowsmith
