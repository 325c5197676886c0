#include "tests/support/tables.h"

#include "core/schema/schema.h"
#include "core/table/value_text.h"

#include <fmt/format.h>

namespace rowsmith::test {

Blob tightCopy(Bytes bytes)
{
    const auto owner = std::make_shared<const std::vector<char>>(bytes.begin(), bytes.end());
    return {owner, {owner->data(), owner->size()}};
}

TableFile decoded(std::string name, Bytes bytes, std::string_view schema)
{
    return TableFile({tightCopy(bytes), std::move(name),
                      schema.empty() ? nullptr : std::make_shared<const Schema>(parseSchema(schema, "schema.yaml"))});
}

TableFile decoded(const Tbl& table)
{
    return decoded("Creatures.tbl", table.bytes());
}

TableFile decoded(const Xlce& table, std::string_view schema)
{
    return decoded("weapons.xlc", table.bytes(), schema);
}

TableFile decoded(const Ltex& table)
{
    return decoded("en-US.bin", table.bytes());
}

TableFile decoded(const Ntf& table, std::string_view schema)
{
    return decoded("POTIONS.NTF", table.bytes(), schema);
}

TableFile decoded(const Nfmap& map)
{
    return decoded("Island.nfmap", map.bytes());
}

std::string encoded(const TableFile& file)
{
    return std::string(file.encode().flatten().bytes);
}

Edit change(TableFile& file, const Change& change)
{
    Edit edit = file.prepare(change);
    file.apply(edit);
    return edit;
}

Edit setCell(TableFile& file, std::size_t row, std::string_view column, std::string_view text)
{
    return change(file, [&](EditBuilder& edit) { edit.setNamed(row, column, text); });
}

Edit insertRows(TableFile& file, std::size_t at, std::size_t count)
{
    return change(file, [&](EditBuilder& edit) { edit.insertRows(at, count); });
}

Edit duplicateRow(TableFile& file, std::size_t row, std::size_t at)
{
    return change(file, [&](EditBuilder& edit) { edit.duplicateRows({&row, 1}, at); });
}

Edit removeRows(TableFile& file, const std::vector<std::size_t>& rows)
{
    return change(file, [&](EditBuilder& edit) { edit.removeRows(rows); });
}

std::string columnText(const TableFile& file, std::string_view column)
{
    const Table& table = file.table();
    std::string text;
    for (std::size_t row = 0; row < table.rowCount(); ++row) {
        text += (row == 0 ? "" : "|") + cellText(table, {row, table.layout().columnNamed(column)});
    }
    return text;
}

std::string factsText(const TableFile& file)
{
    std::string text;
    for (const auto& [label, value] : file.facts()) {
        text += fmt::format("{}: {}\n", label, value);
    }
    return text;
}

std::string problemsText(const TableFile& file)
{
    std::string text;
    for (const Problem& problem : file.findProblems()) {
        text += fmt::format("{}: {}: {}\n", placeOf(problem, file.table()),
                            problem.severity == Problem::Severity::Error ? "error" : "warning", problem.cause);
    }
    return text;
}

} // namespace rowsmith::test
