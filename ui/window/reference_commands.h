#pragma once

#include "core/workspace/uses.h"
#include "ui/window/navigator.h"

#include <QCoreApplication>

namespace rowsmith {

/// What the Go menu does with a grid's current cell, and the questions that keep references whole.
class ReferenceCommands {
    Q_DECLARE_TR_FUNCTIONS(ReferenceCommands)

public:
    ReferenceCommands(Navigator& navigator, DocumentPage& page);

    void goToTarget();
    /// Of the selected rows. Nothing if it failed or was cancelled.
    std::optional<Uses> findUses();
    /// The text behind the cell's id, or if `fresh` or there is none, a new entry for the cell.
    void editText(bool fresh);

    // These two ask only within the open folder, since they read all of it.
    /// Whether the selected rows have no uses but among themselves, or the user still wants them deleted.
    bool mayDelete();
    /// From now on, after a step that changes one row's key and nothing else, offers to make it change the uses too.
    static void watchKeys(Navigator& navigator, DocumentPage& page);

private:
    void offerToChangeUses(const Edit& edit);
    std::vector<RowId> selectedIds() const;
    bool isInFolder() const { return &session_ == navigator_.folder(); }
    void explain(const QString& reason);

    Navigator& navigator_;
    FolderSession& session_;
    Document& document_;
    GridView& grid_;
};

} // namespace rowsmith
