#include "ui/compare/diff_line_view.h"

namespace rowsmith {

DiffLineView::DiffLineView() : lines_(new DiffLineModel(this))
{
    setAccessibleName(tr("Differing cells"));
    setModel(lines_);
    behaveAsList();
}

void DiffLineView::showDifferences(std::vector<FileDifference> differences, bool namesTables)
{
    lines_->setDifferences(std::move(differences));
    setColumnWidths({30, 14, 24, 32});
    columnHeader().setSectionHidden(DiffLineModel::TableField, !namesTables);
}

} // namespace rowsmith
