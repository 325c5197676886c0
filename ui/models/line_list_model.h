#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace rowsmith {

/// A read-only table whose texts are made when they are shown, so that a very long one costs nothing to set.
class LineListModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using TextAt = std::function<QString(std::size_t row, int column)>;

    using DataAt = std::function<QVariant(std::size_t row, int column, int role)>;

    explicit LineListModel(QStringList headers, QObject* parent = nullptr);

    void setLines(std::size_t count, TextAt textAt);
    /// With new columns, and an answer for every role.
    void setTable(QStringList headers, std::size_t count, DataAt dataAt);
    void appendLines(std::size_t count);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    QStringList headers_;
    int count_ = 0;
    DataAt dataAt_;
};

} // namespace rowsmith
