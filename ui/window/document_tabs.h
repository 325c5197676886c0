#pragma once

#include "ui/common/task.h"
#include "ui/window/document_page.h"

#include <QTabWidget>

namespace rowsmith {

/// A file that is being read and decoded. It can be started before there is a window.
struct Opening {
    /// `schemaPath` may be empty.
    explicit Opening(const QString& filePath, const QString& schemaPath = {});

    QString path;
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
    /// Opens the current file again, read by a schema. Asks for the schema if `schemaPath` is empty.
    void reopenWithSchema(QString schemaPath = {});

    // Each returns whether it was carried through.
    bool save(DocumentPage& page);
    bool saveAs(DocumentPage& page, const QString& path);
    bool askToSaveAs(DocumentPage& page);
    bool closePage(int index);
    /// Asks about each file with unsaved edits.
    bool mayCloseAll();

    void askToExport(DocumentPage& page);

signals:
    void fileUsed(const QString& path);
    void done(const QString& message);

private:
    int indexOfPath(const QString& path) const;
    DocumentPage* load(Opening& opening);
    void insertPage(int index, DocumentPage* page);
    void removePage(int index);
    bool mayClose(DocumentPage& page);
};

} // namespace rowsmith
