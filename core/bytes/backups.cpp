#include "core/bytes/backups.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"
#include "core/bytes/user_data.h"

#include <QDir>
#include <QUuid>

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <ranges>

namespace rowsmith {
namespace {

constexpr auto backupStore = "backups/v1";
constexpr auto incomingPrefix = "incoming-";

std::vector<EarlierVersion> versionsIn(const QString& folder)
{
    std::vector<EarlierVersion> versions;
    for (const QFileInfo& file : QDir(folder).entryInfoList({"*_*_*.bak"}, QDir::Files, QDir::Unsorted)) {
        const QStringList parts = file.completeBaseName().split(u'_');
        versions.push_back({.number = parts[0].toULongLong(),
                            .written = QDateTime::fromMSecsSinceEpoch(parts[1].toLongLong(), Qt::UTC),
                            .size = static_cast<std::size_t>(file.size()),
                            .hash = parts[2].toULongLong(nullptr, 16),
                            .storedPath = file.filePath()});
    }
    std::ranges::sort(versions, {}, [](const auto& version) { return std::tie(version.number, version.storedPath); });
    // Two programs that save at once may take the same number.
    std::size_t last = 0;
    for (EarlierVersion& version : versions) {
        last = version.number = std::max(version.number, last + 1);
    }
    return versions;
}

/// Each call gives the next piece of a file, and no bytes at its end. It throws Error.
std::function<Bytes()> piecesOf(const QString& path)
{
    const auto file = std::make_shared<QFile>(path);
    const bool opened = file->open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    return [file, opened, piece = std::string(std::size_t{1} << 20, '\0')]() mutable {
        const qint64 count = opened ? file->read(piece.data(), std::ssize(piece)) : -1;
        if (count < 0) {
            throw Error("cannot read: " + file->errorString().toStdString()).in(file->fileName().toStdString());
        }
        return Bytes(piece.data(), static_cast<std::size_t>(count));
    };
}

/// The `hashBytes` of `piece` and all that follow it. Each is also given to `take`.
std::uint64_t hashPieces(Bytes piece, const std::function<Bytes()>& next, const std::function<void(Bytes)>& take)
{
    XXH3_state_t hasher{};
    XXH3_64bits_reset(&hasher);
    for (; !piece.empty(); piece = next()) {
        XXH3_64bits_update(&hasher, piece.data(), piece.size());
        take(piece);
    }
    return XXH3_64bits_digest(&hasher);
}

} // namespace

Backups::Backups(const QString& path, Caps caps)
    : path_(path), realPath_(realPathOf(path)),
      folder_(userDataPath(backupStore) + u'/' + hashText(hashBytes(realPath_.toStdString()))), caps_(caps)
{
}

std::vector<EarlierVersion> Backups::versions() const
{
    std::vector<EarlierVersion> versions = versionsIn(folder_);
    if (!versions.empty() && fileHolds(versions.back(), {})) {
        versions.pop_back();
    }
    return versions;
}

bool Backups::fileHolds(const EarlierVersion& version, const std::stop_token& stop) const
{
    if (const QFileInfo file(path_);
        !file.isFile() || !file.isReadable() || std::cmp_not_equal(file.size(), version.size)) {
        return false;
    }
    const std::function<Bytes()> next = piecesOf(path_);
    return hashPieces(next(), next, [&](Bytes) { throwIfCancelled(stop); }) == version.hash;
}

Blob Backups::read(const EarlierVersion& version, const std::stop_token& stop)
{
    Blob bytes = readFile(version.storedPath, limits::fileSize, stop);
    if (hashBytes(bytes.bytes) != version.hash) {
        throw Error(fmt::format("this copy of version {} is damaged", version.number))
            .in(version.storedPath.toStdString());
    }
    return bytes;
}

void Backups::restore(const EarlierVersion& version, const std::stop_token& stop) const
{
    const Blob bytes = read(version, stop);
    QFileInfo(realPath_).dir().mkpath(".");
    FileReplacement file(path_);
    file.write(bytes.bytes, stop);
    file.awaitBackup(stop);
    file.commit();
}

std::uint64_t Backups::keepFile(const std::stop_token& stop) const
{
    if (const std::vector<EarlierVersion> kept = versionsIn(folder_); !kept.empty() && fileHolds(kept.back(), stop)) {
        return kept.back().hash;
    }
    return keepPieces(piecesOf(path_), QFileInfo(path_).lastModified(), stop);
}

void Backups::keep(Bytes bytes, const QDateTime& written, const std::stop_token& stop) const
{
    keepPieces([&] { return std::exchange(bytes, {}); }, written, stop);
}

std::uint64_t Backups::keepPieces(const std::function<Bytes()>& next, const QDateTime& written,
                                  const std::stop_token& stop) const
{
    const Bytes first = next();
    if (first.empty()) {
        return hashBytes({});
    }
    makeUserDataFolder(folder_);
    if (const QString note = folder_ + "/path.txt"; !QFileInfo::exists(note)) {
        FileReplacement file(note, FileReplacement::Kind::Export);
        file.write(realPath_.toStdString() + '\n');
        file.commit();
    }
    const QString incoming = folder_ + u'/' + incomingPrefix + QUuid::createUuid().toString(QUuid::Id128);
    FileReplacement copy(incoming, FileReplacement::Kind::Internal);
    std::size_t size = 0;
    const std::uint64_t hash = hashPieces(first, next, [&](Bytes piece) {
        copy.write(piece, stop);
        size += piece.size();
    });

    const std::vector<EarlierVersion> earlier = versionsIn(folder_);
    if (!earlier.empty() && earlier.back().hash == hash && earlier.back().size == size) {
        return hash;
    }
    copy.commit();
    const QString stored = folder_ + QString("/%1_%2_%3.bak")
                                         .arg(earlier.empty() ? 1 : earlier.back().number + 1)
                                         .arg(written.toMSecsSinceEpoch())
                                         .arg(hashText(hash));
    if (QFile kept(incoming); !kept.rename(stored) && !QFileInfo::exists(stored)) {
        throw Error("cannot write: " + kept.errorString().toStdString()).in(stored.toStdString());
    }

    for (std::size_t index = 1; index + caps_.versionsOfAFile <= earlier.size(); ++index) {
        QFile::remove(earlier[index].storedPath);
    }
    // Listing the whole store would take longer than a small save. The hash is as good as a die, so this happens about
    // once for each hundredth of the cap that is added, with no count to keep.
    if (hash % (caps_.bytes / 100 + 1) < size) {
        pruneAllFiles({stored, earlier.empty() ? stored : earlier.back().storedPath});
    }
    return hash;
}

void Backups::pruneAllFiles(const QStringList& spared) const
{
    std::vector<std::pair<QDateTime, EarlierVersion>> later;
    std::size_t total = 0;
    const QDateTime yesterday = QDateTime::currentDateTimeUtc().addDays(-1);
    for (const QFileInfo& folder : QDir(userDataPath(backupStore)).entryInfoList(QDir::Dirs | QDir::NoDotAndDotDot)) {
        const std::vector<EarlierVersion> versions = versionsIn(folder.filePath());
        for (const EarlierVersion& version : versions | std::views::drop(1)) {
            later.emplace_back(QFileInfo(version.storedPath).lastModified(), version);
            total += version.size;
        }
        for (const QFileInfo& left : QDir(folder.filePath()).entryInfoList({QString(incomingPrefix) + u'*'})) {
            if (left.lastModified() < yesterday) {
                QFile::remove(left.filePath());
            }
        }
    }
    std::ranges::stable_sort(later, {}, [](const auto& each) { return each.first.toMSecsSinceEpoch(); });
    for (const auto& [kept, version] : later) {
        if (total > caps_.bytes && !spared.contains(version.storedPath) && QFile::remove(version.storedPath)) {
            total -= version.size;
        }
    }
}

} // namespace rowsmith
