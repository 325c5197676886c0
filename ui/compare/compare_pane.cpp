#include "ui/compare/compare_pane.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/file_versions.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QSplitter>
#include <QStackedWidget>
#include <QTabBar>
#include <QToolButton>

namespace rowsmith {
namespace {

TableFile versionOrBytes(const VersionReader& reader, const QString& path, const Blob& content)
{
    try {
        return reader.decode(path, content);
    } catch (const Error&) {
        return TableFile::ofBytes(path, content);
    }
}

/// "3 bytes differ, first at 0x10 (header: Flags)"; empty if none does.
QString firstDifferenceIn(const ByteComparison& comparison)
{
    const std::optional<Difference> first = comparison.nextDifference(0);
    return first
               ? ComparePane::tr("%1, first at %2 (%3)")
                     .arg(qString(comparison.summary()),
                          hexOffset((first->right.size == 0 ? first->left : first->right).start), oneLine(first->name))
               : QString();
}

ByteContent contentOf(const std::shared_ptr<const ByteComparison>& comparison, Side side)
{
    return {comparison->image(side), comparison->size(),
            [comparison, side](std::size_t position) { return comparison->offsetAt(side, position); },
            [comparison](std::size_t position, const Place&) { return comparison->isMarked(position); }};
}

} // namespace

ComparePane::ComparePane(QWidget* parent)
    : Pane(parent), baseline_(new QComboBox), mode_(new QComboBox), summary_(plainLabel()), leftTitle_(plainLabel()),
      left_(new ByteView), right_(new ByteView), differences_(new DifferenceModel(this)), list_(new CellView),
      cells_(new CellsPane), views_(new QTabBar)
{
    left_->setAccessibleName(tr("Bytes compared against"));
    right_->setAccessibleName(tr("Current bytes"));
    right_->follow(*left_);
    list_->setAccessibleName(tr("Differences"));
    list_->setModel(differences_);
    list_->behaveAsList();
    setFocusProxy(list_);

    auto* const sides = new QWidget;
    auto* const grid = new QGridLayout(sides);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    int column = 0;
    for (const auto& [title, view] : {std::pair{leftTitle_, left_}, {plainLabel(tr("Now")), right_}}) {
        title->setMargin(4);
        title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        grid->addWidget(title, 0, column);
        grid->addWidget(view, 1, column);
        grid->setColumnStretch(column++, 1);
        connect(view, &ByteView::cursorMoved, this, [this, view = view](std::size_t position) {
            (view == left_ ? right_ : left_)->select(position, view->selected());
            visited_ = Range{position, 1};
            pickPosition(position);
        });
    }
    auto* const splitter = new QSplitter;
    splitter->addWidget(sides);
    splitter->addWidget(list_);
    splitter->setSizes({6'700, 3'300});
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addLayout(makeToolbar());
    auto* const stack = new QStackedWidget;
    stack->addWidget(splitter);
    stack->addWidget(cells_);
    layout->addWidget(stack, 1);

    connect(views_, &QTabBar::currentChanged, this, [this, stack](int index) {
        stack->setCurrentIndex(index);
        mode_->setVisible(!showsCells());
        summary_->setText(comparison_ && !showsCells() ? qString(comparison_->summary()) : QString());
        setFocusProxy(showsCells() ? static_cast<QWidget*>(cells_) : list_);
        sightChanged();
    });
    connect(cells_, &CellsPane::busyChanged, this, &ComparePane::busyChanged);
    connect(list_->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            goTo(Difference(differences_->at(index.row())));
        }
    });
    connect(&job_, &LatestJob::runningChanged, this, &ComparePane::busyChanged);
    connect(&job_, &LatestJob::failed, summary_, &QLabel::setText);
}

