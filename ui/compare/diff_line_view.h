#pragma once

#include "ui/common/cell_view.h"
#include "ui/models/diff_line_model.h"

namespace rowsmith {

/// The list of differing cells.
class DiffLineView : public CellView {
    Q_OBJECT

public:
    DiffLineView();

    const DiffLineModel& lines() const { return *lines_; }
    void showDifferences(std::vector<FileDifference> differences, bool namesTables);

private:
    DiffLineModel* lines_;
};

} // namespace rowsmith
