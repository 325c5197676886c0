#pragma once

#include "core/workspace/folder_file.h"

#include <QMultiHash>

namespace rowsmith {

/// The files of a folder at one moment, each once, sorted by name.
class Listing {
public:
    /// Every file below the folder that has a format's extension. Throws Error if there is none.
    static Listing below(const QString& folder);
    /// A mod as the game would see it: those below `folder`, then those below `base` that none of them replaces.
    static Listing over(const QString& folder, const QString& base);
    /// Those directly in it. If its tables need texts and it has none, also the text files in the folder above it and
    /// in those beside it.
    static Listing around(const QString& folder);

    /// Files that are in both listings and have not changed stay loaded.
    void keepFilesOf(const Listing& earlier);

    const std::vector<FilePtr>& files() const { return files_; }
    const std::vector<FilePtr>& textFiles() const { return textFiles_; }
    /// Null if it is not listed.
    FilePtr find(const TableId& id) const;
    /// The files with this stem in any letter case, those nearest to `path` first.
    std::vector<FilePtr> withStem(const QString& stem, const QString& path) const;
    /// The first entry of a pack on disk that has this name in any letter case. The first call loads every pack.
    std::optional<TableId> entryNamed(const QString& name) const;

private:
    Listing(const QString& folder, const QStringList& paths);
    void add(FilePtr file);

    std::vector<FilePtr> files_;
    std::vector<FilePtr> textFiles_;
    QHash<QString, std::size_t> byPath_;
    QMultiHash<QString, std::size_t> byStem_;
    std::unique_ptr<Lazy<QHash<QString, TableId>>> entries_ = std::make_unique<Lazy<QHash<QString, TableId>>>();
};

} // namespace rowsmith
