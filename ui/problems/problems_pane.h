#pragma once

#include "core/workspace/problems.h"
#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"
#include "ui/window/navigator.h"

class QPushButton;

namespace rowsmith {

/// What `check` would list as things are now, with the fix where there is one: for the open folder while the pane is in
/// sight, and otherwise for the file in front.
class ProblemsPane : public Pane {
    Q_OBJECT

public:
    explicit ProblemsPane(Navigator& navigator);

    bool isWorking() const override { return pause_.isActive() || job_.isRunning(); }

signals:
    void countChanged(std::size_t count);

protected:
    bool needsDocument() const override { return false; }
    void documentChanged() override;
    void sightChanged() override;

private:
    bool showsFolder() const;
    void showReview();
    void checkFolder();
    void show(std::vector<FolderProblem> problems);
    const FolderProblem* currentProblem() const;
    void goToCurrent();
    void offerFix();
    void fixCurrent();

    Navigator& navigator_;
    LineListModel* model_;
    CellView* list_;
    QPushButton* fix_;
    QPushButton* cells_;
    std::vector<FolderProblem> problems_;
    std::shared_ptr<ProblemFinder> finder_ = std::make_shared<ProblemFinder>();
    QTimer pause_;
    LatestJob job_;
};

} // namespace rowsmith
