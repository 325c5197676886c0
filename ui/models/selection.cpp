#include "ui/models/selection.h"

namespace rowsmith {

Selection::Selection(Document& document, QObject* parent) : QObject(parent), document_(document)
{
    connect(&document, &Document::imageChanged, this, [this] {
        // Entries are renumbered when a pool is rebuilt, so a string is followed by way of its cell.
        if (picked_ == Picked::String && id_) {
            picked_ = Picked::Cell;
        }
        resolve();
        emit relocated();
    });
}

void Selection::pickCell(RowId id, std::optional<std::size_t> column, const QObject* picker)
{
    id_ = id;
    column_ = column;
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
        bytes_ = row ? image->findRow(*row, column_) : std::nullopt;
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
    bytes_ = place.range;
    cursor_ = offset;
    string_ = place.string;
}

} // namespace rowsmith
