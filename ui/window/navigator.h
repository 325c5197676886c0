#pragma once

#include "core/workspace/folder_change.h"
#include "ui/models/folder_session.h"
#include "ui/models/open_tables.h"
#include "ui/models/settings.h"
#include "ui/window/document_tabs.h"

namespace rowsmith {

/// The open folder and the way between its tables: which workspace each document belongs to, going to a cell and back,
/// and changes that span files.
class Navigator : public QObject {
    Q_OBJECT

public:
    struct Spot {
        TableId table;
        std::optional<RowId> row;
        std::optional<std::size_t> column;
    };

    Navigator(DocumentTabs& tabs, Settings& settings);

    /// In place of any other. Shows any failure.
    void openFolder(const QString& path);
    void closeFolder();
    /// Null if none is open.
    FolderSession* folder() const { return folder_.get(); }
    /// That of the document in front, else the folder; null if there is neither.
    FolderSession* session() const;
    FolderSession& sessionOf(const Document& document) const;
    void chooseLanguage(const QString& language);
    bool isLabelling() const;
    /// Sees what other programs have written. Call it before work that reads files which are not open.
    void rescan();
    /// Those of the folder, and the open ones outside it.
    std::vector<NamedTable> namedTables();

    /// Opens the table if need be, and returns its page. Shows any failure, and returns null then.
    DocumentPage* goTo(const Spot& spot);
    /// -1 goes back, and 1 forward.
    void retrace(int direction);
    bool canRetrace(int direction) const { return !(direction < 0 ? back_ : forward_).empty(); }

    /// Null unless it is open.
    Document* documentIfOpen(const TableId& id) const;
    /// The document whose table is the one that the session's workspace has, opened behind the others if need be.
    /// Throws Error.
    Document& documentOf(FolderSession& session, const TableId& id);
    /// As one undo step of each table, and of `origin` if there is one. Throws Error and changes nothing.
    void apply(FolderSession& session, const QString& label, const FolderChange& changes, Document* origin = nullptr);

signals:
    void folderChanged();
    /// Anything in the workspace of `session`, or which one that is.
    void workspaceChanged();
    void trailChanged();

private:
    /// Gives each document to the folder if it lies there, else to its neighbourhood. `arriving` has no tab yet.
    void placeDocuments(Document* arriving = nullptr);
    std::vector<FolderSession*> sessions() const;
    std::unique_ptr<FolderSession> makeSession(Workspace workspace);
    std::optional<Spot> here() const;
    DocumentPage* show(const Spot& spot);

    DocumentTabs& tabs_;
    Settings& settings_;
    std::unique_ptr<FolderSession> folder_;
    /// For files from elsewhere, by the folder that they lie in.
    std::map<QString, std::unique_ptr<FolderSession>> neighbourhoods_;
    std::vector<Spot> back_;
    std::vector<Spot> forward_;
};

} // namespace rowsmith
