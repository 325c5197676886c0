#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"
#include "ui/window/navigator.h"

class QLineEdit;

namespace rowsmith {

/// The open folder's files, with their rows, and marks for those that are modified or damaged.
class FolderPane : public Pane {
    Q_OBJECT

public:
    explicit FolderPane(Navigator& navigator);

    /// Offers the files by name.
    void askToOpen();

protected:
    bool needsDocument() const override { return false; }
    void documentChanged() override;

private:
    void listFiles();
    QVariant dataOf(const FolderFile& file, int field, int role) const;
    void open(const FilePtr& file);

    Navigator& navigator_;
    QLineEdit* filter_;
    LineListModel* model_;
    CellView* list_;
    QLabel* count_;
    std::vector<FilePtr> shown_;
};

} // namespace rowsmith
