#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/file_versions.h"
#include "ui/models/linked_edits.h"
#include "ui/models/pack_document.h"
#include "ui/models/qt_text.h"
#include "ui/mods/merge_dialog.h"
#include "ui/mods/mod_commands.h"

#include <QFileDialog>

namespace rowsmith {
namespace {

/// A pack's merge reads each entry by the schema that is found for it, and its changes name those columns.
Document& mergedPart(PackDocument& pack, const std::string& entry)
{
    Document& part = *pack.open(entry);
    const auto shape = [](const Column& column) { return std::tuple(column.name, column.offset, column.typeName()); };
    if (!std::ranges::equal(part.table().columns(), pack.file().entry(entry).table().columns(), {}, shape, shape)) {
        throw Error("this entry has been given another schema; merge it from its own tab").at("entry " + entry);
    }
    return part;
}

/// Returns whether anything changed.
bool carryOut(const Merge& merge, Document& document, const QString& label)
{
    auto* const pack = qobject_cast<PackDocument*>(&document);
    std::vector<DocumentEdit> edits;
    for (const auto& [entry, change] : merge.changes()) {
        Document& target = pack != nullptr ? mergedPart(*pack, entry) : document;
        edits.push_back({&target, target.file().prepare(change)});
    }
    const Replacements replacements = merge.replacements();
    for (const auto& [entry, bytes] : replacements) {
        pack->replace(entry, bytes);
    }
    const bool edited = std::ranges::any_of(edits, [](const DocumentEdit& each) { return !each.edit.isEmpty(); });
    pushTogether(label, std::move(edits), &document);
    return edited || !replacements.empty();
}

} // namespace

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
            outcome = carryOut(merge, document, MergeDialog::tr("merge of %1").arg(name))
                          ? MergeDialog::tr("Merged %1").arg(name)
                          : MergeDialog::tr("The merge of %1 changed nothing").arg(name);
        }
    });
    return outcome;
}

} // namespace rowsmith
