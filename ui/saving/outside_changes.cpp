#include "core/bytes/backups.h"
#include "ui/common/dialogs.h"
#include "ui/models/disk_watch.h"
#include "ui/models/document_parts.h"
#include "ui/models/file_versions.h"
#include "ui/models/merge_applying.h"
#include "ui/mods/merge_dialog.h"
#include "ui/saving/saving_commands.h"
#include "ui/window/document_tabs.h"

namespace rowsmith {
namespace {

/// The file as it is now.
struct DiskReading {
    std::optional<FileStamp> stamp;
    Blob bytes;

    DiskReading(const QString& path, const std::stop_token& stop)
        : stamp(FileStamp::of(path)), bytes(stamp ? readFile(path, limits::fileSize, stop) : Blob())
    {
    }

    /// The document differs from this version, wherever its undo steps lead.
    void acceptIn(Document& document) const
    {
        DiskWatch& watch = DiskWatch::of(document);
        document.undoStack().resetClean();
        watch.accept(stamp ? DiskVersion{{TableFile::ofBytes(document.path(), bytes)}} : watch.known(), stamp);
    }
};

} // namespace

bool mayDropEdits(DocumentTabs& tabs, const Document& document)
{
    return !document.isModified() ||
           confirm(&tabs, QObject::tr("%1 has unsaved edits, which will be lost.").arg(document.name()),
                   QObject::tr("&Discard the Edits"), false);
}

void reload(DocumentTabs& tabs, Document& document)
{
    const QString name = document.name();
    const QString path = document.path();
    const DiskWatch& watch = DiskWatch::of(document);
    const bool isBare = !document.file().holdsTable() && !document.file().isPack();
    attempt(&tabs, QObject::tr("%1 was not reloaded.").arg(name), [&] {
        Task<TableFile> task([&, reader = VersionReader(document), known = watch.known(),
                              since = watch.knownSince()](const std::stop_token& stop) {
            const Blob bytes = readFile(path, limits::fileSize, stop);
            TableFile file = isBare ? TableFile::ofBytes(path, bytes) : reader.decode(path, bytes);
            // The other program made no backup, so the window may hold the last of that version.
            if (const std::uint64_t hash = known.hash();
                hashBytes(bytes.bytes) != hash &&
                std::ranges::count(Backups(path).versions(), hash, &EarlierVersion::hash) == 0) {
                Backups(path).keep(known.bytes(stop).bytes, since, stop);
            }
            return file;
        });
        const std::shared_ptr<Document> fresh =
            makeDocument(path, task.await(&tabs, QObject::tr("Opening %1…").arg(name)));
        restoreSchemas(*fresh, unsavedSchemasOf(document));
        tabs.showInstead(fresh);
        emit tabs.done(QObject::tr("Reloaded %1").arg(name));
    });
}

void askToReload(DocumentTabs& tabs, Document& document)
{
    if (mayDropEdits(tabs, document)) {
        reload(tabs, document);
    }
}

void mergeFromDisk(DocumentTabs& tabs, Document& document)
{
    attempt(&tabs, QObject::tr("Nothing was merged."), [&] {
        Task<std::pair<DiskReading, Merge>> task([path = document.path(), ours = document.snapshot(),
                                                  reader = VersionReader(document),
                                                  base = DiskWatch::of(document).known()](const std::stop_token& stop) {
            const DiskReading theirs(path, stop);
            return std::pair(theirs, Merge(reader.decode(path, base.bytes(stop)).requireSound(), ours.whole(),
                                           reader.decode(path, theirs.bytes).requireSound(), stop));
        });
        auto [theirs, merge] = task.await(&tabs, QObject::tr("Merging…"));
        if ((merge.conflicts().empty() && merge.leftOut().empty()) ||
            MergeDialog(&tabs, QObject::tr("Merge the File on Disk into %1").arg(document.name()), merge).exec() ==
                QDialog::Accepted) {
            applyMerge(merge, document, QObject::tr("merge of the file on disk"));
            theirs.acceptIn(document);
            emit tabs.done(QObject::tr("Merged the other program's changes; Save writes them with yours"));
        }
    });
}

void keepOwnVersion(DocumentTabs& tabs, Document& document)
{
    attempt(&tabs, QObject::tr("The file on disk cannot be read."), [&] {
        Task<DiskReading> task(
            [path = document.path()](const std::stop_token& stop) { return DiskReading(path, stop); });
        task.await(&tabs, QObject::tr("Reading %1…").arg(document.name())).acceptIn(document);
    });
}

} // namespace rowsmith
