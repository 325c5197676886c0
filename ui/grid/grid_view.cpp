#include "ui/grid/grid_view.h"

#include "core/table/value_text.h"
#include "core/workspace/labeller.h"
#include "ui/common/task.h"
#include "ui/grid/cell_commands.h"
#include "ui/models/qt_text.h"

#include <QKeyEvent>
#include <QScopedValueRollback>
#include <QScrollBar>

namespace rowsmith {

GridView::GridView(TableModel& model, QWidget* parent) : CellView(parent), model_(model)
{
    setModel(&model);
    setAccessibleName(tr("Table"));
    explainEmptiness();
    for (CellHeader* header : {&columnHeader(), &pinnedHeader()}) {
        header->setHighlightSections(true);
        header->setSortIndicator(-1, Qt::AscendingOrder);
        header->setSortIndicatorShown(true);
        header->setSectionsMovable(true);
        connect(header, &QHeaderView::sectionClicked, this, &GridView::cycleSort);
    }
    layOutColumns();
    connect(&model.document(), &Document::columnChoicesChanged, this, &GridView::arrangeColumns);
    connect(&model.document(), &Document::labellerChanged, this, &GridView::showLabels);
    connect(&columnHeader(), &QHeaderView::sectionMoved, this, &GridView::noteMovedColumn);
    connect(&model, &QAbstractItemModel::modelAboutToBeReset, this, &GridView::rememberPlace);
    connect(&model, &QAbstractItemModel::modelReset, this, &GridView::returnToPlace);
    goTo(model.index(0, shownColumns().value(0)));
}

void GridView::rememberPlace()
{
    const bool any = currentIndex().isValid();
    place_ = {std::max(currentIndex().row(), 0),
              any ? model_.table().column(model_.cellAt(currentIndex()).column).offset : 0,
              {horizontalScrollBar()->value(), verticalScrollBar()->value()}};
    for (const int column : shownColumns()) {
        const Column& shown = model_.table().column(static_cast<std::size_t>(column));
        place_.widths[{shown.name, shown.typeName()}] = columnWidth(column);
    }
}

void GridView::returnToPlace()
{
    layOutColumns();
    sortColumn_ = -1;
    columnHeader().setSortIndicator(-1, sortOrder_);
    pinnedHeader().setSortIndicator(-1, sortOrder_);
    lastColumn_ = 0;
    const Layout& layout = model_.table().layout();
    const std::size_t column = place_.offset < layout.stride() ? layout.columnAt(place_.offset).value_or(0) : 0;
    horizontalScrollBar()->setValue(place_.scroll.x());
    verticalScrollBar()->setValue(place_.scroll.y());
    goTo(model_.index(std::min(place_.row, model_.rowCount() - 1), static_cast<int>(column)));
}

void GridView::showRows(RowOrder order)
{
    const std::optional<RowId> id =
        currentIndex().isValid() ? std::optional(model_.idAt(currentIndex().row())) : std::nullopt;
    const int column = id ? currentColumn() : lastColumn_;
    lastColumn_ = column;
    const QScopedValueRollback rearranging(rearrangingRows_, true);
    selectionModel()->clear();
    layOutOnceAfter([&] { model_.changeRows(std::move(order)); });
    explainEmptiness();
    const QModelIndex same = id ? model_.indexOf(*id, static_cast<std::size_t>(column)) : QModelIndex();
    goTo(same.isValid() ? same : model_.index(0, column));
}

std::optional<Range> GridView::selectedSpan() const
{
    std::vector<Range> ranges;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        for (int column = range.left(); column <= range.right(); ++column) {
            ranges.push_back(model_.table().column(static_cast<std::size_t>(column)).range());
        }
    }
    std::ranges::sort(ranges, {}, &Range::start);
    std::optional<Range> span;
    for (const Range& range : ranges) {
        if (span && range.start > span->end()) {
            return std::nullopt;
        }
        span = span ? Range{span->start, range.end() - span->start} : range;
    }
    return span;
}

