#include "core/bytes/file.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/compare/diff_line_view.h"
#include "ui/mods/mod_commands.h"
#include "ui/mods/patch_export.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QPushButton>

namespace rowsmith {
namespace {

std::vector<FileDifference> comparePaths(const QStringList& paths, const std::stop_token& stop)
{
    if (QFileInfo(paths[0]).isDir()) {
        return compareFolders(paths[0], paths[1], stop);
    }
    const std::array contents{readFile(paths[0], limits::fileSize, stop), readFile(paths[1], limits::fileSize, stop)};
    const QStringList names = namesForVersions(paths, contents);
    return compareFiles(QFileInfo(names[0]).fileName().toStdString(),
                        TableFile::decode(names[0], contents[0]).requireSound(),
                        TableFile::decode(names[1], contents[1]).requireSound(), stop);
}

QString showComparison(const QStringList& paths, const std::vector<FileDifference>& differences, QWidget* parent)
{
    QDialog dialog(parent);
    dialog.setWindowTitle(QObject::tr("Differences"));
    auto* const list = new DiffLineView;
    list->setFrameShape(QFrame::StyledPanel);
    list->setPlaceholder(QObject::tr("No differences"));
    list->showDifferences(differences, true);
    QLabel* const summary = plainLabel(QObject::tr("Old: %1\nNew: %2\n%3")
                                           .arg(QDir::toNativeSeparators(paths[0]), QDir::toNativeSeparators(paths[1]),
                                                asSentence(list->lines().summary())));
    summary->setWordWrap(true);

    auto* const buttons = new QDialogButtonBox(QDialogButtonBox::Close);
    QPushButton* const save = buttons->addButton(QObject::tr("&Export as a Patch…"), QDialogButtonBox::ActionRole);
    save->setEnabled(!differences.empty());
    QString saved;
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    QObject::connect(save, &QPushButton::clicked, &dialog, [&] {
        const QFileInfo mod(paths[1]);
        attempt(&dialog, QObject::tr("No patch was exported."), [&] {
            saved = savePatchOf(differences, mod.dir().filePath(mod.completeBaseName() + ".rowpatch"), &dialog);
        });
        if (!saved.isEmpty()) {
            dialog.accept();
        }
    });

    auto* const layout = new QVBoxLayout(&dialog);
    layout->addWidget(summary);
    layout->addWidget(list, 1);
    layout->addWidget(buttons);
    dialog.resize(QSize(list->widthOf(140), 24 * list->rowHeight()).boundedTo(parent->window()->size()));
    dialog.exec();
    return saved.isEmpty() ? QString() : QObject::tr("Exported %1").arg(saved);
}

} // namespace

QString askToCompareTwo(bool folders, const QString& startFolder, QWidget* parent)
{
    QStringList paths;
    for (const QString& title : {QObject::tr("Compare: the Old Version"), QObject::tr("Compare: the New Version")}) {
        const QString start = paths.isEmpty() ? startFolder : QFileInfo(paths.front()).path();
        paths.append(folders ? QFileDialog::getExistingDirectory(parent, title, start)
                             : QFileDialog::getOpenFileName(parent, title, start, tableFileFilters()));
        if (paths.back().isEmpty()) {
            return {};
        }
    }
    QString outcome;
    attempt(parent, QObject::tr("These cannot be compared."), [&] {
        Task<std::vector<FileDifference>> task([&](const std::stop_token& stop) { return comparePaths(paths, stop); });
        outcome = showComparison(paths, task.await(parent, QObject::tr("Comparing…")), parent);
    });
    return outcome;
}

} // namespace rowsmith
