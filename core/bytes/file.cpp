#include "core/bytes/file.h"

#include "core/bytes/error.h"
#include "core/bytes/system.h"

#include <QFile>
#include <QFileInfo>
#include <QSaveFile>

#include <fmt/format.h>

namespace rowsmith {
namespace {

/// How much is read or written between looks at the stop token.
constexpr std::size_t step = std::size_t{4} << 20;

/// A device or a pipe could block for ever, and a rename would put a file in its place.
void refuseSpecialFile(const QString& path)
{
    const QFileInfo info(path);
    if (info.exists() && !info.isFile()) {
        throw Error(info.isDir() ? "this is a folder, not a file" : "this is not a regular file")
            .in(path.toStdString());
    }
}

} // namespace

Blob readFile(const QString& path, std::size_t sizeLimit, const std::stop_token& stop)
{
    refuseSpecialFile(path);
    QFile file(path);
    const auto failure = [&](const std::string& cause) {
        return Error("cannot read: " + cause).in(path.toStdString());
    };
    if (!file.open(QIODevice::ReadOnly | QIODevice::Unbuffered)) {
        throw failure(file.errorString().toStdString());
    }
    const auto size = static_cast<std::size_t>(file.size());
    if (size > sizeLimit) {
        throw failure(fmt::format("it has {}, past the limit of {}", counted(size, "byte"), withThousands(sizeLimit)));
    }
    const std::shared_ptr<char> memory = system::allocate(size);
    for (std::size_t done = 0; done < size;) {
        throwIfCancelled(stop);
        const qint64 count = file.read(memory.get() + done, static_cast<qint64>(std::min(step, size - done)));
        if (count <= 0) {
            throw failure(count == 0 ? "it shrank while being read" : file.errorString().toStdString());
        }
        done += static_cast<std::size_t>(count);
    }
    return {memory, {memory.get(), size}};
}

void refuseToReplaceBinary(const QString& path, Bytes ownSignature)
{
    QFile existing(path);
    const QByteArray start = QFileInfo(path).isFile() && existing.open(QIODevice::ReadOnly) ? existing.read(64) : "";
    if (start.contains('\0') && !start.startsWith(ownSignature)) {
        throw Error("this is a binary file, which an export would destroy; choose another name").in(path.toStdString());
    }
}

FileReplacement::FileReplacement(const QString& path) : file_(std::make_unique<QSaveFile>(path))
{
    refuseSpecialFile(path);
    // Unbuffered, because QSaveFile overlooks a failure in its last flush.
    if (!file_->open(QIODevice::WriteOnly | QIODevice::Unbuffered)) {
        fail();
    }
}

FileReplacement::~FileReplacement() = default;

void FileReplacement::write(Bytes bytes, const std::stop_token& stop)
{
    while (!bytes.empty()) {
        throwIfCancelled(stop);
        const qint64 result = file_->write(bytes.data(), static_cast<qint64>(std::min(step, bytes.size())));
        if (result <= 0) {
            fail();
        }
        const auto count = static_cast<std::size_t>(result);
        system::startWriteback(file_->handle(), written_, count);
        written_ += count;
        bytes.remove_prefix(count);
    }
}

void FileReplacement::commit()
{
    if (!file_->commit()) {
        fail();
    }
}

void FileReplacement::fail() const
{
    throw Error("cannot write: " + file_->errorString().toStdString()).in(file_->fileName().toStdString());
}

} // namespace rowsmith
