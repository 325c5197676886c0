#include "ui/models/row_filtering.h"

#include "ui/models/qt_text.h"

namespace rowsmith {

RowFiltering::RowFiltering(Document& document, QObject* parent) : QObject(parent), document_(document)
{
    connect(&job_, &LatestJob::failed, this, &RowFiltering::failed);
    connect(&document, &Document::edited, this, [this] {
        if (isRunning()) {
            apply();
        }
    });
    connect(&document, &Document::schemaChanged, this, [this] {
        const auto hasGone = [&](const QMap<QString, QString>::iterator& box) {
            return std::ranges::count(document_.table().columns(), box.key().toStdString(), &Column::name) == 0;
        };
        if (boxes_.removeIf(hasGone) != 0 || isRunning()) {
            apply();
        }
    });
}

QString RowFiltering::nameOf(std::size_t column) const
{
    return qString(document_.table().column(column).name);
}

QString RowFiltering::faultOf(std::size_t column) const
{
    try {
        if (const QString text = box(column); !text.isEmpty()) {
            checkFilterBox(document_.table(), column, text.toStdString(), document_.shownForms());
        }
        return {};
    } catch (const Error& error) {
        return qString(error.cause());
    }
}

void RowFiltering::setBox(std::size_t column, const QString& text)
{
    if (text.trimmed().isEmpty()) {
        boxes_.remove(nameOf(column));
    } else {
        boxes_[nameOf(column)] = text;
    }
    apply();
}

void RowFiltering::setChangedOnly(bool changedOnly)
{
    changedOnly_ = changedOnly;
    apply();
}

void RowFiltering::setPicked(std::vector<RowId> ids, const QString& condition)
{
    picked_ = std::move(ids);
    condition_ = condition;
    boxes_.clear();
    changedOnly_ = false;
    apply();
}

void RowFiltering::clear()
{
    boxes_.clear();
    changedOnly_ = false;
    picked_.reset();
    apply();
}

void RowFiltering::apply()
{
    RowFilter filter{.changedOnly = changedOnly_, .forms = document_.shownForms()};
    for (std::size_t column = 0; column < document_.table().columns().size() && !boxes_.isEmpty(); ++column) {
        if (!box(column).isEmpty() && faultOf(column).isEmpty()) {
            filter.boxes[column] = box(column).toStdString();
        }
    }
    job_.cancel();
    emit changed();
    if (filter.boxes.empty() && !changedOnly_) {
        emit rowsFound(picked_ ? std::optional(QList<RowId>(picked_->begin(), picked_->end())) : std::nullopt);
        return;
    }
    job_.start([this, filter, table = document_.table(), picked = picked_](const std::stop_token& stop) mutable {
        QList<RowId> ids = filteredIds(table, filter, stop);
        if (picked) {
            std::erase_if(*picked, [&](RowId id) { return id >= table.idCount(); });
            ids = keptInOrder(table, *picked, ids);
        }
        return [this, ids] { emit rowsFound(ids); };
    });
    job_.waitBriefly();
}

QString RowFiltering::description() const
{
    QStringList parts;
    if (picked_) {
        parts.append(condition_);
    }
    for (const auto& [name, text] : boxes_.asKeyValueRange()) {
        parts.append(name + u' ' + text);
    }
    if (changedOnly_) {
        parts.append(tr("changed rows only"));
    }
    return parts.join(" · ");
}

} // namespace rowsmith
