#pragma once

#include "core/workspace/uses.h"
#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/count_of.h"
#include "ui/models/line_list_model.h"
#include "ui/window/navigator.h"

class QCheckBox;
class QLineEdit;

namespace rowsmith {

/// Searches a folder, and lists the cells as they are found. It also lists a row's uses.
class SearchPane : public Pane {
    Q_OBJECT

public:
    explicit SearchPane(Navigator& navigator);

    void showUses(Uses uses);
    bool isWorking() const override { return job_.isRunning(); }

protected:
    bool needsDocument() const override { return false; }
    void documentChanged() override {}

private:
    void search();
    void clear();
    void add(Hits hits);
    void conclude(Noun noun, const std::vector<Error>& unread);
    std::pair<const Hits&, Cell> hitAt(std::size_t line) const;
    void goTo(const QModelIndex& index);

    Navigator& navigator_;
    QLineEdit* text_;
    QCheckBox* matchCase_;
    QCheckBox* wholeCell_;
    QCheckBox* regex_;
    QLabel* outcome_;
    LineListModel* model_;
    CellView* list_;
    std::vector<Hits> hits_;
    /// The line at which each table's hits start.
    std::vector<std::size_t> starts_;
    LatestJob job_;
};

} // namespace rowsmith
