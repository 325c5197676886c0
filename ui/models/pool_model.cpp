#include "ui/models/pool_model.h"

#include "core/bytes/error.h"
#include "core/bytes/parallel.h"
#include "ui/models/cell_roles.h"
#include "ui/models/count_of.h"
#include "ui/models/qt_text.h"

#include <QStringMatcher>

#include <algorithm>

namespace rowsmith {
namespace {

std::vector<std::uint32_t> matchingEntries(const PoolPlan& pool, const PoolFilter& filter, const std::stop_token& stop)
{
    const QStringMatcher matcher(filter.text, Qt::CaseInsensitive);
    std::vector<char> matches(pool.entryCount());
    forEachPiece(matches.size(), 8'192, [&](Range entries) {
        throwIfCancelled(stop);
        for (std::size_t entry = entries.start; entry < entries.end(); ++entry) {
            const bool useFits =
                filter.use == PoolFilter::Use::Any ||
                (filter.use == PoolFilter::Use::Unused ? pool.usesOf(entry) == 0 : pool.usesOf(entry) > 1);
            matches[entry] = static_cast<char>(
                useFits && (filter.text.isEmpty() ||
                            matcher.indexIn(qString(pool.strings.encoding().text(pool.stored(entry)))) >= 0));
        }
    });
    std::vector<std::uint32_t> entries;
    for (std::uint32_t entry = 0; entry < matches.size(); ++entry) {
        if (matches[entry] != 0) {
            entries.push_back(entry);
        }
    }
    return entries;
}

QString summarise(const PoolPlan& pool)
{
    if (pool.cellEntries.empty()) {
        return countOf(pool.entryCount(), Noun::String);
    }
    const auto shared = std::ranges::count_if(pool.fewUses, [](std::uint8_t uses) { return uses > 1; });
    return PoolModel::tr("%1, %L2 shared, %L3 unused")
        .arg(countOf(pool.entryCount(), Noun::String))
        .arg(shared)
        .arg(std::ranges::count(pool.fewUses, 0));
}

} // namespace

PoolModel::PoolModel(QObject* parent) : QAbstractTableModel(parent)
{
    connect(&job_, &LatestJob::failed, this, [this](const QString& message) { show({}, {}, message); });
}

void PoolModel::setDocument(Document* document)
{
    if (document_) {
        document_->disconnect(this);
    }
    document_ = document;
    job_.cancel();
    show({}, {}, {});
    if (document) {
        connect(document, &Document::imageChanged, this, [this] {
            if (!isCurrent()) {
                refresh();
            }
        });
        refresh();
    }
}

void PoolModel::setFilter(PoolFilter filter)
{
    filter_ = std::move(filter);
    refresh();
}

bool PoolModel::isCurrent() const
{
    return image_ && document_ && document_->image() && document_->image()->pool() == image_->pool();
}

void PoolModel::refresh()
{
    if (!document_ || !document_->image()) {
        return;
    }
    const Image& image = *document_->image();
    job_.cancel();
    if (!image.pool()) {
        show(image, {}, {});
    } else if (filter_.text.isEmpty() && filter_.use == PoolFilter::Use::Any) {
        show(image, {}, summarise(*image.pool()));
    } else {
        job_.start([this, image, filter = filter_](const std::stop_token& stop) {
            return [this, image, entries = matchingEntries(*image.pool(), filter, stop),
                    summary = summarise(*image.pool())] {
                show(image, entries, tr("%L1 of %2").arg(entries.size()).arg(summary));
            };
        });
    }
}

void PoolModel::show(std::optional<Image> image, Entries entries, QString summary)
{
    beginResetModel();
    image_ = std::move(image);
    entries_ = std::move(entries);
    summary_ = std::move(summary);
    endResetModel();
}

std::size_t PoolModel::entryAt(int row) const
{
    return entries_ ? (*entries_)[static_cast<std::size_t>(row)] : static_cast<std::size_t>(row);
}

