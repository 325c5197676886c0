// The members of DocumentTabs that save.

#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"
#include "ui/saving/guarded_write.h"
#include "ui/window/document_tabs.h"

#include <QFileInfo>

namespace rowsmith {
namespace {

bool losesSchemas(const TableFile& file, const QString& oldPath, const QString& newPath)
{
    const SchemaCatalogue before(oldPath);
    const SchemaCatalogue after(newPath);
    const auto isLost = [&](const Entry& entry) {
        const Bytes bytes = file.bytesOf(entry).bytes;
        return !before.nameOf(entry.path, bytes).empty() && after.nameOf(entry.path, bytes).empty();
    };
    return file.isPack() ? std::ranges::any_of(file.container().entries(), isLost)
                         : isLost({.range = {0, file.source().content.bytes.size()}});
}

} // namespace

void DocumentTabs::write(Document& document, const QString& path)
{
    if (const int other = indexOfPath(path); other >= 0 && other != indexOfDocument(&document)) {
        throw Error("it is open in another tab; close that one first");
    }
    if (!mayBreakPack(document)) {
        throw Cancelled();
    }
    writeGuarded(document, path, this);
    emit fileUsed(document.path());
}

bool DocumentTabs::save(DocumentPage& page)
{
    const Document& document = page.document().root();
    return finishEditingIn(document) && saveAs(page, document.path());
}

bool DocumentTabs::saveAll()
{
    std::size_t saved = 0;
    QStringList failures;
    for (Document* document : files()) {
        try {
            if (!finishEditingIn(*document)) {
                throw Cancelled();
            }
            if (document->isModified() || !QFileInfo::exists(document->path())) {
                write(*document, document->path());
                ++saved;
            }
        } catch (const Cancelled&) {
            failures.append(tr("%1: cancelled").arg(document->name()));
        } catch (const Error& error) {
            failures.append(document->name() + ": " + qString(error.cause()));
        }
    }
    emit done(tr("Saved %1").arg(countOf(saved, Noun::File)));
    if (!failures.isEmpty()) {
        showError(this,
                  tr("%1 saved, and %2 not. Those are on disk as they were.")
                      .arg(countOf(saved, Noun::File))
                      .arg(failures.size()),
                  failures.join(u'\n'));
    }
    return failures.isEmpty();
}

bool DocumentTabs::saveAs(DocumentPage& page, const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    Document& document = page.document().root();
    if (!finishEditingIn(document)) {
        return false;
    }
    const QString before = document.path();
    const bool saved =
        attempt(this, tr("%1 was not saved. The file on disk is as it was.").arg(name), [&] { write(document, path); });
    const auto unsaved = static_cast<std::size_t>(std::ranges::count_if(files(), &Document::isModified));
    emit done((saved ? tr("Saved %1") : tr("%1 was not saved")).arg(name) +
              (saved && unsaved != 0 ? tr("; edits remain unsaved in %1").arg(countOf(unsaved, Noun::OtherFile))
                                     : QString()));
    if (saved && path != before && losesSchemas(document.file(), before, path)) {
        showError(this, tr("%1 has been saved, but under this name it will open without its schemas.").arg(name),
                  tr("Schemas are found by a file's name and folder. Keep the start of the old name, or change their "
                     "match."));
    }
    return saved;
}

bool DocumentTabs::askToSaveAs(DocumentPage& page)
{
    const QString path = askWhereToSave(this, tr("Save As"), page.document().path(), tableFileFilters()).path;
    return !path.isEmpty() && saveAs(page, path);
}

/// A rule between two entries cannot refuse an edit, since they are edited in turn.
bool DocumentTabs::mayBreakPack(Document& document)
{
    if (!document.file().isPack()) {
        return true;
    }
    document.currentImage();
    const TableFile& pack = document.encodedFile();
    const std::vector<Problem> problems = pack.codec().findProblems(pack.table());
    return problems.empty() ||
           confirm(this, tr("The game would trip over this pack: %1.").arg(qString(problems.front().cause)),
                   tr("&Save Anyway"), false);
}

} // namespace rowsmith
