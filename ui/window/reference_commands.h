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
    /// After a key has been edited from its value in `before`: offers to make that step change its uses too.
    void offerToChangeUses(const TableFile& before, RowId row, const QString& key);

private:
    std::vector<RowId> selectedIds() const;
    bool isInFolder() const { return &session_ == navigator_.folder(); }
    void explain(const QString& reason);

    Navigator& navigator_;
    FolderSession& session_;
    Document& document_;
    GridView& grid_;
};

} // namespace rowsmith