std::optional<int> PoolModel::rowOf(std::size_t entry) const
{
    const auto row = static_cast<int>(entries_ ? std::ranges::lower_bound(*entries_, entry) - entries_->begin()
                                               : static_cast<std::ptrdiff_t>(entry));
    return row < rowCount() && entryAt(row) == entry ? std::optional(row) : std::nullopt;
}

const Table& PoolModel::table() const
{
    // Edits that leave the pool alone still change the table.
    if (isCurrent()) {
        return document_->image()->table();
    }
    return image_.value().table(); // NOLINT(bugprone-unchecked-optional-access): the stated precondition.
}

int PoolModel::rowCount(const QModelIndex& parent) const
{
    if (parent.isValid() || pool() == nullptr) {
        return 0;
    }
    return static_cast<int>(entries_ ? entries_->size() : pool()->entryCount());
}

int PoolModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : FieldCount;
}

QString PoolModel::displayed(std::size_t entry, int field) const
{
    switch (field) {
    case Offset:
        return hexOffset((image_ ? image_->findString(entry) : std::nullopt).value_or(Range()).start);
    case Length:
        return QString::number(pool()->stored(entry).size());
    case Uses:
        if (table().layout().stringColumns().empty()) {
            return tr("?");
        }
        return pool()->usesOf(entry) == 0 ? tr("unused") : QString::number(pool()->usesOf(entry));
    default:
        const Bytes stored = pool()->stored(entry);
        const QString text = stored.empty() ? tr("(empty)") : oneLine(pool()->strings.encoding().text(stored));
        return pool()->isTail(entry) ? "↳ " + text : text;
    }
}

QVariant PoolModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const std::size_t entry = entryAt(index.row());
    const auto text = [&] { return exactString(pool()->strings.encoding().text(pool()->stored(entry))); };
    switch (role) {
    case Qt::DisplayRole:
        return displayed(entry, index.column());
    case Qt::EditRole:
        return index.column() == Text ? text() : displayed(entry, index.column());
    case Qt::ToolTipRole:
        return plainToolTip(pool()->isTail(entry) ? tr("The end of the string before it: %1").arg(text()) : text());
    case Qt::TextAlignmentRole:
        return (Qt::AlignVCenter | (index.column() == Text ? Qt::AlignLeft : Qt::AlignRight)).toInt();
    case IsTextRole:
        return true;
    case MarkupRole:
        return qString(table().layout().stringColumns().empty()
                           ? ""
                           : table().column(table().layout().stringColumns().front()).markup);
    case IsPlaceholderRole:
        return pool()->usesOf(entry) == 0 || (index.column() == Text && pool()->stored(entry).empty());
    case RefusalRole:
        return refusal_;
    default:
        return {};
    }
}

QVariant PoolModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return QStringList{tr("Offset"), tr("Bytes"), tr("Uses"), tr("Text")}.value(section);
}

Qt::ItemFlags PoolModel::flags(const QModelIndex& index) const
{
    const bool editable = index.isValid() && index.column() == Text && pool()->usesOf(entryAt(index.row())) != 0;
    return QAbstractTableModel::flags(index) | (editable ? Qt::ItemIsEditable : Qt::NoItemFlags);
}

bool PoolModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (role != Qt::EditRole || !flags(index).testFlag(Qt::ItemIsEditable)) {
        return false;
    }
    if (!isCurrent() || document_->isEncoding()) {
        refusal_ = tr("The pool is still being worked out after the last edit. Try again in a moment.");
        return false;
    }
    const std::vector<Cell> users = pool()->usersOf(table(), entryAt(index.row()));
    try {
        document_->edit(tr("edit of a string in %1").arg(countOf(users.size(), Noun::Cell)), [&](EditBuilder& edit) {
            const std::string text = value.toString().toStdString();
            for (const Cell cell : users) {
                edit.setText(cell, text);
            }
        });
        return true;
    } catch (const Error& error) {
        refusal_ = qString(error.cause());
        return false;
    }
}

} // namespace rowsmith
