#include "ui/models/line_list_model.h"

#include "ui/models/qt_text.h"

namespace rowsmith {

LineListModel::LineListModel(QStringList headers, QObject* parent)
    : QAbstractTableModel(parent), headers_(std::move(headers))
{
}

void LineListModel::setLines(std::size_t count, TextAt textAt)
{
    setTable(headers_, count, [textAt = std::move(textAt)](std::size_t row, int column, int role) -> QVariant {
        if (role != Qt::DisplayRole && role != Qt::EditRole && role != Qt::ToolTipRole) {
            return {};
        }
        return role == Qt::ToolTipRole ? plainToolTip(textAt(row, column)) : textAt(row, column);
    });
}

void LineListModel::setTable(QStringList headers, std::size_t count, DataAt dataAt)
{
    beginResetModel();
    headers_ = std::move(headers);
    count_ = static_cast<int>(count);
    dataAt_ = std::move(dataAt);
    endResetModel();
}

void LineListModel::appendLines(std::size_t count)
{
    if (count != 0) {
        beginInsertRows({}, count_, count_ + static_cast<int>(count) - 1);
        count_ += static_cast<int>(count);
        endInsertRows();
    }
}

int LineListModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : count_;
}

int LineListModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(headers_.size());
}

QVariant LineListModel::data(const QModelIndex& index, int role) const
{
    return index.isValid() ? dataAt_(static_cast<std::size_t>(index.row()), index.column(), role) : QVariant();
}

QVariant LineListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role != Qt::DisplayRole) {
        return {};
    }
    return orientation == Qt::Horizontal ? headers_.value(section) : QString::number(section + 1);
}

} // namespace rowsmith
