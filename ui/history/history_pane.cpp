#include "ui/history/history_pane.h"

#include "ui/common/dialogs.h"
#include "ui/history/stepping.h"

#include <QBoxLayout>

namespace rowsmith {

HistoryPane::HistoryPane(QWidget* parent)
    : Pane(parent), model_(new LineListModel({tr("Step"), tr("State"), tr("Change")}, this)), list_(new CellView)
{
    list_->setAccessibleName(tr("History"));
    list_->setModel(model_);
    list_->behaveAsList();
    setFocusProxy(list_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(list_);
    connect(list_, &QAbstractItemView::clicked, this, &HistoryPane::goTo);
    connect(list_, &QAbstractItemView::activated, this, &HistoryPane::goTo);
}

void HistoryPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::historyChanged, this, &HistoryPane::sightChanged);
    }
    sightChanged();
}

void HistoryPane::sightChanged()
{
    const QUndoStack* const stack = document() && isInSight() ? &document()->undoStack() : nullptr;
    model_->setLines(stack ? static_cast<std::size_t>(stack->count()) + 1 : 0, [stack](std::size_t line, int field) {
        const auto step = static_cast<int>(line);
        QStringList state{step == stack->index() ? tr("now") : "", step > stack->index() ? tr("undone") : "",
                          step == stack->cleanIndex() ? tr("saved") : ""};
        state.removeAll("");
        return QStringList{QString::number(step), state.join(", "),
                           step == 0 ? tr("As opened.") : asSentence(stack->text(step - 1))}
            .value(field);
    });
    list_->setColumnWidths({6, 14});
    list_->setCurrentIndex(model_->index(stack ? stack->index() : 0, 0));
}

void HistoryPane::goTo(const QModelIndex& step)
{
    stepTo(*document(), step.row(), this);
    sightChanged();
}

} // namespace rowsmith
