#include "core/schema/schema_layout.h"

#include "core/table/number_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <span>

namespace rowsmith {
namespace {

void requireRowSize(const Schema& schema, std::size_t stride, const RowTraits& traits)
{
    if (schema.rowSize && traits.variableRows) {
        throw schema.errorAt(schema.rowSizeLine, "this format's rows vary in size; leave row_size out");
    }
    if (schema.rowSize && *schema.rowSize != stride) {
        throw schema.errorAt(schema.rowSizeLine, fmt::format("row_size is {}, but the table's rows have {}",
                                                             *schema.rowSize, counted(stride, "byte")));
    }
}

/// An enum may serve columns of several widths, so each takes the entries that it can hold.
Enumeration entriesFor(const Column& column, const Schema::EnumEntries& entries)
{
    Enumeration names;
    for (const auto& [written, name] : entries) {
        const std::uint64_t value = parseNumber({.size = 8, .takesNegative = true}, written);
        const std::uint64_t bits = value & column.mask();
        const bool negative = written.starts_with('-') && (column.kind == Kind::Signed || column.takesNegative);
        if (value == (negative ? static_cast<std::uint64_t>(column.signExtend(bits)) : bits)) {
            names.emplace(bits, name);
        }
    }
    return names;
}

Enumeration bitsFor(const Column& column, const Schema::EnumEntries& entries)
{
    Enumeration names = entriesFor({.size = 8}, entries);
    names.erase(names.lower_bound(column.width()), names.end());
    return names;
}

class Decorator {
public:
    explicit Decorator(const Schema& schema) : schema_(schema) {}

