#include "ui/grid/column_commands.h"

#include "core/query/statistics.h"
#include "ui/common/picker.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <set>

namespace rowsmith {

QString ColumnCommands::nameOf(int column) const
{
    return qString(document_.table().column(static_cast<std::size_t>(column)).name);
}

QList<int> ColumnCommands::selectedColumns() const
{
    const QList<int> shown = grid_.shownColumns();
    std::set<int> columns;
    for (const Area& area : grid_.selectedAreas()) {
        const QList<int> part =
            shown.mid(static_cast<qsizetype>(area.columns.start), static_cast<qsizetype>(area.columns.size));
        columns.insert(part.begin(), part.end());
    }
    return {columns.begin(), columns.end()};
}

void ColumnCommands::choose(const std::function<void(ColumnChoices&)>& change)
{
    ColumnChoices choices = document_.columnChoices();
    change(choices);
    document_.setColumnChoices(std::move(choices));
}

void ColumnCommands::hide(const QList<int>& columns)
{
    choose([&](ColumnChoices& choices) {
        for (const int column : columns) {
            choices.hidden.append(nameOf(column));
        }
    });
}

void ColumnCommands::hide()
{
    if (const QList<int> columns = selectedColumns(); columns.size() < grid_.shownColumns().size()) {
        hide(columns);
    } else {
        grid_.explainBeside(grid_.currentIndex(), tr("One column at least must stay."));
    }
}

qsizetype ColumnCommands::hideZeros()
{
    QList<int> blank;
    attempt(&grid_, tr("No column was hidden."), [&] {
        Task<std::vector<bool>> task(
            [table = document_.table()](const std::stop_token& stop) { return blankColumns(table, stop); });
        const std::vector<bool> isBlank = task.await(&grid_, tr("Looking for columns of zeros…"));
        const QList<int> shown = grid_.shownColumns();
        std::ranges::copy_if(shown, std::back_inserter(blank),
                             [&](int column) { return isBlank[static_cast<std::size_t>(column)]; });
        blank = blank.mid(blank.size() == shown.size() ? 1 : 0);
        hide(blank);
    });
    return blank.size();
}

void ColumnCommands::showAll()
{
    choose([](ColumnChoices& choices) { choices.hidden.clear(); });
}

void ColumnCommands::togglePin()
{
    const CellHeader& header = grid_.columnHeader();
    int count = grid_.pinnedCount();
    const auto isPinned = [&, pinned = count](int column) { return header.visualIndex(column) < pinned; };
    const bool unpinning = isPinned(grid_.currentColumn());
    QList<int> columns = selectedColumns();
    columns.removeIf([&](int column) { return isPinned(column) != unpinning; });
    std::ranges::sort(columns, {}, [&](int column) { return header.visualIndex(column) * (unpinning ? -1 : 1); });
    choose([&](ColumnChoices& choices) {
        choices.order = grid_.columnOrder();
        for (const int column : std::as_const(columns)) {
            choices.order.move(choices.order.indexOf(nameOf(column)), unpinning ? --count : count++);
        }
        choices.pinned = count;
    });
}

void ColumnCommands::show(int column)
{
    if (grid_.columnHeader().isSectionHidden(column)) {
        choose([&](ColumnChoices& choices) { choices.hidden.removeAll(nameOf(column)); });
    }
}

void ColumnCommands::move(int direction)
{
    const QList<int> shown = grid_.shownColumns();
    const int neighbour = shown.value(shown.indexOf(grid_.currentColumn()) + direction, -1);
    if (neighbour >= 0) {
        CellHeader& header = grid_.columnHeader();
        header.moveSection(header.visualIndex(grid_.currentColumn()), header.visualIndex(neighbour));
        grid_.scrollToColumn(grid_.currentColumn());
    }
}

void ColumnCommands::showAs(std::optional<Show> form)
{
    QList<int> columns = selectedColumns();
    columns.removeIf(
        [&](int column) { return !document_.table().column(static_cast<std::size_t>(column)).isInteger(); });
    if (columns.isEmpty()) {
        grid_.explainBeside(grid_.currentIndex(), tr("Only whole numbers can be shown in another form."));
        return;
    }
    choose([&](ColumnChoices& choices) {
        for (const int column : std::as_const(columns)) {
            choices.forms.remove(nameOf(column));
            if (form) {
                choices.forms[nameOf(column)] = *form;
            }
        }
    });
    for (const int column : std::as_const(columns)) {
        grid_.fitColumn(column);
    }
}

void ColumnCommands::reset()
{
    document_.setColumnChoices({});
}

void ColumnCommands::askToJump()
{
    QList<Picker::Choice> choices;
    for (const Column& column : document_.table().columns()) {
        const bool hidden = grid_.columnHeader().isSectionHidden(static_cast<int>(choices.size()));
        choices.append({oneLine(column.name), qString(column.typeName()) + (hidden ? tr(", hidden") : QString())});
    }
    Picker::offer(*grid_.window(), tr("Go to column"), choices, [grid = QPointer(&grid_)](qsizetype chosen) {
        if (const auto column = static_cast<int>(chosen); grid && column < grid->model()->columnCount()) {
            ColumnCommands(*grid).show(column);
            grid->scrollToColumn(column);
            grid->goTo(grid->model()->index(std::max(grid->currentIndex().row(), 0), column));
            grid->setFocus();
        }
    });
}

} // namespace rowsmith
