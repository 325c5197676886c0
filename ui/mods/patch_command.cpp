#include "core/bytes/file.h"
#include "core/mods/patch_targets.h"
#include "ui/common/dialogs.h"
#include "ui/models/linked_edits.h"
#include "ui/models/qt_text.h"
#include "ui/mods/mod_commands.h"
#include "ui/mods/patch_export.h"
#include "ui/mods/patch_preview.h"
#include "ui/window/document_tabs.h"

#include <QFileDialog>

namespace rowsmith {
namespace {

/// The tables that a patch names: snapshots of those that are open, and the rest from disk.
class PatchTargets {
public:
    PatchTargets(DocumentTabs& tabs, Document& front, Patch patch) : tabs_(tabs), patch_(std::move(patch))
    {
        const auto isForOtherFile = [&](const TablePatch& table) {
            return table.name.file != patch_.tables.front().name.file;
        };
        if (std::ranges::none_of(patch_.tables, isForOtherFile)) {
            const auto namesEntry = [](const TablePatch& table) { return !table.name.entry.empty(); };
            const Document& aim = std::ranges::any_of(patch_.tables, namesEntry) ? front.root() : front;
            patch_ = aimedAt(std::move(patch_), aim.file());
            note(aim.file().source().name, front.root());
            return;
        }
        folder_ = folderAround(front.path());
        for (const TablePatch& table : patch_.tables) {
            if (Document* const open = documentAt(pathWithin(folder_, table.name.file))) {
                note(table.name.file, *open);
            }
        }
    }

    /// For any thread.
    std::vector<PatchedTable> tryOut(const PatchOptions& options, const std::stop_token& stop)
    {
        return applyPatches({&patch_, 1}, [&](const TableName& name) { return tableNamed(name, stop); }, options, stop);
    }

    /// Opens it if need be. Throws Error.
    Document& documentOf(const PatchedTable& table)
    {
        Document*& root = documents_[table.name.file];
        if (root == nullptr) {
            const QString path = pathWithin(folder_, table.name.file);
            tabs_.open(path);
            root = documentAt(path);
            if (root == nullptr ||
                root->file().source().content.bytes != files_.at({table.name.file}).source().content.bytes) {
                throw Error("another program has changed this file meanwhile; try again").in(path.toStdString());
            }
        }
        auto* const pack = qobject_cast<PackDocument*>(root);
        return pack != nullptr ? *pack->open(table.before.source().entry) : *root;
    }

private:
    /// That in which the file has a name of the patch's, else its own.
    QString folderAround(const QString& path) const
    {
        QString folder = QFileInfo(path).path();
        for (const TablePatch& table : patch_.tables) {
            const QString end = u'/' + qString(table.name.file);
            if (path.endsWith(end) && path.size() - end.size() < folder.size()) {
                folder = path.chopped(end.size() - 1);
            }
        }
        return folder;
    }

    Document* documentAt(const QString& path) const
    {
        const std::vector<Document*> files = tabs_.files();
        const auto found = std::ranges::find_if(
            files, [&](const Document* file) { return QFileInfo(file->path()) == QFileInfo(path); });
        return found != files.end() ? *found : nullptr;
    }

    void note(const std::string& name, Document& root)
    {
        documents_[name] = &root;
        files_.emplace(TableName{name}, root.file());
        if (const auto* const pack = qobject_cast<PackDocument*>(&root)) {
            for (const std::shared_ptr<Document>& part : pack->parts()) {
                files_.emplace(TableName{name, part->file().source().entry}, part->file());
            }
        }
    }

    TableFile tableNamed(const TableName& name, const std::stop_token& stop)
    {
        if (!files_.contains({name.file})) {
            files_.emplace(TableName{name.file}, TableFile::open(pathWithin(folder_, name.file), {}, stop));
        }
        const TableFile& file = files_.at({name.file});
        if (name.entry.empty()) {
            return file.requireSound();
        }
        const auto open = files_.find({name.file, file.container().at(name.entry).path});
        return (open != files_.end() ? open->second : file.entry(name.entry)).requireSound();
    }

    DocumentTabs& tabs_;
    Patch patch_;
    /// Empty if the patch is for one file.
    QString folder_;
    std::map<TableName, TableFile> files_;
    /// By the patch's name for the file.
    std::map<std::string, Document*> documents_;
};

struct PatchTrial {
    /// Only those that change.
    std::vector<PatchedTable> tables;
    PatchPreview::Outcome outcome;
};

PatchTrial tryPatch(PatchTargets& targets, const PatchOptions& options, const std::stop_token& stop)
{
    PatchTrial trial;
    for (const PatchedTable& table : targets.tryOut(options, stop)) {
        std::ranges::copy(table.mismatches, std::back_inserter(trial.outcome.mismatches));
        if (const TableDiff diff(table.before.table(), table.after.table(), stop); !diff.isEmpty()) {
            trial.outcome.changes.append(oneLine(table.name.text()) + ": " + qString(diff.summary()) + u'.');
            trial.tables.push_back(table);
        }
    }
    return trial;
}

/// Returns a line for each table that changed.
QStringList previewAndApply(DocumentTabs& tabs, const QString& path)
{
    DocumentPage* const page = tabs.currentPage();
    const QString name = QFileInfo(path).fileName();
    const QString label = PatchPreview::tr("Reading %1…").arg(name);
    Blob text;
    Task<Patch> reading([&](const std::stop_token& stop) {
        text = readFile(path, limits::patchSize, stop);
        return parsePatch(text.bytes, path.toStdString());
    });
    PatchTargets targets(tabs, page->document(), reading.await(&tabs, label));

    PatchPreview preview(&tabs, name, text.bytes);
    PatchTrial trial;
    const auto workOut = [&](QWidget* parent) {
        Task<PatchTrial> task(
            [&, options = preview.options()](const std::stop_token& stop) { return tryPatch(targets, options, stop); });
        trial = task.await(parent, label);
        preview.showOutcome(trial.outcome);
    };
    workOut(&tabs);
    QObject::connect(&preview, &PatchPreview::optionsChanged, &preview, [&] {
        if (!attempt(&preview, PatchPreview::tr("The patch was not applied."), [&] { workOut(&preview); })) {
            preview.reject();
        }
    });
    if (preview.exec() != QDialog::Accepted) {
        return {};
    }
    std::vector<DocumentEdit> edits;
    for (const PatchedTable& table : trial.tables) {
        Document& document = targets.documentOf(table);
        edits.push_back({&document, document.file().prepare(table.change)});
    }
    tabs.setCurrentWidget(page);
    pushTogether(PatchPreview::tr("patch %1").arg(name), std::move(edits), &page->document());
    return trial.outcome.changes;
}

} // namespace

QString askToApplyPatch(DocumentTabs& tabs)
{
    const QString path =
        QFileDialog::getOpenFileName(&tabs, PatchPreview::tr("Apply a Patch"),
                                     QFileInfo(tabs.currentPage()->document().path()).path(), patchFileFilters());
    QStringList changes;
    if (!path.isEmpty()) {
        attempt(&tabs, PatchPreview::tr("The patch was not applied."), [&] { changes = previewAndApply(tabs, path); });
    }
    if (changes.isEmpty()) {
        return {};
    }
    return PatchPreview::tr("Patched %1")
        .arg(changes.size() == 1 ? changes.front() : PatchPreview::tr("%1 tables").arg(changes.size()));
}

} // namespace rowsmith
