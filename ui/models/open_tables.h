#pragma once

#include "core/query/sql.h"
#include "ui/models/document.h"

namespace rowsmith {

/// A table that SQL can name, whether or not it has a document yet.
struct NamedTable {
    std::string name;
    /// A snapshot, for any thread.
    std::function<SqlTable()> load;
    /// Opens it if need be. Throws Error.
    std::function<Document&()> document;
};

/// Those of these files and of the packs among them. A name that is taken gains `_2`, `_3`…
std::vector<NamedTable> namedTablesOf(std::span<Document* const> files);

SqlCatalog catalogOf(const std::vector<NamedTable>& tables);

} // namespace rowsmith
