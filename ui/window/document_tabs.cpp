#include "ui/window/document_tabs.h"

#include "core/bytes/file.h"
#include "core/schema/schema.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"
#include "ui/schema/schema_pane.h"

#include <QFileDialog>
#include <QTabBar>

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

Opening::Opening(const QString& filePath, const QString& schemaPath, QString entryPath)
    : path(filePath), entry(std::move(entryPath)), schema(schemaPath),
      task([filePath, own = entry.isEmpty() ? schemaPath : QString()](const std::stop_token& stop) {
          return own.isEmpty()
                     ? TableFile::open(filePath, nullptr, stop)
                     : TableFile::decodeDespiteSchema(filePath, readFile(filePath, limits::fileSize, stop), own);
      })
{
}

Opening::Opening(QString filePath, Task<TableFile> reading) : path(std::move(filePath)), task(std::move(reading)) {}

Opening Opening::asBytes(const QString& filePath)
{
    return {filePath, Task<TableFile>([filePath](const std::stop_token& stop) {
                const Blob content = readFile(filePath, limits::fileSize, stop);
                if (content.bytes.empty()) {
                    throw Error("the file is empty");
                }
                return TableFile::ofBytes(filePath, content);
            })};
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
        emit folderWanted(path);
    } else if (const int index = indexOfPath(path); index >= 0) {
        setCurrentIndex(index);
    } else {
        open(Opening(path));
    }
}

void DocumentTabs::open(Opening opening)
{
    const std::shared_ptr<Document> document = indexOfPath(opening.path) < 0 ? load(opening) : nullptr;
    if (!document) {
        return;
    }
    bringToFront(addFile(document));
    auto* const pack = qobject_cast<PackDocument*>(document.get());
    attempt(this, tr("The entry cannot be opened."), [&] {
        if (opening.entry.isEmpty()) {
            return;
        }
        document->file().container();
        if (DocumentPage* const page = openEntry(*pack, opening.entry.toStdString());
            page && !opening.schema.isEmpty()) {
            page->document().schemaDraft().load(opening.schema);
        }
    });
}

DocumentPage& DocumentTabs::addFile(const std::shared_ptr<Document>& document)
{
    emit fileAdded(document.get());
    auto* const page = new DocumentPage(document);
    insertPage(count(), page);
    if (auto* const pack = qobject_cast<PackDocument*>(document.get())) {
        connect(page->packView(), &PackView::entryChosen, this,
                [this, pack](const std::string& entry) { openEntry(*pack, entry); });
        connect(pack, &PackDocument::partLeft, this, [this](const Document* part) {
            if (const int index = indexOfDocument(part); index >= 0) {
                removePage(index);
            }
        });
    }
    return *page;
}

Document& DocumentTabs::addBehind(const QString& path, TableFile file)
{
    return addFile(makeDocument(path, std::move(file))).document();
}

DocumentPage* DocumentTabs::openEntry(PackDocument& pack, const std::string& entry)
{
    std::shared_ptr<Document> part;
    if (!attempt(this, tr("Entry %1 cannot be opened.").arg(qString(entry)), [&] { part = pack.open(entry); })) {
        return nullptr;
    }
    if (const int index = indexOfDocument(part.get()); index >= 0) {
        setCurrentIndex(index);
        return currentPage();
    }
    int index = indexOfDocument(&pack) + 1;
    while (index < count() && &page(index)->document().root() == &pack) {
        ++index;
    }
    insertPage(index, new DocumentPage(part));
    bringToFront(*page(index));
    return currentPage();
}

void DocumentTabs::askToOpen()
{
    const QString folder = currentPage() ? QFileInfo(currentPage()->document().path()).path() : QString();
    for (const QString& path : QFileDialog::getOpenFileNames(this, tr("Open"), folder, tableFileFilters())) {
        open(path);
    }
}

bool DocumentTabs::mayOverwrite(const Document& document)
{
    return !document.changedOnDisk() ||
           confirm(this,
                   tr("Another program has changed %1 since it was opened. Saving will replace those changes.")
                       .arg(document.name()),
                   tr("&Replace"), false);
}

void DocumentTabs::write(Document& document, const QString& path)
{
    if (const int other = indexOfPath(path); other >= 0 && other != indexOfDocument(&document)) {
        throw Error("it is open in another tab; close that one first");
    }
    if (!mayBreakPack(document)) {
        throw Cancelled();
    }
    Task<void>([now = document.snapshot(), path](const std::stop_token& stop) {
        now.whole().save(path, stop);
    }).await(this, tr("Saving %1…").arg(QFileInfo(path).fileName()));
    document.markSaved(path);
    emit fileUsed(document.path());
}

bool DocumentTabs::save(DocumentPage& page)
{
    const Document& document = page.document().root();
    return finishEditingIn(document) && mayOverwrite(document) && saveAs(page, document.path());
}

