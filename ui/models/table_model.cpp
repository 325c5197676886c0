#include "ui/models/table_model.h"

#include "core/bytes/error.h"
#include "core/table/row_comparer.h"
#include "core/table/value_text.h"
#include "core/workspace/labeller.h"
#include "ui/models/cell_roles.h"
#include "ui/models/qt_text.h"

#include <QColor>
#include <QScopedValueRollback>

#include <algorithm>

namespace rowsmith {
namespace {

QStringList choicesFor(const Column& column)
{
    if (column.kind == Kind::Boolean) {
        return {"false", "true"};
    }
    QStringList choices;
    if (column.names) {
        for (const auto& [bits, name] : *column.names) {
            choices.append(qString(name));
        }
    }
    return choices;
}

bool onlyMovesRows(const Edit& edit)
{
    const auto idsOf = [](std::span<const Edit::Placement> placements) {
        std::vector<RowId> ids(placements.size());
        std::ranges::transform(placements, ids.begin(), &Edit::Placement::id);
        std::ranges::sort(ids);
        return ids;
    };
    return edit.removed().size() == edit.inserted().size() && idsOf(edit.removed()) == idsOf(edit.inserted());
}

} // namespace

TableModel::TableModel(Document& document, QObject* parent)
    : QAbstractTableModel(parent), document_(document), baseline_(BaselineMarks::of(document)), order_(document.table())
{
    connect(&document, &Document::edited, this, &TableModel::follow);
    connect(&document, &Document::schemaChanged, this, [this] {
        beginResetModel();
        const bool sameRows = document_.table().idCount() == table().idCount();
        order_ = sameRows ? order_.withRows(document_.table(), 0) : RowOrder(document_.table());
        followForms();
        endResetModel();
    });
    connect(&document, &Document::columnChoicesChanged, this, [this] {
        followForms();
        repaintAll();
    });
    connect(&baseline_, &BaselineMarks::changed, this, [this] { follow({}); });
    followForms();
}

CellMark TableModel::markAt(const QModelIndex& index) const
{
    const RowId id = idAt(index.row());
    if (baseline_.isReady()) {
        return baseline_.markOfCell(table(), id, static_cast<std::size_t>(index.column()));
    }
    if (table().originalRow(id) == nullptr) {
        return CellMark::Added;
    }
    return table().isChanged(id, columnAt(index.column())) ? CellMark::Changed : CellMark::None;
}

void TableModel::repaintAll()
{
    if (rowCount() > 0 && columnCount() > 0) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
        emit headerDataChanged(Qt::Vertical, 0, rowCount() - 1);
    }
}

bool TableModel::isReference(int section) const
{
    return document_.labeller() && document_.labeller()->reference(static_cast<std::size_t>(section)) != nullptr;
}

void TableModel::followForms()
{
    reformed_.clear();
    const ShownForms forms = document_.shownForms();
    for (const auto& [index, form] : forms) {
        Column& column = reformed_[static_cast<int>(index)] = shownColumn(table(), index, forms);
        column.takesNegative = column.takesNegative || table().column(index).takesNegative;
        column.names = nullptr;
        column.flagNames = form == Show::Bits ? column.flagNames : nullptr;
    }
}

const Column& TableModel::columnAt(int section) const
{
    const auto reformed = reformed_.find(section);
    return reformed != reformed_.end() ? reformed->second : table().column(static_cast<std::size_t>(section));
}

std::optional<Column> TableModel::shownColumnAt(int section) const
{
    return section < 0 ? std::nullopt : std::optional(columnAt(section));
}

int TableModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() || emptied_ ? 0 : static_cast<int>(order_.ids().size());
}

int TableModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(table().columns().size());
}

