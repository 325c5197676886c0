#pragma once

#include "ui/common/task.h"
#include "ui/window/document_page.h"

#include <QTabWidget>

namespace rowsmith {

/// A file that is being read and decoded. It can be started before there is a window.
struct Opening {
    /// `schemaPath` may be empty.
    explicit Opening(const QString& filePath, const QString& schemaPath = {}, QString entryPath = {});

    Opening(QString filePath, Task<TableFile> reading);
    /// Whatever its format, for a schema to make a table of.
    static Opening asBytes(const QString& filePath);

    QString path;
    /// An entry to open too, which the schema is then for.
    QString entry;
    QString schema;
    Task<TableFile> task;
};

/// The open files, and all that takes them from disk and back. Failures are shown to the user here.
class DocumentTabs : public QTabWidget {
    Q_OBJECT

public:
    explicit DocumentTabs(QWidget* parent = nullptr);

    /// Null if no file is open.
    DocumentPage* currentPage() const { return page(currentIndex()); }
    DocumentPage* page(int index) const { return qobject_cast<DocumentPage*>(widget(index)); }

    /// A file that is already open comes to the front. A folder is passed on.
    void open(const QString& path);
    void open(Opening opening);
    void askToOpen();
    /// Gives a file that has been read already a tab, which does not come to the front.
    Document& addBehind(const QString& path, TableFile file);
    /// Brings a document to the front. One that is open under its path goes unasked, and leaves it its place.
    void showInstead(const std::shared_ptr<Document>& document);
    void askToOpenAsBytes();
    /// Null if it cannot be opened. Its tab follows those that the pack has.
    DocumentPage* openEntry(PackDocument& pack, const std::string& entry);

    // Each returns whether it was carried through.
    bool save(DocumentPage& page);
    bool saveAs(DocumentPage& page, const QString& path);
    bool askToSaveAs(DocumentPage& page);
    /// Goes on past a failure, and then names each file that was not saved.
    bool saveAll();
    bool closePage(int index);
    /// Asks about each file with unsaved edits. If all may close, their recovery copies go.
    bool mayCloseAll();
    /// Commits what is being typed in the file or its entries.
    bool finishEditingIn(const Document& root);

    /// The documents that are files of their own.
    std::vector<Document*> files() const;
    /// Null unless it is open.
    Document* fileAt(const QString& path) const;

signals:
    /// Before it has a tab.
    void fileAdded(rowsmith::Document* document);
    void folderWanted(const QString& path);
    void fileUsed(const QString& path);
    void done(const QString& message);

private:
    int indexOfPath(const QString& path) const;
    int indexOfDocument(const Document* document) const;
    std::shared_ptr<Document> load(Opening& opening);
    DocumentPage& addFile(const std::shared_ptr<Document>& document);
    void insertPage(int index, DocumentPage* page);
    void bringToFront(DocumentPage& page);
    void checkDisk() const;
    /// Throws Error or Cancelled.
    void write(Document& document, const QString& path);
    void removePage(int index);
    /// With the tabs of its entries, and its recovery copy.
    void removePagesOf(Document& closing);
    bool mayBreakPack(Document& document);
    bool mayDropSchema(Document& document);
    bool mayClose(DocumentPage& page);
};

} // namespace rowsmith
