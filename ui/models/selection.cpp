#include "ui/models/selection.h"

namespace rowsmith {
namespace {

/// The bytes of a cell or of one of the row's own bytes; failing those, the whole row's.
std::optional<Range> findInRow(const Image& image, std::size_t row, std::optional<std::size_t> column,
                               std::optional<std::size_t> rowOffset)
{
    if (const std::optional<Range> cell = column ? image.findRow(row, column) : std::nullopt) {
        return cell;
    }
    const std::optional<Range> whole = image.findRow(row);
    for (std::size_t at = whole ? whole->start : 0; rowOffset && whole && at < whole->end();) {
        const Place place = image.locate(at);
        if (place.rowOffset == rowOffset) {
            return place.range;
        }
        at = place.range.end();
    }
    return whole;
}

} // namespace

Selection::Selection(Document& document, QObject* parent) : QObject(parent), document_(document)
{
    connect(&document, &Document::schemaChanged, this, [this] {
        picked_ = Picked::Cell;
        id_ = id_ < document_.table().idCount() ? id_ : std::nullopt;
        column_ = string_ = rowOffset_ = std::nullopt;
    });
    connect(&document, &Document::imageChanged, this, [this] {
        // Entries are renumbered when a pool is rebuilt, so a string is followed by way of its cell.
        if (picked_ == Picked::String && id_) {
            picked_ = Picked::Cell;
        }
        resolve();
        emit relocated();
    });
}

void Selection::setSpan(std::optional<Range> span)
{
    if (std::exchange(span_, span) != span) {
        emit spanChanged();
    }
}

void Selection::pickCell(RowId id, std::optional<std::size_t> column, const QObject* picker)
{
    id_ = id;
    column_ = column;
    rowOffset_.reset();
    pick(Picked::Cell, picker);
}

void Selection::pickRowByte(RowId id, std::size_t rowOffset, const QObject* picker)
{
    id_ = id;
    column_.reset();
    rowOffset_ = rowOffset;
    pick(Picked::Cell, picker);
}

void Selection::pickByte(std::size_t offset, const QObject* picker)
{
    cursor_ = offset;
    pick(Picked::Byte, picker);
}

void Selection::pickString(std::size_t entry, const QObject* picker)
{
    string_ = entry;
    pick(Picked::String, picker);
}

void Selection::pick(Picked picked, const QObject* picker)
{
    picked_ = picked;
    resolve();
    emit moved(picker);
}

void Selection::resolve()
{
    const Image* const image = document_.image();
    if (image == nullptr) {
        return;
    }
    if (picked_ == Picked::Byte && cursor_) {
        takePlace(*image, std::min(*cursor_, image->size() - 1));
    } else if (picked_ == Picked::String && string_ && image->pool() && *string_ < image->pool()->entryCount()) {
        takePlace(*image, image->findString(*string_).value_or(Range()).start);
    } else {
        const std::optional<std::size_t> row = id_ ? image->table().rowOf(*id_) : std::nullopt;
        bytes_ = row ? findInRow(*image, *row, column_, rowOffset_) : std::nullopt;
        cursor_ = bytes_ ? std::optional(bytes_->start) : std::nullopt;
        string_ =
            row && column_ && image->pool() ? image->pool()->entryOf(image->table(), {*row, *column_}) : std::nullopt;
    }
}

void Selection::takePlace(const Image& image, std::size_t offset)
{
    const Place place = image.locate(offset);
    id_ = place.row ? std::optional(image.table().idAt(*place.row)) : std::nullopt;
    column_ = place.column;
    rowOffset_ = place.rowOffset;
    bytes_ = place.range;
    cursor_ = offset;
    string_ = place.string;
}

} // namespace rowsmith
