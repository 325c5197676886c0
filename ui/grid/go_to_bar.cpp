#include "ui/grid/go_to_bar.h"

#include "core/bytes/error.h"
#include "core/table/keys.h"
#include "core/table/number_text.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QToolButton>

#include <fmt/format.h>

namespace rowsmith {

GoToBar::GoToBar(GridView& grid, QWidget* parent)
    : QWidget(parent), grid_(grid), by_(new QComboBox), target_(new QLineEdit), complaint_(plainLabel())
{
    listWays();
    connect(grid.model(), &QAbstractItemModel::modelReset, this, &GoToBar::listWays);
    by_->setAccessibleName(tr("Go to by"));
    target_->setAccessibleName(tr("Go to"));
    target_->setMaximumWidth(30 * fontMetrics().averageCharWidth());
    complaint_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* const close = new QToolButton;
    close->setText(tr("Close"));
    close->setAutoRaise(true);

    auto* const layout = new QHBoxLayout(this);
    layout->setContentsMargins(6, 3, 3, 3);
    layout->addWidget(plainLabel(tr("Go to")));
    layout->addWidget(by_);
    layout->addWidget(target_);
    layout->addWidget(complaint_, 1);
    layout->addWidget(close);
    connect(target_, &QLineEdit::returnPressed, this, &GoToBar::go);
    connect(target_, &QLineEdit::textEdited, complaint_, &QLabel::clear);
    connect(close, &QToolButton::clicked, this, &GoToBar::leave);
    hide();
}

void GoToBar::listWays()
{
    by_->clear();
    if (const Column* const key = grid_.tableModel().table().layout().key()) {
        by_->addItem(oneLine(key->name), true);
    }
    by_->addItem(tr("row"), false);
}

void GoToBar::activate()
{
    // Asking again switches between id and row, so both are a keystroke away.
    if (isVisible() && target_->hasFocus()) {
        by_->setCurrentIndex((by_->currentIndex() + 1) % by_->count());
    }
    complaint_->clear();
    show();
    target_->setFocus();
    target_->selectAll();
}

void GoToBar::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Escape) {
        leave();
    }
}

std::size_t GoToBar::findRow() const
{
    const Table& table = grid_.tableModel().table();
    const std::string text = target_->text().toStdString();
    if (!by_->currentData().toBool()) {
        const std::size_t row = parseNumber({.size = 4}, text);
        table.requireRow(row);
        return row;
    }
    const std::vector<std::size_t> rows = rowsWithKey(table, text);
    if (rows.empty()) {
        throw Error(fmt::format("no row has {} {}", by_->currentText().toStdString(), text));
    }
    // With a repeated id, each jump goes on to the next row that has it.
    const QModelIndex current = grid_.currentIndex();
    const auto next =
        current.isValid() ? std::ranges::upper_bound(rows, grid_.tableModel().cellAt(current).row) : rows.end();
    return next == rows.end() ? rows.front() : *next;
}

void GoToBar::go()
{
    try {
        const TableModel& model = grid_.tableModel();
        const RowId id = model.table().idAt(findRow());
        if (!model.order().viewRow(id)) {
            throw Error("that row is hidden by the filter");
        }
        leave();
        grid_.goTo(model.indexOf(id, static_cast<std::size_t>(grid_.currentColumn())));
    } catch (const Error& error) {
        complaint_->setText(asSentence(error.what()));
    }
}

void GoToBar::leave()
{
    grid_.setFocus();
    hide();
}

} // namespace rowsmith
