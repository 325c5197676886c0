#include "ui/models/row_form_model.h"

#include "ui/models/cell_roles.h"

namespace rowsmith {

void RowFormModel::setDocument(Document* document)
{
    beginResetModel();
    columns_.clear();
    id_.reset();
    table_ = document != nullptr ? std::make_unique<TableModel>(*document) : nullptr;
    endResetModel();
    if (table_) {
        connect(table_.get(), &QAbstractItemModel::dataChanged, this, &RowFormModel::refresh);
        connect(table_.get(), &QAbstractItemModel::rowsRemoved, this, &RowFormModel::refresh);
        connect(table_.get(), &QAbstractItemModel::modelReset, this, &RowFormModel::refresh);
    }
}

void RowFormModel::showRow(std::optional<RowId> id)
{
    id_ = id;
    refresh();
}

void RowFormModel::search(const QString& text)
{
    search_ = text.trimmed();
    refresh();
}

void RowFormModel::refresh()
{
    row_ = table_ && id_ ? table_->indexOf(*id_, 0).row() : -1;
    std::vector<std::size_t> columns;
    for (int column = 0; row_ >= 0 && column < table_->columnCount(); ++column) {
        if (search_.isEmpty() ||
            table_->headerData(column, Qt::Horizontal, Qt::DisplayRole)
                .toString()
                .contains(search_, Qt::CaseInsensitive) ||
            table_->index(row_, column).data().toString().contains(search_, Qt::CaseInsensitive)) {
            columns.push_back(static_cast<std::size_t>(column));
        }
    }
    if (columns != columns_) {
        beginResetModel();
        columns_ = std::move(columns);
        endResetModel();
    } else if (!columns_.empty()) {
        emit dataChanged(index(0, 0), index(rowCount() - 1, Content));
    }
}

QModelIndex RowFormModel::indexOfColumn(std::size_t column) const
{
    return index(static_cast<int>(std::ranges::find(columns_, column) - columns_.begin()), Content);
}

int RowFormModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(columns_.size());
}

QVariant RowFormModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || role == Qt::TextAlignmentRole) {
        return {};
    }
    const std::size_t column = columnAt(index.row());
    if (index.column() == Content) {
        return cellOf(column).data(role);
    }
    return table_->headerData(static_cast<int>(column), Qt::Horizontal, role == Qt::EditRole ? Qt::DisplayRole : role);
}

QVariant RowFormModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == Name ? tr("Column") : tr("Value");
}

Qt::ItemFlags RowFormModel::flags(const QModelIndex& index) const
{
    return index.column() == Content ? cellOf(columnAt(index.row())).flags() : QAbstractTableModel::flags(index);
}

bool RowFormModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    return index.column() == Content && table_->setData(cellOf(columnAt(index.row())), value, role);
}

} // namespace rowsmith