void GridView::explainEmptiness()
{
    setPlaceholder(model_.order().isFiltered() ? tr("No row passes the filter.")
                                               : tr("This table has no rows. Add one with Table ▸ Insert Row Below."));
}

void GridView::fitColumn(int column)
{
    setColumnWidth(column, std::max(columnHeader().widthFor(column), GridView::sizeHintForColumn(column)));
}

void GridView::showLabels()
{
    for (int column = 0; column < model_.columnCount(); ++column) {
        if (model_.isReference(column) &&
            labelled_.insert(model_.table().column(static_cast<std::size_t>(column)).name).second) {
            setColumnWidth(column, std::max(columnWidth(column), sizeHintForColumn(column)));
        }
    }
    viewport()->update();
}

void GridView::layOutColumns()
{
    for (int column = 0; column < model_.columnCount(); ++column) {
        const Column& shown = model_.table().column(static_cast<std::size_t>(column));
        if (const auto kept = place_.widths.find({shown.name, shown.typeName()}); kept != place_.widths.end()) {
            setColumnWidth(column, kept->second);
        } else {
            fitColumn(column);
        }
    }
    arrangeColumns();
}

void GridView::arrangeColumns()
{
    const QScopedValueRollback arranging(arranging_, true);
    const ColumnChoices& choices = model_.document().columnChoices();
    const Layout& layout = model_.table().layout();
    const QSet<QString> hidden(choices.hidden.begin(), choices.hidden.end());
    const auto isHidden = [&](const Column& column) { return hidden.contains(qString(column.name)); };
    const bool anyStays = !std::ranges::all_of(layout.columns(), isHidden);
    CellHeader& header = columnHeader();
    int place = 0;
    for (const std::size_t index : choices.orderIn(layout)) {
        const auto column = static_cast<int>(index);
        header.moveSection(header.visualIndex(column), place++);
        header.setSectionHidden(column, anyStays && isHidden(layout.columns()[index]));
    }
    const auto keyWidth = static_cast<int>(layout.traits().key ? layout.traits().keyWidth : 0);
    pinColumns(std::clamp(choices.pinned.value_or(keyWidth), 0, place));

    if (currentIndex().isValid() && header.isSectionHidden(currentColumn())) {
        goTo(currentIndex());
    }
}

QStringList GridView::columnOrder() const
{
    QStringList names;
    for (int place = 0; place < model_.columnCount(); ++place) {
        names.append(qString(model_.table().column(static_cast<std::size_t>(columnHeader().logicalIndex(place))).name));
    }
    return names;
}

void GridView::noteMovedColumn()
{
    if (!arranging_) {
        ColumnChoices choices = model_.document().columnChoices();
        choices.order = columnOrder();
        model_.document().setColumnChoices(std::move(choices));
    }
}

void GridView::copy()
{
    CellCommands(*this).copy();
}

std::vector<int> GridView::selectedRows() const
{
    std::vector<std::pair<int, int>> spans;
    for (const QItemSelectionRange& range : selectionModel()->selection()) {
        spans.emplace_back(range.top(), range.bottom());
    }
    std::ranges::sort(spans);
    std::vector<int> rows;
    for (const auto& [top, bottom] : spans) {
        for (int row = rows.empty() ? top : std::max(top, rows.back() + 1); row <= bottom; ++row) {
            rows.push_back(row);
        }
    }
    if (rows.empty() && currentIndex().isValid()) {
        rows.push_back(currentIndex().row());
    }
    return rows;
}

