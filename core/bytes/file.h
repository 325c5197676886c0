#pragma once

#include "core/bytes/bytes.h"
#include "core/bytes/limits.h"

#include <QString>

#include <future>
#include <optional>
#include <stop_token>

class QFileDevice;

namespace rowsmith {

/// A private copy of the whole file, which no other program can change.
Blob readFile(const QString& path, std::size_t sizeLimit = limits::fileSize, const std::stop_token& stop = {});

/// Throws Error if `path` is a binary file that does not start with `ownSignature`. An export in a game file's place,
/// after a slip in typing the name, would be the loss of that file.
void refuseToReplaceBinary(const QString& path, Bytes ownSignature);

/// Absolute, and behind any links. The file need not exist. Backups are filed by it, so it must stay as it is.
QString realPathOf(const QString& path);

/// A `hashBytes` as part of a file's name.
QString hashText(std::uint64_t hash);

/// What can be told of a file without reading it. Another stamp is a reason to look at its bytes.
struct FileStamp {
    /// Nothing if there is no such file.
    static std::optional<FileStamp> of(const QString& path);

    qint64 modifiedMs = 0;
    qint64 size = 0;

    bool operator==(const FileStamp&) const = default;
};

/// Writes beside a file and takes its place on `commit`, in one step.
/// Until then, and after any Error, the file is as it was.
class FileReplacement {
public:
    enum class Kind : std::uint8_t {
        /// Waits for the disk, and in place of another file first puts the old bytes and the new among the `Backups`.
        Durable,
        /// Waits for the disk. For Rowsmith's own files, which need no backup.
        Internal,
        /// Does neither. That would take longer than an export, which can simply be made again after a power cut.
        Export,
    };

    explicit FileReplacement(const QString& path, Kind kind = Kind::Durable);
    ~FileReplacement();

    void write(Bytes bytes, const std::stop_token& stop = {});
    /// What has been written, as the file holds it. It must be let go of before `commit`.
    Blob written();
    /// The backup is made while the new bytes are written. Returns the `hashBytes` of what it holds, or nothing if
    /// there is none to make. Throws Error if it failed.
    std::optional<std::uint64_t> awaitBackup(const std::stop_token& stop = {});
    /// Refuses if the file is no longer the one that was backed up.
    void commit();

private:
    [[noreturn]] void fail() const;

    QString path_;
    Kind kind_;
    std::unique_ptr<QFileDevice> file_;
    std::size_t written_ = 0;
    std::optional<FileStamp> replaced_;
    std::stop_source backupStop_;
    std::shared_future<std::uint64_t> backup_;
};

} // namespace rowsmith
