#include "ui/window/document_page.h"

#include "ui/common/dialogs.h"
#include "ui/grid/column_commands.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSplitter>

namespace rowsmith {

DocumentPage::DocumentPage(std::shared_ptr<Document> document, QWidget* parent)
    : QWidget(parent), owned_(std::move(document)), document_(*owned_), selection_(document_), model_(document_),
      filtering_(document_), grid_(new GridView(model_)), filterRow_(new FilterRow(*grid_, filtering_)),
      goToBar_(new GoToBar(*grid_)), findBar_(new FindBar(*grid_)), operationBar_(new OperationBar(*grid_))
{
    grid_->setBand(filterRow_);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(makeNotices());

    if (auto* const pack = qobject_cast<PackDocument*>(&document_)) {
        packView_ = new PackView(*pack, selection_);
        layout->addWidget(packView_, 1);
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
    layout->addWidget(makeBanner());
    for (QWidget* bar : std::initializer_list<QWidget*>{goToBar_, findBar_, operationBar_}) {
        layout->addWidget(bar);
    }
    showBody();

    connect(grid_->selectionModel(), &QItemSelectionModel::currentChanged, this, &DocumentPage::pickCurrentCell);
    connect(grid_, &QAbstractItemView::pressed, this, &DocumentPage::pickCurrentCell);
    connect(grid_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            [this] { selection_.setSpan(grid_->selectedSpan()); });
    connect(&document_, &Document::schemaChanged, this, &DocumentPage::showBody);
    pickDelay_.setSingleShot(true);
    pickDelay_.setInterval(5);
    connect(&pickDelay_, &QTimer::timeout, this, &DocumentPage::pickCurrentCell);
    connect(grid_, &GridView::revisited, this, &DocumentPage::pickCurrentCell);
    connect(&selection_, &Selection::moved, this, &DocumentPage::followSelection);
    connect(&document_, &Document::edited, this, &DocumentPage::showWhatChanged);
    connect(&document_, &Document::failed, this, [this](const QString& message) {
        showError(this, tr("%1 cannot be saved as it is.").arg(document_.name()), asSentence(message));
    });
    pickCurrentCell();
    selection_.setSpan(grid_->selectedSpan());
}

DocumentPage::~DocumentPage()
{
    // The views go before the model that they show.
    delete packView_;
    delete map_;
    delete goToBar_;
    delete findBar_;
    delete operationBar_;
    delete grid_;
}

QWidget* DocumentPage::makeNotices()
{
    const TableFile& file = document_.file();
    QStringList notices;
    for (const std::string& notice : file.notices()) {
        notices.append(asSentence(qString(notice)));
    }
    if (const std::optional<Error>& failure = file.schemaFailure()) {
        notices.append(asSentence(tr("opened without its schema: %1").arg(failure->what())));
    }
    if (const std::optional<Error>& damage = file.damage()) {
        notices.append(asSentence(tr("shown as bytes, since it is damaged: %1").arg(damage->what())));
    }
    QLabel* const label = plainLabel(notices.join(u'\n'), this);
    label->setWordWrap(true);
    label->setMargin(6);
    label->setHidden(notices.isEmpty());
    connect(&document_, &Document::schemaChanged, label, &QWidget::hide);
    return label;
}

QWidget* DocumentPage::makeBanner()
{
    auto* const banner = new QWidget(this);
    condition_ = new SteadyLabel("shownRows", false);
    auto* const all = new QPushButton(tr("Show All Rows"));
    all->setObjectName("showAllRows");
    auto* const layout = new QHBoxLayout(banner);
    layout->setContentsMargins(6, 3, 3, 3);
    layout->addWidget(condition_, 1);
    layout->addWidget(all);
    banner->hide();
    connect(all, &QPushButton::clicked, this, [this] {
        grid_->setFocus();
        filtering_.clear();
    });
    connect(&filtering_, &RowFiltering::rowsFound, this, &DocumentPage::showRows);
    connect(&filtering_, &RowFiltering::failed, this, [this, banner](const QString& message) {
        condition_->setText(asSentence(message));
        banner->show();
    });
    connect(&document_, &Document::edited, this, &DocumentPage::describeFilter);
    connect(&document_, &Document::schemaChanged, this, &DocumentPage::describeFilter);
    return banner;
}

void DocumentPage::showRows(const std::optional<QList<RowId>>& ids)
{
    if ((ids || model_.order().isFiltered()) && grid_->finishEditing()) {
        const bool wasHidden = hidesPickedRow();
        grid_->showRows(ids ? model_.order().showingOnly(*ids) : model_.order().showingAll());
        if (wasHidden) {
            grid_->goTo(pickedIndex());
        }
        describeFilter();
    }
}

void DocumentPage::describeFilter()
{
    const bool filtered = model_.order().isFiltered();
    if (filtered) {
        condition_->setText(tr("%L1 of %2: %3")
                                .arg(model_.rowCount())
                                .arg(countOf(model_.table().rowCount(), Noun::Row), filtering_.description()));
    }
    condition_->parentWidget()->setVisible(filtered);
}

void DocumentPage::showBody()
{
    const TableFile& file = document_.file();
    const bool bare = !file.holdsTable() && packView_ == nullptr;
    if (bare && bytes_ == nullptr) {
        bytes_ = new ByteView;
        bytes_->setAccessibleName(tr("The entry's bytes"));
        bytes_->setContent(
            wholeImage(Image::ofBytes(file.source().content), [](std::size_t, const Place&) { return false; }));
        qobject_cast<QVBoxLayout*>(layout())->addWidget(bytes_, 1);
        connect(bytes_, &ByteView::cursorMoved, this,
                [this](std::size_t offset) { selection_.pickByte(offset, this); });
    }
    if (bytes_ != nullptr) {
        bytes_->setVisible(bare);
    }
    grid_->setHidden(!file.holdsTable());
    QWidget* const other = bare ? static_cast<QWidget*>(bytes_) : packView_;
    setFocusProxy(file.holdsTable() ? grid_ : other);
}

void DocumentPage::reveal(RowId row, std::optional<std::size_t> column)
{
    const bool named = column && *column < model_.table().columns().size();
    const std::size_t section = named ? *column : static_cast<std::size_t>(grid_->currentColumn());
    if (row >= model_.table().idCount() || model_.columnCount() == 0) {
        return;
    }
    if (model_.order().isFiltered() && !model_.indexOf(row, section).isValid()) {
        filtering_.clear();
        showRows(std::nullopt);
    }
    ColumnCommands(*grid_).show(static_cast<int>(section));
    // A tab that has just opened has no size yet.
    layout()->activate();
    grid_->goTo(model_.indexOf(row, section));
}

void DocumentPage::pickCurrentCell()
{
    // The new rows are painted first, and the panes follow.
    if (grid_->isRearrangingRows()) {
        pickDelay_.start();
        return;
    }
    pickDelay_.stop();
    if (const QModelIndex current = grid_->currentIndex(); current.isValid() && !following_) {
        selection_.pickCell(model_.idAt(current.row()), static_cast<std::size_t>(current.column()), this);
    }
}

bool DocumentPage::hidesPickedRow() const
{
    return model_.order().isFiltered() && selection_.rowId() && !grid_->currentIndex().isValid();
}

QModelIndex DocumentPage::pickedIndex() const
{
    const std::optional<RowId> id = selection_.rowId();
    const auto column = static_cast<std::size_t>(grid_->currentColumn());
    return id ? model_.indexOf(*id, selection_.column().value_or(column)) : QModelIndex();
}

void DocumentPage::followSelection(const QObject* picker)
{
    if (selection_.rowId() && picker != this && !grid_->isEditing()) {
        const QScopedValueRollback following(following_, true);
        const QModelIndex cell = pickedIndex();
        grid_->goTo(cell);
        // Commands must not act on one row while the panes show another.
        if (!cell.isValid() && model_.order().isFiltered()) {
            grid_->selectionModel()->clear();
        }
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
    const auto column = static_cast<std::size_t>(grid_->currentColumn());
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