QLayout* ComparePane::makeToolbar()
{
    baseline_->setAccessibleName(tr("Compare against"));
    baseline_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    mode_->setAccessibleName(tr("Compare mode"));
    mode_->addItem(tr("Aligned by structure"), static_cast<int>(CompareMode::ByStructure));
    mode_->addItem(tr("By offset"), static_cast<int>(CompareMode::ByOffset));
    summary_->setObjectName("compareSummary");
    summary_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* const bar = new QHBoxLayout;
    bar->setContentsMargins(4, 3, 4, 1);
    bar->setSpacing(6);
    views_->setAccessibleName(tr("Compare by"));
    views_->setDrawBase(false);
    views_->setExpanding(false);
    views_->setUsesScrollButtons(false);
    views_->addTab(tr("Bytes"));
    views_->addTab(tr("Cells"));
    bar->addWidget(views_);
    bar->addWidget(plainLabel(tr("Against")));
    bar->addWidget(baseline_);
    bar->addWidget(mode_);
    for (const bool forward : {false, true}) {
        auto* const button = new QToolButton;
        button->setText(forward ? tr("Next") : tr("Previous"));
        button->setToolTip(forward ? tr("Next difference (F8)") : tr("Previous difference (Shift+F8)"));
        connect(button, &QToolButton::clicked, this, [this, forward] { step(forward); });
        bar->addWidget(button);
    }
    bar->addWidget(summary_, 1);
    connect(mode_, &QComboBox::currentIndexChanged, this, &ComparePane::refresh);
    connect(baseline_, &QComboBox::activated, this, [this](int index) {
        if (index == 0) {
            compareWithOriginal();
        } else if (index == baseline_->count() - 1) {
            compareWithFile();
        }
    });
    return bar;
}

void ComparePane::compareWithOriginal()
{
    if (otherFiles_.erase(document()) != 0) {
        listBaselines();
        cells_->compareWith({});
        refresh();
    }
}

void ComparePane::compareWithFile(QString path)
{
    if (path.isEmpty()) {
        path = QFileDialog::getOpenFileName(this, tr("Compare With"), document()->path(), tr("All files (*)"));
    }
    attempt(this, tr("The file cannot be compared."), [&] {
        if (path.isEmpty()) {
            return;
        }
        const QString name = QFileInfo(path).fileName();
        Task<OtherFile> task([path, name, reader = VersionReader(*document())](const std::stop_token& stop) {
            const TableFile file = versionOrBytes(reader, path, readFile(path, limits::fileSize, stop));
            const bool isBare = !file.holdsTable() && !file.isPack();
            return OtherFile{name, file, isBare ? Image::ofBytes(file.source().content) : file.originalImage()};
        });
        OtherFile other = task.await(this, tr("Opening %1…").arg(name));
        if (other.image.isBare()) {
            setMode(CompareMode::ByOffset);
        }
        otherFiles_.insert_or_assign(document(), std::move(other));
        giveCellsTheOtherFile();
        connect(document(), &QObject::destroyed, baseline_, [this, closed = document()] { otherFiles_.erase(closed); });
        refresh();
    });
    listBaselines();
}

void ComparePane::setMode(CompareMode mode)
{
    mode_->setCurrentIndex(mode_->findData(static_cast<int>(mode)));
}

void ComparePane::showCells()
{
    views_->setCurrentIndex(1);
}

bool ComparePane::showsCells() const
{
    return views_->currentIndex() == 1;
}

/// It is read again if the document has had another schema since.
void ComparePane::giveCellsTheOtherFile()
{
    const auto other = otherFiles_.find(document());
    if (other == otherFiles_.end()) {
        return;
    }
    TableFile& file = other->second.file;
    const std::shared_ptr<const Schema>& schema = document()->file().source().schema;
    try {
        file = file.holdsTable() && file.source().schema != schema ? file.readAgain(schema) : file;
        cells_->compareWith(file);
    } catch (const Error&) {
        cells_->compareWith(file);
    }
}

void ComparePane::sightChanged()
{
    cells_->setInSight(isInSight() && showsCells());
    if (isInSight() && stale_) {
        refresh();
        job_.waitBriefly();
    }
}