QVariant TableModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Column& column = columnAt(index.column());
    const RowId id = idAt(index.row());
    const char* const row = table().rowWithId(id);
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(displayText(table(), column, table().valueIn(row, column)));
    case Qt::EditRole:
        return exactString(toText(table(), column, table().valueIn(row, column)));
    case Qt::TextAlignmentRole: {
        const bool figures = column.isNumeric() && column.kind != Kind::Boolean && !column.names && !column.flagNames;
        return (Qt::AlignVCenter | (figures ? Qt::AlignRight : Qt::AlignLeft)).toInt();
    }
    case Qt::CheckStateRole:
        if (column.kind != Kind::Boolean) {
            return {};
        }
        return column.bitsIn(row) == 0 ? Qt::Unchecked : Qt::Checked;
    case Qt::DecorationRole:
        return column.show == Show::Colour ? QColor(static_cast<QRgb>(column.bitsIn(row))) : QVariant();
    case Qt::ToolTipRole:
        return toolTip(index);
    case MarkRole:
        return static_cast<int>(markAt(index));
    case IsTextRole:
        return column.kind == Kind::String;
    case MarkupRole:
        return qString(column.markup);
    case IsPlaceholderRole:
        return column.derived || (column.nullable && column.bitsIn(row) == 0);
    case ChoicesRole:
        return choicesFor(column);
    case BitsRole:
        return column.flagNames || column.show == Show::Bits ? QVariant::fromValue(column) : QVariant();
    case LabelRole:
        return isReference(index.column()) ? QVariant::fromValue(document_.labeller()->label(
                                                 static_cast<std::size_t>(index.column()), column.bitsIn(row)))
                                           : QVariant();
    case CompletingRole:
        return isReference(index.column())
                   ? QVariant::fromValue(Completing{document_.labeller(), static_cast<std::size_t>(index.column())})
                   : QVariant();
    case RefusalRole:
        return refusal_;
    default:
        return {};
    }
}

QVariant TableModel::toolTip(const QModelIndex& index) const
{
    QStringList lines;
    const QString text = data(index, Qt::EditRole).toString();
    if (text.size() > 20 || text != data(index, Qt::DisplayRole).toString()) {
        lines.append(text);
    }
    if (const auto label = data(index, LabelRole).value<Label>(); label.dangles || !label.text.isEmpty()) {
        const QString target =
            qString(document_.labeller()->targetTable(static_cast<std::size_t>(index.column()))->name());
        lines.append(label.dangles ? tr("There is no such row in %1").arg(target) : target + ": " + label.text);
    }
    if (const std::optional<QString> original = originalText(index)) {
        lines.append(tr("Was: %1").arg(*original));
    } else if (markAt(index) == CellMark::Added) {
        lines.append(tr("New row"));
    }
    if (baseline_.isReady() && markAt(index) == CellMark::Changed) {
        lines.append(tr("Baseline: %1").arg(baseline_.oldText(idAt(index.row()), cellAt(index).column)));
    }
    return lines.isEmpty() ? QVariant() : plainToolTip(lines.join(u'\n'));
}

QVariant TableModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == HighestNumberRole) {
        return static_cast<int>(table().rowCount());
    }
    if (section < 0 || section >= (orientation == Qt::Horizontal ? columnCount() : rowCount())) {
        return {};
    }
    if (orientation == Qt::Horizontal) {
        return columnHeader(section, role);
    }
    if (role == Qt::DisplayRole) {
        return QString::number(order_.tableRow(static_cast<std::size_t>(section)));
    }
    if (role == MarkRole) {
        const RowId id = idAt(section);
        if (baseline_.isReady()) {
            return static_cast<int>(baseline_.markOfRow(table(), id));
        }
        const char* const original = table().originalRow(id);
        if (original == nullptr) {
            return static_cast<int>(CellMark::Added);
        }
        const bool changed = table().mayBeEdited(id) && !sameRow(table(), original, table(), table().rowWithId(id));
        return static_cast<int>(changed ? CellMark::Changed : CellMark::None);
    }
    return {};
}

QVariant TableModel::columnHeader(int section, int role) const
{
    const Column& column = columnAt(section);
    const Column* const key = table().layout().key();
    const bool isKey =
        key != nullptr && (key->kind == Kind::Raw ? key->range().contains(column.offset) : key->name == column.name);
    const QString type = qString(column.typeName());
    switch (role) {
    case Qt::DisplayRole:
        return oneLine(column.name);
    case TypeNameRole:
        return type + (isKey ? tr(" · key") : "") + (column.derived ? tr(" · derived") : "");
    case Qt::ToolTipRole: {
        QStringList lines{qString(column.name),
                          table().layout().traits().variableRows
                              ? type
                              : tr("%1 at %2 in the row").arg(type, hexOffset(column.offset)),
                          column.ref.empty() ? "" : tr("Refers to %1").arg(qString(column.ref)), qString(column.doc)};
        lines.removeAll("");
        return plainToolTip(lines.join(u'\n'));
    }
    default:
        return {};
    }
}

