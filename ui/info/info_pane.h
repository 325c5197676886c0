#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"

namespace rowsmith {

/// What `info` prints about the file as opened.
class InfoPane : public Pane {
    Q_OBJECT

public:
    explicit InfoPane(QWidget* parent = nullptr);

protected:
    void documentChanged() override;
    void sightChanged() override;

private:
    LineListModel* model_;
    CellView* list_;
};

} // namespace rowsmith
