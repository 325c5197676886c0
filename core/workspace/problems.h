#pragma once

#include "core/workspace/dangling.h"

namespace rowsmith {

struct FolderProblem {
    TableId id;
    /// The state in which it was found, to which its cell and its fix apply. Null for a file that cannot be opened.
    TablePtr table;
    /// For dangling references, a warning at the first of their cells.
    Problem problem;
    /// Null for any other problem.
    std::shared_ptr<const Dangling> dangling;

    /// Whether it is references that the user's edits left dangling.
    bool isNew() const { return dangling && dangling->isNew; }
    /// "row 3, ID", "offset 0x50", or for dangling references their column; after "entry 11, " in a pack.
    std::string place() const;
};

/// "12, 40, 41 and 7 more"
std::string exampleValues(const Column& column, std::span<const std::uint64_t> values);

/// Lists a folder's problems again and again. It checks again only a table that has changed, and the columns that refer
/// to one whose keys have. Threads may share it, and take turns.
class ProblemFinder {
public:
    /// References that edits broke come first, then errors, then warnings, each in the order of the files.
    /// It loads every file. Throws only Cancelled.
    std::vector<FolderProblem> find(const Workspace& workspace, const std::stop_token& stop = {});
    /// Those of some tables alone, which loads only their targets.
    std::vector<FolderProblem> find(const Workspace& workspace, std::span<const TablePtr> tables,
                                    const std::stop_token& stop = {});

private:
    struct KnownColumn {
        CheckedReference checked;
        std::vector<FolderProblem> problems;
    };
    struct KnownTable {
        TablePtr table;
        std::map<std::size_t, KnownColumn> columns;
    };

    static void bringUpToDate(KnownTable& known, const Workspace& workspace, const TablePtr& table);

    std::mutex mutex_;
    std::map<TableId, KnownTable> known_;
};

} // namespace rowsmith
