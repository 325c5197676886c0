#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/file_versions.h"
#include "ui/models/merge_applying.h"
#include "ui/models/qt_text.h"
#include "ui/mods/merge_dialog.h"
#include "ui/mods/mod_commands.h"

#include <QFileDialog>

namespace rowsmith {

QString askToMerge(Document& document, const QString& baselinePath, QWidget* parent)
{
    const QString folder = QFileInfo(document.path()).path();
    const QString base =
        QFileDialog::getOpenFileName(parent, MergeDialog::tr("Merge: the Base That Both Versions Came From"),
                                     baselinePath.isEmpty() ? folder : baselinePath, tableFileFilters());
    const QString theirs =
        base.isEmpty()
            ? QString()
            : QFileDialog::getOpenFileName(parent, MergeDialog::tr("Merge: Their Version"), folder, tableFileFilters());
    if (theirs.isEmpty()) {
        return {};
    }
    const QString name = QFileInfo(theirs).fileName();
    QString outcome;
    attempt(parent, MergeDialog::tr("Nothing was merged."), [&] {
        Task<Merge> task(
            [&, ours = document.snapshot(), reader = VersionReader(document)](const std::stop_token& stop) {
                return Merge(reader.open(base, stop), ours.whole(), reader.open(theirs, stop), stop);
            });
        Merge merge = task.await(parent, MergeDialog::tr("Merging…"));
        if (MergeDialog(parent, MergeDialog::tr("Merge %1 into %2").arg(name, document.name()), merge).exec() ==
            QDialog::Accepted) {
            outcome = applyMerge(merge, document, MergeDialog::tr("merge of %1").arg(name))
                          ? MergeDialog::tr("Merged %1").arg(name)
                          : MergeDialog::tr("The merge of %1 changed nothing").arg(name);
        }
    });
    return outcome;
}

} // namespace rowsmith