    void decorate(Column& column, const Field& field)
    {
        if (!column.isInteger() && (!field.enumName.empty() || field.column.show != Show::Plain)) {
            throw schema_.errorAt(field.line, fmt::format("enum, flags and show are for integers, and {} is {}",
                                                          column.name, column.typeName()));
        }
        column.show = field.column.show;
        column.ref = field.column.ref;
        column.doc = field.column.doc;
        if (!field.enumName.empty()) {
            std::shared_ptr<const Enumeration>& names = made_[{field.enumName, column.typeName(), field.namesBits}];
            if (!names) {
                const Schema::EnumEntries& entries = schema_.enums.at(field.enumName);
                names = std::make_shared<const Enumeration>(field.namesBits ? bitsFor(column, entries)
                                                                            : entriesFor(column, entries));
            }
            (field.namesBits ? column.flagNames : column.names) = names;
        }
    }

private:
    const Schema& schema_;
    std::map<std::tuple<std::string, std::string, bool>, std::shared_ptr<const Enumeration>> made_;
};

void requireOwnBits(const Schema& schema, std::size_t stride)
{
    std::vector<const Field*> owners(8 * stride);
    for (const Field& field : schema.fields) {
        const Column& column = field.column;
        if (!field.typed) {
            throw schema.errorAt(field.line, fmt::format("{} needs a type", column.name));
        }
        if (column.size == 0 || field.position) {
            throw schema.errorAt(field.line, "in this format a string is a str_ofs64, and a field is placed by offset");
        }
        if (column.range().end() > stride) {
            throw schema.errorAt(field.line, fmt::format("{} ends at byte {}, past the end of the {}-byte row",
                                                         column.name, column.range().end(), stride));
        }
        for (const Field*& owner : std::span(owners).subspan(8 * column.offset + column.firstBit, column.width())) {
            if (owner != nullptr) {
                throw schema.errorAt(field.line, fmt::format("{} overlaps {}", column.name, owner->column.name));
            }
            owner = &field;
        }
    }
}

/// Each unnamed byte comes before the first field that lies after it.
std::vector<Column> columnsWithUnnamedBytes(const Schema& schema, std::size_t stride)
{
    std::vector<bool> named(stride);
    std::map<std::string_view, int> lines;
    for (const Field& field : schema.fields) {
        std::fill_n(named.begin() + static_cast<std::ptrdiff_t>(field.column.offset), field.column.size, true);
        lines.emplace(field.column.name, field.line);
    }
    std::vector<Column> columns;
    std::size_t offset = 0;
    const auto addBytesBefore = [&](std::size_t end) {
        for (; offset < end; ++offset) {
            if (named[offset]) {
                continue;
            }
            columns.push_back(
                {.name = fmt::format("unk_0x{:02x}", offset), .offset = offset, .size = 1, .unnamed = true});
            if (const auto twin = lines.find(columns.back().name); twin != lines.end()) {
                throw schema.errorAt(twin->second, fmt::format("an unnamed byte is already called {}", twin->first));
            }
        }
    };
    Decorator decorator(schema);
    for (const Field& field : schema.fields) {
        addBytesBefore(field.column.offset);
        decorator.decorate(columns.emplace_back(field.column), field);
    }
    addBytesBefore(stride);
    return columns;
}

std::size_t keyColumn(const Schema& schema, const std::vector<Column>& columns)
{
    const auto key = std::ranges::find(columns, schema.key, &Column::name);
    if (key == columns.end() || !(key->isInteger() || key->kind == Kind::String)) {
        throw schema.errorAt(schema.keyLine,
                             fmt::format("the key {} is no integer or string field", inQuotes(schema.key)));
    }
    return static_cast<std::size_t>(key - columns.begin());
}

/// The file settles a column's width, but not how a whole number is to be read.
Kind kindFor(const Schema& schema, const Field& field, const Column& column)
{
    const auto isWhole = [](const Column& typed) { return typed.isInteger() || typed.kind == Kind::Boolean; };
    if (!field.typed || field.column.typeName() == column.typeName()) {
        return column.kind;
    }
    if (!isWhole(column) || !isWhole(field.column) || field.column.width() != column.width() ||
        field.column.bitCount != 0) {
        throw schema.errorAt(field.line, fmt::format("{} is {} in the file, and cannot be read as {}", column.name,
                                                     column.typeName(), field.column.typeName()));
    }
    return field.column.kind;
}

} // namespace

Layout layOut(const Schema& schema, std::size_t stride, RowTraits traits)
{
    requireRowSize(schema, stride, traits);
    requireOwnBits(schema, stride);
    std::vector<Column> columns = columnsWithUnnamedBytes(schema, stride);
    traits.undocumented = schema.fields.empty();
    if (!schema.key.empty()) {
        traits.key = keyColumn(schema, columns);
    }
    return {std::move(columns), stride, traits};
}

Layout annotate(const Schema& schema, const Layout& layout)
{
    requireRowSize(schema, layout.stride(), layout.traits());
    Decorator decorator(schema);
    std::vector<Column> columns = layout.columns();
    std::map<std::string_view, Column*> byName;
    for (std::size_t index = 0; !schema.fields.empty() && index < columns.size(); ++index) {
        byName.emplace(columns[index].name, &columns[index]);
    }
    for (const Field& field : schema.fields) {
        Column* const column = byName[field.column.name];
        if (column == nullptr) {
            throw schema.errorAt(field.line, fmt::format("the table has no column named {}, and its columns are fixed",
                                                         inQuotes(field.column.name)));
        }
        if (field.typed && field.column.typeName() != column->typeName()) {
            throw schema.errorAt(field.line, fmt::format("{} is {} in the file, and its type is fixed; leave type out",
                                                         column->name, column->typeName()));
        }
        decorator.decorate(*column, field);
    }
    if (!schema.key.empty() && keyColumn(schema, columns) != layout.traits().key) {
        throw schema.errorAt(schema.keyLine, "this format's key is fixed; leave key out");
    }
    return {std::move(columns), layout.stride(), layout.traits(), layout.blocks()};
}

Layout nameColumns(const Schema& schema, const Layout& layout)
{
    requireRowSize(schema, layout.stride(), layout.traits());
    Decorator decorator(schema);
    std::vector<Column> columns = layout.columns();
    std::vector<const Field*> fields(columns.size());
    std::size_t index = 0;
    for (const Field& field : schema.fields) {
        if (field.placed) {
            throw schema.errorAt(field.line, "this format has no offsets; say which column is meant with column");
        }
        index = field.position.value_or(index);
        if (index >= columns.size() || fields[index] != nullptr) {
            throw schema.errorAt(field.line,
                                 fmt::format("{} would be column {}, which {}", field.column.name, index,
                                             index < columns.size() ? "is already named" : "the table does not have"));
        }
        fields[index] = &field;
        Column& column = columns[index++];
        column.name = field.column.name;
        column.kind = kindFor(schema, field, column);
        decorator.decorate(column, field);
    }
    std::set<std::string_view> unnamed;
    for (std::size_t column = 0; column < columns.size(); ++column) {
        if (fields[column] == nullptr) {
            unnamed.insert(columns[column].name);
        }
    }
    for (const Field& field : schema.fields) {
        if (unnamed.contains(field.column.name)) {
            throw schema.errorAt(field.line, fmt::format("another column is already called {}", field.column.name));
        }
    }
    RowTraits traits = layout.traits();
    if (!schema.key.empty()) {
        traits.key = keyColumn(schema, columns);
    }
    return {std::move(columns), layout.stride(), traits};
}

} // namespace rowsmith
