#include "ui/common/dialogs.h"
#include "ui/saving/restore_dialog.h"
#include "ui/saving/saving_commands.h"
#include "ui/window/document_tabs.h"

#include <QFileDialog>

namespace rowsmith {

void askToRestore(DocumentTabs& tabs)
{
    Document* const document = tabs.currentPage() != nullptr ? &tabs.currentPage()->document().root() : nullptr;
    const QString path = document != nullptr
                             ? document->path()
                             : QFileDialog::getOpenFileName(&tabs, RestoreDialog::tr("Restore an Earlier Version Of"),
                                                            {}, tableFileFilters());
    if (path.isEmpty() || (document != nullptr && !tabs.finishEditingIn(*document))) {
        return;
    }
    const QString name = QFileInfo(path).fileName();
    const Backups backups(path);
    std::vector<EarlierVersion> versions = backups.versions();
    if (versions.empty()) {
        showError(&tabs, RestoreDialog::tr("%1 has no earlier version.").arg(name),
                  RestoreDialog::tr("One is kept whenever Rowsmith overwrites the file."));
        return;
    }
    RestoreDialog dialog(&tabs, path, std::move(versions));
    if (dialog.exec() != QDialog::Accepted || (document != nullptr && !mayDropEdits(tabs, *document))) {
        return;
    }
    const EarlierVersion& version = dialog.chosen();
    if (!attempt(&tabs, RestoreDialog::tr("%1 was not restored. The file on disk is as it was.").arg(name), [&] {
            Task<void>([&](const std::stop_token& stop) {
                backups.restore(version, stop);
            }).await(&tabs, RestoreDialog::tr("Restoring %1…").arg(name));
        })) {
        return;
    }
    if (document != nullptr) {
        reload(tabs, *document);
    } else {
        tabs.open(path);
    }
    emit tabs.done(RestoreDialog::tr("Restored version %1 of %2").arg(version.number).arg(name));
}

} // namespace rowsmith
