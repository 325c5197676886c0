// The members of GridView that turn its selection into the core's terms, and back.

#include "ui/grid/grid_view.h"
#include "ui/grid/row_runs.h"

namespace rowsmith {

Sheet GridView::sheet() const
{
    const QList<int> shown = shownColumns();
    return {model_.table(), model_.order().idList(), {shown.begin(), shown.end()}, model_.document().shownForms()};
}

std::optional<Cell> GridView::currentSheetCell() const
{
    const qsizetype place = shownColumns().indexOf(currentIndex().column());
    return place < 0
               ? std::nullopt
               : std::optional(Cell{static_cast<std::size_t>(currentIndex().row()), static_cast<std::size_t>(place)});
}

bool GridView::selectsSeveralCells() const
{
    const QItemSelection selection = selectionModel()->selection();
    return selection.size() > 1 ||
           (selection.size() == 1 && selection.front().topLeft() != selection.front().bottomRight());
}

/// Neighbouring columns in which the same rows are selected share their areas.
Areas GridView::selectedAreas() const
{
    std::vector<QRect> blocks;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        blocks.emplace_back(range.left(), range.top(), range.width(), range.height());
    }
    std::ranges::sort(blocks, {}, &QRect::top);

    Areas areas;
    std::vector<Range> previous;
    std::size_t place = 0;
    for (const int column : shownColumns()) {
        std::vector<Range> rows;
        for (const QRect& block : blocks) {
            const Range own{static_cast<std::size_t>(block.top()), static_cast<std::size_t>(block.height())};
            if (column < block.left() || column > block.right()) {
                continue;
            }
            if (rows.empty() || rows.back().end() < own.start) {
                rows.push_back(own);
            }
            rows.back().size = std::max(rows.back().end(), own.end()) - rows.back().start;
        }
        const bool continues = rows == previous;
        for (std::size_t nth = 0; nth < rows.size(); ++nth) {
            if (continues) {
                ++areas[areas.size() - 1 - nth].columns.size;
            } else {
                areas.push_back({rows[nth], {place, 1}});
            }
        }
        previous = std::move(rows);
        ++place;
    }
    return areas;
}

void GridView::selectAreas(const Sheet& earlier, const Areas& areas)
{
    const std::span<const RowId> before = earlier.ids();
    const std::span<const RowId> ids = model_.order().ids();
    const auto visualOf = [&](std::size_t place) {
        return columnHeader().visualIndex(static_cast<int>(earlier.columns[place]));
    };
    const bool unmoved = ids.data() == before.data() || std::ranges::equal(ids, before);
    QItemSelection cells;
    for (const Area& area : areas) {
        const auto select = [&](Range rows) {
            cells += blockOf(static_cast<int>(rows.start), static_cast<int>(rows.end()) - 1,
                             visualOf(area.columns.start), visualOf(area.columns.end() - 1));
        };
        if (unmoved) {
            select(area.rows);
            continue;
        }
        std::vector<bool> written(model_.table().idCount());
        for (std::size_t row = area.rows.start; row < area.rows.end(); ++row) {
            written[row < before.size() ? before[row] : earlier.table.idCount() + row - before.size()] = true;
        }
        const auto isWritten = [&](RowId id) { return static_cast<bool>(written[id]); };
        std::ranges::for_each(runsOfRows(ids, isWritten), select);
    }
    if (!currentIndex().isValid() && !cells.isEmpty()) {
        goTo(cells.front().topLeft());
    }
    selectionModel()->select(cells, QItemSelectionModel::ClearAndSelect);
}

} // namespace rowsmith