void GridView::goTo(const QModelIndex& index)
{
    if (!index.isValid()) {
        return;
    }
    if (const CellHeader& header = columnHeader(); header.isSectionHidden(index.column())) {
        const QList<int> shown = shownColumns();
        const auto next = std::ranges::find_if(
            shown, [&](int column) { return header.visualIndex(column) > header.visualIndex(index.column()); });
        goTo(index.siblingAtColumn(next == shown.end() ? shown.back() : *next));
        return;
    }
    const QRect cell = visualRect(index);
    if (isVisible() && (cell.bottom() < -cell.height() || cell.top() > viewport()->height() + cell.height())) {
        scrollTo(index, PositionAtCenter);
    }
    if (index == currentIndex()) {
        emit revisited();
    }
    selectionModel()->setCurrentIndex(index, QItemSelectionModel::ClearAndSelect);
    if (isVisible()) {
        scrollTo(index);
    }
}

void GridView::cycleSort(int column)
{
    if (column != sortColumn_) {
        sortBy(column, Qt::AscendingOrder);
    } else {
        sortBy(sortOrder_ == Qt::AscendingOrder ? column : -1, Qt::DescendingOrder);
    }
}

void GridView::sortBy(int column, Qt::SortOrder order)
{
    attempt(this, tr("The table was not sorted."), [&] {
        if (!finishEditing()) {
            return;
        }
        RowOrder sorted = Task<RowOrder>([shown = model_.order(), by = model_.shownColumnAt(column),
                                          order](const std::stop_token& stop) {
                              return shown.sortedBy(by, order, stop);
                          }).await(this, tr("Sorting…"));
        const QScopedValueRollback rearranging(rearrangingRows_, true);
        // A large selection would be tracked through the sort cell by cell.
        selectionModel()->select(currentIndex(), QItemSelectionModel::ClearAndSelect);
        model_.setOrder(std::move(sorted));
        sortColumn_ = column;
        sortOrder_ = order;
        if (column < 0) {
            goTo(currentIndex());
        } else {
            goTo(model_.index(0, column));
        }
    });
    columnHeader().setSortIndicator(sortColumn_, sortOrder_);
    pinnedHeader().setSortIndicator(sortColumn_, sortOrder_);
}

void GridView::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ControlModifier) {
        const int column = currentIndex().column();
        selectionModel()->select({model_.index(0, column), model_.index(model_.rowCount() - 1, column)},
                                 QItemSelectionModel::ClearAndSelect);
    } else if (event->key() == Qt::Key_Space && event->modifiers() == Qt::ShiftModifier) {
        selectionModel()->select(selectionModel()->selection(),
                                 QItemSelectionModel::Select | QItemSelectionModel::Rows);
    } else if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        edit(currentIndex(), EditKeyPressed, nullptr);
    } else {
        CellView::keyPressEvent(event);
    }
}

/// Counts characters in rows spread over the table. Measuring their text would hold up the first paint.
int GridView::sizeHintForColumn(int column) const
{
    constexpr std::size_t samples = 64;
    const Table& table = model_.table();
    const std::size_t widest = table.columns().size() <= 3 ? 140 : 44;
    const Column measured = model_.shownColumnAt(column).value_or(Column());
    std::size_t longest = measured.kind == Kind::String ? 12 : 3;
    for (std::size_t nth = 1; nth <= std::min(samples, table.rowCount()); ++nth) {
        const std::size_t row = nth * table.rowCount() / std::min(samples, table.rowCount()) - 1;
        std::size_t length = displayText(table, measured, table.valueIn(table.row(row), measured)).size();
        if (model_.isReference(column)) {
            constexpr qsizetype mostOfLabel = 26;
            const Label label =
                model_.document().labeller()->label(static_cast<std::size_t>(column), measured.bitsIn(table.row(row)));
            length += static_cast<std::size_t>(label.dangles ? 12 : std::min(label.text.size(), mostOfLabel));
        }
        longest = std::max(longest, length);
    }
    const bool badged = measured.kind == Kind::Boolean || measured.show == Show::Colour;
    const int digits = static_cast<int>(std::min(longest, widest)) * fontMetrics().horizontalAdvance(u'0');
    return (measured.kind == Kind::String ? digits * 9 / 10 : digits) + 2 * CellDelegate::padding + 6 +
           (badged ? fontMetrics().height() : 0);
}

} // namespace rowsmith
