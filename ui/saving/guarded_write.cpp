#include "ui/saving/guarded_write.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/disk_watch.h"

#include <QFileInfo>

namespace rowsmith {

void writeGuarded(Document& document, const QString& path, QWidget* parent)
{
    DiskWatch& watch = DiskWatch::of(document);
    const bool isOwnFile = QFileInfo(path) == QFileInfo(document.path());
    DiskVersion saved{document.snapshot()};
    std::optional<FileStamp> stamp;
    // The backup reads the old bytes anyway, so they decide, and no change can hide behind an old date.
    std::optional<std::uint64_t> found;
    const auto writeUnlessChanged = [&, known = watch.known()](const std::stop_token& stop) {
        std::future<std::uint64_t> expected =
            std::async(std::launch::async, [&, agreed = found] { return agreed ? *agreed : known.hash(); });
        const std::unique_ptr<FileReplacement> staged = saved.state.whole().stage(path, stop);
        found = staged->awaitBackup();
        if (isOwnFile && found && *found != expected.get()) {
            return false;
        }
        saved.savedHash = hashBytes(staged->written().bytes);
        staged->commit();
        stamp = FileStamp::of(path);
        return true;
    };
    while (!Task<bool>(writeUnlessChanged).await(parent, QObject::tr("Saving %1…").arg(QFileInfo(path).fileName()))) {
        watch.noteChange();
        requireLeaveToReplace(parent, document.name(), QObject::tr("Cancel to reload or merge instead."));
    }
    document.markSaved(path);
    watch.accept(std::move(saved), stamp);
}

} // namespace rowsmith
