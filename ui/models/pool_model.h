#pragma once

#include "ui/models/document.h"

#include <QAbstractTableModel>
#include <QPointer>

namespace rowsmith {

struct PoolFilter {
    enum class Use : std::uint8_t { Any, Unused, Shared };

    QString text;
    Use use = Use::Any;
};

/// The strings that Save would write, one a row. Editing one changes every cell that uses it.
class PoolModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Field : std::uint8_t { Offset, Length, Uses, Text, FieldCount };

    explicit PoolModel(QObject* parent = nullptr);

    /// Null for none.
    void setDocument(Document* document);
    void setFilter(PoolFilter filter);
    bool isFiltering() const { return job_.isRunning(); }

    /// The pool that the rows show; null if there is none.
    const PoolPlan* pool() const { return image_ ? image_->pool().get() : nullptr; }
    /// Whether entry numbers mean the same here as in the document's image.
    bool isCurrent() const;
    std::size_t entryAt(int row) const;
    std::optional<int> rowOf(std::size_t entry) const;
    /// The table that the pool's cell numbers refer to. Only while there is a pool.
    const Table& table() const;
    /// "120 strings, 3 shared, 1 unused"
    const QString& summary() const { return summary_; }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    /// Nothing stands for every entry.
    using Entries = std::optional<std::vector<std::uint32_t>>;

    void refresh();
    void show(std::optional<Image> image, Entries entries, QString summary);
    QString displayed(std::size_t entry, int field) const;

    QPointer<Document> document_;
    PoolFilter filter_;
    std::optional<Image> image_;
    Entries entries_;
    QString summary_;
    QString refusal_;
    LatestJob job_;
};

} // namespace rowsmith
