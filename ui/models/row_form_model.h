#pragma once

#include "ui/models/table_model.h"

namespace rowsmith {

/// One row of a document as a form: a line for each column, with its name and its editable value.
class RowFormModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Field : std::uint8_t { Name, Content, FieldCount };

    using QAbstractTableModel::QAbstractTableModel;

    /// Null for none.
    void setDocument(Document* document);
    void showRow(std::optional<RowId> id);
    /// Keeps the lines whose name or value holds this text, in any letter case.
    void search(const QString& text);

    std::optional<RowId> rowId() const { return id_; }
    std::size_t columnAt(int line) const { return columns_[static_cast<std::size_t>(line)]; }
    QModelIndex indexOfColumn(std::size_t column) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : FieldCount; }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    QModelIndex cellOf(std::size_t column) const { return table_->index(row_, static_cast<int>(column)); }
    void refresh();

    std::unique_ptr<TableModel> table_;
    std::optional<RowId> id_;
    int row_ = -1;
    QString search_;
    std::vector<std::size_t> columns_;
};

} // namespace rowsmith
