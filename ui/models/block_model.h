#pragma once

#include "ui/models/document.h"

#include <QAbstractTableModel>
#include <QItemSelection>
#include <QPointer>

namespace rowsmith {

/// One block of one row as a small square table, such as a map cell's heights. Empty if the row lacks it.
class BlockModel : public QAbstractTableModel {
    Q_OBJECT

public:
    using QAbstractTableModel::QAbstractTableModel;

    /// `document` may be null, for nothing.
    void show(Document* document, std::optional<RowId> id, std::size_t blockIndex);
    std::size_t blockIndex() const { return blockIndex_; }

    /// A number's place among the row's own bytes, and the reverse.
    std::size_t rowOffsetOf(const QModelIndex& index) const;
    QModelIndex indexAt(std::size_t rowOffset) const;

    /// These make one undo step. On a refusal they return false, and RefusalRole says why.
    bool setAll(const QModelIndexList& indexes, const QString& text);
    bool revertAll(const QModelIndexList& indexes);
    bool paste(const QItemSelection& selection, const QString& text);

    int rowCount(const QModelIndex& parent = {}) const override { return parent.isValid() ? 0 : side_; }
    int columnCount(const QModelIndex& parent = {}) const override { return rowCount(parent); }
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

signals:
    /// What was typed was rounded to `stored`.
    void rounded(const QString& typed, const QString& stored);

private:
    const Block& block() const { return document_->table().layout().blocks()[blockIndex_]; }
    std::size_t numberOf(const QModelIndex& index) const;
    QString textOf(std::uint64_t bits) const;
    bool write(const QModelIndexList& indexes, const std::function<std::uint64_t(std::size_t)>& bitsFor);
    bool replaceBytes(const std::function<std::string()>& newBytes);
    void refresh();

    QPointer<Document> document_;
    std::optional<RowId> id_;
    std::size_t blockIndex_ = 0;
    int side_ = 0;
    std::string bytes_;
    std::string original_;
    QString refusal_;
};

} // namespace rowsmith
