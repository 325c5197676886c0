#include "core/bytes/backups.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"
#include "core/bytes/user_data.h"

#include <QDir>
#include <QUuid>

#include <fmt/format.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <filesystem>
#include <ranges>

namespace rowsmith {
namespace {

constexpr auto backupStore = "backups/v1";
constexpr auto incomingPrefix = "incoming-";

QString realPathOf(const QString& path)
{
    const QString absolute = QFileInfo(path).absoluteFilePath();
    std::error_code failure;
    const std::filesystem::path real = std::filesystem::weakly_canonical(absolute.toStdU16String(), failure);
    return failure ? absolute : QString::fromStdU16String(real.generic_u16string());
}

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

} // namespace

Backups::Backups(const QString& path, Caps caps)
    : path_(path), realPath_(realPathOf(path)),
      folder_(userDataPath(backupStore) + u'/' + hashText(hashBytes(realPath_.toStdString()))), caps_(caps)
{
}

std::vector<EarlierVersion> Backups::versions() const
{
    return versionsIn(folder_);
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
    FileReplacement file(path_);
    file.write(bytes.bytes, stop);
    file.awaitBackup(stop);
    file.commit();
}

std::uint64_t Backups::keepFile(const std::stop_token& stop) const
{
    QFile file(path_);
    const bool opened = file.open(QIODevice::ReadOnly | QIODevice::Unbuffered);
    std::string piece(std::size_t{1} << 20, '\0');
    const auto next = [&] {
        const qint64 count = opened ? file.read(piece.data(), std::ssize(piece)) : -1;
        if (count < 0) {
            throw Error("cannot read: " + file.errorString().toStdString()).in(path_.toStdString());
        }
        return Bytes(piece.data(), static_cast<std::size_t>(count));
    };
    return keepPieces(next, QFileInfo(path_).lastModified(), stop);
}

void Backups::keep(Bytes bytes, const QDateTime& written, const std::stop_token& stop) const
{
    keepPieces([&] { return std::exchange(bytes, {}); }, written, stop);
}

std::uint64_t Backups::keepPieces(const std::function<Bytes()>& next, const QDateTime& written,
                                  const std::stop_token& stop) const
{
    Bytes piece = next();
    if (piece.empty()) {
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
    XXH3_state_t hasher{};
    XXH3_64bits_reset(&hasher);
    std::size_t size = 0;
    for (; !piece.empty(); piece = next()) {
        XXH3_64bits_update(&hasher, piece.data(), piece.size());
        copy.write(piece, stop);
        size += piece.size();
    }
    const std::uint64_t hash = XXH3_64bits_digest(&hasher);

    const std::vector<EarlierVersion> earlier = versions();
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
        pruneAllFiles(stored);
    }
    return hash;
}

void Backups::pruneAllFiles(const QString& spared) const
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
        if (total > caps_.bytes && version.storedPath != spared && QFile::remove(version.storedPath)) {
            total -= version.size;
        }
    }
}

} // namespace rowsmith