void ComparePane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::imageChanged, this, &ComparePane::refresh);
        connect(document(), &Document::schemaChanged, this, &ComparePane::giveCellsTheOtherFile);
        whenOthersPick([this] { followSelection(); });
    }
    cells_->setDocument(document(), selection());
    giveCellsTheOtherFile();
    show(nullptr);
    listBaselines();
    refresh();
}

void ComparePane::listBaselines()
{
    const auto other = otherFiles_.find(document());
    baseline_->clear();
    baseline_->addItem(tr("The file as opened"));
    if (other != otherFiles_.end()) {
        baseline_->addItem(other->second.name);
        baseline_->setCurrentIndex(1);
    }
    baseline_->addItem(tr("Another file…"));
    leftTitle_->setText(other == otherFiles_.end() ? tr("As opened") : other->second.name);
}

void ComparePane::refresh()
{
    job_.cancel();
    stale_ = !isInSight() || document() == nullptr || document()->image() == nullptr;
    if (stale_) {
        show(nullptr);
        return;
    }
    const auto other = otherFiles_.find(document());
    job_.start([this, left = other == otherFiles_.end() ? *document()->originalImage() : other->second.image,
                right = *document()->image(),
                mode = static_cast<CompareMode>(mode_->currentData().toInt())](const std::stop_token& stop) {
        return
            [this, comparison = std::make_shared<const ByteComparison>(left, right, mode, stop)] { show(comparison); };
    });
}

void ComparePane::show(std::shared_ptr<const ByteComparison> comparison)
{
    if (comparison == comparison_) {
        return;
    }
    comparison_ = std::move(comparison);
    visited_.reset();
    differences_->setComparison(comparison_);
    list_->setColumnWidths({8, 22, 11, 11});
    list_->setPlaceholder(comparison_ ? tr("No differences") : QString());
    summary_->setText(comparison_ && !showsCells() ? qString(comparison_->summary()) : QString());
    cells_->setByteDifferences(comparison_ ? firstDifferenceIn(*comparison_) : QString());
    left_->setContent(comparison_ ? std::optional(contentOf(comparison_, Side::Left)) : std::nullopt);
    right_->setContent(comparison_ ? std::optional(contentOf(comparison_, Side::Right)) : std::nullopt);
    followSelection();
}

void ComparePane::step(bool forward)
{
    if (showsCells()) {
        cells_->step(forward);
        return;
    }
    job_.wait();
    if (!comparison_) {
        return;
    }
    const std::size_t end = comparison_->size();
    std::optional<Difference> found;
    if (visited_) {
        found =
            forward ? comparison_->nextDifference(visited_->end()) : comparison_->previousDifference(visited_->start);
    }
    if (!found) {
        found = forward ? comparison_->nextDifference(0) : comparison_->previousDifference(end);
    }
    if (found) {
        const std::optional<int> row = differences_->rowAt(found->positions.start);
        list_->setCurrentIndex(row ? differences_->index(*row, 0) : QModelIndex());
        goTo(*found);
    }
}

void ComparePane::goTo(const Difference& difference)
{
    visited_ = difference.positions;
    for (ByteView* view : {left_, right_}) {
        view->select(difference.positions.start, difference.positions);
    }
    left_->reveal(difference.positions.start);
    summary_->setText(qString(comparison_->summary()) + " · " + oneLine(difference.name));
    pickPosition(difference.positions.start);
}

void ComparePane::pickPosition(std::size_t position)
{
    if (const std::optional<std::size_t> offset = comparison_->offsetAt(Side::Right, position)) {
        selection()->pickByte(*offset, this);
    }
}

void ComparePane::followSelection()
{
    const std::optional<Range> bytes = comparison_ ? selection()->bytes() : std::nullopt;
    if (!bytes || bytes->size == 0 || bytes->end() > comparison_->image(Side::Right).size()) {
        return;
    }
    const std::size_t start = comparison_->positionOf(Side::Right, bytes->start);
    for (ByteView* view : {left_, right_}) {
        view->select(start, {start, comparison_->positionOf(Side::Right, bytes->end() - 1) + 1 - start});
    }
    left_->reveal(start);
}

} // namespace rowsmith
