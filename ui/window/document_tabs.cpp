#include "ui/window/document_tabs.h"

#include "core/bytes/file.h"
#include "core/schema/schema.h"
#include "ui/common/dialogs.h"
#include "ui/common/input_hold.h"
#include "ui/models/disk_watch.h"
#include "ui/models/document_parts.h"
#include "ui/models/qt_text.h"
#include "ui/models/recovery_keeper.h"
#include "ui/saving/disk_bar.h"
#include "ui/schema/schema_pane.h"

#include <QApplication>
#include <QBoxLayout>
#include <QFileDialog>
#include <QTabBar>

namespace rowsmith {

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
    // Unlike a watch, this also works on a network drive, and for a file whose folder is replaced.
    auto* const poll = new QTimer(this);
    connect(poll, &QTimer::timeout, this, &DocumentTabs::checkDisk);
    connect(this, &QTabWidget::currentChanged, poll, [this] { checkDisk(); });
    poll->start(1'000);
}

void DocumentTabs::checkDisk() const
{
    // A dialog may be that of our own save.
    if (currentPage() != nullptr && !userIsOccupied()) {
        DiskWatch::of(currentPage()->document()).check();
    }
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
    connect(&RecoveryKeeper::of(*document), &RecoveryKeeper::failed, this, [this](const QString& message) {
        showError(this, tr("Unsaved edits cannot be kept safe from a crash, so save often."), message);
    });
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

void DocumentTabs::showInstead(const std::shared_ptr<Document>& document)
{
    int place = count();
    std::string entryInFront;
    std::pair cell(-1, -1);
    if (Document* const old = fileAt(document->path())) {
        place = indexOfDocument(old);
        if (DocumentPage& front = *currentPage(); &front.document().root() == old) {
            entryInFront = front.document().file().source().entry;
            cell = {front.grid().currentIndex().row(), front.grid().currentIndex().column()};
        }
        removePagesOf(*old);
    }
    DocumentPage& added = addFile(document);
    tabBar()->moveTab(count() - 1, std::min(place, count() - 1));
    bringToFront(added);
    if (auto* const pack = qobject_cast<PackDocument*>(document.get())) {
        for (const std::shared_ptr<Document>& part : std::vector(pack->parts())) {
            openEntry(*pack, part->file().source().entry);
        }
        if (pack->file().container().find(entryInFront) != nullptr) {
            openEntry(*pack, entryInFront);
        }
    }
    // A tab that has just opened has no size yet.
    currentPage()->layout()->activate();
    GridView& grid = currentPage()->grid();
    grid.goTo(grid.model()->index(cell.first, cell.second));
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
    removePagesOf(page(index)->document());
    return true;
}

void DocumentTabs::removePagesOf(Document& closing)
{
    if (&closing.root() == &closing) {
        RecoveryKeeper::of(closing).discard();
    }
    for (int other = count() - 1; other >= 0; --other) {
        if (Document& part = page(other)->document(); &part != &closing && &part.root() == &closing) {
            removePage(other);
        }
    }
    removePage(indexOfDocument(&closing));
}

bool DocumentTabs::mayCloseAll()
{
    for (int index = 0; index < count(); ++index) {
        if (!mayClose(*page(index))) {
            return false;
        }
    }
    for (Document* document : files()) {
        RecoveryKeeper::of(*document).discard();
    }
    return true;
}

Document* DocumentTabs::fileAt(const QString& path) const
{
    const int index = indexOfPath(path);
    return index >= 0 ? &page(index)->document() : nullptr;
}

int DocumentTabs::indexOfPath(const QString& path) const
{
    const QFileInfo wanted(path);
    for (int index = 0; index < count(); ++index) {
        if (Document& document = page(index)->document();
            &document.root() == &document &&
            (wanted.exists() ? QFileInfo(document.path()) == wanted : document.path() == wanted.absoluteFilePath())) {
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
    qobject_cast<QBoxLayout*>(page->layout())->insertWidget(0, new DiskBar(*this, page->document().root(), page));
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
    if (!std::ranges::all_of(wholeAndParts(document), [this](Document* each) { return mayDropSchema(*each); })) {
        return false;
    }
    const DiskWatch& watch = DiskWatch::of(document);
    const bool lostItsSave = watch.state() == DiskWatch::State::Changed && watch.known().savedHash;
    if (!document.isModified() && QFileInfo::exists(document.path()) && !lostItsSave) {
        return true;
    }
    setCurrentWidget(&page);
    const QString question = document.isModified() ? tr("%1 has unsaved edits. Save them?")
                                                   : tr("%1 has been removed or replaced. Save your version again?");
    const auto answer = ask(this, question.arg(document.name()),
                            QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel, QMessageBox::Save);
    return answer == QMessageBox::Discard || (answer == QMessageBox::Save && save(page));
}

} // namespace rowsmith
