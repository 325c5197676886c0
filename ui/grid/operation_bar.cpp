#include "ui/grid/operation_bar.h"

#include "core/query/quick_operation.h"
#include "ui/grid/cell_commands.h"
#include "ui/models/count_of.h"

#include <QLineEdit>

namespace rowsmith {

OperationBar::OperationBar(GridView& grid) : PromptBar(grid, tr("Change the selection by"))
{
    text().setPlaceholderText("* 1.1   + 5   - 2   / 4");
}

void OperationBar::act()
{
    const QString operation = text().text().trimmed();
    std::size_t rounded = 0;
    const std::size_t changed = CellCommands(grid()).change(
        tr("operation %1").arg(operation),
        [&, typed = operation.toStdString()](EditBuilder& edit, const Sheet& sheet, const Areas& areas,
                                             const std::stop_token& stop) {
            rounded = applyQuickOperation(edit, sheet, areas, typed, stop);
        });
    leave();
    emit done(tr("%1 changed").arg(countOf(changed, Noun::Cell)) +
              (rounded == 0 ? QString() : tr("; %1 rounded to a whole number").arg(countOf(rounded, Noun::Result))));
}

} // namespace rowsmith
