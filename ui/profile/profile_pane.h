#pragma once

#include "ui/common/cell_view.h"
#include "ui/common/pane.h"
#include "ui/models/line_list_model.h"
#include "ui/profile/histogram_view.h"

namespace rowsmith {

/// What the current column holds over all rows. It works only while it is in sight.
class ProfilePane : public Pane {
    Q_OBJECT

public:
    explicit ProfilePane(QWidget* parent = nullptr);

    bool isProfiling() const { return job_.isRunning(); }

signals:
    /// `condition` says which they are: "cost is 5".
    void rowsChosen(const std::vector<rowsmith::RowId>& ids, const QString& condition);

protected:
    void documentChanged() override;
    void sightChanged() override;

private:
    struct Shown {
        Table table;
        std::size_t column;
        Profile profile;
    };

    void followSelection();
    void refresh();
    void show(std::shared_ptr<const Shown> shown);
    void chooseValue(const QModelIndex& index);
    void chooseBin(const Profile::Bin& bin);

    QLabel* title_;
    QLabel* figures_;
    QLabel* bits_;
    HistogramView* histogram_;
    LineListModel* model_;
    CellView* values_;
    std::optional<std::size_t> column_;
    std::shared_ptr<const Shown> shown_;
    LatestJob job_;
};

} // namespace rowsmith
