#pragma once

#include "core/bytes/bytes.h"

#include <QDateTime>
#include <QStringList>

#include <functional>
#include <stop_token>
#include <vector>

namespace rowsmith {

struct EarlierVersion {
    /// From 1, in the order kept. Pruning leaves gaps.
    std::size_t number = 0;
    /// When the file was given these bytes.
    QDateTime written;
    std::size_t size = 0;
    std::uint64_t hash = 0;
    QString storedPath;
};

/// The bytes that a file had before it was overwritten, kept in the user's data folder. docs/saving.md gives the
/// layout.
class Backups {
public:
    /// First versions count towards neither, and are never pruned.
    struct Caps {
        /// Of all files together.
        std::size_t bytes = std::size_t{2} << 30;
        std::size_t versionsOfAFile = 200;
    };

    /// The file need not exist. Links to it have the same backups.
    explicit Backups(const QString& path) : Backups(path, Caps()) {}
    Backups(const QString& path, Caps caps);

    /// Oldest first. The latest is left out while the file still holds it.
    std::vector<EarlierVersion> versions() const;
    /// Throws Error if the copy is no longer what was kept.
    static Blob read(const EarlierVersion& version, const std::stop_token& stop = {});
    /// Writes a version over the file, whose present bytes are kept in their turn. Throws Error.
    void restore(const EarlierVersion& version, const std::stop_token& stop = {}) const;

    /// These add a version, unless it is empty or the same as the latest, and prune. They throw Error.
    /// The first returns the `hashBytes` of the file.
    std::uint64_t keepFile(const std::stop_token& stop = {}) const;
    void keep(Bytes bytes, const QDateTime& written, const std::stop_token& stop = {}) const;

private:
    /// `next` gives no bytes at the end.
    std::uint64_t keepPieces(const std::function<Bytes()>& next, const QDateTime& written,
                             const std::stop_token& stop) const;
    bool fileHolds(const EarlierVersion& version, const std::stop_token& stop) const;
    void pruneAllFiles(const QStringList& spared) const;

    QString path_;
    QString realPath_;
    QString folder_;
    Caps caps_;
};

} // namespace rowsmith
