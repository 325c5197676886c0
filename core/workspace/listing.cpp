#include "core/workspace/listing.h"

#include "core/formats/registry.h"

#include <QDir>
#include <QSet>

namespace rowsmith {
namespace {

QStringList filesDirectlyIn(const QDir& folder, const std::function<bool(const Format&)>& isWanted)
{
    QStringList paths;
    for (const QString& name : folder.entryList(QDir::Files, QDir::Name | QDir::IgnoreCase)) {
        if (const Format* const format = formatByExtension(name); format != nullptr && isWanted(*format)) {
            paths.append(folder.filePath(name));
        }
    }
    return paths;
}

QStringList textFilesIn(const QDir& folder)
{
    QStringList paths = filesDirectlyIn(folder, &Format::holdsTexts);
    paths.removeIf([](const QString& path) { return !FolderFile(path, {}).holdsTexts(); });
    return paths;
}

/// None for a damaged pack. Any other file is not even read.
std::vector<TablePtr> entriesOf(const FolderFile& file)
{
    try {
        return formatByExtension(file.name())->holdsTable ? std::vector<TablePtr>() : file.load()->entries();
    } catch (const Error&) {
        return {};
    }
}

/// How many folders up and down lie between two files.
qsizetype stepsBetween(const QString& one, const QString& other)
{
    return QFileInfo(one).dir().relativeFilePath(other).count(u'/');
}

} // namespace

Listing Listing::below(const QString& folder)
{
    return {folder, expandFolders({folder})};
}

Listing Listing::around(const QString& folder)
{
    QStringList paths = filesDirectlyIn(folder, [](const Format&) { return true; });
    const bool needsTexts =
        std::ranges::any_of(paths, [](const QString& path) { return formatByExtension(path)->refersByName; });
    if (QDir above(folder); needsTexts && textFilesIn(folder).isEmpty() && above.cdUp()) {
        paths += textFilesIn(above);
        for (const QString& beside : above.entryList(QDir::Dirs | QDir::NoDotAndDotDot, QDir::Name)) {
            paths += textFilesIn(above.filePath(beside));
        }
    }
    return {folder, paths};
}

Listing Listing::over(const QString& folder, const QString& base)
{
    Listing listing = below(folder);
    QSet<QString> replaced;
    for (const FilePtr& file : listing.files()) {
        replaced.insert(file->name().toLower());
    }
    for (const FilePtr& file : below(base).files_) {
        if (!replaced.contains(file->name().toLower())) {
            listing.add(file);
        }
    }
    return listing;
}

Listing::Listing(const QString& folder, const QStringList& paths)
{
    const QDir root(QDir(folder).absolutePath());
    for (const QString& path : paths) {
        add(std::make_shared<const FolderFile>(path, root.relativeFilePath(QFileInfo(path).absoluteFilePath())));
    }
}

void Listing::add(FilePtr file)
{
    if (!byPath_.contains(file->id().path)) {
        byPath_.insert(file->id().path, files_.size());
        byStem_.insert(QFileInfo(file->name()).completeBaseName().toLower(), files_.size());
        if (file->holdsTexts()) {
            textFiles_.push_back(file);
        }
        files_.push_back(std::move(file));
    }
}

void Listing::keepFilesOf(const Listing& earlier)
{
    for (FilePtr& file : files_) {
        if (const FilePtr known = earlier.find(file->id()); known && !known->changedOnDisk()) {
            file = known;
        }
    }
}

FilePtr Listing::find(const TableId& id) const
{
    const auto found = byPath_.constFind(id.path);
    return found == byPath_.constEnd() ? nullptr : files_[*found];
}

std::optional<TableId> Listing::entryNamed(const QString& name) const
{
    const QHash<QString, TableId>& entries = entries_->get([this] {
        QHash<QString, TableId> named;
        for (const FilePtr& file : files_) {
            for (const TablePtr& entry : entriesOf(*file)) {
                if (const QString key = QString::fromStdString(entry->name()).toLower(); !named.contains(key)) {
                    named.insert(key, entry->id());
                }
            }
        }
        return named;
    });
    const auto found = entries.constFind(name.toLower());
    return found == entries.constEnd() ? std::nullopt : std::optional(*found);
}

std::vector<FilePtr> Listing::withStem(const QString& stem, const QString& path) const
{
    std::vector<FilePtr> files;
    for (const std::size_t index : byStem_.values(stem.toLower())) {
        files.push_back(files_[index]);
    }
    std::ranges::sort(
        files, {}, [&](const FilePtr& file) { return std::pair(stepsBetween(path, file->id().path), file->name()); });
    return files;
}

} // namespace rowsmith