bool DocumentTabs::saveAll()
{
    std::size_t saved = 0;
    QStringList failures;
    for (Document* document : files()) {
        try {
            if (!finishEditingIn(*document) || (document->isModified() && !mayOverwrite(*document))) {
                throw Cancelled();
            }
            if (document->isModified()) {
                write(*document, document->path());
                ++saved;
            }
        } catch (const Cancelled&) {
            failures.append(tr("%1: cancelled").arg(document->name()));
        } catch (const Error& error) {
            failures.append(document->name() + ": " + qString(error.cause()));
        }
    }
    emit done(tr("Saved %1").arg(qString(counted(saved, "file"))));
    if (!failures.isEmpty()) {
        showError(this,
                  tr("%1 saved, and %2 not. Those are on disk as they were.")
                      .arg(qString(counted(saved, "file")))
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
              (saved && unsaved != 0 ? tr("; edits remain unsaved in %1").arg(qString(counted(unsaved, "other file")))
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

std::vector<Document*> DocumentTabs::files() const
{
    std::vector<Document*> files;
    for (int index = 0; index < count(); ++index) {
        if (Document& document = page(index)->document(); &document.root() == &document) {
            files.push_back(&document);
        }
    }
    return files;
}

bool DocumentTabs::closePage(int index)
{
    if (!mayClose(*page(index))) {
        return false;
    }
    const Document* const closing = &page(index)->document();
    for (int other = count() - 1; other >= 0; --other) {
        if (Document& part = page(other)->document(); &part != closing && &part.root() == closing) {
            removePage(other);
        }
    }
    removePage(indexOfDocument(closing));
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
        if (Document& document = page(index)->document();
            &document.root() == &document && QFileInfo::exists(path) && QFileInfo(document.path()) == QFileInfo(path)) {
            return index;
        }
    }
    return -1;
}

int DocumentTabs::indexOfDocument(const Document* document) const
{
    for (int index = 0; index < count(); ++index) {
        if (&page(index)->document() == document) {
            return index;
        }
    }
    return -1;
}

std::shared_ptr<Document> DocumentTabs::load(Opening& opening)
{
    const QString name = QFileInfo(opening.path).fileName();
    std::shared_ptr<Document> document;
    attempt(this, tr("%1 cannot be opened.").arg(name),
            [&] { document = makeDocument(opening.path, opening.task.await(this, tr("Opening %1…").arg(name))); });
    return document;
}

void DocumentTabs::askToOpenAsBytes()
{
    const QString path = QFileDialog::getOpenFileName(this, tr("Open as Bytes"), {}, tr("All files (*)"));
    if (!path.isEmpty()) {
        open(Opening::asBytes(path));
    }
}

void DocumentTabs::insertPage(int index, DocumentPage* page)
{
    const auto showTitle = [this, page] {
        const Document& document = page->document();
        setTabText(indexOf(page), withoutMnemonics(document.name()) + (document.isModified() ? "*" : ""));
        setTabToolTip(indexOf(page), plainToolTip(QDir::toNativeSeparators(document.path())));
    };
    insertTab(index, page, {});
    showTitle();
    connect(&page->document(), &Document::titleChanged, page, showTitle);
    connect(&page->operationBar(), &OperationBar::done, this, &DocumentTabs::done);
}

void DocumentTabs::bringToFront(DocumentPage& page)
{
    setCurrentWidget(&page);
    page.setFocus();
    emit fileUsed(page.document().path());
}

void DocumentTabs::removePage(int index)
{
    const std::unique_ptr<DocumentPage> closed(page(index));
    removeTab(index);
}

bool DocumentTabs::finishEditingIn(const Document& root)
{
    for (int index = 0; index < count(); ++index) {
        if (&page(index)->document().root() == &root && !page(index)->grid().finishEditing()) {
            setCurrentIndex(index);
            return false;
        }
    }
    return true;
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

bool DocumentTabs::mayDropSchema(Document& document)
{
    if (!document.hasUnsavedSchema()) {
        return true;
    }
    const auto answer = ask(this, tr("The schema of %1 has unsaved changes. Save them?").arg(document.name()),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && saveSchema(document, this));
}

/// An entry's edits and schema stay with its pack, so only that asks about them.
bool DocumentTabs::mayClose(DocumentPage& page)
{
    Document& document = page.document();
    if (!finishEditingIn(document.root())) {
        return false;
    }
    if (&document.root() != &document) {
        return true;
    }
    const auto* const pack = qobject_cast<PackDocument*>(&document);
    const auto mayDrop = [this](const std::shared_ptr<Document>& part) { return mayDropSchema(*part); };
    if (!mayDropSchema(document) || (pack != nullptr && !std::ranges::all_of(pack->parts(), mayDrop))) {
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
