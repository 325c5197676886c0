#include "core/bytes/file.h"

#include "core/bytes/backups.h"
#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "core/bytes/system.h"

#include <QFile>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QSaveFile>

#include <fmt/format.h>

#include <filesystem>
#include <mutex>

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

/// Git has its merge driver overwrite a temporary file, whose first version would be kept for ever.
bool isGitsScratchFile(const QString& path)
{
    return QFileInfo(path).fileName().startsWith(".merge_file_");
}

} // namespace

QString realPathOf(const QString& path)
{
    // A link still leads somewhere once its file has gone.
    const QFileInfo info(path);
    const QString absolute = info.isSymbolicLink() && !info.exists() ? info.symLinkTarget() : info.absoluteFilePath();
    std::error_code failure;
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute.toStdU16String(), failure);
    return failure ? absolute : QString::fromStdU16String(real.generic_u16string());
}

QString hashText(std::uint64_t hash)
{
    return QString::fromStdString(fmt::format("{:016x}", hash));
}

std::optional<FileStamp> FileStamp::of(const QString& path)
{
    const QFileInfo info(path);
    if (!info.exists()) {
        return std::nullopt;
    }
    return FileStamp{info.lastModified().toMSecsSinceEpoch(), info.size()};
}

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

    std::mutex mutex;
    forEachPiece(size, step, [&](Range piece) {
        throwIfCancelled(stop);
        system::touchPages(memory.get() + piece.start, piece.size);
        const std::scoped_lock lock(mutex);
        for (std::size_t done = piece.start; done < piece.end();) {
            const qint64 count = file.seek(static_cast<qint64>(done))
                                     ? file.read(memory.get() + done, static_cast<qint64>(piece.end() - done))
                                     : -1;
            if (count <= 0) {
                throw failure(count == 0 ? "it shrank while being read" : file.errorString().toStdString());
            }
            done += static_cast<std::size_t>(count);
        }
    });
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

FileReplacement::FileReplacement(const QString& path, Kind kind) : path_(path), kind_(kind)
{
    refuseSpecialFile(path);
    if (QFileInfo(path).fileName().toStdString().size() > limits::fileName) {
        throw Error(fmt::format("cannot write: the name is past the limit of {}", counted(limits::fileName, "byte")))
            .in(path.toStdString());
    }
    // Unbuffered, because QSaveFile overlooks a failure in its last flush.
    QIODevice::OpenMode mode = QIODevice::WriteOnly | QIODevice::Unbuffered;
    if (kind != Kind::Export) {
        file_ = std::make_unique<QSaveFile>(path);
    } else if (QFileInfo::exists(path) && !QFileInfo(path).isWritable()) {
        throw Error("cannot write: the file is read-only").in(path.toStdString());
    } else {
        file_ = std::make_unique<QFile>(realPathOf(path) + u'.' +
                                        QString::number(QRandomGenerator::global()->generate(), 36));
        mode |= QIODevice::NewOnly;
    }
    if (!file_->open(mode)) {
        fail();
    }
    if (kind == Kind::Export && QFileInfo::exists(path)) {
        file_->setPermissions(QFile::permissions(path));
    }
    replaced_ = FileStamp::of(path);
    if (kind == Kind::Durable && replaced_ && !isGitsScratchFile(path)) {
        backup_ = std::async(std::launch::async,
                             [path, stop = backupStop_.get_token()] { return Backups(path).keepFile(stop); });
    }
}

FileReplacement::~FileReplacement()
{
    backupStop_.request_stop();
    if (kind_ == Kind::Export) {
        file_->close();
        QFile::remove(file_->fileName());
    }
}

void FileReplacement::write(Bytes bytes, const std::stop_token& stop)
{
    while (!bytes.empty()) {
        throwIfCancelled(stop);
        const qint64 result = file_->write(bytes.data(), static_cast<qint64>(std::min(step, bytes.size())));
        if (result <= 0) {
            fail();
        }
        const auto count = static_cast<std::size_t>(result);
        if (kind_ != Kind::Export) {
            system::startWriteback(file_->handle(), written_, count);
        }
        written_ += count;
        bytes.remove_prefix(count);
    }
}

Blob FileReplacement::written()
{
    uchar* const mapped = file_->map(0, static_cast<qint64>(written_));
    if (mapped == nullptr) {
        fail();
    }
    return {std::shared_ptr<uchar>(mapped, [this](uchar* memory) { file_->unmap(memory); }),
            {reinterpret_cast<const char*>(mapped), written_}};
}

std::optional<std::uint64_t> FileReplacement::awaitBackup(const std::stop_token& stop)
{
    const std::stop_callback passOn(stop, [this] { backupStop_.request_stop(); });
    try {
        return backup_.valid() ? std::optional(backup_.get()) : std::nullopt;
    } catch (const Error& error) {
        throw Error(fmt::format("not overwritten, because its present bytes cannot be backed up: {}", error.what()))
            .in(path_.toStdString());
    }
}

void FileReplacement::commit()
{
    // The next program to overwrite the file, such as the game's updater, may make no backup.
    if (awaitBackup() && written_ != 0) {
        Backups(path_).keep(written().bytes, QDateTime::currentDateTime());
    }
    if (kind_ == Kind::Durable && FileStamp::of(path_) != replaced_) {
        throw Error("not overwritten, because another program changed it during the save").in(path_.toStdString());
    }
    if (auto* const durable = qobject_cast<QSaveFile*>(file_.get())) {
        if (!durable->commit()) {
            fail();
        }
        return;
    }
    file_->close();
    std::error_code failure;
    std::filesystem::rename(file_->fileName().toStdU16String(), realPathOf(path_).toStdU16String(), failure);
    if (failure) {
        throw Error("cannot write: " + failure.message()).in(path_.toStdString());
    }
}

void FileReplacement::fail() const
{
    throw Error("cannot write: " + file_->errorString().toStdString()).in(path_.toStdString());
}

} // namespace rowsmith
