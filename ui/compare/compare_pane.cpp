#include "ui/compare/compare_pane.h"

#include "core/bytes/error.h"
#include "core/bytes/file.h"
#include "ui/common/dialogs.h"
#include "ui/common/task.h"
#include "ui/models/qt_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QSplitter>
#include <QToolButton>

namespace rowsmith {
namespace {

/// With the document's schema if it fits, so that the rows of both have the same columns. For an entry, another pack
/// stands for the same entry in it.
Image imageOfFile(const QString& path, const Source& current, const std::stop_token& stop)
{
    const Blob content = readFile(path, limits::fileSize, stop);
    for (const std::shared_ptr<const Schema>& tried : {current.schema, std::shared_ptr<const Schema>()}) {
        try {
            const TableFile file = TableFile::decode(path, content, current.entry.empty() ? tried : nullptr);
            if (current.entry.empty()) {
                return file.originalImage();
            }
            return (file.isPack() ? file.entry(current.entry, tried) : file.readAgain(tried)).originalImage();
        } catch (const Error&) {
            throwIfCancelled(stop);
        }
    }
    return Image::ofBytes(content);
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
      left_(new ByteView), right_(new ByteView), differences_(new DifferenceModel(this)), list_(new CellView)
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
    layout->addWidget(splitter, 1);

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
        Task<Image> task([path, current = document()->file().source()](const std::stop_token& stop) {
            return imageOfFile(path, current, stop);
        });
        Image image = task.await(this, tr("Opening %1…").arg(name));
        if (image.isBare()) {
            setMode(CompareMode::ByOffset);
        }
        otherFiles_.insert_or_assign(document(), OtherFile{name, std::move(image)});
        connect(document(), &QObject::destroyed, baseline_, [this, closed = document()] { otherFiles_.erase(closed); });
        refresh();
    });
    listBaselines();
}

void ComparePane::setMode(CompareMode mode)
{
    mode_->setCurrentIndex(mode_->findData(static_cast<int>(mode)));
}

void ComparePane::sightChanged()
{
    if (isInSight() && stale_) {
        refresh();
        job_.waitBriefly();
    }
}

void ComparePane::documentChanged()
{
    if (document()) {
        connect(document(), &Document::imageChanged, this, &ComparePane::refresh);
        whenOthersPick([this] { followSelection(); });
    }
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
    summary_->setText(comparison_ ? qString(comparison_->summary()) : QString());
    left_->setContent(comparison_ ? std::optional(contentOf(comparison_, Side::Left)) : std::nullopt);
    right_->setContent(comparison_ ? std::optional(contentOf(comparison_, Side::Right)) : std::nullopt);
    followSelection();
}

void ComparePane::step(bool forward)
{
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
