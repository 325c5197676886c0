#include "ui/window/document_tabs.h"

#include "core/exchange/export.h"
#include "core/schema/schema.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QFileDialog>
#include <QTabBar>

namespace rowsmith {

Opening::Opening(const QString& filePath, const QString& schemaPath)
    : path(filePath), task([filePath, schemaPath](const std::stop_token& stop) {
          return TableFile::open(
              filePath, schemaPath.isEmpty() ? nullptr : std::make_shared<const Schema>(readSchema(schemaPath)), stop);
      })
{
}

DocumentTabs::DocumentTabs(QWidget* parent) : QTabWidget(parent)
{
    setDocumentMode(true);
    setTabsClosable(true);
    setMovable(true);
    tabBar()->setFocusPolicy(Qt::NoFocus);
}

void DocumentTabs::open(const QString& path)
{
    if (QFileInfo(path).isDir()) {
        askToOpen(path);
    } else if (const int index = indexOfPath(path); index >= 0) {
        setCurrentIndex(index);
    } else {
        open(Opening(path));
    }
}

void DocumentTabs::open(Opening opening)
{
    if (DocumentPage* const page = indexOfPath(opening.path) < 0 ? load(opening) : nullptr) {
        insertPage(count(), page);
    }
}

void DocumentTabs::askToOpen(QString folder)
{
    if (folder.isEmpty() && currentPage()) {
        folder = QFileInfo(currentPage()->document().path()).path();
    }
    for (const QString& path : QFileDialog::getOpenFileNames(this, tr("Open"), folder, tableFileFilters())) {
        open(path);
    }
}

void DocumentTabs::reopenWithSchema(QString schemaPath)
{
    DocumentPage& old = *currentPage();
    if (schemaPath.isEmpty()) {
        schemaPath = QFileDialog::getOpenFileName(this, tr("Choose a Schema"), QFileInfo(old.document().path()).path(),
                                                  tr("Schemas (*.yaml *.yml);;All files (*)"));
    }
    if (schemaPath.isEmpty() || !mayClose(old)) {
        return;
    }
    Opening opening(old.document().path(), schemaPath);
    if (DocumentPage* const page = load(opening)) {
        insertPage(indexOf(&old), page);
        removePage(indexOf(&old));
    }
}

bool DocumentTabs::save(DocumentPage& page)
{
    const Document& document = page.document();
    if (!page.grid().finishEditing()) {
        return false;
    }
    if (document.changedOnDisk() &&
        !confirm(this,
                 tr("Another program has changed %1 since it was opened. Saving will replace those changes.")
                     .arg(document.name()),
                 tr("&Replace"), false)) {
        return false;
    }
    return saveAs(page, document.path());
}

bool DocumentTabs::saveAs(DocumentPage& page, const QString& path)
{
    const QString name = QFileInfo(path).fileName();
    if (!page.grid().finishEditing()) {
        return false;
    }
    const bool saved = attempt(this, tr("%1 was not saved. The file on disk is as it was.").arg(name), [&] {
        if (const int other = indexOfPath(path); other >= 0 && other != indexOf(&page)) {
            throw Error("it is open in another tab; close that one first");
        }
        Task<void>([file = page.document().file(), path](const std::stop_token& stop) {
            file.save(path, stop);
        }).await(this, tr("Saving %1…").arg(name));
        page.document().markSaved(path);
        emit fileUsed(page.document().path());
    });
    emit done((saved ? tr("Saved %1") : tr("%1 was not saved")).arg(name));
    return saved;
}

bool DocumentTabs::askToSaveAs(DocumentPage& page)
{
    const QString path = askWhereToSave(this, tr("Save As"), page.document().path(), tableFileFilters()).path;
    return !path.isEmpty() && saveAs(page, path);
}

void DocumentTabs::askToExport(DocumentPage& page)
{
    const QFileInfo source(page.document().path());
    const QString path = askWhereToSave(this, tr("Export"), source.dir().filePath(source.completeBaseName() + ".csv"),
                                        tr("CSV (*.csv);;TSV (*.tsv);;JSON Lines (*.jsonl)"))
                             .path;
    if (path.isEmpty()) {
        return;
    }
    attempt(this, tr("Nothing was exported."), [&] {
        Task<void>([table = page.document().table(), path](const std::stop_token& stop) {
            exportToFile(table, path, {}, stop);
        }).await(this, tr("Exporting…"));
        emit done(tr("Exported %1").arg(QFileInfo(path).fileName()));
    });
}

bool DocumentTabs::closePage(int index)
{
    if (!mayClose(*page(index))) {
        return false;
    }
    removePage(index);
    return true;
}

bool DocumentTabs::mayCloseAll()
{
    for (int index = 0; index < count(); ++index) {
        if (!mayClose(*page(index))) {
            return false;
        }
    }
    return true;
}

int DocumentTabs::indexOfPath(const QString& path) const
{
    for (int index = 0; index < count(); ++index) {
        if (QFileInfo::exists(path) && QFileInfo(page(index)->document().path()) == QFileInfo(path)) {
            return index;
        }
    }
    return -1;
}

DocumentPage* DocumentTabs::load(Opening& opening)
{
    const QString name = QFileInfo(opening.path).fileName();
    DocumentPage* page = nullptr;
    attempt(this, tr("%1 cannot be opened.").arg(name),
            [&] { page = new DocumentPage(opening.path, opening.task.await(this, tr("Opening %1…").arg(name))); });
    return page;
}

void DocumentTabs::insertPage(int index, DocumentPage* page)
{
    const auto showTitle = [this, page] {
        const Document& document = page->document();
        setTabText(indexOf(page), withoutMnemonics(document.name()) + (document.isModified() ? "*" : ""));
        setTabToolTip(indexOf(page), plainToolTip(QDir::toNativeSeparators(document.path())));
    };
    setCurrentIndex(insertTab(index, page, {}));
    showTitle();
    connect(&page->document(), &Document::titleChanged, this, showTitle);
    page->setFocus();
    emit fileUsed(page->document().path());
}

void DocumentTabs::removePage(int index)
{
    const std::unique_ptr<DocumentPage> closed(page(index));
    removeTab(index);
}

bool DocumentTabs::mayClose(DocumentPage& page)
{
    if (!page.grid().finishEditing()) {
        setCurrentWidget(&page);
        return false;
    }
    if (!page.document().isModified()) {
        return true;
    }
    setCurrentWidget(&page);
    const auto answer = ask(this, tr("%1 has unsaved edits. Save them?").arg(page.document().name()),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(page));
}

} // namespace rowsmith
