#include "core/workspace/folder_sql.h"

#include "core/workspace/table_names.h"

namespace rowsmith {

FolderSqlOutcome runFolderSql(const Workspace& workspace, std::string_view sql, const std::stop_token& stop)
{
    const TableNames names(workspace);
    SqlCatalog catalog{names.ambiguous(), [&](const std::string& name) {
                           return SqlTable{workspace.requireTable(names.find(name))->file()};
                       }};
    std::ranges::transform(names.all(), std::back_inserter(catalog.names), &TableNames::Named::name);

    SqlOutcome outcome = runSql(catalog, sql, stop);
    FolderChange changes;
    for (auto& [name, change] : outcome.changes) {
        changes.push_back({workspace.table(names.find(name)), std::move(change)});
    }
    return {std::move(outcome.rows), std::move(changes)};
}

} // namespace rowsmith
