#include "ui/mods/patch_export.h"

#include "core/mods/patch_making.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/file_versions.h"
#include "ui/models/qt_text.h"
#include "ui/mods/mod_commands.h"

#include <QDir>

namespace rowsmith {

QString patchFileFilters()
{
    return QObject::tr("Patches (*.rowpatch);;All files (*)");
}

QString savePatchOf(const std::vector<FileDifference>& differences, const QString& suggestion, QWidget* parent)
{
    const QString label = QObject::tr("Making the patch…");
    MadePatch made =
        Task<MadePatch>([&](const std::stop_token& stop) { return makePatch(differences, stop); }).await(parent, label);
    if (made.patch.tables.empty()) {
        throw Error("No cell has changed.");
    }
    constexpr std::size_t mostNotices = 10;
    QStringList notices;
    for (const std::string& notice : std::span(made.notices).first(std::min(mostNotices, made.notices.size()))) {
        notices.append(qString(notice));
    }
    if (!notices.isEmpty() && !confirm(parent, QObject::tr("A patch holds only cells.\n\n%1").arg(notices.join(u'\n')),
                                       QObject::tr("&Export"), true)) {
        return {};
    }
    const QString path = askWhereToSave(parent, QObject::tr("Export a Patch"), suggestion, patchFileFilters()).path;
    if (!path.isEmpty()) {
        // Freeing a long patch takes a while too.
        Task<void>([&](const std::stop_token&) {
            writePatch(std::exchange(made.patch, {}), path);
        }).await(parent, label);
    }
    return QFileInfo(path).fileName();
}

QString askToExportPatch(Document& document, const QString& baselinePath, QWidget* parent)
{
    Document& root = document.root();
    const QFileInfo source(root.path());
    QString saved;
    attempt(parent, QObject::tr("No patch was exported."), [&] {
        root.currentImage();
        Task<std::vector<FileDifference>> task([&, now = root.encodedFile(), original = *root.originalImage(),
                                                reader = VersionReader(root),
                                                name = source.fileName().toStdString()](const std::stop_token& stop) {
            const TableFile before =
                baselinePath.isEmpty() ? reader.opened(original, stop) : reader.open(baselinePath, stop);
            return compareFiles(name, before, now, stop);
        });
        saved = savePatchOf(task.await(parent, QObject::tr("Comparing…")),
                            source.dir().filePath(source.completeBaseName() + ".rowpatch"), parent);
    });
    if (saved.isEmpty()) {
        return {};
    }
    return baselinePath.isEmpty() ? QObject::tr("Exported %1: the changes since the file was opened").arg(saved)
                                  : QObject::tr("Exported %1: the changes from the baseline").arg(saved);
}

} // namespace rowsmith
