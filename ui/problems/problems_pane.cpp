#include "ui/problems/problems_pane.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QPushButton>

namespace rowsmith {

ProblemsPane::ProblemsPane(QWidget* parent)
    : Pane(parent), model_(new LineListModel({tr("Kind"), tr("Place"), tr("Problem")}, this)), list_(new CellView),
      fix_(new QPushButton)
{
    list_->setAccessibleName(tr("Problems"));
    list_->setModel(model_);
    list_->behaveAsList();
    setFocusProxy(list_);
    auto* const buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 3, 4, 3);
    buttons->addWidget(fix_);
    buttons->addStretch();
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProblemsPane::goToCurrent);
    connect(fix_, &QPushButton::clicked, this, &ProblemsPane::fixCurrent);
}

void ProblemsPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::edited, this, [this] { fix_->setEnabled(false); });
        connect(document(), &Document::reviewChanged, this, &ProblemsPane::showReview);
    }
    showReview();
}

void ProblemsPane::showReview()
{
    review_ = document() ? document()->review() : nullptr;
    const std::size_t count = review_ ? review_->problems.size() : 0;
    model_->setLines(count, [review = review_](std::size_t row, int column) {
        const Problem& problem = review->problems[row];
        if (column == 0) {
            return problem.severity == Problem::Severity::Error ? tr("Error") : tr("Warning");
        }
        return column == 1 ? oneLine(placeOf(problem, review->table)) : asSentence(oneLine(problem.cause));
    });
    list_->setColumnWidths({8, 26});
    list_->setPlaceholder(review_ ? tr("No problems found.") : QString());
    offerFix();
    emit countChanged(count);
}

const Problem* ProblemsPane::currentProblem() const
{
    const QModelIndex index = list_->currentIndex();
    return index.isValid() ? &review_->problems[static_cast<std::size_t>(index.row())] : nullptr;
}

void ProblemsPane::goToCurrent()
{
    offerFix();
    const Problem* const problem = currentProblem();
    if (problem && problem->cell) {
        selection()->pickCell(review_->table.idAt(problem->cell->row), problem->cell->column, this);
    } else if (problem && problem->offset) {
        selection()->pickByte(*problem->offset, this);
    }
}

void ProblemsPane::offerFix()
{
    const Problem* const problem = currentProblem();
    const bool fixable = problem != nullptr && problem->fix;
    fix_->setText(fixable ? qString(problem->fixLabel) : tr("Fix"));
    fix_->setEnabled(fixable);
}

void ProblemsPane::fixCurrent()
{
    // The button is about to be disabled, and Qt would pass the keyboard to a pane that is out of sight.
    list_->setFocus();
    if (const Problem* const problem = currentProblem(); problem && problem->fix && document()->reviewIsCurrent()) {
        attempt(this, tr("The problem was not fixed."), [&] { document()->edit(tr("fix"), problem->fix); });
    }
}

} // namespace rowsmith
