#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"

class QPushButton;

namespace rowsmith {

/// What `check` would list for the table as it is now, with the fix where there is one.
class ProblemsPane : public Pane {
    Q_OBJECT

public:
    explicit ProblemsPane(QWidget* parent = nullptr);

signals:
    void countChanged(std::size_t count);

protected:
    void documentChanged() override;

private:
    void showReview();
    const Problem* currentProblem() const;
    void goToCurrent();
    void offerFix();
    void fixCurrent();

    LineListModel* model_;
    CellView* list_;
    QPushButton* fix_;
    std::shared_ptr<const Document::Review> review_;
};

} // namespace rowsmith