Qt::ItemFlags TableModel::flags(const QModelIndex& index) const
{
    if (!index.isValid()) {
        return {};
    }
    Qt::ItemFlags flags = Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren;
    flags.setFlag(Qt::ItemIsEditable, !columnAt(index.column()).derived);
    return columnAt(index.column()).kind == Kind::Boolean ? flags | Qt::ItemIsUserCheckable : flags;
}

bool TableModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || (role != Qt::EditRole && role != Qt::CheckStateRole)) {
        return false;
    }
    const QString text =
        role == Qt::EditRole ? value.toString() : QString::number(value.toInt() == Qt::Checked ? 1 : 0);
    try {
        document_.edit(tr("edit of %1").arg(oneLine(columnAt(index.column()).name)), [&](EditBuilder& edit) {
            edit.set(cellAt(index), fromText(table(), columnAt(index.column()), text.toStdString()));
        });
        return true;
    } catch (const Error& error) {
        refusal_ = qString(error.cause());
        return false;
    }
}

void TableModel::sort(int column, Qt::SortOrder order)
{
    setOrder(order_.sortedBy(shownColumnAt(column), order));
}

void TableModel::setOrder(RowOrder order)
{
    emit layoutAboutToBeChanged({}, VerticalSortHint);
    const RowOrder before = std::exchange(order_, std::move(order));
    for (const QModelIndex& index : persistentIndexList()) {
        const RowId id = before.ids()[static_cast<std::size_t>(index.row())];
        changePersistentIndex(index, indexOf(id, static_cast<std::size_t>(index.column())));
    }
    emit layoutChanged({}, VerticalSortHint);
}

Cell TableModel::cellAt(const QModelIndex& index) const
{
    return {order_.tableRow(static_cast<std::size_t>(index.row())), static_cast<std::size_t>(index.column())};
}

QModelIndex TableModel::indexOf(RowId id, std::size_t column) const
{
    const std::optional<std::size_t> row = order_.viewRow(id);
    return row ? index(static_cast<int>(*row), static_cast<int>(column)) : QModelIndex();
}

std::optional<QString> TableModel::originalText(const QModelIndex& index) const
{
    const Column& column = columnAt(index.column());
    const RowId id = idAt(index.row());
    if (!table().isChanged(id, column)) {
        return std::nullopt;
    }
    const QString text = oneLine(displayText(table(), column, table().valueIn(table().originalRow(id), column)));
    return text.isEmpty() ? tr("(empty)") : text;
}

void TableModel::addRows(const QString& label, int viewRow, const Change& change)
{
    const QScopedValueRollback hint(newRowsAt_, std::optional(static_cast<std::size_t>(viewRow)));
    document_.edit(label, change);
}

void TableModel::follow(const Edit& edit)
{
    if (edit.changesRows()) {
        RowOrder next = order_.withRows(document_.table(), newRowsAt_.value_or(table().rowCount()));
        if (onlyMovesRows(edit)) {
            setOrder(std::move(next));
        } else {
            changeRows(std::move(next));
        }
    } else {
        order_.setValues(document_.table());
    }
    repaintAll();
}

/// One run of rows that comes or goes is announced as such; anything else as all going and the rest coming, which
/// unlike a reset leaves a view its columns.
void TableModel::changeRows(RowOrder next)
{
    const std::span<const RowId> before = order_.ids();
    const std::span<const RowId> after = next.ids();
    const auto [leaving, arriving] = std::ranges::mismatch(before, after);
    const auto first = static_cast<int>(leaving - before.begin());
    const int growth = static_cast<int>(after.size()) - static_cast<int>(before.size());
    if (growth > 0 && std::equal(leaving, before.end(), arriving + growth)) {
        beginInsertRows({}, first, first + growth - 1);
        order_ = std::move(next);
        endInsertRows();
    } else if (growth < 0 && std::equal(arriving, after.end(), leaving - growth)) {
        beginRemoveRows({}, first, first - growth - 1);
        order_ = std::move(next);
        endRemoveRows();
    } else if (leaving != before.end() || growth != 0) {
        replaceRows(std::move(next));
    } else {
        order_ = std::move(next);
    }
}

void TableModel::replaceRows(RowOrder next)
{
    if (rowCount() != 0) {
        beginRemoveRows({}, 0, rowCount() - 1);
        emptied_ = true;
        endRemoveRows();
    }
    const auto count = static_cast<int>(next.ids().size());
    if (count != 0) {
        beginInsertRows({}, 0, count - 1);
    }
    order_ = std::move(next);
    emptied_ = false;
    if (count != 0) {
        endInsertRows();
    }
}

} // namespace rowsmith
