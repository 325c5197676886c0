#include "ui/pool/pool_pane.h"

#include "core/table/keys.h"
#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>

namespace rowsmith {

PoolPane::PoolPane(QWidget* parent)
    : Pane(parent), model_(new PoolModel(this)), usersModel_(new LineListModel({tr("Used by")}, this)),
      rule_(plainLabel()), summary_(plainLabel()), filter_(new QLineEdit), use_(new QComboBox), strings_(new CellView),
      usersView_(new CellView), edit_(new QPushButton)
{
    rule_->setObjectName("poolRule");
    rule_->setWordWrap(true);
    summary_->setWordWrap(true);
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter strings"));
    filter_->setClearButtonEnabled(true);
    use_->addItems({tr("All"), tr("Unused"), tr("Shared")});
    use_->setAccessibleName(tr("Filter by use"));
    strings_->setObjectName("poolStrings");
    strings_->setAccessibleName(tr("Strings"));
    strings_->setModel(model_);
    strings_->behaveAsList();
    usersView_->setObjectName("poolUsers");
    usersView_->setAccessibleName(tr("Cells that use the string"));
    usersView_->setModel(usersModel_);
    usersView_->behaveAsList();
    setFocusProxy(strings_);
    layOut();

    connect(filter_, &QLineEdit::textChanged, this, &PoolPane::applyFilter);
    connect(use_, &QComboBox::currentIndexChanged, this, &PoolPane::applyFilter);
    // The users are cells of the pool that is going, and a closing editor may hand their list the focus.
    connect(model_, &QAbstractItemModel::modelAboutToBeReset, this, [this] { showUsers({}); });
    connect(model_, &QAbstractItemModel::modelReset, this, &PoolPane::showPool);
    connect(strings_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PoolPane::pickString);
    connect(usersView_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &PoolPane::pickUser);
    connect(usersView_, &QAbstractItemView::pressed, this, &PoolPane::pickUser);
    connect(strings_, &QAbstractItemView::activated, this, &PoolPane::editString);
    connect(edit_, &QPushButton::clicked, this, &PoolPane::editString);
}

void PoolPane::layOut()
{
    auto* const filters = new QHBoxLayout;
    filters->addWidget(filter_, 1);
    filters->addWidget(use_);
    auto* const top = new QVBoxLayout;
    top->setContentsMargins(6, 4, 6, 4);
    top->setSpacing(4);
    top->addWidget(rule_);
    top->addLayout(filters);

    auto* const lists = new QSplitter(Qt::Vertical);
    lists->addWidget(strings_);
    lists->addWidget(usersView_);
    lists->setSizes({3'000, 1'000});

    auto* const bottom = new QHBoxLayout;
    bottom->setContentsMargins(6, 4, 6, 4);
    bottom->addWidget(summary_, 1);
    bottom->addWidget(edit_);

    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(lists, 1);
    layout->addLayout(bottom);
}

void PoolPane::documentChanged()
{
    if (document()) {
        connect(selection(), &Selection::relocated, this, &PoolPane::followSelection);
        whenOthersPick([this] { followSelection(); });
    }
    model_->setDocument(document());
}

void PoolPane::applyFilter()
{
    model_->setFilter({filter_->text(), static_cast<PoolFilter::Use>(use_->currentIndex())});
}

void PoolPane::showPool()
{
    const PoolPlan* const pool = model_->pool();
    rule_->setText(pool ? qString(pool->explanation) : QString());
    rule_->setVisible(pool != nullptr);
    summary_->setText(model_->summary());
    if (pool && pool->entryCount() != 0) {
        strings_->setPlaceholder(tr("No string matches the filter."));
    } else {
        strings_->setPlaceholder(model_->isCurrent() ? tr("This table has no strings.") : QString());
    }
    const std::size_t size = model_->isCurrent() ? document()->image()->size() : 0;
    strings_->setColumnWidths({std::max(6, static_cast<int>(hexOffset(size).size())), 5, 6});
    followSelection();
}

void PoolPane::followSelection()
{
    if (!model_->isCurrent()) {
        return;
    }
    const QScopedValueRollback following(following_, true);
    const std::optional<std::size_t> entry = selection()->string();
    if (const std::optional<int> row = entry ? model_->rowOf(*entry) : std::nullopt) {
        strings_->setCurrentIndex(model_->index(*row, PoolModel::Text));
        strings_->horizontalScrollBar()->setValue(0);
        showUsers(entry);
    } else {
        strings_->selectionModel()->clear();
        showUsers({});
    }
}

void PoolPane::pickString(const QModelIndex& index)
{
    if (!following_ && index.isValid() && model_->isCurrent()) {
        showUsers(model_->entryAt(index.row()));
        selection()->pickString(model_->entryAt(index.row()), this);
    }
}

void PoolPane::showUsers(std::optional<std::size_t> entry)
{
    if (entry && entry == shownEntry_) {
        usersView_->viewport()->update();
        return;
    }
    shownEntry_ = entry;
    usersModel_->setLines(0, {});
    users_.clear();
    const std::size_t count = entry ? model_->pool()->usesOf(*entry) : 0;
    usersModel_->setLines(count, [this](std::size_t line, int) {
        const Table& table = model_->table();
        const Column* const key = table.layout().key();
        const std::string id = key ? " (" + key->name + " " + keyText(table, userAt(line).row) + ")" : "";
        return oneLine(table.nameOf(userAt(line)) + id);
    });
    usersView_->setPlaceholder(entry ? tr("No cell uses this string.") : QString());
    edit_->setText(count > 1 ? tr("Edit in %L1 Cells").arg(count) : tr("Edit"));
    edit_->setEnabled(count != 0);
}

/// The empty string may have millions, so they are found as the list is scrolled.
Cell PoolPane::userAt(std::size_t line)
{
    if (line >= users_.size()) {
        users_ = model_->pool()->usersOf(model_->table(), shownEntry_.value_or(0), 2 * line + 64);
    }
    return users_[line];
}

void PoolPane::pickUser(const QModelIndex& index)
{
    if (index.isValid()) {
        const Cell cell = userAt(static_cast<std::size_t>(index.row()));
        selection()->pickCell(model_->table().idAt(cell.row), cell.column, this);
    }
}

void PoolPane::editString()
{
    const QModelIndex text = strings_->currentIndex().siblingAtColumn(PoolModel::Text);
    if (text.flags().testFlag(Qt::ItemIsEditable) && strings_->indexWidget(text) == nullptr) {
        strings_->setCurrentIndex(text);
        strings_->edit(text);
    }
}

} // namespace rowsmith
