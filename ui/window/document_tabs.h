#pragma once

#include "ui/common/task.h"
#include "ui/window/document_page.h"

#include <QTabWidget>

namespace rowsmith {

/// A file that is being read and decoded. It can be started before there is a window.
struct Opening {
    /// `schemaPath` may be empty.
    explicit Opening(const QString& filePath, const QString& schemaPath = {}, QString entryPath = {});

    Opening(const QString& filePath, Task<TableFile> reading);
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

    /// A file that is already open comes to the front. For a folder, the user picks among its files.
    void open(const QString& path);
    void open(Opening opening);
    void askToOpen(QString folder = {});
    void askToOpenAsBytes();
    /// Null if it cannot be opened. Its tab follows those that the pack has.
    DocumentPage* openEntry(PackDocument& pack, const std::string& entry);

    // Each returns whether it was carried through.
    bool save(DocumentPage& page);
    bool saveAs(DocumentPage& page, const QString& path);
    bool askToSaveAs(DocumentPage& page);
    bool closePage(int index);
    /// Asks about each file with unsaved edits.
    bool mayCloseAll();

    /// The documents that are files of their own.
    std::vector<Document*> files() const;

signals:
    void fileUsed(const QString& path);
    void done(const QString& message);

private:
    int indexOfPath(const QString& path) const;
    int indexOfDocument(const Document* document) const;
    std::shared_ptr<Document> load(Opening& opening);
    void insertPage(int index, DocumentPage* page);
    void removePage(int index);
    bool finishEditingIn(const Document& root);
    bool mayBreakPack(Document& document);
    bool mayDropSchema(Document& document);
    bool mayClose(DocumentPage& page);
};

} // namespace rowsmith
