#include "ui/models/line_list_model.h"

#include "ui/models/qt_text.h"

namespace rowsmith {

LineListModel::LineListModel(QStringList headers, QObject* parent)
    : QAbstractTableModel(parent), headers_(std::move(headers))
{
}

void LineListModel::setLines(std::size_t count, TextAt textAt)
{
    beginResetModel();
    count_ = static_cast<int>(count);
    textAt_ = std::move(textAt);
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
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::EditRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const QString text = textAt_(static_cast<std::size_t>(index.row()), index.column());
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

QVariant LineListModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? headers_.value(section) : QVariant();
}

} // namespace rowsmith
