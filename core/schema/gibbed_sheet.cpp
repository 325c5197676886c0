#include "core/schema/gibbed_sheet.h"

#include "core/bytes/limits.h"
#include "core/schema/yaml_text.h"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <set>

namespace rowsmith {
namespace {

int sheetLineOf(const toml::source_region& source)
{
    return std::max(static_cast<int>(source.begin.line), 1);
}

std::string lowerCase(const std::string& text)
{
    return QString::fromStdString(text).toLower().toStdString();
}

std::optional<Column> columnOfSheetType(const std::string& type)
{
    static const std::map<std::string, std::string_view> types{
        {"boolean", "bool8"},   {"float32", "f32"},     {"string", "str_ofs64"}, {"int8", "i8"},
        {"int16", "i16"},       {"int32", "i32"},       {"int64", "i64"},        {"uint8", "u8"},
        {"uint16", "u16"},      {"uint32", "u32"},      {"uint64", "u64"},       {"undefined8", "u8"},
        {"undefined16", "u16"}, {"undefined32", "u32"}, {"undefined64", "u64"}};
    const auto found = types.find(lowerCase(type));
    return found == types.end() ? std::nullopt : columnOfType(found->second);
}

class SheetConverter {
public:
    explicit SheetConverter(const std::string& path) : schema_{.path = path} {}

    Schema convert(const toml::table& root)
    {
        if (const toml::node* const types = root.get("types")) {
            for (const auto& [name, entries] : tableAt(*types, "types")) {
                addEnum(std::string(name.str()), entries);
            }
        }
        sharedEnums_ = enumNames_;
        addNode(root, root.contains("columns") && !root.contains("array_count") ? "" : "value");

        if (root.contains("name")) {
            write({"name: " + yamlScalar(text(root, "name")), 1});
        }
        write({fmt::format("row_size: {}", rowSize_),
               sheetLineOf(root.get(root.contains("columns") ? "columns" : "type")->source())});
        writeSection("fields:", fields_);
        writeSection("enums:", enums_);
        return parseSchema(schema_.text, schema_.path, schema_.sheetLines);
    }

private:
    struct Line {
        std::string yaml;
        int inSheet;
    };

    [[noreturn]] void fail(const toml::node& node, std::string cause) const
    {
        throw schema_.errorAt(sheetLineOf(node.source()), std::move(cause));
    }

    const toml::table& tableAt(const toml::node& node, std::string_view what) const
    {
        if (!node.is_table()) {
            fail(node, fmt::format("{} must be a table of keys and values", what));
        }
        return *node.as_table();
    }

    std::string stringAt(const toml::node& node, std::string_view what) const
    {
        if (!node.is_string()) {
            fail(node, fmt::format("{} must be text in quotes", what));
        }
        return node.as_string()->get();
    }

    std::string text(const toml::table& node, std::string_view key) const
    {
        return node.contains(key) ? stringAt(*node.get(key), key) : "";
    }

    void add(std::vector<Line>& section, std::string yaml, const toml::node& source)
    {
        textSize_ += yaml.size();
        if (textSize_ > limits::schemaSize) {
            fail(source, fmt::format("the sheet expands past {}", counted(limits::schemaSize, "byte")));
        }
        section.push_back({std::move(yaml), sheetLineOf(source.source())});
    }

    void write(const Line& line)
    {
        schema_.text += line.yaml + '\n';
        schema_.sheetLines.push_back(line.inSheet);
    }

    void writeSection(std::string heading, const std::vector<Line>& lines)
    {
        if (!lines.empty()) {
            write({std::move(heading), lines.front().inSheet});
        }
        for (const Line& line : lines) {
            write(line);
        }
    }

    void addEnum(const std::string& name, const toml::node& node)
    {
        std::map<std::int64_t, std::string> names;
        if (const toml::array* const list = node.as_array()) {
            for (const toml::node& entry : *list) {
                names.emplace(std::ssize(names), stringAt(entry, "an enum's name"));
            }
        } else {
            for (const auto& [key, entry] : tableAt(node, "an enum that is no list")) {
                bool isDecimal = false;
                const std::int64_t number = QByteArray::fromStdString(std::string(key.str())).toLongLong(&isDecimal);
                if (!isDecimal) {
                    fail(entry, fmt::format("an enum's key is a decimal number, not {}", inQuotes(key.str())));
                }
                names.emplace(number, stringAt(entry, "an enum's name"));
            }
        }
        YamlPairs pairs;
        for (const auto& [number, label] : names) {
            pairs.emplace_back(std::to_string(number), label);
        }
        enumNames_.insert(name);
        add(enums_, fmt::format("  {}: {}", yamlScalar(name), yamlMapping(pairs)), node);
    }

