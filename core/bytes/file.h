#pragma once

#include "core/bytes/bytes.h"
#include "core/bytes/limits.h"

#include <QString>

#include <stop_token>

class QFileDevice;

namespace rowsmith {

/// A private copy of the whole file, which no other program can change.
Blob readFile(const QString& path, std::size_t sizeLimit = limits::fileSize, const std::stop_token& stop = {});

/// Throws Error if `path` is a binary file that does not start with `ownSignature`. An export in a game file's place,
/// after a slip in typing the name, would be the loss of that file.
void refuseToReplaceBinary(const QString& path, Bytes ownSignature);

/// Writes beside a file and takes its place on `commit`, in one step.
/// Until then, and after any Error, the file is as it was.
class FileReplacement {
public:
    /// Waiting for the disk takes longer than an export, which can simply be made again after a power cut.
    enum class Kind : std::uint8_t { Durable, Export };

    explicit FileReplacement(const QString& path, Kind kind = Kind::Durable);
    ~FileReplacement();

    void write(Bytes bytes, const std::stop_token& stop = {});
    /// What has been written, as the file holds it. It must be let go of before `commit`.
    Blob written();
    void commit();

private:
    [[noreturn]] void fail() const;

    QString path_;
    Kind kind_;
    std::unique_ptr<QFileDevice> file_;
    std::size_t written_ = 0;
};

} // namespace rowsmith
