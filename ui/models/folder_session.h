#pragma once

#include "core/workspace/workspace.h"
#include "ui/models/document.h"

#include <set>

namespace rowsmith {

/// Keeps a workspace in step with the open documents, and gives its own their labels.
class FolderSession : public QObject {
    Q_OBJECT

public:
    explicit FolderSession(Workspace workspace) : workspace_(std::move(workspace)) {}

    const Workspace& workspace() const { return workspace_; }
    /// Lets all the open documents stand in for their files, and labels `own`, which are some of them.
    void follow(const std::vector<Document*>& open, const std::set<const Document*>& own);
    bool owns(const Document* document) const;
    /// Waits for the document's labeller, if that is being made. Null for one that holds no table.
    const Labeller* currentLabeller(const Document& document);
    void chooseLanguage(const QString& language);
    /// Looks at the disk again.
    void rescan();
    bool isLabelling() const;

signals:
    /// A table, the list of files or the language.
    void changed();

private:
    struct Member {
        Document* document = nullptr;
        TableId id;
        bool isOwn = false;
        LatestJob labelling;
        QObject connections;
    };

    void adopt(Document& document);
    void drop(const Document* document);
    void update(const Member& member);
    void label(Member& member);
    void labelAll();

    Workspace workspace_;
    std::map<const Document*, Member> members_;
    /// A document has closed, and may have been saved.
    bool isStale_ = false;
};

inline TableId idOf(const Document& document)
{
    return {document.realPath(), document.file().source().entry};
}

} // namespace rowsmith
