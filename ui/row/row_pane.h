#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/row_form_model.h"

class QLineEdit;

namespace rowsmith {

/// The current row as a form that can be searched and edited.
class RowPane : public Pane {
    Q_OBJECT

public:
    explicit RowPane(QWidget* parent = nullptr);

    bool finishEditing() override { return form_->finishEditing(); }

protected:
    void documentChanged() override;
    void sightChanged() override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void followSelection();

    RowFormModel* model_;
    QLineEdit* search_;
    CellView* form_;
    bool following_ = false;
};

} // namespace rowsmith
