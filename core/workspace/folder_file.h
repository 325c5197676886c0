#pragma once

#include "core/workspace/held_table.h"

#include <QDateTime>

#include <atomic>

namespace rowsmith {

/// What a list of files shows of one.
struct FileSummary {
    enum class Type : std::uint8_t { Table, Pack, Map, Texts };

    Type type = Type::Table;
    /// Nothing for a pack, and for a file whose header does not tell until it has loaded.
    std::optional<std::size_t> rows;
    /// Why it cannot be opened. Damage that the header does not show is known once the file has been asked for.
    std::optional<Error> damage;
};

/// A file on disk, read when first needed and then kept. Threads may share it.
class FolderFile {
public:
    FolderFile(QString path, QString name);

    const TableId& id() const { return id_; }
    /// As it was found, for messages.
    const QString& path() const { return path_; }
    /// Its path from the folder.
    const QString& name() const { return name_; }

    /// It reads only the header of a sound file.
    FileSummary summary() const;
    /// By its first bytes.
    bool holdsTexts() const;
    /// Throws an Error that names the file.
    TablePtr load() const;
    /// Null unless it is in memory. It never waits.
    TablePtr ifLoaded() const;
    /// Whether it has been written or removed since this object was made.
    bool changedOnDisk() const;

private:
    using Loaded = std::variant<TablePtr, Error>;

    const Loaded& loaded() const;
    const std::string& start() const;
    std::optional<FileSummary> summaryOfHeader() const;

    QString path_;
    QString name_;
    TableId id_;
    std::pair<QDateTime, qint64> stamp_;
    Lazy<std::string> start_;
    Lazy<Loaded> loaded_;
    mutable std::atomic<bool> isLoaded_ = false;
};

using FilePtr = std::shared_ptr<const FolderFile>;

} // namespace rowsmith
