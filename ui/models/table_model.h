#pragma once

#include "ui/models/baseline_marks.h"
#include "ui/models/row_order.h"

#include <QAbstractTableModel>

namespace rowsmith {

/// A document's table for the grid. Its rows are in the view's order; the row header gives their place in the file.
class TableModel : public QAbstractTableModel {
    Q_OBJECT

public:
    explicit TableModel(Document& document, QObject* parent = nullptr);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

    /// Column -1 is the file's order.
    void sort(int column, Qt::SortOrder order) override;
    /// Shows an order made elsewhere, such as off the UI thread, for the table as it is.
    void setOrder(RowOrder order);
    /// The same for an order that shows other rows.
    void changeRows(RowOrder next);

    Document& document() const { return document_; }
    /// In the form that it is shown in. Nothing for -1.
    std::optional<Column> shownColumnAt(int section) const;
    const RowOrder& order() const { return order_; }

    const Table& table() const { return order_.table(); }
    Cell cellAt(const QModelIndex& index) const;
    RowId idAt(int row) const { return order_.ids()[static_cast<std::size_t>(row)]; }
    QModelIndex indexOf(RowId id, std::size_t column) const;
    /// Whether the column refers to a table that is present.
    bool isReference(int section) const;
    /// What a changed cell held when the file was opened, on one line.
    std::optional<QString> originalText(const QModelIndex& index) const;

    /// Like Document::edit, and a sorted view shows the new rows from its row `viewRow` on.
    void addRows(const QString& label, int viewRow, const Change& change);

private:
    void repaintAll();
    const Column& columnAt(int section) const;
    CellMark markAt(const QModelIndex& index) const;
    void followForms();
    QVariant toolTip(const QModelIndex& index) const;
    QVariant columnHeader(int section, int role) const;
    void follow(const Edit& edit);
    void replaceRows(RowOrder next);

    Document& document_;
    const BaselineMarks& baseline_;
    RowOrder order_;
    std::optional<std::size_t> newRowsAt_;
    /// The columns that the user has given another form, by section.
    std::map<int, Column> reformed_;
    QString refusal_;
    bool emptied_ = false;
};

} // namespace rowsmith
