#include "core/formats/schema_change.h"

#include "core/schema/yaml_text.h"

#include <QFileInfo>

#include <fmt/format.h>

namespace rowsmith {
namespace {

constexpr std::string_view wayOut = "save the file and open it again first";

bool haveSameRows(const Table& one, const Table& other)
{
    return one.stride() == other.stride() && one.rowCount() == other.rowCount() &&
           one.layout().traits().variableRows == other.layout().traits().variableRows &&
           (one.layout().traits().variableRows || one.originalRow(0) == other.originalRow(0));
}

/// Those that are strings in one table and not in the other.
std::vector<Column> stringsOfOnlyOne(const Table& one, const Table& other)
{
    std::vector<Column> columns;
    for (const auto& [own, theirs] : {std::pair{&one, &other}, std::pair{&other, &one}}) {
        for (const std::size_t index : own->layout().stringColumns()) {
            const Column& column = own->column(index);
            const std::optional<std::size_t> twin = theirs->layout().columnAt(column.offset);
            if (!twin || theirs->column(*twin).kind != Kind::String ||
                theirs->column(*twin).range() != column.range()) {
                columns.push_back(column);
            }
        }
    }
    return columns;
}

/// An edit writes a handle into a string's bytes and a number into others, and neither can be read as the other.
void requireUnedited(const Table& table, const Column& column)
{
    for (const RowId id : table.order()) {
        const char* const original = table.originalRow(id);
        if (column.bitsIn(table.rowWithId(id)) != (original != nullptr ? column.bitsIn(original) : 0)) {
            throw Error(fmt::format("{} at offset {:#04x} has been edited, so whether it is a string cannot change "
                                    "while that can be undone or redone; {}",
                                    column.name, column.offset, wayOut));
        }
    }
}

} // namespace

TableFile withSchema(const TableFile& file, std::shared_ptr<const Schema> schema, std::span<const Edit* const> history,
                     std::size_t applied)
{
    TableFile changed = file.readAgain(std::move(schema));
    if (history.empty()) {
        return changed;
    }
    const Table& was = file.codec().original();
    if (!haveSameRows(was, changed.table())) {
        throw Error(fmt::format("this would cut the rows differently, and they have been edited; {}", wayOut));
    }
    const std::vector<Column> retyped = stringsOfOnlyOne(was, changed.table());
    Table state = changed.table();
    for (std::size_t step = 0; step < history.size(); ++step) {
        const Table before = state;
        history[step]->apply(state);
        for (const Column& column : retyped) {
            requireUnedited(state, column);
        }
        try {
            if (history[step]->reshapesFile()) {
                changed.codec().checkEdit(before, state);
            }
        } catch (const Error& error) {
            throw Error("an edit that has been made would not be allowed with this schema: " + error.cause());
        }
        if (step < applied) {
            changed.apply(*history[step]);
        }
    }
    return changed;
}

std::string blankSchemaFor(const TableFile& file)
{
    const Source& source = file.source();
    std::string name = QFileInfo(QString::fromStdString(source.name)).completeBaseName().toStdString();
    YamlPairs match{{"file", source.name}};
    if (!source.entry.empty()) {
        name += '_' + source.entry;
        std::ranges::replace(name, '/', '_');
        match.emplace_back("entry", source.entry);
    }
    std::string yaml = fmt::format("name: {}\nmatch: {}\n", yamlScalar(name), yamlMapping(match));
    if (!file.holdsTable()) {
        return yaml + "# Say where the rows are, and these bytes become a table:\n"
                      "# row_size: 16\n"
                      "# header:\n"
                      "#   row_count: {offset: 0, type: u32}\n"
                      "#   row_offset: 16\n";
    }
    return file.table().layout().traits().variableRows ? yaml
                                                       : fmt::format("{}row_size: {}\n", yaml, file.table().stride());
}

} // namespace rowsmith
