#include "ui/samples/samples_pane.h"

#include "ui/common/dialogs.h"
#include "ui/models/cell_roles.h"
#include "ui/models/qt_text.h"

#include <QApplication>
#include <QBoxLayout>
#include <QClipboard>
#include <QLineEdit>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QTabBar>

namespace rowsmith {

SamplesPane::SamplesPane(QWidget* parent)
    : Pane(parent), model_(new BlockModel(this)), blocks_(new QTabBar), view_(new CellView), note_(plainLabel()),
      fill_(new QLineEdit)
{
    blocks_->setAccessibleName(tr("Kind of sample"));
    blocks_->setDrawBase(false);
    blocks_->setExpanding(false);
    view_->setObjectName("samples");
    view_->setAccessibleName(tr("Samples"));
    view_->setModel(model_);
    view_->columnHeader().setHighlightSections(true);

    note_->setObjectName("samplesNote");
    note_->setWordWrap(true);
    note_->setMargin(4);
    fill_->setPlaceholderText(tr("Set all selected to…"));
    fill_->setAccessibleName(tr("Set all selected samples to"));
    auto* const revert = new QPushButton(tr("Revert"));
    revert->setToolTip(tr("Give the selected samples their original values"));
    setFocusProxy(view_);

    auto* const tools = new QHBoxLayout;
    tools->setContentsMargins(4, 0, 4, 4);
    tools->setSpacing(4);
    tools->addWidget(fill_, 1);
    tools->addWidget(revert);
    auto* const layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(blocks_);
    layout->addWidget(view_, 1);
    layout->addWidget(note_);
    layout->addLayout(tools);

    const auto selected = [this] { return view_->selectionModel()->selectedIndexes(); };
    connect(blocks_, &QTabBar::currentChanged, this, [this] {
        if (finishEditing()) {
            showBlock();
        } else {
            const QSignalBlocker quiet(blocks_);
            blocks_->setCurrentIndex(static_cast<int>(model_->blockIndex()));
        }
    });
    // The selection may have moved on while refused text held the pane back.
    connect(
        view_->itemDelegate(), &QAbstractItemDelegate::closeEditor, this,
        [this] {
            if (id_ && id_ != selection()->rowId() && !view_->isEditing()) {
                followSelection();
            }
        },
        Qt::QueuedConnection);
    connect(view_->selectionModel(), &QItemSelectionModel::currentChanged, this, &SamplesPane::pickSample);
    connect(fill_, &QLineEdit::returnPressed, this,
            [=, this] { explainIfRefused(model_->setAll(selected(), fill_->text())); });
    connect(revert, &QPushButton::clicked, this, &SamplesPane::revertSelected);
    connect(model_, &QAbstractItemModel::dataChanged, note_, &QLabel::clear);
    connect(model_, &BlockModel::rounded, this, [this](const QString& typed, const QString& stored) {
        note_->setText(tr("%1 is stored as %2, the nearest that the file can hold.").arg(typed, stored));
    });
}

void SamplesPane::revertSelected()
{
    explainIfRefused(model_->revertAll(view_->selectionModel()->selectedIndexes()));
}

void SamplesPane::paste()
{
    explainIfRefused(model_->paste(view_->selectionModel()->selection(), QApplication::clipboard()->text()));
}

void SamplesPane::documentChanged()
{
    model_->show(nullptr, {}, 0);
    id_.reset();
    {
        const QSignalBlocker quiet(blocks_);
        while (blocks_->count() != 0) {
            blocks_->removeTab(0);
        }
        for (const Block& block : document() ? document()->table().layout().blocks() : std::vector<Block>()) {
            blocks_->addTab(tr("%1 %2 × %2").arg(qString(block.title)).arg(block.side));
        }
    }
    // A hidden bar does not tell its layout that it has grown.
    blocks_->setMinimumHeight(blocks_->count() == 0 ? 0 : blocks_->tabRect(0).height());
    showBlock();
    if (blocks_->count() != 0) {
        whenOthersPick([this] { followSelection(); });
        followSelection();
    }
}

void SamplesPane::followSelection()
{
    const QScopedValueRollback following(following_, true);
    if (!finishEditing()) {
        return;
    }
    if (selection()->rowId() && selection()->rowId() != id_) {
        id_ = selection()->rowId();
        showBlock();
    }
    const std::size_t offset = selection()->rowOffset().value_or(0);
    const Layout& layout = document()->table().layout();
    if (const Block* const block = layout.blockAt(offset)) {
        blocks_->setCurrentIndex(static_cast<int>(block - layout.blocks().data()));
        view_->setCurrentIndex(model_->indexAt(offset));
    }
}

void SamplesPane::showBlock()
{
    if (blocks_->count() == 0) {
        view_->setPlaceholder(document() ? tr("Only a map's cells have samples.") : QString());
        return;
    }
    const auto index = static_cast<std::size_t>(blocks_->currentIndex());
    const Block& block = document()->table().layout().blocks()[index];
    model_->show(document(), id_, index);
    view_->setPlaceholder(
        tr("This cell has no %1. Its flags say which blocks it has.").arg(qString(block.title).toLower()));
    qsizetype digits = 3;
    for (int row = 0; row < model_->rowCount() && block.element.kind == Kind::Float; ++row) {
        for (int column = 0; column < model_->columnCount(); ++column) {
            digits = std::max({digits, qsizetype{8}, model_->index(row, column).data().toString().size()});
        }
    }
    view_->columnHeader().setDefaultSectionSize(static_cast<int>(digits) * fontMetrics().horizontalAdvance(u'0') +
                                                2 * CellDelegate::padding + 2);
}

void SamplesPane::pickSample(const QModelIndex& index)
{
    if (!following_ && index.isValid() && id_) {
        selection()->pickRowByte(*id_, model_->rowOffsetOf(index), this);
    }
}

void SamplesPane::explainIfRefused(bool taken)
{
    if (const QModelIndex current = view_->currentIndex(); !taken && view_->selectionModel()->hasSelection()) {
        view_->explainBeside(current, current.data(RefusalRole).toString());
    }
}

} // namespace rowsmith
