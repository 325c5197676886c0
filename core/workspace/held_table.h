#pragma once

#include "core/bytes/lazy.h"
#include "core/formats/table_file.h"
#include "core/workspace/row_finder.h"

namespace rowsmith {

/// Names a file, or an entry of a pack.
struct TableId {
    /// Absolute, and behind any links.
    QString path;
    std::string entry;

    /// From any spelling of the path.
    static TableId of(const QString& path, std::string entry = {});

    bool operator==(const TableId&) const = default;
    bool operator<(const TableId& other) const { return std::tie(path, entry) < std::tie(other.path, other.entry); }
};

class HeldTable;
using TablePtr = std::shared_ptr<const HeldTable>;

/// One state of a table or a pack, with what has been worked out about it. Threads may share it.
class HeldTable {
public:
    /// It takes over the index of the `earlier` state of the table, if the keys turn out to be the same.
    HeldTable(TableId id, TableFile file, const TablePtr& earlier = {});

    const TableId& id() const { return id_; }
    const TableFile& file() const { return file_; }
    const Table& table() const { return file_.table(); }
    /// The file's stem, or for an entry its schema's name.
    const std::string& name() const { return name_; }

    /// The same object for as long as the keys stay as they are.
    const std::shared_ptr<const RowFinder>& rows() const;
    /// Of the file as opened.
    std::shared_ptr<const RowFinder> openedRows() const;

    /// A pack's entries that are tables or should be; none for any other file.
    const std::vector<TablePtr>& entries() const;
    /// A pack's do not include those of its entries.
    const std::vector<Problem>& problems() const;

private:
    /// The indexes that the states of one table hand on.
    struct Indexes {
        std::mutex mutex;
        std::shared_ptr<const RowFinder> opened;
        std::shared_ptr<const RowFinder> latest;
    };

    TableId id_;
    TableFile file_;
    std::string name_;
    std::shared_ptr<Indexes> indexes_;
    Lazy<std::shared_ptr<const RowFinder>> rows_;
    Lazy<std::vector<TablePtr>> entries_;
    Lazy<std::vector<Problem>> problems_;
};

} // namespace rowsmith
