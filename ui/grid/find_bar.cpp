#include "ui/grid/find_bar.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/grid/cell_commands.h"
#include "ui/models/count_of.h"

#include <QApplication>
#include <QBoxLayout>
#include <QCheckBox>
#include <QLineEdit>
#include <QToolButton>

namespace rowsmith {

FindBar::FindBar(GridView& grid)
    : PromptBar(grid, tr("Find")), replacement_(new QLineEdit), matchCase_(new QCheckBox(tr("Case"))),
      wholeCell_(new QCheckBox(tr("Whole cell"))), regex_(new QCheckBox(tr("Regex"))),
      inSelection_(new QCheckBox(tr("In selection")))
{
    const auto button = [this](const QString& label, const std::function<void()>& action) {
        auto* const made = new QToolButton;
        made->setText(label);
        made->setAccessibleName(label);
        connect(made, &QToolButton::clicked, this, [this, action] { attemptHere(action); });
        return made;
    };
    line().insertWidget(2, button(tr("Next"), [this] { find(FindDirection::Next); }));
    line().insertWidget(3, button(tr("Previous"), [this] { find(FindDirection::Previous); }));

    replacement_->setAccessibleName(tr("Replace with"));
    replacement_->setMaximumWidth(text().maximumWidth());
    QLabel* const label = plainLabel(tr("Replace"));
    line().itemAt(0)->widget()->setMinimumWidth(label->sizeHint().width());
    auto* const second = new QHBoxLayout;
    second->addWidget(label);
    second->addWidget(replacement_, 1);
    second->addWidget(button(tr("Replace"), [this] { replace(false); }));
    second->addWidget(button(tr("Replace All"), [this] { replace(true); }));
    for (QCheckBox* option : {matchCase_, wholeCell_, regex_, inSelection_}) {
        option->setAccessibleName(option->text());
        second->addWidget(option);
    }
    second->addStretch(1);
    qobject_cast<QBoxLayout*>(layout())->addLayout(second);
    setTabOrder(&text(), replacement_);
    connect(replacement_, &QLineEdit::returnPressed, this, [this] { attemptHere([this] { replace(false); }); });
}

void FindBar::activate()
{
    inSelection_->setChecked(grid().selectsSeveralCells());
    PromptBar::activate();
}

void FindBar::act()
{
    find(QApplication::keyboardModifiers().testFlag(Qt::ShiftModifier) ? FindDirection::Previous : FindDirection::Next);
}

void FindBar::findAgain(FindDirection direction)
{
    if (text().text().isEmpty()) {
        activate();
    } else {
        show();
        attemptHere([&] { find(direction); });
    }
}

TextPattern FindBar::pattern() const
{
    return {text().text(), matchCase_->isChecked(), wholeCell_->isChecked(), regex_->isChecked()};
}

Areas FindBar::scope(const Sheet& sheet) const
{
    return inSelection_->isChecked() ? grid().selectedAreas() : allCells(sheet);
}

void FindBar::find(FindDirection direction)
{
    const Sheet sheet = grid().sheet();
    Task<std::optional<Cell>> task(
        [sheet, areas = scope(sheet), wanted = pattern(), from = grid().currentSheetCell(),
         direction](const std::stop_token& stop) { return findCell(sheet, areas, wanted, from, direction, stop); });
    const std::optional<Cell> found = task.await(this, tr("Searching…"));
    if (!found) {
        remark(inSelection_->isChecked() ? tr("Not found in the selection.") : tr("Not found."));
        return;
    }
    const QModelIndex index =
        grid().model()->index(static_cast<int>(found->row), static_cast<int>(sheet.columns[found->column]));
    if (inSelection_->isChecked()) {
        grid().selectionModel()->setCurrentIndex(index, QItemSelectionModel::NoUpdate);
    } else {
        grid().goTo(index);
    }
}

void FindBar::replace(bool all)
{
    const std::optional<Cell> current = grid().currentSheetCell();
    const Areas one = current ? Areas{{{current->row, 1}, {current->column, 1}}} : Areas();
    const std::size_t count = CellCommands(grid()).change(
        tr("replacement of %1").arg(text().text()),
        [areas = all ? scope(grid().sheet()) : one, wanted = pattern(), with = replacement_->text()](
            EditBuilder& edit, const Sheet& sheet, const Areas& /*selected*/, const std::stop_token& stop) {
            replaceInCells(edit, sheet, areas, wanted, with, stop);
        });
    if (!all) {
        find(FindDirection::Next);
    }
    if (all || count != 0) {
        remark(tr("Replaced in %1.").arg(countOf(count, Noun::Cell)));
    }
}

} // namespace rowsmith
