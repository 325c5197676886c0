#include "ui/row/row_pane.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLineEdit>
#include <QScopedValueRollback>

namespace rowsmith {

RowPane::RowPane(QWidget* parent)
    : Pane(parent), model_(new RowFormModel(this)), search_(new QLineEdit), form_(new CellView)
{
    search_->setPlaceholderText(tr("Search names and values"));
    search_->setAccessibleName(tr("Search the row"));
    search_->setClearButtonEnabled(true);
    search_->installEventFilter(this);
    form_->setAccessibleName(tr("Row form"));
    form_->setModel(model_);
    form_->behaveAsList();
    form_->setSelectionBehavior(QAbstractItemView::SelectItems);
    form_->setEditTriggers(form_->editTriggers() | QAbstractItemView::AnyKeyPressed);
    setFocusProxy(search_);

    auto* const top = new QHBoxLayout;
    top->setContentsMargins(6, 4, 6, 4);
    top->addWidget(search_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(top);
    layout->addWidget(form_);

    connect(search_, &QLineEdit::textChanged, model_, &RowFormModel::search);
    connect(model_, &QAbstractItemModel::modelReset, this,
            [this] { form_->setColumnWidth(RowFormModel::Name, width() / 2); });
    connect(form_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (const std::optional<RowId> id = model_->rowId(); id && index.isValid() && !following_) {
            selection()->pickCell(*id, model_->columnAt(index.row()), this);
        }
    });
}

void RowPane::documentChanged()
{
    if (document()) {
        whenOthersPick([this] { followSelection(); });
    }
    sightChanged();
}

void RowPane::sightChanged()
{
    model_->setDocument(isInSight() ? document() : nullptr);
    followSelection();
}

void RowPane::followSelection()
{
    if (isInSight() && document() && finishEditing()) {
        const QScopedValueRollback following(following_, true);
        model_->showRow(selection()->rowId());
        if (const std::optional<std::size_t> column = selection()->column()) {
            form_->setCurrentIndex(model_->indexOfColumn(*column));
        }
    }
}

bool RowPane::eventFilter(QObject* /*watched*/, QEvent* event)
{
    const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
    if (key != Qt::Key_Down && key != Qt::Key_Return && key != Qt::Key_Enter) {
        return false;
    }
    if (!form_->currentIndex().isValid()) {
        form_->setCurrentIndex(model_->index(0, RowFormModel::Content));
    }
    form_->setFocus();
    return true;
}

} // namespace rowsmith
