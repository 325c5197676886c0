#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/block_model.h"

class QLineEdit;
class QTabBar;

namespace rowsmith {

/// The selected row's blocks as small editable tables: a map cell's heights and zone bytes.
class SamplesPane : public Pane {
    Q_OBJECT

public:
    explicit SamplesPane(QWidget* parent = nullptr);

    bool finishEditing() override { return view_->finishEditing(); }

    void revertSelected();
    void paste();

protected:
    void documentChanged() override;

private:
    void followSelection();
    void showBlock();
    void pickSample(const QModelIndex& index);
    void explainIfRefused(bool taken);

    BlockModel* model_;
    QTabBar* blocks_;
    CellView* view_;
    QLabel* note_;
    QLineEdit* fill_;
    std::optional<RowId> id_;
    bool following_ = false;
};

} // namespace rowsmith
