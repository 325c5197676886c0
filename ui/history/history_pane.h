#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"

namespace rowsmith {

/// The document's undo steps. Choosing one undoes or redoes as far as that.
class HistoryPane : public Pane {
    Q_OBJECT

public:
    explicit HistoryPane(QWidget* parent = nullptr);

protected:
    void documentChanged() override;
    void sightChanged() override;

private:
    void goTo(const QModelIndex& step);

    LineListModel* model_;
    CellView* list_;
};

} // namespace rowsmith
