#include "ui/grid/go_to_bar.h"

#include "core/bytes/error.h"
#include "core/table/keys.h"
#include "core/table/number_text.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

#include <fmt/format.h>

namespace rowsmith {

GoToBar::GoToBar(GridView& grid) : PromptBar(grid, tr("Go to")), by_(new QComboBox)
{
    by_->setAccessibleName(tr("Go to by"));
    line().insertWidget(1, by_);
    listWays();
    connect(grid.model(), &QAbstractItemModel::modelReset, this, &GoToBar::listWays);
}

void GoToBar::listWays()
{
    by_->clear();
    if (const Column* const key = grid().tableModel().table().layout().key()) {
        by_->addItem(oneLine(key->name), true);
    }
    by_->addItem(tr("row"), false);
}

void GoToBar::activate()
{
    // Asking again switches between id and row, so both are a keystroke away.
    if (isVisible() && text().hasFocus()) {
        by_->setCurrentIndex((by_->currentIndex() + 1) % by_->count());
    }
    PromptBar::activate();
}

std::size_t GoToBar::findRow() const
{
    const Table& table = grid().tableModel().table();
    const std::string typed = text().text().toStdString();
    if (!by_->currentData().toBool()) {
        const std::size_t row = parseNumber({.size = 4}, typed);
        table.requireRow(row);
        return row;
    }
    const std::vector<std::size_t> rows = rowsWithKey(table, typed);
    if (rows.empty()) {
        throw Error(fmt::format("no row has {} {}", by_->currentText().toStdString(), typed));
    }
    // With a repeated id, each jump goes on to the next row that has it.
    const QModelIndex current = grid().currentIndex();
    const auto next =
        current.isValid() ? std::ranges::upper_bound(rows, grid().tableModel().cellAt(current).row) : rows.end();
    return next == rows.end() ? rows.front() : *next;
}

void GoToBar::act()
{
    const TableModel& model = grid().tableModel();
    const QModelIndex index =
        model.indexOf(model.table().idAt(findRow()), static_cast<std::size_t>(grid().currentColumn()));
    if (!index.isValid()) {
        throw Error("that row is hidden by the filter");
    }
    leave();
    grid().goTo(index);
}

} // namespace rowsmith
