#pragma once

#include "core/query/filter.h"
#include "ui/models/document.h"

namespace rowsmith {

/// All that decides which rows a grid shows. The rows are worked out off the UI thread when any of it changes.
class RowFiltering : public QObject {
    Q_OBJECT

public:
    explicit RowFiltering(Document& document, QObject* parent = nullptr);

    QString box(std::size_t column) const { return boxes_.value(nameOf(column)); }
    /// Why a box is being passed over; empty if it is not.
    QString faultOf(std::size_t column) const;
    void setBox(std::size_t column, const QString& text);
    bool changedOnly() const { return changedOnly_; }
    void setChangedOnly(bool changedOnly);
    /// Rows that something else has picked. `condition` says how: "cost is 5".
    void setPicked(std::vector<RowId> ids, const QString& condition);
    void clear();
    /// Edits do not filter again by themselves.
    void apply();

    bool isRunning() const { return job_.isRunning(); }
    /// "cost is 5 · level >3 · changed rows only"
    QString description() const;

signals:
    void changed();
    /// In no particular order; nothing for all rows.
    void rowsFound(const std::optional<QList<rowsmith::RowId>>& ids);
    void failed(const QString& message);

private:
    QString nameOf(std::size_t column) const;

    Document& document_;
    /// By column name.
    QMap<QString, QString> boxes_;
    bool changedOnly_ = false;
    std::optional<std::vector<RowId>> picked_;
    QString condition_;
    LatestJob job_;
};

} // namespace rowsmith
