#include "ui/compare/cells_pane.h"

#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/file_versions.h"

#include <QBoxLayout>
#include <QScopedValueRollback>
#include <QToolButton>

namespace rowsmith {
namespace {

std::vector<FileDifference> differencesOfTables(const Table& before, const Table& after, const std::stop_token& stop)
{
    const auto cells = std::make_shared<const TableDiff>(before, after, stop);
    if (cells->isEmpty()) {
        return {};
    }
    return {{.what = FileDifference::What::Cells, .summary = cells->summary(), .cells = cells}};
}

} // namespace

CellsPane::CellsPane() : list_(new DiffLineView), summary_(plainLabel())
{
    summary_->setObjectName("cellsSummary");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    setFocusProxy(list_);

    auto* const bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 4, 3);
    bar->setSpacing(6);
    for (const auto& [scope, text] :
         {std::pair{Scope::Cell, tr("Revert Cell")}, {Scope::Row, tr("Revert Row")}, {Scope::All, tr("Revert All")}}) {
        auto* const button = reverts_[scope] = new QToolButton;
        button->setText(text);
        button->setAccessibleName(text);
        connect(button, &QToolButton::clicked, this, [this, scope = scope] { revert(scope); });
        bar->addWidget(button);
    }
    bar->addWidget(summary_, 1);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(list_, 1);
    layout->addLayout(bar);

    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &CellsPane::goToCurrent);
    connect(list_, &QAbstractItemView::clicked, this, &CellsPane::goToCurrent);
    connect(&job_, &LatestJob::runningChanged, this, &CellsPane::busyChanged);
    connect(&job_, &LatestJob::failed, this, [this](const QString& message) {
        showDifferences({});
        list_->setPlaceholder(message);
    });
}

void CellsPane::compareWith(std::optional<TableFile> other)
{
    other_ = std::move(other);
    isCurrent_ = false;
    showDifferences({});
    refresh();
}

void CellsPane::setByteDifferences(const QString& description)
{
    byteDifferences_ = description;
    describe();
}

void CellsPane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::edited, this, &CellsPane::refresh);
        connect(document(), &Document::schemaChanged, this, &CellsPane::refresh);
        if (!document()->file().holdsTable()) {
            connect(document(), &Document::imageChanged, this, &CellsPane::refresh);
        }
    }
    compareWith({});
}

void CellsPane::sightChanged()
{
    if (isInSight() && !isCurrent_) {
        refresh();
        job_.waitBriefly();
    }
}

void CellsPane::refresh()
{
    job_.cancel();
    isCurrent_ = false;
    offerReverts();
    if (!isInSight() || document() == nullptr || (document()->file().isPack() && !document()->originalImage())) {
        return;
    }
    const std::optional<Image> original =
        document()->file().isPack() ? std::optional(*document()->originalImage()) : std::nullopt;
    job_.start([this, other = other_, now = document()->encodedFile(), original,
                reader = VersionReader(*document())](const std::stop_token& stop) {
        if (!now.holdsTable() && !now.isPack()) {
            throw Error("This is no table, so only its bytes can be compared.");
        }
        if (other && (now.isPack() ? !other->isPack() : !other->holdsTable())) {
            throw Error("The other file is of another kind, so only its bytes can be compared.");
        }
        std::vector<FileDifference> differences =
            original ? compareFiles(now.source().name, other ? *other : reader.opened(*original, stop), now, stop)
                     : differencesOfTables(other ? other->table() : now.codec().original(), now.table(), stop);
        return [this, differences = std::move(differences)] {
            isCurrent_ = true;
            showDifferences(differences);
        };
    });
}

void CellsPane::showDifferences(std::vector<FileDifference> differences)
{
    const QScopedValueRollback listing(isListing_, true);
    const int row = list_->currentIndex().row();
    list_->showDifferences(std::move(differences), document() != nullptr && document()->file().isPack());
    list_->setCurrentIndex(list_->lines().index(std::min(row, list_->lines().rowCount() - 1), DiffLineModel::RowField));
    list_->setPlaceholder({});
    summary_->clear();
    describe();
    offerReverts();
}

void CellsPane::describe()
{
    if (isCurrent_) {
        const bool onlyBytes = list_->lines().differences().empty() && !byteDifferences_.isEmpty();
        summary_->setText(onlyBytes ? tr("the bytes differ and no cell does: %1").arg(byteDifferences_)
                                    : list_->lines().summary());
        list_->setPlaceholder(onlyBytes ? tr("The bytes differ and no cell does") : tr("No differences"));
    }
}

const TableDiff* CellsPane::currentDiff() const
{
    if (!isCurrent_ || !document()->file().holdsTable() || list_->lines().differences().empty()) {
        return nullptr;
    }
    const TableDiff* const diff = list_->lines().differences().front().cells.get();
    return diff->lineCount() != 0 ? diff : nullptr;
}

void CellsPane::offerReverts()
{
    for (const auto& [scope, button] : reverts_) {
        button->setEnabled(currentDiff() != nullptr && (scope == Scope::All || list_->currentIndex().isValid()));
    }
}

void CellsPane::step(bool forward)
{
    job_.wait();
    if (const int count = list_->lines().rowCount(); count != 0) {
        const int row = list_->currentIndex().row();
        const int next = forward ? (row + 1) % count : (std::max(row, 0) + count - 1) % count;
        list_->setCurrentIndex(list_->lines().index(next, DiffLineModel::RowField));
    }
}

void CellsPane::goToCurrent()
{
    offerReverts();
    if (isListing_ || currentDiff() == nullptr || !list_->currentIndex().isValid()) {
        return;
    }
    const DiffLine line = currentDiff()->line(static_cast<std::size_t>(list_->currentIndex().row()));
    if (line.id) {
        selection()->pickCell(*line.id, line.column, this);
    }
}

void CellsPane::revert(Scope scope)
{
    // The button is about to be disabled, and Qt would pass the keyboard to a pane that is out of sight.
    list_->setFocus();
    const TableDiff* const diff = currentDiff();
    if (diff == nullptr) {
        return;
    }
    const std::array lines{static_cast<std::size_t>(list_->currentIndex().row())};
    attempt(this, tr("Nothing was reverted."), [&] {
        if (scope == Scope::All) {
            Task<Edit> task([file = document()->file(), change = diff->revertAll()](const std::stop_token&) {
                return file.prepare(change);
            });
            document()->push(tr("revert of all"), task.await(this, tr("Reverting…")));
        } else {
            document()->edit(tr("revert"), scope == Scope::Row ? diff->revertRowsOf(lines) : diff->revertLines(lines));
        }
    });
}

} // namespace rowsmith
