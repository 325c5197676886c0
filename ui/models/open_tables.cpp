#include "ui/models/open_tables.h"

#include "core/exchange/sql_values.h"
#include "core/formats/pack_listing.h"
#include "ui/models/folder_session.h"
#include "ui/models/pack_document.h"
#include "ui/models/qt_text.h"

#include <QFileInfo>

namespace rowsmith {
namespace {

NamedTable namedTable(Document& document)
{
    return {sqlTableName(document.file().source()), idOf(document),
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
                {sqlEntryName(line.entry.path, line.name), TableId::of(pack.path(), line.entry.path),
                 [file = pack.file(), path = line.entry.path] { return SqlTable{file.entry(path).requireSound()}; },
                 [&pack, path = line.entry.path]() -> Document& { return *pack.open(path); }});
        }
    }
}

void tellApart(std::vector<NamedTable>& tables, const std::vector<std::size_t>& namesakes)
{
    const std::string shared = tables[namesakes.front()].name;
    QStringList places;
    for (const std::size_t nth : namesakes) {
        places.append(placeOfTable(tables[nth].id).toLower());
    }
    const bool wholePaths = places.removeDuplicates() != 0 || places.contains(qString(shared).toLower());
    QStringList choices;
    for (const std::size_t nth : namesakes) {
        tables[nth].name = placeOfTable(tables[nth].id, wholePaths).toStdString();
        choices.append(qString(nameForTyping(tables[nth].name)));
    }
    tables.push_back({shared,
                      {},
                      [cause = "several tables are named " + shared + "; use " +
                               choices.join(" or ").toStdString()]() -> SqlTable { throw Error(cause); }});
}

} // namespace

std::vector<NamedTable> namedTablesOf(std::span<Document* const> files, std::vector<NamedTable> tables)
{
    for (Document* document : files) {
        if (auto* const pack = qobject_cast<PackDocument*>(document)) {
            addTablesOf(*pack, tables);
        } else if (document->file().holdsTable()) {
            tables.push_back(namedTable(*document));
        }
    }
    std::map<QString, std::vector<std::size_t>> namesakes;
    for (std::size_t nth = 0; nth < tables.size(); ++nth) {
        namesakes[qString(tables[nth].name).toLower()].push_back(nth);
    }
    for (const auto& [name, group] : namesakes) {
        if (group.size() > 1) {
            tellApart(tables, group);
        }
    }
    return tables;
}

QString placeOfTable(const TableId& id, bool wholePath)
{
    return (wholePath ? id.path : QFileInfo(id.path).fileName()) + (id.entry.empty() ? "" : '/' + qString(id.entry));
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
