#include "ui/window/status_line.h"

#include "core/bytes/error.h"
#include "core/query/statistics.h"
#include "ui/common/dialogs.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QProgressBar>

namespace rowsmith {

StatusLine::StatusLine(QWidget* parent)
    : QStatusBar(parent), cell_(new SteadyLabel("cellStatus", false)), figures_(plainLabel()), table_(plainLabel()),
      progress_(new QProgressBar)
{
    cell_->label().setIndent(4);
    table_->setObjectName("tableStatus");
    progress_->setRange(0, 0);
    progress_->setFixedSize(6 * fontMetrics().height(), fontMetrics().height());
    addWidget(cell_, 1);
    figures_->setObjectName("selectionStatus");
    figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    addPermanentWidget(figures_);
    addPermanentWidget(progress_);
    addPermanentWidget(table_);
    progress_->hide();
    pause_.setSingleShot(true);
    pause_.setInterval(30);
    connect(&pause_, &QTimer::timeout, this, &StatusLine::sumSelection);
    progressDelay_.setSingleShot(true);
    progressDelay_.setInterval(100);
    connect(&progressDelay_, &QTimer::timeout, progress_, &QWidget::show);
}

void StatusLine::setPage(DocumentPage* page)
{
    if (page_) {
        page_->document().disconnect(this);
        page_->selection().disconnect(this);
        page_->grid().selectionModel()->disconnect(this);
    }
    page_ = page;
    if (page) {
        connect(&page->selection(), &Selection::moved, this, &QStatusBar::clearMessage);
        connect(&page->selection(), &Selection::moved, this, &StatusLine::describeCell);
        connect(&page->selection(), &Selection::relocated, this, &StatusLine::describeCell);
        connect(&page->document(), &Document::reviewChanged, this, &StatusLine::describeTable);
        connect(page->grid().selectionModel(), &QItemSelectionModel::selectionChanged, this,
                &StatusLine::selectionChanged);
        connect(&page->document(), &Document::edited, this, &StatusLine::selectionChanged);
        connect(&page->document(), &Document::columnChoicesChanged, this, &StatusLine::selectionChanged);
        connect(&page->document(), &Document::columnChoicesChanged, this, &StatusLine::describeTable);
    }
    selectionChanged();
    describeCell();
    describeTable();
}

void StatusLine::setBusy(bool busy)
{
    if (!busy) {
        progressDelay_.stop();
        progress_->hide();
    } else if (!progressDelay_.isActive()) {
        progressDelay_.start();
    }
}

void StatusLine::describeCell()
{
    const QModelIndex index = page_ ? page_->grid().currentIndex() : QModelIndex();
    if (!index.isValid()) {
        cell_->setText(page_ && page_->hidesPickedRow() ? tr("The filter hides the row that the panes show.")
                                                        : QString());
        return;
    }
    const TableModel& model = page_->grid().tableModel();
    const Cell cell = model.cellAt(index);
    const Column& column = model.table().column(cell.column);
    QStringList parts{tr("row %1").arg(cell.row), oneLine(column.name), qString(column.typeName())};
    const Image* const image = page_->document().image();
    const std::optional<std::size_t> row = image ? image->table().rowOf(model.idAt(index.row())) : std::nullopt;
    if (const std::optional<Range> bytes = row ? image->findRow(*row, cell.column) : std::nullopt) {
        parts.last() += tr(" at %1").arg(hexOffset(bytes->start));
    }
    if (const std::optional<QString> original = model.originalText(index)) {
        parts.append(tr("was %1").arg(*original));
    }
    cell_->setText(parts.join(" · "));
}

void StatusLine::describeTable()
{
    if (!page_) {
        table_->clear();
        return;
    }
    const Document& document = page_->document();
    const ChangeCount changes = document.review() ? document.review()->changes : ChangeCount();
    const TableFile& file = document.encodedFile();
    QStringList parts{file.holdsTable() ? countOf(document.table().rowCount(), Noun::Row)
                                        : countOf(file.source().content.bytes.size(), Noun::Byte)};
    const auto mention = [&](std::size_t count, Noun noun, const QString& phrase) {
        if (count != 0) {
            parts.append(phrase.arg(countOf(count, noun)));
        }
    };
    mention(changes.changedCells, Noun::Cell, tr("%1 changed"));
    mention(changes.changedSamples, Noun::Sample, tr("%1 changed"));
    mention(changes.addedRows, Noun::Row, tr("%1 added"));
    mention(changes.removedRows, Noun::Row, tr("%1 deleted"));
    mention(static_cast<std::size_t>(page_->grid().columnHeader().hiddenSectionCount()), Noun::Column, tr("%1 hidden"));
    parts.append(qString(document.file().format().name));
    table_->setText(parts.join(" · "));
}

void StatusLine::selectionChanged()
{
    summing_.cancel();
    figures_->setText({});
    if (page_ && page_->grid().selectsSeveralCells()) {
        pause_.start();
    } else {
        pause_.stop();
    }
}

void StatusLine::sumSelection()
{
    summing_.start([this, sheet = page_->grid().sheet(),
                    areas = page_->grid().selectedAreas()](const std::stop_token& stop) {
        return [this, figures = statisticsOf(sheet, areas, stop)] {
            const QString numbers = tr(" · sum %1 · min %2 · max %3")
                                        .arg(qString(figures.sum), qString(figures.minimum), qString(figures.maximum));
            figures_->setText(countOf(figures.cells, Noun::Cell) + (figures.numbers == 0 ? "" : numbers) + "   ");
        };
    });
}

} // namespace rowsmith
