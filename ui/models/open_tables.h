#pragma once

#include "core/query/sql.h"
#include "core/workspace/held_table.h"
#include "ui/models/document.h"

namespace rowsmith {

/// A table that SQL can name, whether or not it has a document yet.
struct NamedTable {
    std::string name;
    TableId id;
    /// A snapshot, for any thread.
    std::function<SqlTable()> load;
    /// Opens it if need be. Throws Error.
    std::function<Document&()> document;
};

/// `tables`, and those of these files and of the packs among them. Where a name fits several, each goes by its file and
/// entry, and the name itself is an error that lists them.
std::vector<NamedTable> namedTablesOf(std::span<Document* const> files, std::vector<NamedTable> tables = {});

/// "battle.pack/11", or with the whole path.
QString placeOfTable(const TableId& id, bool wholePath = false);

SqlCatalog catalogOf(const std::vector<NamedTable>& tables);

} // namespace rowsmith
