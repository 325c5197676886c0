#pragma once

#include "core/compare/table_diff.h"

#include <QStringList>

namespace rowsmith {

/// Where a table is: a file, by its path within a folder, and for a pack the entry.
struct TableName {
    std::string file;
    std::string entry;

    /// "Item2.tbl", "battle.pack, entry 11"
    std::string text() const { return entry.empty() ? file : file + ", entry " + entry; }
    auto operator<=>(const TableName&) const = default;
};

/// A file or an entry that is not the same in two versions.
struct FileDifference {
    enum class What : std::uint8_t {
        Added,
        Removed,
        Cells,
        /// A table whose bytes differ while its cells do not, or what a pack holds besides its entries.
        BytesOutsideCells,
        /// An entry that is no table.
        Bytes,
    };

    What what;
    TableName name;
    /// One line on what differs, and for bytes where.
    std::string summary;
    /// Unless it was added or removed.
    std::optional<TableFile> before;
    std::optional<TableFile> after;
    /// For `Cells`.
    std::shared_ptr<const TableDiff> cells;
};

/// Of two tables, two entries or two packs. Cells are compared with their edits, and bytes as they were opened.
/// Throws Error for an entry that differs and is damaged.
std::vector<FileDifference> compareFiles(const std::string& name, const TableFile& before, const TableFile& after,
                                         const std::stop_token& stop = {});

/// Of the files, at any depth, that have a format's extension. Throws Error for one that differs and cannot be read.
std::vector<FileDifference> compareFolders(const QString& before, const QString& after,
                                           const std::stop_token& stop = {});

/// Where the new file's bytes differ from those that its cells give in the old file; empty if nowhere.
std::string bytesBeyondCells(const TableFile& before, const TableFile& after, const std::stop_token& stop = {});

/// The path that each version of one file should be read as. One whose own name finds no schema or format, as a copy's
/// or a temporary file's may not, borrows the name of one that does.
QStringList namesForVersions(const QStringList& paths, std::span<const Blob> contents);

} // namespace rowsmith
