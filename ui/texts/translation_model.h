#pragma once

#include "core/workspace/translations.h"

#include <QAbstractTableModel>

namespace rowsmith {

/// Text ids down, and languages across. A text that is missing, or whose markup is not the source's, says so.
class TranslationModel : public QAbstractTableModel {
    Q_OBJECT

public:
    /// Sets an id's text in a file. Throws Error.
    using Writer = std::function<void(const TableId& file, std::uint32_t id, const std::string& text)>;

    TranslationModel(Writer write, QObject* parent) : QAbstractTableModel(parent), write_(std::move(write)) {}

    /// `texts` may be null.
    void show(std::shared_ptr<const Translations> texts, std::size_t source, std::vector<std::uint32_t> ids);
    /// With the same ids, if the languages are the same. Returns whether they are.
    bool update(std::shared_ptr<const Translations> texts);
    const Translations* texts() const { return texts_.get(); }
    std::uint32_t idAt(int row) const { return ids_[static_cast<std::size_t>(row)]; }
    /// The first row whose id is at least this.
    int rowFrom(std::uint32_t id) const { return static_cast<int>(std::ranges::lower_bound(ids_, id) - ids_.begin()); }

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    bool setData(const QModelIndex& index, const QVariant& value, int role) override;

private:
    Writer write_;
    std::shared_ptr<const Translations> texts_;
    std::size_t source_ = 0;
    std::vector<std::uint32_t> ids_;
    QString refusal_;
};

} // namespace rowsmith
