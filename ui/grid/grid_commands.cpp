#include "ui/grid/grid_commands.h"

#include "core/bytes/error.h"
#include "ui/common/dialogs.h"
#include "ui/grid/row_runs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <algorithm>

namespace rowsmith {

void GridCommands::insert(int below)
{
    const QModelIndex current = grid_.currentIndex();
    const std::size_t at =
        current.isValid() ? model_.cellAt(current).row + static_cast<std::size_t>(below) : model_.table().rowCount();
    const int viewRow = current.isValid() ? current.row() + below : model_.rowCount();
    if (changeRows(tr("insertion of a row"), viewRow, at, [at](EditBuilder& edit) { edit.insertRows(at, 1); })) {
        selectNewRows(1);
    }
}

void GridCommands::duplicate()
{
    const std::vector<int> viewRows = grid_.selectedRows();
    if (viewRows.empty()) {
        return;
    }
    const std::vector<std::size_t> rows = tableRows(viewRows);
    // Where rows go by position, copies at the end shift nothing.
    const bool atEnd = model_.table().layout().traits().referencedByPosition;
    const std::size_t at = atEnd ? model_.table().rowCount() : std::ranges::max(rows) + 1;
    const int viewRow = atEnd && !model_.order().isSorted() ? model_.rowCount() : viewRows.back() + 1;
    if (changeRows(tr("duplication of %1").arg(countOf(rows.size(), Noun::Row)), viewRow, at,
                   [&](EditBuilder& edit) { edit.duplicateRows(rows, at); })) {
        selectNewRows(rows.size());
    }
}

void GridCommands::remove()
{
    const std::vector<int> viewRows = grid_.selectedRows();
    if (viewRows.empty()) {
        return;
    }
    std::vector<std::size_t> rows = tableRows(viewRows);
    std::ranges::sort(rows);
    std::size_t firstShifted = rows.front();
    for (const std::size_t row : rows) {
        firstShifted += row == firstShifted ? 1 : 0;
    }
    const int column = grid_.currentColumn();
    if (changeRows(tr("deletion of %1").arg(countOf(rows.size(), Noun::Row)), 0, firstShifted,
                   [&](EditBuilder& edit) { edit.removeRows(rows); })) {
        grid_.goTo(model_.index(std::min(viewRows.front(), model_.rowCount() - 1), column));
    }
}

std::vector<std::size_t> GridCommands::tableRows(const std::vector<int>& viewRows) const
{
    std::vector<std::size_t> rows(viewRows.size());
    std::ranges::transform(viewRows, rows.begin(),
                           [&](int row) { return model_.order().tableRow(static_cast<std::size_t>(row)); });
    return rows;
}

bool GridCommands::changeRows(const QString& label, int viewRow, std::size_t firstShifted, const Change& change)
{
    const std::size_t count = model_.table().rowCount();
    try {
        if (model_.table().layout().traits().referencedByPosition && firstShifted < count) {
            document_.file().prepare(change);
            const QString rows = firstShifted + 1 == count ? tr("row %1").arg(firstShifted)
                                                           : tr("rows %1 to %2").arg(firstShifted).arg(count - 1);
            if (!confirm(&grid_,
                         tr("This %1 will shift %2.\n\nOther tables refer to these rows by position, so those "
                            "references will lead to different rows.")
                             .arg(label, rows),
                         tr("&Shift Rows"), true)) {
                return false;
            }
        }
        model_.addRows(label, viewRow, change);
        return true;
    } catch (const Error& error) {
        grid_.explainBeside(grid_.currentIndex(), qString(error.cause()));
        return false;
    }
}

void GridCommands::selectNewRows(std::size_t count)
{

    const auto isNew = [firstNew = model_.table().idCount() - count](RowId id) { return id >= firstNew; };
    QItemSelection rows;
    for (const Range& run : runsOfRows(model_.order().ids(), isNew)) {
        rows.select(model_.index(static_cast<int>(run.start), 0),
                    model_.index(static_cast<int>(run.end()) - 1, model_.columnCount() - 1));
    }
    grid_.goTo(model_.index(rows.front().top(), grid_.currentColumn()));
    if (count > 1) {
        grid_.selectionModel()->select(rows, QItemSelectionModel::ClearAndSelect);
    }
}

} // namespace rowsmith
