#include "ui/models/open_tables.h"

#include "core/exchange/sql_values.h"
#include "core/formats/pack_listing.h"
#include "ui/models/pack_document.h"
#include "ui/models/qt_text.h"

#include <QSet>

namespace rowsmith {
namespace {

NamedTable namedTable(Document& document)
{
    return {sqlTableName(document.file().source()),
            [table = SqlTable{document.file(), document.shownForms()}] { return table; },
            [&document]() -> Document& { return document; }};
}

void addTablesOf(PackDocument& pack, std::vector<NamedTable>& tables)
{
    for (const ListedEntry& line : listEntries(pack.file())) {
        if (Document* const part = pack.partAt(line.entry.path)) {
            if (part->file().holdsTable()) {
                tables.push_back(namedTable(*part));
            }
        } else if (line.isTable) {
            tables.push_back(
                {sqlEntryName(line.entry.path, line.name),
                 [file = pack.file(), path = line.entry.path] { return SqlTable{file.entry(path).requireSound()}; },
                 [&pack, path = line.entry.path]() -> Document& { return *pack.open(path); }});
        }
    }
}

} // namespace

std::vector<NamedTable> namedTablesOf(std::span<Document* const> files)
{
    std::vector<NamedTable> tables;
    for (Document* document : files) {
        if (auto* const pack = qobject_cast<PackDocument*>(document)) {
            addTablesOf(*pack, tables);
        } else if (document->file().holdsTable()) {
            tables.push_back(namedTable(*document));
        }
    }
    QSet<QString> taken;
    for (NamedTable& table : tables) {
        const std::string stem = table.name;
        for (int number = 2; taken.contains(qString(table.name).toLower()); ++number) {
            table.name = stem + '_' + std::to_string(number);
        }
        taken.insert(qString(table.name).toLower());
    }
    return tables;
}

SqlCatalog catalogOf(const std::vector<NamedTable>& tables)
{
    SqlCatalog catalog{.open = [tables](const std::string& name) {
        return std::ranges::find(tables, name, &NamedTable::name)->load();
    }};
    std::ranges::transform(tables, std::back_inserter(catalog.names), &NamedTable::name);
    return catalog;
}

} // namespace rowsmith
