#include "ui/problems/problems_pane.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QFileInfo>
#include <QPushButton>

namespace rowsmith {

ProblemsPane::ProblemsPane(Navigator& navigator)
    : navigator_(navigator), model_(new LineListModel({tr("Kind"), tr("Place"), tr("Problem")}, this)),
      list_(new CellView), fix_(new QPushButton), cells_(new QPushButton(tr("Show Its Rows")))
{
    list_->setAccessibleName(tr("Problems"));
    list_->setModel(model_);
    list_->behaveAsList();
    fix_->setObjectName("fixProblem");
    cells_->setObjectName("showProblemRows");
    setFocusProxy(list_);

    auto* const buttons = new QHBoxLayout;
    buttons->setContentsMargins(4, 3, 4, 3);
    buttons->setSpacing(6);
    buttons->addWidget(fix_);
    buttons->addWidget(cells_);
    buttons->addStretch();
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(list_, 1);
    layout->addLayout(buttons);

    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ProblemsPane::offerFix);
    connect(list_, &QAbstractItemView::clicked, this, &ProblemsPane::goToCurrent);
    connect(list_, &QAbstractItemView::activated, this, &ProblemsPane::goToCurrent);
    connect(fix_, &QPushButton::clicked, this, &ProblemsPane::fixCurrent);
    connect(cells_, &QPushButton::clicked, this, [this] {
        const FolderProblem problem = *currentProblem();
        std::vector<RowId> ids;
        for (const std::uint32_t row : problem.dangling->rows) {
            ids.push_back(problem.table->table().idAt(row));
        }
        if (DocumentPage* const page = navigator_.goTo({problem.id, ids.front(), problem.dangling->column})) {
            page->filtering().setPicked(
                ids, tr("%1 dangles").arg(oneLine(problem.table->table().column(problem.dangling->column).name)));
        }
    });
    pause_.setSingleShot(true);
    pause_.setInterval(100);
    connect(&pause_, &QTimer::timeout, this, &ProblemsPane::checkFolder);
    connect(&navigator, &Navigator::workspaceChanged, this, &ProblemsPane::sightChanged);
    connect(&navigator, &Navigator::folderChanged, this, [this] { finder_ = std::make_shared<ProblemFinder>(); });
}

bool ProblemsPane::showsFolder() const
{
    return isInSight() && navigator_.folder() != nullptr && navigator_.session() == navigator_.folder();
}

void ProblemsPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::reviewChanged, this, &ProblemsPane::showReview);
    }
    showReview();
}

void ProblemsPane::sightChanged()
{
    job_.cancel();
    pause_.stop();
    if (showsFolder()) {
        list_->setPlaceholder(tr("Checking the folder…"));
        pause_.start();
    }
    showReview();
}

void ProblemsPane::showReview()
{
    if (showsFolder()) {
        return;
    }
    const std::shared_ptr<const Document::Review> review = document() ? document()->review() : nullptr;
    std::vector<FolderProblem> problems;
    if (review && !review->problems.empty()) {
        const auto table = std::make_shared<const HeldTable>(idOf(*document()), review->file);
        for (const Problem& problem : review->problems) {
            problems.push_back({table->id(), table, problem});
        }
    }
    list_->setPlaceholder(review ? tr("No problems found.") : QString());
    show(std::move(problems));
}

void ProblemsPane::checkFolder()
{
    navigator_.rescan();
    job_.start([this, finder = finder_, workspace = navigator_.folder()->workspace()](const std::stop_token& stop) {
        return [this, problems = finder->find(workspace, stop)] {
            list_->setPlaceholder(tr("No problems found in the folder."));
            show(problems);
        };
    });
}

void ProblemsPane::show(std::vector<FolderProblem> problems)
{
    const auto isSame = [](const FolderProblem& one, const FolderProblem& other) {
        return one.id == other.id && one.problem.cell == other.problem.cell && one.problem.cause == other.problem.cause;
    };
    const bool same = std::ranges::equal(problems, problems_, isSame) && !problems.empty();
    if (!same) {
        model_->setLines(0, {});
    }
    problems_ = std::move(problems);
    if (!same) {
        model_->setLines(problems_.size(), [this, inFolder = showsFolder()](std::size_t row, int column) {
            const FolderProblem& found = problems_[row];
            if (column == 0) {
                const QString kind = found.problem.severity == Problem::Severity::Error ? tr("Error") : tr("Warning");
                return found.isNew() ? tr("New") : kind;
            }
            const QString file = inFolder ? QFileInfo(found.id.path).fileName() + ": " : QString();
            return column == 1 ? file + oneLine(found.place()) : asSentence(oneLine(found.problem.cause));
        });
        list_->setColumnWidths({8, showsFolder() ? 52 : 26});
    }
    offerFix();
    emit countChanged(problems_.size());
}

const FolderProblem* ProblemsPane::currentProblem() const
{
    const QModelIndex index = list_->currentIndex();
    return index.isValid() ? &problems_[static_cast<std::size_t>(index.row())] : nullptr;
}

void ProblemsPane::goToCurrent()
{
    if (currentProblem() == nullptr || !currentProblem()->table) {
        return;
    }
    const FolderProblem found = *currentProblem();
    const std::optional<Cell> cell = found.problem.cell;
    DocumentPage* const page =
        navigator_.goTo(cell ? Navigator::Spot{found.id, found.table->table().idAt(cell->row), cell->column}
                             : Navigator::Spot{found.id});
    if (page != nullptr && !cell && found.problem.offset) {
        page->selection().pickByte(*found.problem.offset, this);
    }
    list_->setFocus();
}

void ProblemsPane::offerFix()
{
    const FolderProblem* const found = currentProblem();
    const bool fixable = found != nullptr && found->problem.fix;
    fix_->setText(fixable ? qString(found->problem.fixLabel) : tr("Fix"));
    fix_->setEnabled(fixable);
    cells_->setVisible(found != nullptr && found->dangling != nullptr);
}

void ProblemsPane::fixCurrent()
{
    // The button is about to be disabled, and Qt would pass the keyboard to a pane that is out of sight.
    list_->setFocus();
    // A fix is for the state in which its problem was found.
    if (showsFolder() ? isWorking() : !document()->reviewIsCurrent()) {
        return;
    }
    const FolderProblem found = *currentProblem();
    attempt(this, tr("The problem was not fixed."), [&] {
        navigator_.apply(*navigator_.session(), tr("fix"), {prepareChange(found.table, found.problem.fix)});
    });
}

} // namespace rowsmith
