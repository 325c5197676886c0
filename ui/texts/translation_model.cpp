#include "ui/texts/translation_model.h"

#include "core/workspace/row_labels.h"
#include "ui/models/cell_roles.h"
#include "ui/models/qt_text.h"

namespace rowsmith {

void TranslationModel::show(std::shared_ptr<const Translations> texts, std::size_t source,
                            std::vector<std::uint32_t> ids)
{
    beginResetModel();
    texts_ = std::move(texts);
    source_ = source;
    ids_ = std::move(ids);
    endResetModel();
}

bool TranslationModel::update(std::shared_ptr<const Translations> texts)
{
    const auto fileOf = [](const Translations::Language& language) { return language.file->id(); };
    if (!texts_ || !std::ranges::equal(texts->languages(), texts_->languages(), {}, fileOf, fileOf)) {
        return false;
    }
    texts_ = std::move(texts);
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
    return true;
}

int TranslationModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(ids_.size());
}

int TranslationModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() || !texts_ ? 0 : static_cast<int>(texts_->languages().size());
}

QVariant TranslationModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto language = static_cast<std::size_t>(index.column());
    const auto is = [&](Translations::Filter filter) {
        return texts_->passes(filter, idAt(index.row()), source_, language);
    };
    const auto text = [&] { return texts_->text(idAt(index.row()), language).value_or(QString()); };
    switch (role) {
    case Qt::DisplayRole:
        if (is(Translations::Filter::Missing)) {
            return tr("(missing)");
        }
        return (is(Translations::Filter::MarkupDiffers) ? tr("(markup differs) ") : QString()) +
               oneLine(text().toStdString());
    case Qt::EditRole:
        return text();
    case Qt::ToolTipRole:
        return plainToolTip(text());
    case IsPlaceholderRole:
        return is(Translations::Filter::Missing);
    case IsTextRole:
        return true;
    case MarkupRole:
        return qString(texts_->languages()[language].file->table().column(textColumn).markup);
    case RefusalRole:
        return refusal_;
    default:
        return {};
    }
}

QVariant TranslationModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == HighestNumberRole) {
        return ids_.empty() ? 0 : ids_.back();
    }
    if (role != Qt::DisplayRole || section < 0 ||
        section >= (orientation == Qt::Horizontal ? columnCount() : rowCount())) {
        return {};
    }
    return orientation == Qt::Horizontal ? texts_->languages()[static_cast<std::size_t>(section)].name
                                         : QString::number(idAt(section));
}

Qt::ItemFlags TranslationModel::flags(const QModelIndex& index) const
{
    return QAbstractTableModel::flags(index) | (index.isValid() ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool TranslationModel::setData(const QModelIndex& index, const QVariant& value, int /*role*/)
{
    try {
        write_(texts_->languages()[static_cast<std::size_t>(index.column())].file->id(), idAt(index.row()),
               value.toString().toStdString());
        return true;
    } catch (const Error& error) {
        refusal_ = qString(error.cause());
        return false;
    }
}

} // namespace rowsmith
