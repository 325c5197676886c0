#include "ui/window/document_page.h"

#include "ui/common/dialogs.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QSplitter>

namespace rowsmith {

DocumentPage::DocumentPage(const QString& path, TableFile file, QWidget* parent)
    : QWidget(parent), document_(path, std::move(file)), selection_(document_), model_(document_),
      grid_(new GridView(model_)), goToBar_(new GoToBar(*grid_))
{
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    std::vector<std::string> notices = document_.file().notices();
    if (const std::optional<Error>& failure = document_.file().schemaFailure()) {
        notices.push_back(std::string("opened without its schema: ") + failure->what());
    }
    for (const std::string& notice : notices) {
        QLabel* const label = plainLabel(asSentence(qString(notice)));
        label->setWordWrap(true);
        label->setMargin(6);
        layout->addWidget(label);
    }
    if (document_.table().layout().traits().terrain) {
        map_ = new MapPanel(document_, selection_);
        auto* const splitter = new QSplitter;
        splitter->addWidget(grid_);
        splitter->addWidget(map_);
        splitter->setSizes({4'200, 5'800});
        layout->addWidget(splitter, 1);
    } else {
        layout->addWidget(grid_, 1);
    }
    layout->addWidget(goToBar_);
    setFocusProxy(grid_);

    connect(grid_->selectionModel(), &QItemSelectionModel::currentChanged, this, &DocumentPage::pickCurrentCell);
    connect(grid_, &QAbstractItemView::pressed, this, &DocumentPage::pickCurrentCell);
    connect(grid_, &GridView::revisited, this, &DocumentPage::pickCurrentCell);
    connect(&selection_, &Selection::moved, this, &DocumentPage::followSelection);
    connect(&document_, &Document::edited, this, &DocumentPage::showWhatChanged);
    connect(&document_, &Document::failed, this, [this](const QString& message) {
        showError(this, tr("%1 cannot be saved as it is.").arg(document_.name()), asSentence(message));
    });
    pickCurrentCell();
}

DocumentPage::~DocumentPage()
{
    // The views go before the model that they show.
    delete map_;
    delete goToBar_;
    delete grid_;
}

void DocumentPage::pickCurrentCell()
{
    if (const QModelIndex current = grid_->currentIndex(); current.isValid() && !following_) {
        selection_.pickCell(model_.idAt(current.row()), static_cast<std::size_t>(current.column()), this);
    }
}

void DocumentPage::followSelection(const QObject* picker)
{
    if (const std::optional<RowId> id = selection_.rowId(); id && picker != this && !grid_->isEditing()) {
        const QScopedValueRollback following(following_, true);
        const auto column = static_cast<std::size_t>(std::max(grid_->currentIndex().column(), 0));
        grid_->goTo(model_.indexOf(*id, selection_.column().value_or(column)));
    }
}

/// An undo or redo may be far from where the user is looking.
void DocumentPage::showWhatChanged(const Edit& edit, Document::Step step)
{
    if (step == Document::Step::Made) {
        // A format that keeps its rows in order may have moved the edited one.
        if (edit.changesRows() && edit.removed().size() == edit.inserted().size()) {
            grid_->scrollTo(grid_->currentIndex());
        }
        return;
    }
    const auto column = static_cast<std::size_t>(std::max(grid_->currentIndex().column(), 0));
    const std::span<const Edit::Placement> arrived = step == Document::Step::Undone ? edit.removed() : edit.inserted();
    const std::span<const Edit::Placement> left = step == Document::Step::Undone ? edit.inserted() : edit.removed();
    const Table& table = model_.table();
    if (!arrived.empty()) {
        grid_->goTo(model_.indexOf(arrived.front().id, column));
    } else if (!left.empty() && table.rowCount() != 0) {
        grid_->goTo(model_.indexOf(table.idAt(std::min<std::size_t>(left.front().row, table.rowCount() - 1)), column));
    } else if (left.empty() && !edit.flips().empty()) {
        const Edit::Flip& flip = edit.flips().front();
        const std::size_t bit = std::size_t{8} * flip.offset + static_cast<std::size_t>(std::countr_zero(flip.mask));
        const auto holder = std::ranges::find_if(table.columns(), [bit](const Column& candidate) {
            return Range{8 * candidate.offset + candidate.firstBit, candidate.width()}.contains(bit);
        });
        const bool named = holder != table.columns().end();
        grid_->goTo(
            model_.indexOf(flip.id, named ? static_cast<std::size_t>(holder - table.columns().begin()) : column));
    }
}

} // namespace rowsmith