    /// An inline enum is named after the first field that has it.
    std::string enumOf(const toml::node& node, const std::string& field)
    {
        if (node.is_string()) {
            std::string name = stringAt(node, "enum");
            if (!sharedEnums_.contains(name)) {
                fail(node, fmt::format("there is no enum named {} under types", inQuotes(name)));
            }
            return name;
        }
        const auto [known, isNew] = inlineEnums_.try_emplace(&node, field);
        if (isNew) {
            while (enumNames_.contains(known->second)) {
                known->second += '_';
            }
            addEnum(known->second, node);
        }
        return known->second;
    }

    Show showOf(const toml::table& node) const
    {
        static const std::map<std::string, Show> bases{
            {"", Show::Plain},        {"bin", Show::Bits},    {"binary", Show::Bits},
            {"oct", Show::Plain},     {"octal", Show::Plain}, {"dec", Show::Plain},
            {"decimal", Show::Plain}, {"hex", Show::Hex},     {"hexadecimal", Show::Hex}};
        const auto base = bases.find(lowerCase(text(node, "base")));
        if (base == bases.end()) {
            fail(*node.get("base"), "base must be bin, oct, dec or hex");
        }
        return base->second;
    }

    std::optional<std::size_t> countOf(const toml::table& node) const
    {
        const toml::node* const written = node.get("array_count");
        if (written == nullptr) {
            return std::nullopt;
        }
        const std::int64_t count = written->value_exact<std::int64_t>().value_or(0);
        if (count < 1 || std::cmp_greater(count, limits::rowSize)) {
            fail(*written, fmt::format("array_count is a whole number from 1 to {}", withThousands(limits::rowSize)));
        }
        return static_cast<std::size_t>(count);
    }

    void addField(const toml::table& node, const std::string& name)
    {
        std::optional<Column> column = columnOfSheetType(text(node, "type"));
        if (!column) {
            fail(node, fmt::format("unknown type {}; the types are boolean, int8 to int64, uint8 to uint64, "
                                   "undefined8 to undefined64, float32 and string",
                                   inQuotes(text(node, "type"))));
        }
        column->name = name;
        column->offset = rowSize_;
        YamlPairs more;
        const std::optional<std::size_t> count = countOf(node);
        if (count) {
            more.emplace_back("count", std::to_string(*count));
        }
        if (column->isInteger()) {
            column->show = showOf(node);
            if (const toml::node* const names = node.get("enum")) {
                more.emplace_back("enum", enumOf(*names, name));
            }
        }
        rowSize_ += column->size * count.value_or(1);
        if (rowSize_ > limits::rowSize) {
            fail(node, fmt::format("the row grows past the limit of {}", counted(limits::rowSize, "byte")));
        }
        add(fields_, "  - " + fieldYaml(*column, more), node);
    }

    /// Each node adds at least a byte to the row, so the row's limit bounds the work.
    void addNode(const toml::table& node, const std::string& name)
    {
        if (name.size() > limits::nameLength) {
            fail(node, fmt::format("a field's whole name is at most {}", counted(limits::nameLength, "byte")));
        }
        if (node.contains("type") == node.contains("columns")) {
            fail(node, "a sheet and each of its columns needs either a type or columns");
        }
        if (node.contains("type")) {
            addField(node, name);
            return;
        }
        const toml::array* const columns = node["columns"].as_array();
        if (columns == nullptr || columns->empty()) {
            fail(*node.get("columns"), "columns must be a list of at least one column");
        }
        const std::optional<std::size_t> count = countOf(node);
        for (std::size_t index = 0; index < count.value_or(1); ++index) {
            const std::string group = count ? fmt::format("{}[{}]", name, index) : name;
            for (const toml::node& item : *columns) {
                const toml::table& column = tableAt(item, "a column");
                const std::string own = text(column, "name");
                if (own.empty()) {
                    fail(item, "a column needs a name");
                }
                addNode(column, group.empty() ? own : fmt::format("{}.{}", group, own));
            }
        }
    }

    Schema schema_;
    std::vector<Line> fields_;
    std::vector<Line> enums_;
    std::set<std::string> enumNames_;
    std::set<std::string> sharedEnums_;
    std::map<const toml::node*, std::string> inlineEnums_;
    std::size_t rowSize_ = 0;
    std::size_t textSize_ = 0;
};

} // namespace

Schema parseSheet(std::string_view toml, const std::string& path)
{
    const Schema unread{.path = path};
    if (std::cmp_greater(std::ranges::count(toml, '.'), limits::sheetDots)) {
        throw unread.errorAt(1, fmt::format("a sheet holds at most {}", counted(limits::sheetDots, "dot")));
    }
    try {
        return SheetConverter(path).convert(toml::parse(toml));
    } catch (const toml::parse_error& error) {
        throw unread.errorAt(sheetLineOf(error.source()),
                             fmt::format("this is not valid TOML: {}", error.description()));
    }
}

} // namespace rowsmith
