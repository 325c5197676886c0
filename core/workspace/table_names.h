#pragma once

#include "core/workspace/workspace.h"

namespace rowsmith {

/// What a folder's tables are called in SQL, on the command line and in lists of results.
///
/// A table goes by its file's stem, and an entry by its schema's name. Where that would fit several, each goes by its
/// path from the folder instead: `old/Item2.tbl`, `battle.pack/11`.
class TableNames {
public:
    struct Named {
        TableId id;
        std::string name;
        /// Where an export of the folder puts it, before the extension: its path, less its own extension unless
        /// another file's would then be the same.
        QString exportPath;
    };

    /// Of the files it loads only the packs.
    explicit TableNames(const Workspace& workspace);

    const std::vector<Named>& all() const { return tables_; }
    /// The short names that fit several tables, and so name none.
    std::vector<std::string> ambiguous() const;
    /// In any letter case. Throws an Error, which lists the choices for an ambiguous name.
    const TableId& find(const std::string& name) const;
    /// For a pack, or a file from elsewhere, its file's name.
    std::string of(const TableId& id) const;

private:
    void add(std::vector<Named> tables, const std::vector<std::string>& longNames);

    std::vector<Named> tables_;
    std::map<TableId, std::size_t> byId_;
    /// By name in lower case.
    std::map<QString, std::vector<std::size_t>> byName_;
};

} // namespace rowsmith
