#pragma once

#include "core/workspace/listing.h"

#include <QMap>

namespace rowsmith {

/// A folder of tables, in which open files stand in for those on disk.
///
/// A copy is a cheap snapshot for another thread. Copies share the files, which load when first needed.
class Workspace {
public:
    /// Everything below a folder. Throws Error if it holds no tables.
    /// With a `base`, also the files below that which the folder lacks.
    static Workspace ofFolder(const QString& folder, const QString& base = {});
    /// The neighbours of a file that is opened alone; see `Listing::around`. It reads nothing until it is used.
    static Workspace beside(const QString& file);

    const QString& folder() const { return folder_; }
    bool isWholeFolder() const { return isWholeFolder_; }
    const Listing& listing() const;
    const std::vector<FilePtr>& files() const { return listing().files(); }
    /// Sees files that were added, removed or written, and keeps the others loaded. Throws as `ofFolder` does.
    void rescan();

    /// Lets an open file, or an entry of an open pack, stand in for what is on disk. Call it when that file opens and
    /// after each of its edits; what is known of the others stays.
    void setOpen(const QString& path, TableFile file);
    /// Goes back to what is on disk. For a pack, its entries do too. If the file was saved, `rescan` as well.
    void close(const TableId& id);
    std::vector<TablePtr> openTables() const;

    /// Throws an Error that names the file.
    TablePtr table(const TableId& id) const;
    /// The same, and it must be a table, with any schema that is meant for it.
    TablePtr requireTable(const TableId& id) const;
    /// Null where that would throw.
    TablePtr soundTable(const TableId& id) const;
    /// The file, and then if it is a pack, its tables. Throws as `table` does.
    std::vector<TablePtr> tablesIn(const TableId& file) const;
    /// The same, but none for a file that cannot be opened.
    std::vector<TablePtr> readableTablesIn(const TableId& file) const;

    struct Contents {
        /// As `tablesIn` gives them, in the order of `files`.
        std::vector<TablePtr> tables;
        std::vector<std::pair<FilePtr, Error>> failures;

        /// The failures, and why any of the tables is only bytes or lacks its schema.
        std::vector<Error> unread() const;
    };
    /// Loads every file, on all cores. Throws only Cancelled.
    Contents loadAll(const std::stop_token& stop = {}) const;

    /// The stems of the text files, such as "en-US", sorted.
    QStringList languages() const;
    /// The chosen one if it is present, else English, else the first. Empty if there is none.
    QString language() const;
    void chooseLanguage(QString language) { language_ = std::move(language); }
    /// The text file of a language that lies nearest to a table.
    std::optional<TableId> textsFor(const TableId& table, const QString& language) const;

private:
    Workspace(QString folder, bool isWholeFolder);
    Listing list() const;

    QString folder_;
    QString base_;
    bool isWholeFolder_;
    std::shared_ptr<const Lazy<Listing>> listing_ = std::make_shared<const Lazy<Listing>>();
    QMap<TableId, TablePtr> open_;
    QString language_;
};

} // namespace rowsmith
