#pragma once

#include "core/compare/byte_comparison.h"
#include "ui/models/line_list_model.h"

namespace rowsmith {

/// A comparison's differences by name, fetched as the list is scrolled.
class DifferenceModel : public LineListModel {
    Q_OBJECT

public:
    explicit DifferenceModel(QObject* parent = nullptr);

    /// Null for none.
    void setComparison(std::shared_ptr<const ByteComparison> comparison);
    const Difference& at(int row) const { return differences_[static_cast<std::size_t>(row)]; }
    /// The row of the difference at a position, if it is listed or not far past those that are.
    std::optional<int> rowAt(std::size_t position);

    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;

private:
    QString textOf(const Difference& difference, int column) const;

    std::shared_ptr<const ByteComparison> comparison_;
    std::vector<Difference> differences_;
    std::optional<Difference> next_;
    /// Listeners to an insertion may ask for more, and insertions must not nest.
    bool fetching_ = false;
};

} // namespace rowsmith
